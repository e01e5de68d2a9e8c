#include "solver/zigzag/general/referee.hpp"

#include <tbb/task_arena.h>

#include <cassert>
#include <stdexcept>
#include <tuple>
#include <utility>

#include "solver/zigzag/general/literal_game.hpp"
#include "solver/zigzag/legality.hpp"
#include "solver/zigzag/moves.hpp"

namespace gamesweep::zigzag {
namespace {

template <std::size_t Words>
class LiteralReferee final : public Referee {
 public:
  LiteralReferee(PartyRules rules, MemoryPool& memory)
      : rules_(std::move(rules)), game_(rules_), search_(memory) {}

  [[nodiscard]] const PartyRules& rules() const override { return rules_; }

  Finding ask(const Question& question, const Position& position, Budget& budget) override {
    return search(question, position, {}, budget);
  }

  Finding ask_guided(const Question& question, const Position& position, Prover& guide,
                     Budget& budget) override {
    assert(question.kind == Question::Kind::forced_win && rules_.goals.size() == 2);
    Position reached = position;
    const auto wins_at_all = [&](const Search::Node& node,
                                 std::span<const Cell> line) -> std::optional<Verdict> {
      const bool unlimited = node.moves_left == no_move_limit;
      if (!unlimited && game_.wish(node)) return std::nullopt;  // No move of the defender's spoils a win.
      reached.path.resize(position.path.size());
      reached.path.insert(reached.path.end(), line.begin(), line.end());
      const Verdict verdict = guide.can_win(static_cast<Side>(question.player), reached, budget).verdict;
      return unlimited || verdict != Verdict::yes ? std::optional(verdict) : std::nullopt;
    };
    return tbb::task_arena(1).execute([&] { return search(question, position, wins_at_all, budget); });
  }

  [[nodiscard]] SearchStatistics statistics() const override { return search_.statistics(); }
  void save(ProgressWriter& writer) const override { search_.save(writer); }
  void restore(ProgressReader& reader) override { search_.restore(reader); }

 private:
  using Search = AndOrSearch<LiteralGame<Words>>;

  Finding search(const Question& question, const Position& position, const Search::Sieve& sieve,
                 Budget& budget) {
    std::ignore = legal_moves(rules_.board, rules_.goals, rules_.stuck, position.path);  // Checks the path.
    if (static_cast<std::size_t>(question.player) >= rules_.goals.size()) {
      throw std::invalid_argument("the question is about a player without a goal");
    }
    // The game holds the question, so glances cannot share it.
    std::optional<LiteralGame<Words>> copy;
    LiteralGame<Words>& game = budget.is_glance() ? copy.emplace(game_) : game_;
    typename LiteralGame<Words>::Node root;
    const Verdict verdict = game.begin(question, position, root);
    return verdict == Verdict::unknown ? search_.run(game, root, budget, sieve) : Finding{verdict};
  }

  PartyRules rules_;
  LiteralGame<Words> game_;
  Search search_;
};

}  // namespace

std::unique_ptr<Referee> make_referee(PartyRules rules, MemoryPool& memory) {
  if (rules.goals.size() < 2 || rules.goals.size() > max_players) {
    throw std::invalid_argument("a game has two to four goals");
  }
  if (rules.strategy && rules.goals.size() != 2) throw std::invalid_argument("a strategy needs two players");
  require_rules(rules.board, rules.goals);
  return with_width(rules.board, [&]<std::size_t Words>() -> std::unique_ptr<Referee> {
    return std::make_unique<LiteralReferee<Words>>(std::move(rules), memory);
  });
}

}  // namespace gamesweep::zigzag
