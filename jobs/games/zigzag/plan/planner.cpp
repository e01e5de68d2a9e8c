#include "jobs/games/zigzag/plan/planner.hpp"

#include <algorithm>
#include <deque>
#include <map>
#include <set>
#include <span>
#include <string>
#include <tuple>
#include <utility>

#include "jobs/boards/named_cells.hpp"
#include "jobs/games/zigzag/plan/keys.hpp"
#include "jobs/games/zigzag/plan/methods.hpp"
#include "jobs/games/zigzag/plan/placements.hpp"
#include "jobs/games/zigzag/plan/strategy_text.hpp"
#include "jobs/games/zigzag/plan/turn.hpp"
#include "solver/zigzag/moves.hpp"

namespace gamesweep::jobs {
namespace {

using zigzag::Cell;
using zigzag::Grid;
using zigzag::Stuck;

constexpr std::size_t max_strategies = 10'000;
constexpr std::int64_t most_split = 10'000;

ZigzagAnalyses read_analyses(const Setting& setting) {
  const std::vector<std::size_t> chosen = setting.choices({"moves", "length", "line", "all", "none"});
  const auto has = [&](std::size_t analysis) {
    return std::ranges::count(chosen, analysis) + std::ranges::count(chosen, 3U) > 0;
  };
  return {has(0), has(1), has(2)};
}

ZigzagOptions read_options(const Parameters& keys) {
  const ZigzagOptions options{
      .players = static_cast<std::size_t>(keys["players"].integer(2, zigzag::max_players)),
      .analyses = read_analyses(keys["analysis"]),
      .has_strategies = keys.has("strategy"),
      .certificates = keys["certificates"].boolean(),
      .most_ranks =
          keys.has("split") ? static_cast<std::size_t>(keys["split"].integer(1, most_split)) : SIZE_MAX};
  const bool is_party = options.players > 2;
  const bool asks_more = options.analyses.any() || options.has_strategies;
  if (is_party && asks_more) keys["players"].fail("`analysis` and `strategy` need two players");
  if (is_party && options.certificates) keys["certificates"].fail("certificates need two players");
  if (is_party && keys.has("to_move")) keys["to_move"].fail("this needs two players");
  return options;
}

bool suits(const zigzag::Strategy& strategy, const BoardSpec& board) {
  return (board.extents().size() == 2 && board.wrap() == zigzag::Wrap::none) ||
         std::ranges::none_of(strategy.preferences, [](const auto& traits) {
           return std::ranges::any_of(traits, zigzag::needs_plane);
         });
}

bool is_diagonal(const GoalSites& goals, const BoardSpec& board) {
  return goals[0] == Site{0} && goals[1] == Site{board.size() - 1};
}

std::optional<zigzag::Strategy> conjectured_for(const ZigzagJob& job, const GoalSites& goals,
                                                const BoardSpec& board) {
  const zigzag::Lattice lattice = board.lattice();
  const bool classic = lattice.shape.size() == 2 && lattice.grid == Grid::square && lattice.holes.empty() &&
                       lattice.wrap == zigzag::Wrap::none && job.opener == zigzag::Side::a &&
                       job.stuck == Stuck::draw && is_diagonal(goals, board);
  return classic ? zigzag::conjectured_strategy(lattice.shape[0], lattice.shape[1], cell_of(job.start))
                 : std::nullopt;
}

class ZigzagPlanner {
 public:
  explicit ZigzagPlanner(const Parameters& parameters)
      : keys_(with_preset(parameters)),
        jobs_{.options = read_options(keys_), .states_turn = keys_.has("to_move")},
        placements_(keys_, jobs_.options.players) {
    for (const std::size_t stuck : keys_["stuck"].choices(as_strings(zigzag::stuck_names)))
      stuck_rules_.push_back(static_cast<Stuck>(stuck));
    if (jobs_.options.has_strategies) read_strategies(keys_["strategy"]);
  }

