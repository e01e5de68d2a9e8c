#include "jobs/games/boards/board_sweep.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <numeric>
#include <optional>
#include <ranges>
#include <set>
#include <stdexcept>
#include <utility>

#include "jobs/boards/board_columns.hpp"
#include "jobs/boards/board_growth.hpp"
#include "jobs/games/boards/board_cost.hpp"
#include "jobs/games/boards/board_match.hpp"
#include "jobs/games/boards/game_board.hpp"
#include "jobs/positions/sweeps.hpp"
#include "solver/placement/position.hpp"

namespace gamesweep::jobs {
namespace {

struct BoardJob {
  GameBoard board;
  std::optional<double> size;  // As `search_size` gives it, once the job is surveyed.
  placement::EngineKind engine;
  bool is_mirrored = false;  // Then the second player wins normal play without a search.

  // Sets all but the board. Throws as `BoardRules::moves` and `MoveGraph` do.
  void survey(const BoardRules& rules) {
    const placement::MoveGraph graph = rules.moves(board.field(), board.spec().notation());
    size = search_size(graph, board.spec());
    engine = placement::EngineKind::of(graph);
    is_mirrored =
        std::ranges::any_of(graph.mirrors(), [](const auto& mirror) { return mirror.unpaired.none(); });
  }
};

struct BoardJobs {
  std::vector<BoardJob> list;
  BoardColumns columns{Grids::with_queen};
  bool has_chess_names = false;
  Skips skips;
};

class BoardPlanner {
 public:
  BoardPlanner(const Parameters& keys, const BoardRules& rules) : keys_(keys), rules_(rules) {}

  BoardJobs plan() && {
    const BoardSyntax syntax{
        .legend = {.marks = "LR", .meaning = "and in Col and Snort a colour as `L` or `R`"},
        .grids = Grids::with_queen};
    read_boards(keys_, syntax, jobs_.skips, [&](GivenBoard given) { add(std::move(given)); });
    // The largest come last as a rule, and a refusal should not wait for the others.
    for (BoardJob& job : std::views::reverse(jobs_.list)) survey(job);
    if (jobs_.list.empty()) keys_.fail("the sweep has no jobs: " + jobs_.skips.first_reason);
    for (const BoardJob& job : jobs_.list) {
      jobs_.columns.include(job.board.spec());
      jobs_.has_chess_names |= job.board.spec().is_chess();
    }
    return std::move(jobs_);
  }

 private:
  void add(GivenBoard given) {
    if (given.spec.size() > most_game_cells) {
      if (excludes(given.spec)) return;
      keys_.fail(
          fmt::format("{} has more than {} cells, which is the limit", given.spec.phrase(), most_game_cells));
    }
    BoardJob job{GameBoard(std::move(given), rules_.effect)};
    const BoardSpec& spec = job.board.spec();
    if (boards_may_repeat(keys_) && !seen_.insert(spec.identity()).second) return;
    if (keys_.has_where() && !fault_of(job).empty() && excludes(spec)) return;
    jobs_.list.push_back(std::move(job));
    keys_.count_jobs({jobs_.list.size()});
  }

  // `where` is asked early about a board that would be refused.
  bool excludes(const BoardSpec& board) {
    if (!keys_.where_excludes(known_entries(board))) return false;
    jobs_.skips.add([&] { return "`where` excludes " + board.phrase(); });
    return true;
  }

  void survey(BoardJob& job) const {
    if (job.size) return;  // `add` has done it.
    if (const std::string fault = fault_of(job); !fault.empty()) keys_.fail(fault);
  }

  // Empty if the game can be played there, and then the job is surveyed.
  [[nodiscard]] std::string fault_of(BoardJob& job) const try {
    job.survey(rules_);
    return "";
  } catch (const std::length_error&) {
    return fmt::format("{} has more than {} possible moves, which is the limit", job.board.spec().phrase(),
                       placement::most_moves);
  } catch (const std::invalid_argument& error) {
    return error.what();
  }

  const Parameters& keys_;
  const BoardRules& rules_;
  BoardJobs jobs_;
  std::set<std::string> seen_;
};

Column notation_column() {
  return key_column("notation", ColumnType::text,
                    "chess if cells have such names, and rows count from below");
}

PositionColumns board_table(std::vector<Column> keys, bool is_partisan, bool has_graphs, Detail detail) {
  PositionColumns columns{
      .keys = std::move(keys),
      .answers = is_partisan ? Answers::class_and_moves : Answers::grundy_and_genus,
      .move_help = "A move is named by its cells, as in 2,3 or 0,1-0,2",
      .extras = {{"nodes", ColumnType::integer, ColumnRole::statistic,
                  "Positions searched in the run that finished the job; empty in misère play"}},
      .detail = detail,
      .one_move = true};
  if (has_graphs) columns.extras.push_back(board_file_column());
  return columns;
}

PositionColumns board_table(const BoardJobs& jobs, const BoardRules& rules, Detail detail) {
  std::vector<Column> keys = joined_columns({jobs.columns.columns(), rules.key_columns});
  if (jobs.has_chess_names) keys.push_back(notation_column());
  return board_table(std::move(keys), rules.is_partisan, jobs.columns.has_graphs(), detail);
}

class BoardSweep final : public PositionSweep {
 public:
  BoardSweep(BoardJobs jobs, BoardRules rules, Detail detail, values::Convention convention,
             placement::SearchOptions options)
      : PositionSweep(board_table(jobs, rules, detail), convention),
        jobs_(std::move(jobs)),
        rules_(std::move(rules)),
        options_(options) {}

