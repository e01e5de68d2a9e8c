#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <deque>
#include <memory>
#include <optional>
#include <string_view>
#include <vector>

#include "jobs/boards/board_columns.hpp"
#include "jobs/games/zigzag/plan/setup.hpp"

// The jobs of a sweep, as the planner lists them.
namespace gamesweep::jobs {

// One for each player, A's first; the rest are 0.
using GoalSites = std::array<Site, zigzag::max_players>;

enum class NamedStart : std::uint8_t { center, past_center, all };
inline constexpr std::array<std::string_view, 3> named_starts{"center", "past-center", "all"};

// How a job is solved.
enum class Method : std::uint8_t {
  search,   // On the whole board.
  strip,    // From the two ends of a board of few rows, whatever its length.
  lengths,  // Likewise, for all the classes of lengths at once. The board is endless.
};

// What is asked of every job of a sweep.
struct ZigzagOptions {
  std::size_t players = 2;
  ZigzagAnalyses analyses;
  bool has_strategies = false;
  bool certificates = false;
  std::size_t most_ranks = SIZE_MAX;  // On one search.
};

struct PlannedBoard {
  std::shared_ptr<const BoardSpec> spec;
  std::vector<zigzag::Cell> path;  // The moves after the start.
};

// In a few bytes, since there may be millions. The numbers are places in the lists of `ZigzagJobs`.
struct ZigzagJob {
  std::uint32_t board = 0;
  std::uint32_t goals = 0;
  Site start{};                // Unused if the sweep has `starts_of_lengths`.
  std::uint16_t strategy = 0;  // Unused if the sweep has none.
  zigzag::Stuck stuck = zigzag::Stuck::draw;
  zigzag::Side opener = zigzag::Side::a;
  Method method = Method::search;
};

struct ZigzagJobs {
  ZigzagOptions options;
  // These grow into the memory that the planner's own list of boards gives up.
  std::deque<PlannedBoard> boards;
  std::deque<GoalSites> goals;
  std::vector<zigzag::Strategy> strategies;  // In the user's words.
  std::deque<ZigzagJob> list;                // Distinct, and never empty.
  std::size_t skipped = 0;

  BoardColumns board_columns;
  bool has_paths = false;
  bool states_turn = false;                     // Whether `to_move` was given.
  bool every_length = false;                    // Whether the boards are endless.
  std::optional<NamedStart> starts_of_lengths;  // If they are, and `start` lists no cells.

  [[nodiscard]] const BoardSpec& board(const ZigzagJob& job) const { return *boards[job.board].spec; }
  // As the keys have it: a cell, or the name of the starts.
  [[nodiscard]] std::string start_text(const ZigzagJob& job) const;
  // The board has at most `max_board_cells`.
  [[nodiscard]] ZigzagSetup setup(const ZigzagJob& job) const;
};

}  // namespace gamesweep::jobs
