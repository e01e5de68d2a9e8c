#include "jobs/games/zigzag/plan/planner.hpp"

#include <algorithm>
#include <map>
#include <set>
#include <span>
#include <string>
#include <tuple>
#include <utility>

#include "jobs/games/zigzag/plan/board_limits.hpp"
#include "jobs/games/zigzag/plan/strategy_text.hpp"
#include "jobs/games/zigzag/plan/turn.hpp"
#include "solver/zigzag/moves.hpp"

namespace gamesweep::jobs {
namespace {

using zigzag::Cell;
using zigzag::Grid;
using zigzag::Stuck;

using BoardIdentity =
    std::tuple<std::string, std::string_view, std::string_view, std::string, bool, std::vector<Cell>>;

constexpr std::size_t max_strategies = 10'000;
constexpr std::int64_t most_shares = 10'000;

ZigzagAnalyses read_analyses(const Setting& setting) {
  const std::vector<std::size_t> chosen = setting.choices({"moves", "length", "line", "all", "none"});
  const auto has = [&](std::size_t analysis) {
    return std::ranges::count(chosen, analysis) + std::ranges::count(chosen, 3U) > 0;
  };
  return {has(0), has(1), has(2)};
}

std::string why_impossible(const zigzag::Lattice& lattice) {
  if (!has_dimensions(lattice.grid, lattice.shape.size()))
    return "the " + std::string(name(lattice.grid)) + " grid has two dimensions";
  return lattice.shape.size() == 2 ? "a honeycomb wraps only round an even number of cells"
                                   : "only a board of two dimensions wraps";
}

bool suits(const zigzag::Strategy& strategy, const BoardSpec& board) {
  return (board.lattice().shape.size() == 2 && board.lattice().wrap == zigzag::Wrap::none) ||
         std::ranges::none_of(strategy.preferences, [](const auto& traits) {
           return std::ranges::any_of(traits, zigzag::needs_plane);
         });
}

class ZigzagPlanner {
 public:
  explicit ZigzagPlanner(const Parameters& parameters) : keys_(parameters) {
    for (const std::size_t stuck : keys_["stuck"].choices(as_strings(zigzag::stuck_names))) {
      stuck_rules_.push_back(static_cast<Stuck>(stuck));
    }
    jobs_.players = static_cast<std::size_t>(keys_["players"].integer(2, zigzag::max_players));
    jobs_.analyses = read_analyses(keys_["analysis"]);
    if (parameters.has("strategy")) read_strategies(keys_["strategy"]);
    if (jobs_.players > 2 && (jobs_.analyses.any() || has_strategies())) {
      keys_["players"].fail("`analysis` and `strategy` need two players");
    }
    jobs_.certificates = keys_["certificates"].boolean();
    if (jobs_.players > 2 && jobs_.certificates) keys_["certificates"].fail("certificates need two players");
    jobs_.states_turn = parameters.has("to_move");
    jobs_.shares = static_cast<std::size_t>(keys_["split"].integer(1, most_shares));
    if (jobs_.shares > 1 && (jobs_.players > 2 || jobs_.analyses.any() || has_strategies()))
      keys_["split"].fail("only the outcome for two players can be split, without `analysis` or `strategy`");
    if (jobs_.players > 2 && jobs_.states_turn) keys_["to_move"].fail("this needs two players");
  }

  ZigzagJobs plan() && {
    for (GivenBoard& board : checked_boards()) add_board(board);
    if (given_boards_.size() < jobs_.boards.size() && boards_may_repeat()) drop_repeats();
    if (jobs_.list.empty()) keys_.given().fail("the sweep has no jobs: " + skips_.first_reason);
    jobs_.skipped = skips_.count;
    return std::move(jobs_);
  }

 private:
  [[nodiscard]] bool has_strategies() const { return conjecture_ || !stated_.empty(); }
  [[nodiscard]] bool boards_may_repeat() const {
    return keys_.given().has("board") || keys_.given().has("shape");
  }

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
  std::vector<GivenBoard> checked_boards() {
    std::vector<GivenBoard> boards;
    std::size_t placements = 0;
    const std::size_t strategies = std::max<std::size_t>(stated_.size() + (conjecture_ ? 1 : 0), 1);
    const std::size_t openers = keys_["to_move"].choices({"a", "b"}).size();
    read_boards(keys_, [&](GivenBoard board) {
      if (!board.spec.lattice().exists())
        return skips_.add([&] { return why_impossible(board.spec.lattice()); });
      const std::size_t rules = rules_for(board.spec).size();
      for (std::size_t rule = rules; rule < stuck_rules_.size(); ++rule)
        skips_.add([&] { return "`where` excludes " + board_phrase(board.spec); });
      if (rules == 0) return;
      placements += count_placements(keys_, board, jobs_.players);
      keys_.given().count_jobs({placements, stuck_rules_.size(), strategies, openers});
      boards.push_back(std::move(board));
    });
    return boards;
  }

  [[nodiscard]] std::vector<Stuck> rules_for(const BoardSpec& board) const {
    const bool needs_referee = jobs_.players > 2 || jobs_.analyses.length || has_strategies();
    return rules_within_reach(board, stuck_rules_, jobs_.players, needs_referee, keys_.given());
  }