  [[nodiscard]] std::size_t size() const override { return jobs_.list.size(); }
  [[nodiscard]] std::size_t skipped() const override { return jobs_.skips.count; }

  [[nodiscard]] Row own_key(std::size_t job) const override {
    const BoardSpec& spec = jobs_.list[job].board.spec();
    Row key;
    jobs_.columns.append_key(spec, key);
    key.insert(key.end(), rules_.key.begin(), rules_.key.end());
    if (jobs_.has_chess_names) key.emplace_back(spec.is_chess() ? "chess" : "");
    return key;
  }

  [[nodiscard]] JobEstimate own_estimate(std::size_t job) const override {
    const BoardJob& planned = jobs_.list[job];
    const unsigned kind = (needs_search(planned) ? 2 : 0) + (planned.engine.flat ? 1 : 0);
    return {.batch = fmt::format("{}, order {}", planned.engine.name(), options_.order),
            .seconds = estimated_seconds(needs_search(planned) ? planned.size.value() : 0, search()),
            .family = family_of(planned.board.spec(), kind),
            .uses_threads = !is_misere()};
  }

  [[nodiscard]] std::unique_ptr<Sweep> miniatures(std::span<const std::size_t> jobs) const override {
    BoardJobs small;
    std::set<std::string> seen;
    for (const std::size_t job : jobs) {
      for (BoardSpec& spec : smaller_boards(jobs_.list[job].board.spec(), 1)) {
        if (!seen.insert(spec.identity()).second) continue;
        small.columns.include(spec);
        small.list.push_back({GameBoard({std::move(spec)}, rules_.effect)});
        small.list.back().survey(rules_);
      }
    }
    if (small.list.empty()) return nullptr;
    return std::make_unique<BoardSweep>(std::move(small), rules_, detail(), convention(), options_);
  }

  [[nodiscard]] std::unique_ptr<Workspace> open_workspace(std::size_t job,
                                                          MemoryPool& memory) const override {
    return workspace_with(std::make_shared<placement::Tables>(jobs_.list[job].engine, memory, options_),
                          convention(), memory);
  }

  [[nodiscard]] positions::PositionPtr position(std::size_t job, JobContext& context) const override {
    const auto start = std::make_shared<const placement::BoardPosition>(start_of(job, context));
    // Its Grundy value will be asked for without a budget.
    if (!is_partisan() && start->setup().finds_values) static_cast<void>(start->solve(context.budget));
    return start;
  }

  [[nodiscard]] std::unique_ptr<Match> dress(std::unique_ptr<Match> plain,
                                             JobContext& context) const override {
    return with_board(std::move(plain), jobs_.list[0].board, start_of(0, context), convention());
  }

 private:
  [[nodiscard]] bool needs_search(const BoardJob& job) const { return !job.is_mirrored || is_misere(); }

  [[nodiscard]] BoardSearch search() const {
    using enum BoardSearch;
    if (is_misere()) return misere;
    if (is_partisan()) return detail() == Detail::outcome ? partisan_winner : canonical_form;
    return detail() == Detail::outcome ? impartial_winner : nimber;
  }

  [[nodiscard]] placement::BoardPosition start_of(std::size_t job, JobContext& context) const {
    const auto board = std::make_shared<const GameBoard>(jobs_.list[job].board);
    return {
        solver_of<placement::Tables>(context),
        {.graph = rules_.moves(board->field(), board->spec().notation()),
         .is_partisan = is_partisan(),
         .finds_values = detail() != Detail::outcome && !is_misere(),
         .move_name = [board](const placement::Placement& move) { return board->move_name(move.cells); },
         .text = [board](const std::vector<placement::Placement>& played) { return board->text(played); }}};
  }

  void fill_extras(std::size_t job, const positions::Position& /*position*/, JobContext& context,
                   Row& values) const override {
    values.push_back(is_misere() ? Value()
                                 : integer(solver_of<placement::Tables>(context)->nodes_of_last_board()));
    if (jobs_.columns.has_graphs()) values.emplace_back(jobs_.list[job].board.spec().file());
  }

  BoardJobs jobs_;
  BoardRules rules_;
  placement::SearchOptions options_;
};

}  // namespace

std::unique_ptr<Sweep> plan_boards(const Parameters& parameters, BoardRules rules) {
  const values::Convention convention = read_convention(parameters);
  if (rules.is_partisan && convention == values::Convention::misere)
    parameters["misere"].fail("a partisan board game is solved in normal play only");
  const Detail detail = read_detail(parameters, rules.is_partisan);
  const placement::SearchOptions options{
      .order = static_cast<std::uint32_t>(parameters["move_order"].integer(0, UINT32_MAX))};
  if (options.order != 0 &&
      (convention == values::Convention::misere || (rules.is_partisan && detail != Detail::outcome)))
    parameters["move_order"].fail("this search tries every move, so another order would confirm nothing");
  BoardJobs jobs = BoardPlanner(parameters, rules).plan();
  return std::make_unique<BoardSweep>(std::move(jobs), std::move(rules), detail, convention, options);
}

std::vector<Column> every_board_column(const std::vector<Column>& rule_keys, bool is_partisan) {
  return board_table(joined_columns({BoardColumns::all(Grids::with_queen), rule_keys, {notation_column()}}),
                     is_partisan, true, Detail::grundy)
      .list();
}

}  // namespace gamesweep::jobs
