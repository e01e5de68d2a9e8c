#include "solver/zigzag/general/general_prover.hpp"

#include "solver/zigzag/general/referee.hpp"

namespace gamesweep::zigzag {
namespace {

class RefereeProver final : public Prover {
 public:
  RefereeProver(const Rules& rules, MemoryPool& memory)
      : referee_(make_referee({rules.board, {rules.goals[0], rules.goals[1]}, rules.stuck}, memory)) {}

  Finding can_win(Side attacker, const Position& position, Budget& budget) override {
    return referee_->ask({.player = player_of(attacker)}, position, budget);
  }

  [[nodiscard]] SearchStatistics statistics() const override { return referee_->statistics(); }
  void save(ProgressWriter& writer) const override { referee_->save(writer); }
  void restore(ProgressReader& reader) override { referee_->restore(reader); }

 private:
  std::unique_ptr<Referee> referee_;
};

}  // namespace

std::unique_ptr<Prover> make_general_prover(const Rules& rules, MemoryPool& memory) {
  return std::make_unique<RefereeProver>(rules, memory);
}

}  // namespace gamesweep::zigzag
