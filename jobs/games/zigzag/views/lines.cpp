#include <fmt/format.h>

#include <algorithm>
#include <chrono>
#include <tuple>

#include "jobs/games/zigzag/views/board.hpp"
#include "jobs/games/zigzag/views/row_marks.hpp"
#include "solver/zigzag/solver.hpp"

namespace gamesweep::jobs {
namespace {

constexpr std::string_view best_play = "Best play";

// Of a game that has ended.
std::string result_text(const ZigzagSetup& setup, const zigzag::Position& end) {
  const auto goal = std::ranges::find(setup.goals, end.token());
  if (goal != setup.goals.end()) return player_letter(setup.player(goal - setup.goals.begin())) + " wins.";
  // Under `wins`, the reason names the winner.
  if (setup.stuck == zigzag::Stuck::wins) return "";
  if (setup.stuck != zigzag::Stuck::loses) return "The game is a draw.";
  return player_letter(setup.player(end.path.size() + setup.goals.size() - 2)) + " wins.";
}

// `moves` goes on from the row's position to the end of the game.
Figure line_figure(const ZigzagSetup& setup, const std::vector<zigzag::Cell>& moves) {
  zigzag::Position end = setup.position;
  end.path.insert(end.path.end(), moves.begin(), moves.end());
  BoardFigure board = empty_board(setup);
  for (std::size_t move = 0; move < end.path.size(); ++move) {
    const std::string cell = setup.board->cell_text(end.path[move]);
    const std::size_t player = setup.player(move + setup.goals.size() - 1);
    board.line.push_back(
        move == 0 ? LineStep{index(end.path[0]), Mark::token, fmt::format("The token starts on {}.", cell)}
                  : LineStep{index(end.path[move]), winner_mark(player),
                             fmt::format("{} moves to {}.", player_letter(player), cell)});
  }
  board.line.back().text += ' ' + ending_text(setup, end);
  if (const std::string result = result_text(setup, end); !result.empty())
    board.line.back().text += ' ' + result;
  return {.title = fmt::format("{} from {}", board_title(*setup.board), setup.board->cell_text(end.path[0])),
          .content = std::move(board)};
}

Figure refutation_figure(const Table& table, std::size_t row, const ZigzagSetup& setup,
                         const std::vector<zigzag::Cell>& moves) {
  Figure figure = line_figure(setup, moves);
  state_rules(table, row, figure);
  figure.add_to_caption(RowMarks(table)(row) == Mark::strategy_draws ? "held to a draw" : "beaten");
  return figure;
}

Figure best_play_figure(const Table& table, std::size_t row, const ZigzagSetup& setup,
                        const std::vector<zigzag::Cell>& moves) {
  Figure figure = line_figure(setup, moves);
  state_rules(table, row, figure);
  if (table.find("strategy")) figure.caption = rules_caption(table, row, WithStrategy::no);
  figure.add_to_caption(std::string(style_of(outcome_mark(to_text(table.at(row, "outcome")))).meaning));
  return figure;
}

// Of each board, the start with the longest text. The largest boards come last in a table, and first here.
void draw_stored_lines(const Table& table, const std::vector<RowList>& boards, std::string_view name,
                       Figures& figures) {
  const std::size_t column = table.index(name);
  const auto length = [&](std::size_t row) { return table.text(row, column).size(); };
  const std::string_view heading = name == "line" ? best_play : "Games that a strategy fails to win";
  for (std::size_t board = boards.size(); board-- > 0;) {
    const std::size_t row = std::ranges::max(boards[board], {}, length);
    if (length(row) == 0 || figures.count_if_full(heading)) continue;
    const auto setup = setup_of_row(table, row);
    if (!setup || !fits_a_figure(*setup->board)) continue;
    const std::vector<zigzag::Cell> moves = setup->board->parse_line(table.text(row, column)).value();
    figures.add(heading, [&] {
      return (name == "line" ? best_play_figure : refutation_figure)(table, row, *setup, moves);
    });
  }
}

// Among the small boards that the run solved quickly, the start that is farthest from both goals, and then
// from the edge.
std::optional<std::size_t> quick_example(const Table& table, const std::vector<RowList>& boards,
                                         Outcome outcome) {
  constexpr std::size_t most_cells = 100;
  constexpr std::int64_t most_nodes = 200'000;
  const std::size_t outcomes = table.index("outcome");
  const auto nodes = table.integers(table.index("nodes"));
  const auto to_a = table.integers(table.index("distance_a"));
  const auto to_b = table.integers(table.index("distance_b"));
  const auto downs = table.integers(table.index("start_row"));
  const auto acrosses = table.integers(table.index("start_col"));
  const std::size_t shapes = table.index("shape");
  const auto remoteness = [&](std::size_t row) {
    return std::tuple(std::min(to_a[row], to_b[row]), std::max(to_a[row], to_b[row]),
                      std::min(downs[row], acrosses[row]));
  };
  std::optional<std::size_t> best;
  for (const RowList& rows : boards) {
    if (zigzag::cell_count(split_numbers(table.text(rows[0], shapes), 'x')) > most_cells) continue;
    if (std::ranges::any_of(rows, [&](std::size_t row) { return nodes[row] > most_nodes; })) continue;
    for (const std::size_t row : rows) {
      if (table.text(row, outcomes) == name(outcome) && (!best || remoteness(row) > remoteness(*best)))
        best = row;
    }
  }
  return best;
}

void draw_computed_line(const Table& table, std::size_t row, Figures& figures) {
  const std::optional<ZigzagSetup> setup = setup_of_row(table, row);
  if (!setup || !fits_a_figure(*setup->board)) return;
  MemoryPool memory(std::size_t{64} << 20);
  // A job may have been quick only because its mirror image had been solved.
  Budget budget(nullptr, Budget::Clock::now() + std::chrono::seconds(3));
  const auto moves = zigzag::Solver(setup->rules(), memory).best_line(setup->position, budget);
  if (moves) figures.add(best_play, [&] { return best_play_figure(table, row, *setup, *moves); });
}

}  // namespace

void draw_zigzag_lines(const Table& table, const std::vector<RowList>& boards, Figures& figures) {
  if (!table.find("outcome")) return;
  if (table.find("refutation")) draw_stored_lines(table, boards, "refutation", figures);
  if (table.find("line")) {
    draw_stored_lines(table, boards, "line", figures);
  } else if (!table.find("strategy")) {
    for (const Outcome outcome : {Outcome::first, Outcome::second, Outcome::draw}) {
      if (const auto row = quick_example(table, boards, outcome)) draw_computed_line(table, *row, figures);
    }
  }
}

}  // namespace gamesweep::jobs
