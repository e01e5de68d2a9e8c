#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <set>
#include <utility>

#include "jobs/games/zigzag/certificates/strip_certificates.hpp"
#include "jobs/games/zigzag/plan/board_reader.hpp"
#include "jobs/games/zigzag/plan/strip_keys.hpp"
#include "jobs/games/zigzag/solve/columns.hpp"
#include "jobs/games/zigzag/solve/strip_job.hpp"
#include "jobs/games/zigzag/solve/strips.hpp"
#include "jobs/games/zigzag/solve/sweep.hpp"

namespace gamesweep::jobs {
namespace {

using BoardExtents = std::vector<std::int64_t>;

std::string shape_name(const BoardExtents& board) { return fmt::format("{}", fmt::join(board, "x")); }

double cells_in(const BoardExtents& board) {
  double cells = 1;
  for (const std::int64_t extent : board) cells *= static_cast<double>(extent);
  return cells;
}

// The strips' jobs follow those of the boards that are searched, if there are any.
class LongSweep final : public Sweep {
 public:
  // `format` has the options and boards that decide the columns.
  LongSweep(std::vector<StripJob> jobs, std::size_t skipped, const ZigzagJobs& format,
            std::unique_ptr<Sweep> searched)
      : jobs_(std::move(jobs)),
        skipped_(skipped),
        certificates_(format.certificates),
        entries_(format),
        columns_(entries_.columns()),
        searched_(std::move(searched)),
        first_(searched_ ? searched_->size() : 0) {}

  [[nodiscard]] std::vector<Column> columns() const override { return columns_; }
  [[nodiscard]] std::size_t size() const override { return first_ + jobs_.size(); }
  [[nodiscard]] std::size_t skipped() const override {
    return skipped_ + (searched_ ? searched_->skipped() : 0);
  }

  // A short board of the same strip gives all the entries that do not tell of its length.
  [[nodiscard]] Row key(std::size_t number) const override {
    if (number < first_) return searched_->key(number);
    const StripJob& job = jobs_[number - first_];
    const ZigzagSetup setup = job.shortened_setup();
    Row row = entries_.key(setup);
    const auto set = [&](std::string_view column, Value value) { row[place_of(column)] = std::move(value); };
    const auto [rows, cols] = job.extents();
    const auto [start_row, start_col] = job.on_board(job.start.place);
    set("shape", fmt::format("{}x{}", rows, cols));
    set("rows", static_cast<std::int64_t>(rows));
    set("cols", static_cast<std::int64_t>(cols));
    set("goal_a", job.cell_text(job.strip.goals.at(setup.turn_of(0)).on(job.start.cols)));
    set("goal_b", job.cell_text(job.strip.goals.at(setup.turn_of(1)).on(job.start.cols)));
    set("start", job.cell_text(job.start.place));
    set("start_row", static_cast<std::int64_t>(start_row));
    set("start_col", static_cast<std::int64_t>(start_col));
    if (certificates_) set("certificate", certificate_of(job));
    return row;
  }

  [[nodiscard]] JobEstimate estimate(std::size_t number) const override {
    return number < first_ ? searched_->estimate(number)
                           : strip_estimate(jobs_[number - first_].strip, jobs_.size());
  }

  [[nodiscard]] std::unique_ptr<Workspace> open_workspace(std::size_t number,
                                                          MemoryPool& memory) const override {
    return number < first_ ? searched_->open_workspace(number, memory) : open_strip_workspace(memory);
  }

  [[nodiscard]] Answer solve(std::size_t number, JobContext& context) const override {
    if (number < first_) return searched_->solve(number, context);
    const StripJob& job = jobs_[number - first_];
    auto [result, best_move] = solve_strip_job(job, context);
    if (result.finished)
      result.finished =
          write_strip_certificates(job.strip, job.start, certificates_ ? certificate_of(job) : "", context);
    Row values = entries_.values(job.shortened_setup(), result);
    if (result.finished && best_move)
      values[place_of("best_move") + values.size() - columns_.size()] = job.cell_text(*best_move);
    return {std::move(values), result.finished};
  }

 private:
  [[nodiscard]] std::size_t place_of(std::string_view column) const {
    return static_cast<std::size_t>(std::ranges::find(columns_, column, &Column::name) - columns_.begin());
  }

