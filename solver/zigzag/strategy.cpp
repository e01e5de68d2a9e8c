#include "solver/zigzag/strategy.hpp"

#include <algorithm>
#include <map>
#include <stdexcept>

#include "solver/zigzag/boards.hpp"
#include "solver/zigzag/legality.hpp"

namespace gamesweep::zigzag {
namespace {

class TraitJudge {
 public:
  TraitJudge(const Rules& rules, Side player)
      : shape_(rules.board.shape),
        to_own_goal_(distances_from(rules.board, rules.goal(player))),
        to_other_goal_(distances_from(rules.board, rules.goal(other(player)))) {}

  [[nodiscard]] bool has(Trait trait, Cell from, Cell to) const {
    switch (trait) {
      case Trait::goal:
        return to_own_goal_[index(to)] == 0;
      case Trait::avoid_goal:
        return to_other_goal_[index(to)] != 0;
      case Trait::safe:
        return to_other_goal_[index(to)] != 0 && to_other_goal_[index(to)] != 1;
      case Trait::nearer:
        return to_own_goal_[index(to)] < to_own_goal_[index(from)];
      case Trait::left:
        return col(to) < col(from);
      case Trait::right:
        return col(to) > col(from);
      case Trait::up:
        return row(to) < row(from);
      case Trait::down:
        return row(to) > row(from);
      case Trait::edge:
        return on_edge(to);
      case Trait::hold_edge:
        return on_edge(to) == on_edge(from);
    }
    return false;
  }

 private:
  [[nodiscard]] int row(Cell cell) const { return static_cast<int>(index(cell)) / shape_.at(1); }
  [[nodiscard]] int col(Cell cell) const { return static_cast<int>(index(cell)) % shape_.at(1); }
  [[nodiscard]] bool on_edge(Cell cell) const {
    return row(cell) == 0 || col(cell) == 0 || row(cell) == shape_[0] - 1 || col(cell) == shape_[1] - 1;
  }

  Shape shape_;
  std::vector<int> to_own_goal_;
  std::vector<int> to_other_goal_;
};

}  // namespace

std::vector<std::vector<std::vector<Cell>>> ranked_moves(const Strategy& strategy, const Rules& rules) {
  require_rules(rules.board, rules.goals);
  for (const std::vector<Trait>& traits : strategy.preferences) {
    if (rules.board.shape.size() != 2 && std::ranges::any_of(traits, needs_plane)) {
      throw std::invalid_argument("the strategy needs a board with rows and columns");
    }
  }
  const TraitJudge judge(rules, strategy.player);
  std::vector<std::vector<std::vector<Cell>>> ranking(rules.board.size());
  for (std::size_t from = 0; from < ranking.size(); ++from) {
    // Narrowing by each preference in turn leaves the moves whose list of misses sorts first.
    std::map<std::vector<bool>, std::vector<Cell>> by_misses;
    for (const Cell to : rules.board.adjacent[from]) {
      std::vector<bool> misses;
      misses.reserve(strategy.preferences.size());
      for (const std::vector<Trait>& traits : strategy.preferences) {
        misses.push_back(
            std::ranges::none_of(traits, [&](Trait trait) { return judge.has(trait, cell_at(from), to); }));
      }
      by_misses[misses].push_back(to);
    }
    for (auto& [misses, moves] : by_misses) ranking[from].push_back(std::move(moves));
  }
  return ranking;
}

std::optional<Strategy> conjectured_strategy(int rows, int cols, Cell start) {
  using enum Trait;
  require_cell(cell_count({rows, cols}), start, "the start");
  const int number = static_cast<int>(index(start));
  const bool goal_colour = (number / cols + number % cols) % 2 == 0;
  if (rows < 3 || (rows == 3 && !goal_colour)) return Strategy{Side::a, {{goal}, {left}}};
  if (rows > 3 || cols % 2 == 0) return std::nullopt;
  return Strategy{Side::b, {{goal}, {avoid_goal}, {hold_edge}, {right, down}}};
}

}  // namespace gamesweep::zigzag
