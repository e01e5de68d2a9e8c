#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <vector>

#include "solver/verify/reader.hpp"
#include "solver/verify/strips/theorem.hpp"

// An end, as a certificate describes it. Nothing here is trusted until `check_layers` has passed.
namespace gamesweep::verify::strips {

using Number = std::uint32_t;
using SlotSet = std::uint32_t;
using Term = std::vector<Number>;  // Of arrivals.

inline constexpr Number lost_type = 0;
inline constexpr Number empty_type = 1;

// Counts bytes that are about to be taken.
class Allowance {
 public:
  explicit Allowance(std::size_t bytes) : left_(bytes) {}

  void take(std::size_t bytes) {
    require_memory(bytes <= left_);
    left_ -= bytes;
  }

 private:
  std::size_t left_;
};

// Runs a fixed list of tests, but for those that an earlier check has passed.
class Checklist {
 public:
  Checklist(const Means& means, std::uint64_t& passed) : means_(means), passed_(passed) {}

  // The test throws unless it passes.
  void next(const auto& test) {
    if (met_++ < passed_) return;
    means_.stop_if_asked();
    test();
    ++passed_;
    means_.report_progress();
  }

 private:
  const Means& means_;
  std::uint64_t& passed_;
  std::uint64_t met_ = 0;
};

// What an entry of a std::map with a small key takes.
inline constexpr std::size_t map_entry_bytes = 112;

struct Arrival {
  Number slot = 0;
  bool attacker_moves = false;
  std::optional<Number> entry;  // A formula, if there is a move into the end.
  Number rest = lost_type;

  auto operator<=>(const Arrival&) const = default;
};

struct Outline {
  std::vector<std::vector<Term>> formulas;
  std::vector<Arrival> arrivals;
  std::vector<std::vector<Number>> types{{}, {}};
  std::vector<SlotSet> ports{0, 0};        // Of each type. It mentions no other slot at any depth.
  std::vector<Number> layers{empty_type};  // The type of each number of cells.
  Classes columns;                         // The layer after the last is that of `columns.from` again.

  // The type is not the lost one.
  [[nodiscard]] Arrival arrival(Number type, Number slot, bool attacker_moves) const;
};

Outline read_outline(Reader& reader, std::int64_t rows, Allowance& memory);

// What an end is an end of.
struct Setting {
  std::int64_t rows = 0;
  std::vector<SlotSet> later_neighbours;  // Of each slot.
  // These are for the defender, then the attacker.
  std::array<SlotSet, 2> may_move{};
  std::array<SlotSet, 2> goals{};  // In the first column.
  std::array<bool, 2> attacker_wins_if_stuck{};

  auto operator<=>(const Setting&) const = default;
};

// Requires that each layer promises the attacker no more than the one before it and the next cell can keep.
void check_layers(const Outline& outline, const Setting& setting, Allowance memory, Checklist& tests);

}  // namespace gamesweep::verify::strips
