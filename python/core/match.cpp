#include "jobs/game/match.hpp"

#include <oneapi/tbb/task_arena.h>
#include <pybind11/stl.h>

#include <algorithm>
#include <chrono>
#include <sstream>

#include "jobs/game/parameters.hpp"
#include "jobs/games/registry.hpp"
#include "jobs/report/picture/pictures.hpp"
#include "jobs/report/terminal/text_figures.hpp"
#include "python/core/call.hpp"

namespace gamesweep::python {
namespace {

// A match with its memory, which refuses whatever the match must not be asked. For one thread at a time.
class OwnedMatch {
 public:
  // An outcome, and a best move unless the game is over.
  using Solution = std::pair<Text, std::optional<Text>>;

  OwnedMatch(Call& call, const Text& game_name, const Texts& keys, const Texts& limit_words)
      : resources_(resources_of(limit_words)), memory_(resources_.memory) {
    const Call::Scope scope(call);
    const jobs::Game& game = game_named(game_name, jobs::all_games());
    if (game.start_match == nullptr) throw jobs::ConfigError(game.name + " has no positions to play from");
    const auto parameters = jobs::Parameters::from_words(as_strings(keys), game.keys);
    Budget budget(&call.stop);
    jobs::with_threads(resources_.threads, [&] { match_ = game.start_match(parameters, memory_, budget); });
  }

  [[nodiscard]] std::size_t depth() const { return depth_; }

  void go_back_to(std::size_t depth) {
    for (; depth_ > depth; --depth_) match_->undo();
  }

  void play(const Text& move) {
    if (match_->ending()) throw jobs::IllegalMove("the game is over");
    match_->play(move);
    ++depth_;
  }

  [[nodiscard]] Texts moves(std::size_t limit) const {
    if (limit == 0 || match_->ending()) return {};
    std::vector<std::string> moves = match_->moves(limit);
    return {std::make_move_iterator(moves.begin()), std::make_move_iterator(moves.end())};
  }

  // On the calling thread alone, and too briefly to hold up Ctrl-C. What it finds out stays in the table.
  std::optional<Solution> solve_briefly() {
    Budget budget(nullptr, Budget::Clock::now() + std::chrono::milliseconds(20));
    return lone_thread_.execute([&] { return solution(budget); });
  }

  // Nothing only if the call was stopped.
  std::optional<Solution> solve(Call& call) {
    const Call::Scope scope(call);
    Budget budget(&call.stop);
    std::optional<Solution> found;
    jobs::with_threads(resources_.threads, [&] { found = solution(budget); });
    if (!found && !call.stop) throw std::runtime_error("the outcome of this position is not known");
    return found;
  }

  Text value(Call& call) {
    const Call::Scope scope(call);
    Budget budget(&call.stop);
    std::optional<std::string> found;
    jobs::with_threads(resources_.threads, [&] { found = match_->value(budget); });
    if (!found) throw std::invalid_argument("this position has no value: only short games in normal play do");
    return *std::move(found);
  }

  [[nodiscard]] Text text() const {
    const std::optional<jobs::Ending> ending = match_->ending();
    return match_->position() + (ending ? " " + ending->reason : "");
  }

  [[nodiscard]] Text board_text() const {
    std::ostringstream out;
    if (auto board = match_->board()) jobs::print_figures(out, {{.content = *std::move(board)}}, {});
    return out.str();
  }

  [[nodiscard]] std::optional<Text> board_svg() const {
    auto board = match_->board();
    if (!board) return std::nullopt;
    const jobs::Figure figure{.title = text(), .content = *std::move(board)};
    return jobs::picture::svg_file(jobs::picture::standalone(figure), figure.title);
  }

 private:
  std::optional<Solution> solution(Budget& budget) {
    if (const auto ending = match_->ending()) return Solution(name(ending->outcome), std::nullopt);
    jobs::RatedMove best = match_->best_move(budget);
    if (best.value == Outcome::unknown) return std::nullopt;
    return Solution(name(best.value), std::move(best.move));
  }

  jobs::Resources resources_;
  MemoryPool memory_;
  std::unique_ptr<jobs::Match> match_;
  std::size_t depth_ = 0;
  tbb::task_arena lone_thread_{1};
};

std::string_view outcome_before_move(std::string_view after) {
  const auto* const found = std::ranges::find(outcome_names, after);
  if (found == outcome_names.end()) throw std::invalid_argument("there is no such outcome");
  return name(before_move(static_cast<Outcome>(found - outcome_names.begin())));
}

}  // namespace

void bind_match(py::module_& module) {
  py::class_<OwnedMatch>(module, "Match")
      .def("depth", &OwnedMatch::depth)
      .def("go_back_to", &OwnedMatch::go_back_to)
      .def("play", &OwnedMatch::play)
      .def("moves", &OwnedMatch::moves)
      .def("solve_briefly", &OwnedMatch::solve_briefly, WithoutGil())
      .def("solve", &OwnedMatch::solve, WithoutGil())
      .def("value", &OwnedMatch::value, WithoutGil())
      .def("text", &OwnedMatch::text)
      .def("board_text", &OwnedMatch::board_text)
      .def("board_svg", &OwnedMatch::board_svg);
  const auto start = [](Call& call, const Text& game, const Texts& keys, const Texts& limits) {
    return std::make_unique<OwnedMatch>(call, game, keys, limits);
  };
  module.def("start_match", start, WithoutGil());
  module.def("before_move", outcome_before_move);
}

}  // namespace gamesweep::python