  void add_board(GivenBoard& given) {
    const std::vector<GoalCells> placements = goals_on(keys_, given, jobs_.players, skips_);
    const std::vector<Cell> starts = starts_on(keys_, given, skips_);
    const bool all_starts = sweeps_all_starts(keys_, given) && starts.size() > jobs_.players;
    std::optional<std::vector<Cell>> path = path_on(keys_, given, skips_);
    if (!path) return;
    openers_ = openers_on(keys_, given, path->size());
    const std::vector<Stuck> rules = rules_for(given.spec);
    if (!path->empty()) graph_ = given.spec.board();
    ZigzagJob job{board_number({std::make_shared<const BoardSpec>(std::move(given.spec)), std::move(*path)})};
    const PlannedBoard& board = jobs_.boards[job.board];
    for (const Stuck stuck : rules) {
      job.stuck = stuck;
      for (const GoalCells& goals : placements) {
        job.goals = goals;
        for (const Cell start : starts) {
          job.start = start;
          if (!is_goal(job, start)) {
            if (follows_rules(job, board)) add_for_each_opener(job, *board.spec);
          } else if (!all_starts) {
            skips_.add([&] {
              return "start " + cited(board.spec->cell_text(start)) + " is a goal of " +
                     board_phrase(*board.spec);
            });
          }
        }
      }
    }
  }

  // A board that is given twice keeps its first number.
  std::uint32_t board_number(PlannedBoard board) {
    const BoardSpec& spec = *board.spec;
    const auto identity = [&] {
      return BoardIdentity(spec.shape_text(), spec.grid_text(), spec.wrap_text(), spec.board_text(),
                           spec.is_chess(), board.path);
    };
    const auto fresh = static_cast<std::uint32_t>(jobs_.boards.size());
    const std::uint32_t number =
        boards_may_repeat() ? given_boards_.emplace(identity(), fresh).first->second : fresh;
    jobs_.boards.push_back(std::move(board));
    return number;
  }

  void drop_repeats() {
    const auto fields = [](const ZigzagJob& job) {
      return std::tie(job.board, job.stuck, job.goals, job.start, job.opener, job.strategy);
    };
    std::ranges::sort(jobs_.list, {}, fields);
    const auto repeats = std::ranges::unique(jobs_.list, {}, fields);
    jobs_.list.erase(repeats.begin(), repeats.end());
  }

  [[nodiscard]] bool is_goal(const ZigzagJob& job, Cell cell) const {
    return std::ranges::count(std::span(job.goals).first(jobs_.players), cell) != 0;
  }

  bool follows_rules(const ZigzagJob& job, const PlannedBoard& board) {
    if (board.path.empty()) return true;
    std::vector<Cell> path{job.start};
    for (const Cell move : board.path) {
      const std::vector<Cell> legal =
          legal_moves(graph_, std::span(job.goals).first(jobs_.players), job.stuck, path);
      if (is_goal(job, move) || std::ranges::count(legal, move) == 0) {
        skips_.add([&] {
          return "the path's move from " + cited(board.spec->cell_text(path.back())) + " to " +
                 cited(board.spec->cell_text(move)) +
                 (is_goal(job, move) ? " ends the game" : " is not legal");
        });
        return false;
      }
      path.push_back(move);
    }
    return true;
  }

  void add_for_each_opener(ZigzagJob job, const BoardSpec& board) {
    for (const zigzag::Side opener : openers_) {
      job.opener = opener;
      add_job(job, board);
    }
  }

  void add_job(ZigzagJob job, const BoardSpec& board) {
    if (!has_strategies()) {
      jobs_.list.push_back(job);
      return;
    }
    std::set<std::uint16_t> numbers = stated_;
    if (conjecture_) {
      if (const auto strategy = conjectured_for(job, board)) {
        numbers.insert(strategy_number(translated(*strategy, job.opener, board.is_chess())));
      } else {
        skips_.add([&] { return "Conjecture 1 names no strategy for this game on " + board_phrase(board); });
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

  static std::optional<zigzag::Strategy> conjectured_for(const ZigzagJob& job, const BoardSpec& board) {
    const zigzag::Lattice& lattice = board.lattice();
    const bool classic = lattice.shape.size() == 2 && lattice.grid == Grid::square && lattice.holes.empty() &&
                         lattice.wrap == zigzag::Wrap::none && job.opener == zigzag::Side::a &&
                         job.stuck == Stuck::draw && index(job.goals[0]) == 0 &&
                         index(job.goals[1]) + 1 == board.size();
    return classic ? zigzag::conjectured_strategy(lattice.shape[0], lattice.shape[1], job.start)
                   : std::nullopt;
  }

  ZigzagKeys keys_;
  std::vector<Stuck> stuck_rules_;
  std::set<std::uint16_t> stated_;  // Numbers of the strategies that were written out.
  bool conjecture_ = false;
  std::map<BoardIdentity, std::uint32_t> given_boards_;
  std::vector<zigzag::Side> openers_;  // Of the board in hand.
  zigzag::Board graph_;                // Of the board in hand, if there is a path to check.
  Skips skips_;
  ZigzagJobs jobs_;
};

}  // namespace

ZigzagSetup ZigzagJobs::setup(std::size_t job) const {
  const ZigzagJob& chosen = list[job];
  const PlannedBoard& board = boards[chosen.board];
  ZigzagSetup result{
      .board = board.spec,
      .goals = {chosen.goals.begin(), chosen.goals.begin() + static_cast<std::ptrdiff_t>(players)},
      .stuck = chosen.stuck,
      .position = {{chosen.start}},
      .analyses = analyses,
      .opener = chosen.opener};
  if (chosen.opener == zigzag::Side::b) std::swap(result.goals[0], result.goals[1]);
  result.position.path.insert(result.position.path.end(), board.path.begin(), board.path.end());
  if (!strategies.empty())
    result.strategy = translated(strategies[chosen.strategy], chosen.opener, board.spec->is_chess());
  return result;
}

ZigzagJobs plan_zigzag_jobs(const Parameters& parameters) { return ZigzagPlanner(parameters).plan(); }

}  // namespace gamesweep::jobs