  ZigzagJobs plan() && {
    std::deque<MarkedBoard> boards = checked_boards();
    if (has_long_board_) note_searched_shapes(boards);
    for (; !boards.empty(); boards.pop_front()) add_board(boards.front());
    if (given_boards_.size() < jobs_.boards.size() && may_repeat_) drop_repeats();
    if (jobs_.list.empty()) keys_.fail("the sweep has no jobs: " + skips_.first_reason);
    if (jobs_.every_length) jobs_.starts_of_lengths = named_start(keys_["start"]);
    jobs_.skipped = skips_.count;
    return std::move(jobs_);
  }

 private:
  void read_strategies(const Setting& setting) {
    const std::vector<Setting> items = setting.is_list() ? setting.items() : std::vector{setting};
    if (items.size() > max_strategies)
      setting.fail("a sweep has at most " + std::to_string(max_strategies) + " strategies");
    for (const Setting& item : items) {
      conjecture_ |= item.is("conjecture-1");
      if (!item.is("conjecture-1")) stated_.insert(strategy_number(read_strategy(item)));
    }
  }

  std::uint16_t strategy_number(const zigzag::Strategy& strategy) {
    const auto number = std::ranges::find(jobs_.strategies, strategy) - jobs_.strategies.begin();
    if (number == std::ssize(jobs_.strategies)) jobs_.strategies.push_back(strategy);
    return static_cast<std::uint16_t>(number);
  }

  // Every limit is checked here, before any job is listed.
  std::deque<MarkedBoard> checked_boards() {
    std::deque<MarkedBoard> boards;
    std::size_t placements = 0;
    const std::size_t strategies = std::max<std::size_t>(stated_.size() + (conjecture_ ? 1 : 0), 1);
    const std::size_t openers = keys_["to_move"].choices({"a", "b"}).size();
    read_marked_boards(keys_, skips_, [&](MarkedBoard board) {
      const std::vector<Stuck> rules = rules_for(*board.spec);
      for (std::size_t rule = rules.size(); rule < stuck_rules_.size(); ++rule)
        skips_.add([&] { return "`where` excludes " + board.spec->phrase(); });
      if (rules.empty()) return;
      bool is_long = false;
      for (const Stuck stuck : rules) {
        const Reach found = reach(board, stuck);
        if (!found.search && !found.obstacle.empty()) refuse_board(*board.spec, found, keys_);
        is_long |= !found.search;
      }
      has_long_board_ |= is_long;
      placements += placements_.count(board, is_long);
      keys_.count_jobs({placements, stuck_rules_.size(), strategies, openers});
      boards.push_back(std::move(board));
    });
    return boards;
  }

  [[nodiscard]] bool is_excluded(const BoardSpec& board, Stuck stuck) const {
    if (!keys_.has_where()) return false;
    KnownEntries entries = known_entries(board);
    entries.emplace_back("stuck", std::string(name(stuck)));
    entries.emplace_back("players", static_cast<std::int64_t>(jobs_.options.players));
    return keys_.where_excludes(entries);
  }

  // `where` is asked early about a board that might be refused.
  [[nodiscard]] std::vector<Stuck> rules_for(const BoardSpec& board) const {
    std::vector<Stuck> rules = stuck_rules_;
    if (board.size() > zigzag::max_searched_cells)
      std::erase_if(rules, [&](Stuck stuck) { return is_excluded(board, stuck); });
    return rules;
  }

  [[nodiscard]] Reach reach(const MarkedBoard& board, Stuck stuck) const {
    return reach_of(*board.spec, stuck, jobs_.options, states_path_ || !board.marks().moves.empty());
  }

  void note_searched_shapes(const std::deque<MarkedBoard>& boards) {
    for (const MarkedBoard& board : boards) {
      for (const Stuck stuck : stuck_rules_) {
        if (!reach(board, stuck).obstacle.empty() && !is_excluded(*board.spec, stuck))
          searched_shapes_.insert(board.spec->shape_text());
      }
    }
  }

