#include "jobs/boards/named_cells.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <functional>
#include <string>

#include "jobs/game/match.hpp"

namespace gamesweep::jobs {
namespace {

std::string not_a_cell(std::string_view role, std::string_view text, const BoardSpec& board) {
  return fmt::format("{} {} is not a cell of {}", role, cited(text), board.phrase());
}

std::vector<Site> vertices_named(const std::vector<Setting>& names, const BoardSpec& graph,
                                 std::string_view role, Skips& skips) {
  std::vector<Site> sites;
  for (const Setting& name : names) {
    if (const std::optional<boards::Cell> cell = graph.parse_cell(name.text())) {
      sites.push_back(site_of(*cell));
    } else {
      skips.add([&] { return not_a_cell(role, name.text(), graph); });
    }
  }
  return sites;
}

std::vector<Setting> steps_of(const Setting& line, const BoardSpec& board) {
  if (!line.is_scalar()) {
    const std::vector<Setting> items = line.items();
    const bool is_one_cell = board.extents().size() > 1 && (items[0].is_integer() || items[0].is("last"));
    return is_one_cell ? std::vector{line} : items;
  }
  std::string text = line.text();
  if (!board.is_graph() && line.has_chess_names())
    std::ranges::replace_if(text, [](char letter) { return letter == ',' || letter == ';'; }, ' ');
  std::vector<Setting> steps;
  for (std::string& word : split_words(text))
    steps.push_back(Setting::make_scalar(std::move(word), line.place()).named(line.key(), line.key_place()));
  return steps;
}

}  // namespace

std::vector<Site> every_site(const BoardSpec& board) {
  std::vector<Site> sites;
  for (std::size_t number = 0; number < board.size(); ++number) {
    if (!board.is_hole(Site{number})) sites.push_back(Site{number});
  }
  return sites;
}

std::vector<Site> sites_at(const std::vector<Coordinates>& points, const BoardSpec& board,
                           std::string_view role, Skips& skips) {
  std::vector<Site> sites;
  for (const Coordinates& point : points) {
    if (const std::optional<Site> site = board.site_at(point)) {
      sites.push_back(*site);
    } else {
      skips.add([&] { return not_a_cell(role, board.point_text(point), board); });
    }
  }
  return sites;
}

std::vector<Site> sites_named(const Setting& cells, const BoardSpec& board, std::string_view role,
                              Skips& skips) {
  if (!board.is_graph()) return sites_at(cells.cells(board.extents()), board, role, skips);
  // A vertex may have a comma in its name.
  const bool is_one = cells.is_scalar() && board.parse_cell(cells.text());
  return vertices_named(is_one ? std::vector{cells} : cells.items(), board, role, skips);
}

std::optional<std::vector<Site>> line_named(const Setting& line, const BoardSpec& board,
                                            std::string_view role, Skips& skips) {
  const std::vector<Setting> steps = steps_of(line, board);
  std::vector<Coordinates> points;
  if (!board.is_graph()) {
    for (const Setting& step : steps) points.push_back(step.cell(board.extents()));
  }
  std::vector<Site> sites =
      board.is_graph() ? vertices_named(steps, board, role, skips) : sites_at(points, board, role, skips);
  return sites.size() == steps.size() ? std::optional(std::move(sites)) : std::nullopt;
}

boards::Cell typed_cell(std::string_view typed, const BoardSpec& board, boards::Cell example) {
  if (const auto cell = board.parse_cell(typed)) return *cell;
  if (board.is_graph()) {
    if (const auto quoted = board.parse_line(typed); quoted && quoted->size() == 1) return quoted->front();
    throw IllegalMove(fmt::format("no vertex is named `{}`", typed));
  }
  const Coordinates point = parse_cell_text(typed, board.extents());
  if (point.size() != board.extents().size())
    throw IllegalMove(
        fmt::format("`{}` is not a cell; type one such as {}", typed, board.cell_text(example)));
  if (std::ranges::equal(point, board.extents(), std::less()))
    throw IllegalMove(board.point_text(point) + " is a hole");
  const std::string text =
      notation_of(typed) == Notation::chess ? std::string(typed) : fmt::format("{}", fmt::join(point, ","));
  throw IllegalMove(text + " is off " + board.phrase());
}

}  // namespace gamesweep::jobs
