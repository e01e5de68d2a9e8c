#include "solver/zigzag/draw_first_prover.hpp"

#include <utility>

#include "solver/core/replayed_progress.hpp"
#include "solver/zigzag/certificate/proof_log.hpp"
#include "solver/zigzag/general/and_or_search.hpp"

namespace gamesweep::zigzag {
namespace {

class DrawFirstProver final : public Prover {
 public:
  DrawFirstProver(const Rules& rules, const ProverMaker& make_for_draw, std::unique_ptr<Prover> own)
      : draw_rules_{rules.board, rules.goals, Stuck::draw},
        for_draw_(make_for_draw(draw_rules_)),
        own_(std::move(own)) {}

  Finding can_win(Side attacker, const Position& position, Budget& budget) override {
    const Side mover = position.to_move();
    for (const Side winner : {mover, other(mover)}) {
      const Finding found = for_draw_->can_win(winner, position, budget);
      if (found.verdict == Verdict::unknown) return {};
      if (found.verdict == Verdict::yes) return {verdict_of(winner == attacker), found.move};
    }
    return own_->can_win(attacker, position, budget);
  }

  // The steps for a win that never sticks hold under every rule.
  bool log_win(Side attacker, const Position& position, certificate::ProofLog& log) override {
    return for_draw_->can_win(attacker, position, log.budget()).verdict == Verdict::yes &&
           for_draw_->log_win(attacker, position, log);
  }

  [[nodiscard]] bool allows_glances() const override {
    return for_draw_->allows_glances() && own_->allows_glances();
  }

  [[nodiscard]] SearchStatistics statistics() const override {
    const SearchStatistics one = for_draw_->statistics();
    const SearchStatistics another = own_->statistics();
    return {one.nodes + another.nodes, one.table_hits + another.table_hits};
  }

  void save(ProgressWriter& writer) const override {
    writer.put(layout);
    for_draw_->save(writer);
    own_->save(writer);
  }

  // Progress in another layout is that of `own_` alone.
  void restore(ProgressReader& reader) override {
    ReplayedProgress replayed(reader);
    if (replayed.layout() != layout) return own_->restore(replayed);
    for_draw_->restore(reader);
    own_->restore(reader);
  }

 private:
  static constexpr std::uint32_t layout = 0x4452'4601;

  Rules draw_rules_;
  std::unique_ptr<Prover> for_draw_;
  std::unique_ptr<Prover> own_;
};

}  // namespace

std::unique_ptr<Prover> make_draw_first_prover(const Rules& rules, const ProverMaker& make_for_draw,
                                               std::unique_ptr<Prover> own) {
  return std::make_unique<DrawFirstProver>(rules, make_for_draw, std::move(own));
}

}  // namespace gamesweep::zigzag