  // For goals that lie in the ends of the board. Beside a board too long to search, shorter strips share its
  // work. Otherwise a sweep's certificates are those of searches. The method names a certificate, so it is
  // part of the keys of stored jobs.
  [[nodiscard]] Method method_for(const MarkedBoard& board, Stuck stuck, bool diagonal) const {
    if (board.spec->is_endless()) return Method::lengths;
    const Reach found = reach(board, stuck);
    if (!found.obstacle.empty()) return Method::search;
    if (!found.search || (has_long_board_ && !searched_shapes_.contains(board.spec->shape_text())))
      return Method::strip;
    return !jobs_.options.certificates && is_quicker_as_strip(*board.spec, stuck, diagonal) ? Method::strip
                                                                                            : Method::search;
  }

  // The moves of a saved game, and then `path`. Nothing if one of its cells is not on the board.
  std::optional<std::vector<Cell>> path_on(const MarkedBoard& board) {
    std::vector<Cell> path = board.marks().moves;
    if (!states_path_) return path;
    const std::optional<std::vector<Site>> moves =
        line_named(keys_["path"], *board.spec, "the move to", skips_);
    if (!moves) return std::nullopt;
    for (const Site move : *moves) path.push_back(cell_of(move));
    return path;
  }

  void add_board(const MarkedBoard& board) {
    const BoardSpec& spec = *board.spec;
    const std::size_t first_goals = jobs_.goals.size();
    for (const GoalSites& goals : placements_.goals_on(board, skips_)) jobs_.goals.push_back(goals);
    const std::vector<Site> starts = placements_.starts_on(board, skips_);
    std::optional<std::vector<Cell>> path = path_on(board);
    if (!path) return;
    openers_ = openers_on(keys_, board, path->size());
    if (!path->empty()) graph_ = spec.board();
    ZigzagJob job{board_number({board.spec, std::move(*path)})};
    const bool all_starts = placements_.has_all_starts(spec) && starts.size() > jobs_.options.players;
    for (const Stuck stuck : rules_for(spec)) {
      job.stuck = stuck;
      const Method usual = method_for(board, stuck, false);
      for (job.goals = static_cast<std::uint32_t>(first_goals); job.goals < jobs_.goals.size(); ++job.goals) {
        const bool diagonal = is_diagonal(jobs_.goals[job.goals], spec) && openers_.back() == zigzag::Side::a;
        const Method method = diagonal ? method_for(board, stuck, true) : usual;
        const auto in_an_end = [&](Site goal) { return is_in_an_end(spec, goal); };
        job.method = method != Method::search && std::ranges::all_of(goals_of(job), in_an_end)
                         ? method
                         : Method::search;
        add_starts(job, starts, all_starts);
      }
    }
  }

  // A board that is given twice keeps its first number.
  std::uint32_t board_number(PlannedBoard board) {
    auto number = static_cast<std::uint32_t>(jobs_.boards.size());
    if (may_repeat_)
      number = given_boards_.emplace(std::pair(board.spec->identity(), board.path), number).first->second;
    jobs_.board_columns.include(*board.spec);
    jobs_.has_paths |= !board.path.empty();
    jobs_.every_length = board.spec->is_endless();
    jobs_.boards.push_back(std::move(board));
    return number;
  }

  void drop_repeats() {
    const auto fields = [&](const ZigzagJob& job) {
      return std::tie(job.board, job.stuck, jobs_.goals[job.goals], job.start, job.opener, job.strategy);
    };
    std::ranges::sort(jobs_.list, {}, fields);
    const auto repeats = std::ranges::unique(jobs_.list, {}, fields);
    jobs_.list.erase(repeats.begin(), repeats.end());
  }

  [[nodiscard]] std::span<const Site> goals_of(const ZigzagJob& job) const {
    return std::span(jobs_.goals[job.goals]).first(jobs_.options.players);
  }

