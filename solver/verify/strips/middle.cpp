#include "solver/verify/strips/middle.hpp"

#include <algorithm>
#include <map>
#include <tuple>
#include <vector>

namespace gamesweep::verify::strips {
namespace {

class Middle {
 public:
  Middle(const Theorem& theorem, std::int64_t cols, Point start, Aim aim,
         const std::array<const Outline*, 2>& ends, Allowance memory)
      : theorem_(theorem), cols_(cols), aim_(aim), ends_(ends), memory_(memory) {
    // A start in the first or last column takes the next one too, so that no goal is a port.
    const std::int64_t first = start.col == cols - 1 ? std::max<std::int64_t>(cols - 2, 0) : start.col;
    const std::int64_t last = start.col == 0 ? std::min<std::int64_t>(1, cols - 1) : start.col;
    lengths_ = {first, cols - 1 - last};
    for (std::int64_t col = first; col <= last; ++col) {
      for (std::int64_t row = 0; row < theorem.rows; ++row) cells_.push_back({row, col});
    }
  }

  bool wins_from(Point start) {
    std::array<Number, 2> types{};
    for (const std::size_t end : {0U, 1U}) {
      const std::int64_t layer = ends_[end]->columns.least_like(lengths_[end]) * theorem_.rows;
      types[end] = ends_[end]->layers.at(static_cast<std::size_t>(layer));
    }
    const auto cell = static_cast<std::size_t>(std::ranges::find(cells_, start) - cells_.begin());
    return wins_on(cell, 0, types, aim_.player == 0);
  }

 private:
  using Visited = std::uint32_t;

  // The second end counts cells from the far corner. Its ports are in the first column that it meets.
  [[nodiscard]] std::size_t as_seen_by(std::size_t end, std::size_t cell) const {
    return end == 0 ? cell : cells_.size() - 1 - cell;
  }

  [[nodiscard]] Arrival arrival(std::size_t end, Number type, std::size_t cell, bool attacker_moves) const {
    const auto distance = static_cast<std::int64_t>(as_seen_by(end, cell));
    const std::int64_t slot = (lengths_[end] % 2 * theorem_.rows + distance) % (2 * theorem_.rows);
    return ends_[end]->arrival(type, static_cast<Number>(slot), attacker_moves);
  }

  bool wins_on(std::size_t cell, Visited visited, std::array<Number, 2> types, bool attacker_moves) {
    return types[0] != lost_type && types[1] != lost_type &&
           wins(cell, visited,
                {arrival(0, types[0], cell, attacker_moves), arrival(1, types[1], cell, attacker_moves)});
  }

  bool wins(std::size_t cell, Visited visited, const std::array<Arrival, 2>& arrivals) {
    if (cells_[cell] == theorem_.goal(aim_.player, cols_)) return true;
    if (cells_[cell] == theorem_.goal(1 - aim_.player, cols_)) return false;
    const std::tuple key(cell, visited, arrivals);
    if (const auto found = known_.find(key); found != known_.end()) return found->second;
    memory_.take(map_entry_bytes);
    const bool result = wins_by_moving(cell, visited | 1U << cell, arrivals);
    return known_[key] = result;
  }

  bool wins_by_moving(std::size_t cell, Visited visited, const std::array<Arrival, 2>& arrivals) {
    const bool attacker = arrivals[0].attacker_moves;
    bool can_move = false;
    for (const std::size_t end : {0U, 1U}) {
      if (!arrivals[end].entry) continue;
      can_move = true;
      if (wins_by_entering(end, visited, arrivals) == attacker) return attacker;
    }
    for (std::size_t next = 0; next < cells_.size(); ++next) {
      if ((visited >> next) % 2 == 1 || !theorem_.are_neighbours(cells_[cell], cells_[next])) continue;
      can_move = true;
      if (wins_on(next, visited, {arrivals[0].rest, arrivals[1].rest}, !attacker) == attacker)
        return attacker;
    }
    return can_move ? !attacker : aim_.wins_if_stuck(theorem_.stuck).at(attacker ? 1 : 0);
  }

  bool wins_by_entering(std::size_t end, Visited visited, const std::array<Arrival, 2>& arrivals) {
    // The other end matters again only if the token comes back.
    const Number other_type = arrivals[1 - end].rest;
    const auto wins_on_return = [&](Number exit) {
      std::array<Arrival, 2> next;
      next[end] = ends_[end]->arrivals[exit];
      const std::size_t cell = as_seen_by(end, next[end].slot % static_cast<std::size_t>(theorem_.rows));
      if (other_type == lost_type) return false;
      next[1 - end] = arrival(1 - end, other_type, cell, next[end].attacker_moves);
      return wins(cell, visited, next);
    };
    return std::ranges::any_of(ends_[end]->formulas[*arrivals[end].entry],
                               [&](const Term& term) { return std::ranges::all_of(term, wins_on_return); });
  }

  const Theorem& theorem_;
  std::int64_t cols_;
  Aim aim_;
  std::array<const Outline*, 2> ends_;
  Allowance memory_;
  std::array<std::int64_t, 2> lengths_{};
  std::vector<Point> cells_;
  std::map<std::tuple<std::size_t, Visited, std::array<Arrival, 2>>, bool> known_;
};

}  // namespace

bool meets_aim(const Theorem& theorem, std::int64_t cols, Point start, Aim aim,
               const std::array<const Outline*, 2>& ends, Allowance memory) {
  return Middle(theorem, cols, start, aim, ends, memory).wins_from(start);
}

}  // namespace gamesweep::verify::strips
