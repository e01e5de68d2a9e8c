#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <map>

#include "jobs/boards/named_cells.hpp"
#include "jobs/game/match.hpp"
#include "jobs/games/zigzag/plan/planner.hpp"
#include "jobs/games/zigzag/solve/strip_game.hpp"
#include "jobs/games/zigzag/views/board.hpp"
#include "jobs/games/zigzag/views/reasons.hpp"
#include "jobs/games/zigzag/views/views.hpp"
#include "jobs/input/chess_names.hpp"
#include "solver/zigzag/moves.hpp"
#include "solver/zigzag/solver.hpp"

namespace gamesweep::jobs {
namespace {

std::string instructions_on(const BoardSpec& board, const std::string& opener, Site goal_a, Site goal_b) {
  const char* how =
      board.is_graph() ? "Type the name of a neighbouring vertex."
      : board.extents().size() == 2
          ? "Type a neighbouring cell as row,col or as in chess, or a direction such as up or down-left."
          : "Type a neighbouring cell, as `hint` lists them.";
  return fmt::format(
      "The first to move here is {}. A wins if the token (@) enters {}, and B if it enters {}.\n"
      "It never returns to a visited cell (#). {}",
      opener, board.cell_text(goal_a), board.cell_text(goal_b), how);
}

std::string position_line(const std::string& token, const std::string& mover, const std::string& moves) {
  const std::string place = "The token is on " + token;
  return moves.empty() ? place + '.' : fmt::format("{}. {} may move to: {}", place, mover, moves);
}

// Where a word such as `up` leads, which may be off the board. Nothing for any other text.
std::optional<Coordinates> point_towards(std::string_view typed, const BoardSpec& board, Site token) {
  static const std::map<std::string, std::pair<int, int>> steps{
      {"up", {-1, 0}},       {"down", {1, 0}},      {"left", {0, -1}},      {"right", {0, 1}},
      {"up-left", {-1, -1}}, {"up-right", {-1, 1}}, {"down-left", {1, -1}}, {"down-right", {1, 1}}};
  const auto step = steps.find(comma_form(typed));
  if (step == steps.end() || board.extents().size() != 2) return std::nullopt;
  const auto [down, right] = step->second;
  Coordinates point = board.point_of(token);
  point = {point[0] + (board.is_chess() ? -down : down), point[1] + right};
  for (std::size_t axis = 0; axis < 2; ++axis) {
    const std::int64_t extent = board.extents()[axis];
    if (wraps(board.wrap(), axis)) point[axis] = (point[axis] + extent) % extent;
  }
  return point;
}

RatedMove rated_move(const BoardSpec& board, std::pair<Site, Outcome> move, const Budget& budget) {
  const bool is_beyond_bounds = move.second == Outcome::unknown && !budget.exhausted();
  return {board.cell_text(move.first), move.second,
          is_beyond_bounds ? "a strip of so many rows has only bounds, which do not settle this" : ""};
}

Hints hints_on(const BoardSpec& board, StripGame& game, Budget& budget) {
  Hints hints;
  for (const auto& move : game.value_moves(budget)) hints.moves.push_back(rated_move(board, move, budget));
  return hints;
}

class ZigzagMatch final : public Match {
 public:
  ZigzagMatch(const ZigzagJobs& jobs, const ZigzagJob& job, MemoryPool& memory)
      : setup_(jobs.setup(job)), position_(setup_.position), solver_(setup_.rules(), memory) {
    // A matching is quicker still.
    if (job.method == Method::strip && (job.stuck != zigzag::Stuck::loses || !spec().is_bipartite()))
      strip_.emplace(jobs, job, memory);
  }

  [[nodiscard]] std::string instructions() const override {
    return instructions_on(spec(), mover(setup_.position), site_of(setup_.goals[setup_.turn_of(0)]),
                           site_of(setup_.goals[setup_.turn_of(1)]));
  }

  [[nodiscard]] std::string position() const override {
    return position_line(spec().cell_text(position_.token()), mover(position_), spec().line_text(legal()));
  }

  [[nodiscard]] std::optional<BoardFigure> board() const override { return why().board(); }