  static std::string certificate_of(const StripJob& job) {
    const auto [rows, cols] = job.extents();
    return strip_certificate_name(
        job.strip, fmt::format("{}x{}", rows, cols),
        job.cell_text(job.start.place) + (job.opener == zigzag::Side::b ? "-b-opens" : ""));
  }

  std::vector<StripJob> jobs_;
  std::size_t skipped_;
  bool certificates_;
  ZigzagColumns entries_;
  std::vector<Column> columns_;
  std::unique_ptr<Sweep> searched_;
  std::size_t first_;
};

class LongPlanner {
 public:
  explicit LongPlanner(const Parameters& parameters)
      : keys_(parameters),
        grids_(grids_of(keys_)),
        rules_(stuck_rules_of(keys_)),
        obstacle_(obstacle_to_strips(keys_)),
        notation_(sweep_notation(keys_)) {}

  std::unique_ptr<Sweep> plan() && {
    const std::vector<BoardExtents> boards = listed_extents(keys_, strips::max_length);
    if (std::ranges::none_of(boards, [&](const BoardExtents& board) { return needs_strips(board); }))
      return nullptr;
    std::vector<Setting> others;
    for (const BoardExtents& board : boards) {
      if (is_excluded(board)) {
        ++skipped_;
      } else if (needs_strips(board) || (is_planar(board) && obstacle_on(board).empty())) {
        add_board({board[0], board[1]});
      } else {
        others.push_back(Setting::make_scalar(shape_name(board),
                                              keys_[keys_.given().has("shape") ? "shape" : "rows"].place()));
      }
    }
    if (!others.empty()) return with_searched(std::move(others));
    if (jobs_.empty())
      keys_.given().fail("the sweep has no jobs: on each board, a goal or the start is no cell of its own");
    const ZigzagJobs format{.certificates = keys_["certificates"].boolean(),
                            .states_turn = keys_.given().has("to_move")};
    return std::make_unique<LongSweep>(std::move(jobs_), skipped_, format, nullptr);
  }

 private:
  static bool is_planar(const BoardExtents& board) { return board.size() == 2; }

  [[nodiscard]] bool is_excluded(const BoardExtents& board, zigzag::Grid grid, zigzag::Stuck stuck) const {
    return keys_.given().has_where() && is_planar(board) &&
           keys_.given().where_excludes({{"shape", shape_name(board)},
                                         {"rows", board[0]},
                                         {"cols", board[1]},
                                         {"grid", std::string(name(grid))},
                                         {"stuck", std::string(name(stuck))}});
  }

  // Calls `test` on the grids and rules that `where` leaves for the board.
  template <typename Test>
  [[nodiscard]] bool any_game(const BoardExtents& board, Test test) const {
    return std::ranges::any_of(grids_, [&](zigzag::Grid grid) {
      return std::ranges::any_of(
          rules_, [&](zigzag::Stuck stuck) { return !is_excluded(board, grid, stuck) && test(grid, stuck); });
    });
  }

  [[nodiscard]] bool is_excluded(const BoardExtents& board) const {
    return !any_game(board, [](zigzag::Grid, zigzag::Stuck) { return true; });
  }

  [[nodiscard]] std::string obstacle_on(const BoardExtents& board) const {
    std::string obstacle = obstacle_;
    const auto finds_obstacle = [&](zigzag::Grid grid, zigzag::Stuck stuck) {
      obstacle = obstacle_to_strip(std::ranges::min(board), board[0] > board[1], grid, stuck);
      return !obstacle.empty();
    };
    return obstacle.empty() && !any_game(board, finds_obstacle) ? std::string() : obstacle;
  }

  // Fails if it is a long board that strips cannot solve either.
  [[nodiscard]] bool needs_strips(const BoardExtents& board) const {
    const double cells = cells_in(board);
    if (!is_planar(board) || cells <= zigzag::max_searched_cells) return false;
    // Where the player who is stuck loses, a matching may settle a board of any shape.
    const auto needs_more = [&](zigzag::Grid, zigzag::Stuck stuck) {
      return stuck != zigzag::Stuck::loses || cells > max_board_cells;
    };
    const auto has_odd_cycles = [](zigzag::Grid grid, zigzag::Stuck) {
      return grid != zigzag::Grid::square && grid != zigzag::Grid::honeycomb;
    };
    const std::string obstacle = obstacle_on(board);
    if (!any_game(board, needs_more)) return obstacle.empty() && any_game(board, has_odd_cycles);
    if (obstacle.empty()) return true;
    // The search's planner refuses the boards that are nothing like a strip.
    if (std::ranges::min(board) > strips::max_rows &&
        std::ranges::max(board) <= std::int64_t{max_board_cells})
      return false;
    keys_.given().fail(fmt::format("the {} board is too large: a search takes at most {} cells, and {}",
                                   shape_name(board), zigzag::max_searched_cells, obstacle));
  }