  void add_starts(ZigzagJob job, const std::vector<Site>& starts, bool all_starts) {
    const BoardSpec& board = jobs_.board(job);
    for (const Site start : starts) {
      job.start = start;
      if (std::ranges::count(goals_of(job), start) != 0) {
        if (!all_starts)
          skips_.add(
              [&] { return "start " + cited(board.cell_text(start)) + " is a goal of " + board.phrase(); });
      } else if (follows_rules(job)) {
        for (const zigzag::Side opener : openers_) {
          job.opener = opener;
          add_job(job, board);
        }
      }
    }
  }

  bool follows_rules(const ZigzagJob& job) {
    const PlannedBoard& board = jobs_.boards[job.board];
    if (board.path.empty()) return true;
    std::vector<Cell> goals(jobs_.options.players);
    std::ranges::transform(goals_of(job), goals.begin(), cell_of);
    std::vector<Cell> path{cell_of(job.start)};
    for (const Cell move : board.path) {
      const bool ends = std::ranges::count(goals, move) != 0;
      if (ends || std::ranges::count(legal_moves(graph_, goals, job.stuck, path), move) == 0) {
        skips_.add([&] {
          return "the path's move from " + cited(board.spec->cell_text(path.back())) + " to " +
                 cited(board.spec->cell_text(move)) + (ends ? " ends the game" : " is not legal");
        });
        return false;
      }
      path.push_back(move);
    }
    return true;
  }

  void add_job(ZigzagJob job, const BoardSpec& board) {
    if (!jobs_.options.has_strategies) {
      jobs_.list.push_back(job);
      return;
    }
    std::set<std::uint16_t> numbers = stated_;
    if (conjecture_) {
      if (const auto strategy = conjectured_for(job, jobs_.goals[job.goals], board)) {
        numbers.insert(strategy_number(translated(*strategy, job.opener, board.is_chess())));
      } else {
        skips_.add([&] { return "Conjecture 1 names no strategy for this game on " + board.phrase(); });
      }
    }
    for (const std::uint16_t number : numbers) {
      job.strategy = number;
      if (suits(jobs_.strategies[number], board)) {
        jobs_.list.push_back(job);
      } else {
        skips_.add(
            [] { return "a strategy with directions or edges needs rows and columns that do not wrap"; });
      }
    }
  }

  Parameters keys_;
  ZigzagJobs jobs_;
  Placements placements_;
  std::vector<Stuck> stuck_rules_;
  std::set<std::uint16_t> stated_;  // Numbers of the strategies that were written out.
  bool states_path_ = keys_.has("path");
  bool may_repeat_ = boards_may_repeat(keys_);
  bool conjecture_ = false;
  bool has_long_board_ = false;            // One that only a strip can solve.
  std::set<std::string> searched_shapes_;  // Beside it, those with some game that is no strip.
  std::map<std::pair<std::string, std::vector<Cell>>, std::uint32_t> given_boards_;
  std::vector<zigzag::Side> openers_;  // Of the board in hand.
  zigzag::Board graph_;                // Of the board in hand, if there is a path to check.
  Skips skips_;
};

}  // namespace

ZigzagJobs plan_zigzag_jobs(const Parameters& parameters) { return ZigzagPlanner(parameters).plan(); }

ZigzagJobs plan_one_position(const Parameters& parameters) {
  ZigzagJobs jobs = plan_zigzag_jobs(parameters);
  const ZigzagJob& first = jobs.list.front();
  const ZigzagJob& last = jobs.list.back();
  const bool start_chosen = parameters.has("start") && !parameters["start"].is("center");
  if (first.board != last.board || jobs.goals[first.goals] != jobs.goals[last.goals] ||
      first.stuck != last.stuck || first.opener != last.opener ||
      (start_chosen && first.start != last.start)) {
    parameters.fail("this names " + std::to_string(jobs.list.size()) + " positions: give each key one value");
  }
  if (jobs.every_length) parameters["cols"].fail("`all` names many positions: give one length");
  return jobs;
}

}  // namespace gamesweep::jobs
