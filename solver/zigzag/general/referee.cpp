#include "solver/zigzag/general/referee.hpp"

#include <utility>

#include "solver/zigzag/general/literal_game.hpp"

namespace gamesweep::zigzag {
namespace {

template <std::size_t Words>
class LiteralReferee final : public Referee {
 public:
  LiteralReferee(PartyRules rules, MemoryPool& memory)
      : rules_(std::move(rules)), game_(rules_), search_(memory) {}

  [[nodiscard]] const PartyRules& rules() const override { return rules_; }

  Finding ask(const Question& question, const Position& position, Budget& budget) override {
    typename LiteralGame<Words>::Node root;
    const Verdict verdict = game_.begin(question, position, root);
    return verdict == Verdict::unknown ? search_.run(game_, root, budget) : Finding{verdict};
  }

  [[nodiscard]] SearchStatistics statistics() const override { return search_.statistics(); }
  void save(ProgressWriter& writer) const override { search_.save(writer); }
  void restore(ProgressReader& reader) override { search_.restore(reader); }

 private:
  PartyRules rules_;
  LiteralGame<Words> game_;
  AndOrSearch<LiteralGame<Words>> search_;
};

}  // namespace

std::unique_ptr<Referee> make_referee(PartyRules rules, MemoryPool& memory) {
  return with_width(rules.board, [&]<std::size_t Words>() -> std::unique_ptr<Referee> {
    return std::make_unique<LiteralReferee<Words>>(std::move(rules), memory);
  });
}

}  // namespace gamesweep::zigzag