  [[nodiscard]] std::vector<Extents> starts_of(Extents board, std::size_t games) {
    const Setting start = keys_["start"];
    const std::optional<NamedStart> named = named_start(start);
    std::vector<Extents> cells;
    if (!named) {
      for (const Coordinates& point : start.cells())
        cells.push_back(point.size() == 2 ? Extents{point[0], point[1]} : board);
    } else if (named == NamedStart::all) {
      keys_.given().count_jobs(
          {static_cast<std::size_t>(board[0]), static_cast<std::size_t>(board[1]), games});
      for (std::int64_t cell = 0; cell < board[0] * board[1]; ++cell)
        cells.push_back({cell / board[1], cell % board[1]});
    } else {
      for (const std::int64_t row : central_places(board[0], *named)) {
        for (const std::int64_t col : central_places(board[1], *named)) cells.push_back({row, col});
      }
    }
    skipped_ +=
        std::erase_if(cells, [&](Extents cell) { return cell[0] >= board[0] || cell[1] >= board[1]; });
    keys_.given().count_jobs({jobs_.size() + keys_.given().count_jobs({cells.size(), games})});
    return cells;
  }

  void add_board(Extents board) {
    if (keys_.given().has("shape") && !planned_.insert(board).second) return;
    const bool upright = board[0] > board[1];
    const std::size_t along = upright ? 0 : 1;
    const std::vector<std::size_t> openers = keys_["to_move"].choices({"a", "b"});
    std::vector<StripJob> games;
    for (const zigzag::Grid grid : grids_) {
      for (const zigzag::Stuck stuck : rules_) {
        if (is_excluded({board[0], board[1]}, grid, stuck)) continue;
        for (const auto& goals : strip_goals(keys_, board, upright, skipped_)) {
          for (const std::size_t opener : openers) {
            games.push_back({{static_cast<int>(board.at(1 - along)),
                              grid,
                              upright,
                              stuck,
                              {goals.at(opener), goals.at(1 - opener)}},
                             {static_cast<std::uint64_t>(board.at(along))},
                             static_cast<zigzag::Side>(opener)});
          }
        }
      }
    }
    const std::vector<Extents> starts = starts_of(board, games.size());
    const bool all_starts = keys_["start"].is("all");
    for (StripJob& job : games) {
      for (const Extents start : starts) {
        job.start.place = {static_cast<int>(start.at(1 - along)),
                           static_cast<std::uint64_t>(start.at(along))};
        if (job.start.is_game_of(job.strip)) {
          jobs_.push_back(job);
          jobs_.back().notation = notation_;
        } else if (!all_starts) {
          ++skipped_;
        }
      }
    }
  }

  // The other boards are planned as a sweep of their own, with the same keys.
  std::unique_ptr<Sweep> with_searched(std::vector<Setting> shapes) {
    const Place place = shapes.front().place();
    std::vector<Setting> entries{Setting::make_list(std::move(shapes), place).named("shape", place)};
    for (const Key& key : zigzag_keys()) {
      const bool names_board = key.name == "rows" || key.name == "cols" || key.name == "shape";
      if (keys_.given().has(key.name) && !names_board) entries.push_back(keys_[key.name]);
    }
    Parameters rest(Setting::make_map(std::move(entries), place), zigzag_keys());
    if (keys_.given().has_where())
      rest.set_where([&](const KnownEntries& known) { return keys_.given().where_excludes(known); });
    return std::make_unique<LongSweep>(std::move(jobs_), skipped_, plan_zigzag_jobs(rest),
                                       plan_zigzag_sweep(rest));
  }

  ZigzagKeys keys_;
  std::vector<zigzag::Grid> grids_;
  std::vector<zigzag::Stuck> rules_;
  std::string obstacle_;
  Notation notation_;
  std::set<Extents> planned_;
  std::vector<StripJob> jobs_;
  std::size_t skipped_ = 0;
};

}  // namespace

std::unique_ptr<Sweep> plan_long_boards(const Parameters& parameters) {
  return LongPlanner(parameters).plan();
}

}  // namespace gamesweep::jobs
