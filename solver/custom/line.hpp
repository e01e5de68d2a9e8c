#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>

#include "solver/core/storage.hpp"
#include "solver/custom/rules.hpp"

namespace gamesweep::custom {

// The stack of a depth-first search. The states that were visited are the line of play from the start;
// between them wait options that are yet to be solved.
//
// It also watches for play that grows without bound. No program can tell that for every rule, so it goes by
// a sign: a line that keeps setting records for its largest number, far above the start and every number in
// the rules. `Rules::finite` turns this off.
class Line {
 public:
  Line(const Rules& rules, MemoryPool& memory);

  void push(StateView state);
  void pop();
  [[nodiscard]] bool empty() const { return visits_.empty(); }
  [[nodiscard]] std::size_t size() const { return visits_.size(); }
  [[nodiscard]] bool starts_at(StateView state) const { return !empty() && std::ranges::equal(at(0), state); }
  // Lasts until the next `push`.
  [[nodiscard]] StateView top() const { return at(size() - 1); }
  [[nodiscard]] unsigned visits_of_top() const { return visits_[size() - 1]; }
  void visit_top();
  // Counts work on the state that was last visited. Throws BadRules if play seems to grow without bound.
  void count_moves(std::size_t moves);

  // Of the line of play, which is not empty.
  [[nodiscard]] std::size_t moves() const;
  // Such as `n=3 -> n=2 -> n=3`, up to a further state. The middle of a long line is left out.
  [[nodiscard]] std::string text(std::optional<StateView> further = std::nullopt) const;
  // For a search that ran out of memory. Throws BadRules if a long line of play has only led upwards.
  void blame_growth() const;

  void save(ProgressWriter& writer) const;
  void restore(ProgressReader& reader);

 private:
  struct Record {
    std::size_t place = 0;
    Number height = 0;
    std::uint64_t work = 0;  // On this record and those before it.
  };

  [[nodiscard]] StateView at(std::size_t place) const;

  const Rules& rules_;
  Storage<Number> states_;
  Storage<std::uint8_t> visits_;
  Storage<Record> records_;
  Number ceiling_ = 0;  // Lower numbers set no record.
  std::size_t last_visited_ = 0;
};

}  // namespace gamesweep::custom
