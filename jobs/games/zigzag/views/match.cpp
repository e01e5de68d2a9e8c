#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <map>

#include "jobs/boards/named_cells.hpp"
#include "jobs/game/match.hpp"
#include "jobs/games/zigzag/plan/planner.hpp"
#include "jobs/games/zigzag/views/board.hpp"
#include "jobs/games/zigzag/views/reasons.hpp"
#include "jobs/games/zigzag/views/views.hpp"
#include "solver/zigzag/moves.hpp"
#include "solver/zigzag/solver.hpp"

namespace gamesweep::jobs {
namespace {

class ZigzagMatch final : public Match {
 public:
  ZigzagMatch(ZigzagSetup setup, MemoryPool& memory)
      : setup_(std::move(setup)), position_(setup_.position), solver_(setup_.rules(), memory) {}

  [[nodiscard]] std::string instructions() const override {
    const std::size_t dimensions = spec().lattice().shape.size();
    const char* how =
        spec().is_graph() ? "Type the name of a neighbouring vertex."
        : dimensions == 2
            ? "Type a neighbouring cell as row,col or as in chess, or a direction such as up or down-left."
            : "Type a neighbouring cell, as `hint` lists them.";
    return fmt::format(
        "The first to move here is {}. A wins if the token (@) enters {}, and B if it enters {}.\n"
        "It never returns to a visited cell (#). {}",
        mover(setup_.position), spec().cell_text(setup_.goals[setup_.turn_of(0)]),
        spec().cell_text(setup_.goals[setup_.turn_of(1)]), how);
  }

  [[nodiscard]] std::string position() const override {
    const std::vector<zigzag::Cell> moves = legal();
    const std::string token = "The token is on " + spec().cell_text(position_.token());
    return moves.empty()
               ? token + '.'
               : fmt::format("{}. {} may move to: {}", token, mover(position_), spec().line_text(moves));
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
    Hints hints;
    for (const auto& [move, outcome] : solver_.value_moves(position_, budget))
      hints.moves.push_back({spec().cell_text(move), outcome});
    return hints;
  }

  RatedMove best_move(Budget& budget) override {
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
    if (!spec().is_graph() && !spec().is_chess() && notation_of(move) == Notation::chess)
      setup_.board = std::make_shared<const BoardSpec>(spec().lattice(), Notation::chess);
  }

  void undo() override { position_.path.pop_back(); }

  [[nodiscard]] std::array<std::string, 2> players() const override {
    const std::size_t turn = position_.path.size() - 1;
    return {player_letter(setup_.player(turn)), player_letter(setup_.player(turn + 1))};
  }
  [[nodiscard]] Identity identity() const override { return why().identity(); }
  [[nodiscard]] std::optional<Ceiling> ceiling() const override { return why().ceiling(); }
  [[nodiscard]] std::vector<Reason> reasons(const Hints& hints) const override {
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
    static const std::map<std::string, std::pair<int, int>> steps{
        {"up", {-1, 0}},       {"down", {1, 0}},      {"left", {0, -1}},      {"right", {0, 1}},
        {"up-left", {-1, -1}}, {"up-right", {-1, 1}}, {"down-left", {1, -1}}, {"down-right", {1, 1}}};
    const std::vector<zigzag::Cell> open = legal();
    const zigzag::Cell example = open.empty() ? position_.token() : open.front();
    const auto step = steps.find(comma_form(typed));
    if (step == steps.end() || spec().extents().size() != 2) return typed_cell(typed, spec(), example);
    const auto [down, right] = step->second;
    const zigzag::Shape& shape = spec().lattice().shape;
    zigzag::Coordinates point = coordinates(shape, position_.token());
    point = {point[0] + (spec().is_chess() ? -down : down), point[1] + right};
    for (std::size_t axis = 0; axis < 2; ++axis) {
      if (wraps(spec().wrap(), axis)) point[axis] = (point[axis] + shape[axis]) % shape[axis];
    }
    if (!zigzag::contains(shape, point))
      throw IllegalMove(fmt::format("{} is off {}", fmt::join(point, ","), spec().phrase()));
    return typed_cell(fmt::format("{}", fmt::join(point, ",")), spec(), example);
  }

  ZigzagSetup setup_;
  zigzag::Position position_;
  zigzag::Solver solver_;
};

}  // namespace

std::unique_ptr<Match> start_zigzag_match(const Parameters& parameters, MemoryPool& memory,
                                          Budget& /*budget*/) {
  ZigzagSetup setup = single_setup(parameters);
  if (setup.goals.size() != 2) parameters.fail("`play` is for two players");
  return std::make_unique<ZigzagMatch>(std::move(setup), memory);
}

}  // namespace gamesweep::jobs
