#include <fmt/format.h>

#include <array>

#include "jobs/games/zigzag/views/certificate_page.hpp"
#include "jobs/games/zigzag/views/length_maps.hpp"
#include "jobs/games/zigzag/views/proof_words.hpp"
#include "jobs/report/page/parts.hpp"
#include "jobs/store/durable_file.hpp"
#include "solver/verify/strips/theorem.hpp"
#include "solver/verify/verify.hpp"

namespace gamesweep::jobs {
namespace {

// From the theorem's coordinates to those that the user gave.
verify::strips::Point as_given(const verify::strips::Theorem& theorem, verify::strips::Point point) {
  return theorem.upright ? verify::strips::Point{point.col, point.row} : point;
}

BoardFigure proved_map(const verify::strips::Theorem& theorem, std::int64_t length) {
  const auto [rows, cols] = as_given(theorem, {theorem.rows, length});
  BoardFigure board = board_figure(BoardSpec(zigzag::Lattice{{static_cast<int>(rows), static_cast<int>(cols)},
                                                             static_cast<zigzag::Grid>(theorem.grid)}));
  const auto mark_at = [&](verify::strips::Point point) -> Mark& {
    const verify::strips::Point given = as_given(theorem, point);
    return board.marks.at(board.cell(given.row, given.col, 0));
  };
  constexpr std::array marks{Mark::first, Mark::second, Mark::draw};
  for (std::int64_t row = 0; row < theorem.rows; ++row) {
    for (std::int64_t col = 0; col < length; ++col) {
      if (const auto outcome = theorem.outcome(length, {row, col}))
        mark_at({row, col}) = marks.at(static_cast<std::size_t>(*outcome));
    }
  }
  for (const std::size_t player : {0U, 1U}) mark_at(theorem.goal(player, length)) = goal_mark(player);
  return board;
}

// The game that the certificate was written for, if there is one.
std::string example_html(const verify::strips::Theorem& theorem) {
  if (theorem.example_cols == 0) return "";
  const auto [rows, cols] = as_given(theorem, {theorem.rows, theorem.example_cols});
  const auto [row, col] = as_given(theorem, theorem.example_start);
  const verify::Outcome outcome = theorem.outcome(theorem.example_cols, theorem.example_start).value();
  return html::text_element(
      "p", fmt::format("On {}x{} from {},{}, {}", rows, cols, row, col, claim_sentence(0, outcome)));
}

std::string maps_html(const verify::strips::Theorem& theorem) {
  std::vector<Figure> maps = length_maps({theorem.rows,
                                          {theorem.before.from, theorem.before.period},
                                          {theorem.after.from, theorem.after.period},
                                          [&](std::int64_t length) { return proved_map(theorem, length); },
                                          theorem.upright});
  if (maps.empty()) return html::text_element("p", "The strip repeats too late to draw.");
  std::string elements;
  for (Figure& map : maps) {
    map.rules = "zigzag";
    map.add_to_caption(fmt::format("{} grid, stuck: {}", name(static_cast<zigzag::Grid>(theorem.grid)),
                                   name(static_cast<zigzag::Stuck>(theorem.stuck))));
    elements += html::figure_element(map);
  }
  return html::text_element("h3", lengths_gallery) + html::legend_list(legend_of(maps)) +
         html::element(R"(div class="gallery")", elements);
}

}  // namespace

std::string strip_page(const std::filesystem::path& file, std::size_t memory) {
  const std::size_t size = file_size(file);
  if (size > memory / 2) throw verify::TooLittleMemory();
  const verify::strips::Theorem theorem = verify::strips::check_theorem(contents_of(file), memory - size);
  const std::string title = theorem.upright ? fmt::format("Zigzag on nx{}", theorem.rows)
                                            : fmt::format("Zigzag on {}xn", theorem.rows);
  const std::string body =
      html::text_element("h1", title) + html::text_element("p", rules_sentences(theorem.stuck)) +
      example_html(theorem) +
      html::text_element(R"(p class="note")",
                         fmt::format("The checker accepted {}, which proves who wins from every "
                                     "start for every n. A is the first player. Such a proof lists no moves: "
                                     "gamesweep play plays a board.",
                                     file.filename().string())) +
      maps_html(theorem);
  return html::document(title, html::element("main", body));
}

}  // namespace gamesweep::jobs