  [[nodiscard]] std::optional<Ending> ending() const override {
    const std::optional<Outcome> outcome = final_outcome(solver_.rules(), position_);
    return outcome ? std::optional(Ending{*outcome, ending_text(setup_, position_)}) : std::nullopt;
  }

  [[nodiscard]] std::vector<std::string> moves(std::size_t limit) const override {
    std::vector<std::string> names;
    for (const zigzag::Cell move : legal()) {
      if (names.size() < limit) names.push_back(spec().cell_text(move));
    }
    return names;
  }

  Hints hints(Budget& budget) override {
    if (strip_) return hints_on(spec(), *strip_, budget);
    Hints hints;
    for (const auto& [move, outcome] : solver_.value_moves(position_, budget))
      hints.moves.push_back({spec().cell_text(move), outcome});
    return hints;
  }

  RatedMove best_move(Budget& budget) override {
    if (strip_) return rated_move(spec(), strip_->best_move(budget), budget);
    const zigzag::Evaluation evaluation = solver_.solve(position_, budget);
    return {spec().cell_text(evaluation.best_move ? *evaluation.best_move : guess()), evaluation.outcome};
  }

  void play(std::string_view move) override {
    const zigzag::Cell cell = cell_named(move);
    const auto among = [cell](const std::vector<zigzag::Cell>& cells) {
      return std::ranges::count(cells, cell) > 0;
    };
    const std::string name = spec().cell_text(cell);
    if (cell == position_.token()) throw IllegalMove("the token is on " + name + " already");
    if (among(position_.path)) throw IllegalMove(name + " has been visited");
    if (!among(solver_.rules().board.neighbours(position_.token()))) {
      throw IllegalMove(
          fmt::format("{} is not next to the token on {}", name, spec().cell_text(position_.token())));
    }
    if (!among(legal())) throw IllegalMove("no goal could be reached from " + name);
    position_.path.push_back(cell);
    if (strip_) strip_->play(site_of(cell));
    if (!spec().is_graph() && !spec().is_chess() && notation_of(move) == Notation::chess)
      setup_.board = std::make_shared<const BoardSpec>(spec().lattice(), Notation::chess);
  }

  void undo() override {
    position_.path.pop_back();
    if (strip_) strip_->undo();
  }

  [[nodiscard]] std::array<std::string, 2> players() const override {
    const std::size_t turn = position_.path.size() - 1;
    return {player_letter(setup_.player(turn)), player_letter(setup_.player(turn + 1))};
  }
  [[nodiscard]] Identity identity() const override { return why().identity(); }
  [[nodiscard]] std::optional<Ceiling> ceiling() const override { return why().ceiling(); }
  [[nodiscard]] std::vector<Reason> reasons(const Hints& hints, Budget& /*budget*/) const override {
    return why().reasons(hints);
  }

 private:
  [[nodiscard]] ZigzagReasons why() const { return {setup_, solver_.rules(), position_}; }
  [[nodiscard]] const BoardSpec& spec() const { return *setup_.board; }
  [[nodiscard]] std::vector<zigzag::Cell> legal() const { return legal_moves(solver_.rules(), position_); }
  [[nodiscard]] std::string mover(const zigzag::Position& position) const {
    return player_letter(setup_.player(position.path.size() - 1));
  }

  // When time has run out: towards the mover's goal.
  [[nodiscard]] zigzag::Cell guess() const {
    const zigzag::Rules& rules = solver_.rules();
    const std::vector<int> distances = distances_from(rules.board, rules.goal(position_.to_move()));
    const zigzag::Cell fatal = rules.goal(other(position_.to_move()));
    return std::ranges::min(
        legal(), {}, [&](zigzag::Cell move) { return std::pair(move == fatal, distances[index(move)]); });
  }

  // A cell, or a direction.
  [[nodiscard]] zigzag::Cell cell_named(std::string_view typed) const {
    const std::vector<zigzag::Cell> open = legal();
    const zigzag::Cell example = open.empty() ? position_.token() : open.front();
    const std::optional<Coordinates> point = point_towards(typed, spec(), site_of(position_.token()));
    if (!point) return typed_cell(typed, spec(), example);
    const std::string text = fmt::format("{}", fmt::join(*point, ","));
    if (std::ranges::min(*point) < 0) throw IllegalMove(text + " is off " + spec().phrase());
    return typed_cell(text, spec(), example);
  }

  ZigzagSetup setup_;
  zigzag::Position position_;
  zigzag::Solver solver_;
  std::optional<StripGame> strip_;  // Gives the values, where `solve` would take them from the strip.
};

// On a strip that is too long to search or to draw.
class LongMatch final : public Match {
 public:
  LongMatch(const ZigzagJobs& jobs, const ZigzagJob& job, MemoryPool& memory)
      : game_(jobs, job, memory), job_(job), goals_(jobs.goals[job.goals]) {}

  [[nodiscard]] std::string instructions() const override {
    return instructions_on(game_.board(), player_letter(static_cast<std::size_t>(job_.opener)), goals_[0],
                           goals_[1]);
  }

  [[nodiscard]] std::string position() const override {
    return position_line(game_.board().cell_text(game_.token()), players()[0], move_list());
  }

  [[nodiscard]] std::optional<Ending> ending() const override {
    if (!game_.legal().empty()) return std::nullopt;
    for (const std::size_t owner : {0U, 1U}) {
      if (game_.token() == goals_[owner])
        return Ending{owner == mover() ? Outcome::first : Outcome::second, goal_ending_text(owner)};
    }
    const Outcome decided = job_.stuck == zigzag::Stuck::loses ? Outcome::second : Outcome::first;
    return Ending{job_.stuck == zigzag::Stuck::draw ? Outcome::draw : decided,
                  stuck_ending_text(players()[0], job_.stuck)};
  }

  [[nodiscard]] std::vector<std::string> moves(std::size_t limit) const override {
    std::vector<std::string> names;
    for (const Site move : game_.legal()) {
      if (names.size() < limit) names.push_back(game_.board().cell_text(move));
    }
    return names;
  }

  Hints hints(Budget& budget) override { return hints_on(game_.board(), game_, budget); }
  RatedMove best_move(Budget& budget) override {
    return rated_move(game_.board(), game_.best_move(budget), budget);
  }

  void play(std::string_view typed) override {
    for (const Site move : game_.legal()) {
      const Coordinates point = game_.board().point_of(move);
      if (point == point_towards(typed, game_.board(), game_.token()) ||
          comma_form(typed) == fmt::format("{}", fmt::join(point, ",")) ||
          comma_form(typed) == chess_name({point[0], point[1]}))
        return game_.play(move);
    }
    throw IllegalMove(fmt::format("`{}` is no legal move; type one of {}", typed, move_list()));
  }

  void undo() override { game_.undo(); }

  [[nodiscard]] std::array<std::string, 2> players() const override {
    return {player_letter(mover()), player_letter(1 - mover())};
  }

  [[nodiscard]] Identity identity() const override {
    std::vector<Site> path = game_.path();
    std::sort(path.begin(), path.end() - 1);
    std::string text;
    for (const Site site : path) text += game_.board().cell_text(site) + ' ';
    return {text, text};
  }

 private:
  [[nodiscard]] std::size_t mover() const {
    return (static_cast<std::size_t>(job_.opener) + game_.path().size() - 1) % 2;
  }
  [[nodiscard]] std::string move_list() const { return fmt::format("{}", fmt::join(moves(SIZE_MAX), " ")); }

  StripGame game_;
  ZigzagJob job_;
  GoalSites goals_;
};

}  // namespace

std::unique_ptr<Match> start_zigzag_match(const Parameters& parameters, MemoryPool& memory,
                                          Budget& /*budget*/) {
  const ZigzagJobs jobs = plan_one_position(parameters);
  if (jobs.options.players != 2) parameters.fail("`play` is for two players");
  const ZigzagJob& job = jobs.list.front();
  if (reach_of(jobs.board(job), job.stuck, jobs.options, jobs.has_paths).search)
    return std::make_unique<ZigzagMatch>(jobs, job, memory);
  return std::make_unique<LongMatch>(jobs, job, memory);
}

}  // namespace gamesweep::jobs
