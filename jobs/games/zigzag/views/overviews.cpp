#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cstdlib>
#include <map>
#include <set>

#include "jobs/games/zigzag/views/board.hpp"
#include "jobs/games/zigzag/views/row_marks.hpp"
#include "jobs/input/lists.hpp"
#include "jobs/input/quantities.hpp"
#include "jobs/text/numbers.hpp"

// An overview's box holds the starts of one game. So the boards of an overview, a *family*, differ only in
// their last two extents, and have their goals in like places.
namespace gamesweep::jobs {
namespace {

constexpr std::array<std::string_view, 4> goal_keys{"goal_a", "goal_b", "goal_c", "goal_d"};
constexpr std::size_t most_placements = 12;

struct Family {
  std::string goals;
  bool named = false;               // Whether `goals` is a value of the key, and not a list of cells.
  std::vector<std::size_t> boards;  // Ascending.
};

// Empty for a graph.
Extents extents_in(std::string_view text, char separator) {
  Extents extents;
  for (const std::string_view part : split_outside_brackets(text, separator)) {
    const auto extent = parse_integer(part);
    if (!extent) return {};
    extents.push_back(*extent);
  }
  return extents;
}

Extents point_in(std::string_view cell) {
  if (notation_of(cell) != Notation::chess) return extents_in(cell, ',');
  const zigzag::Coordinates point = parse_point(cell);
  return {point.begin(), point.end()};
}

std::vector<std::string_view> goal_cells(const Table& table, std::size_t row) {
  std::vector<std::string_view> cells;
  for (const std::string_view key : goal_keys) {
    if (const auto column = table.find(key)) cells.push_back(table.text(row, *column));
  }
  return cells;
}

// Each way to say where a board's goals are. On one row, `diagonal` is also `same-row`.
std::vector<Family> placements_of(const Table& table, std::size_t row, const Extents& shape) {
  const std::vector<std::string_view> cells = goal_cells(table, row);
  std::vector<Extents> goals(cells.size());
  std::ranges::transform(cells, goals.begin(), point_in);
  const Extents first(shape.size());
  Extents last = shape;
  for (std::int64_t& extent : last) --extent;
  Extents top_right = first;
  top_right[1] = last[1];
  Extents bottom_left = first;
  bottom_left[0] = last[0];
  std::vector<Extents> diagonal{first, last, top_right, bottom_left};
  diagonal.resize(goals.size());
  std::vector<Family> placements;
  if (goals == diagonal) placements.push_back({"diagonal", true});
  if (goals == std::vector{first, top_right}) placements.push_back({"same-row", true});
  placements.push_back({fmt::format("{}", fmt::join(cells, " and "))});
  return placements;
}

// The named ones first, and otherwise in the order of the table.
std::vector<Family> families_of(const Table& table, const std::vector<RowList>& boards,
                                const std::vector<Extents>& shapes) {
  std::vector<std::string_view> own_keys{"shape", "rows", "cols", "layers"};
  own_keys.insert(own_keys.end(), goal_keys.begin(), goal_keys.end());
  own_keys.insert(own_keys.end(), start_keys.begin(), start_keys.end());
  const std::vector<std::size_t> shared = keys_except(table, own_keys);
  std::vector<Family> families;
  std::map<std::string, std::size_t> places;
  for (std::size_t board = 0; board < boards.size(); ++board) {
    const Extents& shape = shapes[board];
    if (shape.size() < 2) continue;
    std::string game = fmt::format("{}\n", fmt::join(shape.begin(), shape.end() - 2, "x"));
    for (const std::size_t column : shared) game += to_text(table.at(boards[board][0], column)) + '\n';
    for (Family& family : placements_of(table, boards[board][0], shape)) {
      const std::size_t place = places.try_emplace(game + family.goals, families.size()).first->second;
      if (place == families.size()) families.push_back(std::move(family));
      families[place].boards.push_back(board);
    }
  }
  std::erase_if(families, [](const Family& family) { return family.boards.size() < 2; });
  std::ranges::stable_sort(families, std::greater{}, &Family::named);
  return families;
}

std::string extent_name(std::size_t axis) {
  constexpr std::array<std::string_view, 3> names{"rows", "cols", "layers"};
  return axis < names.size() ? std::string(names[axis]) : fmt::format("extent {}", axis + 1);
}

bool is_central(const Extents& point, const Extents& shape) {
  return std::ranges::equal(point, shape, [](std::int64_t place, std::int64_t extent) {
    return std::abs(2 * place - (extent - 1)) <= 1;
  });
}

// A box speaks only of the starts that were swept, and would otherwise pass for the whole board.
std::string starts_text(const Table& table, const std::vector<RowList>& boards,
                        const std::vector<Extents>& shapes, const Family& family) {
  constexpr std::size_t most_listed = 4;
  const std::size_t column = table.index("start");
  std::set<std::string_view> listed;
  bool all = true;
  bool central = true;
  bool every_centre = true;
  for (const std::size_t board : family.boards) {
    const Extents& shape = shapes[board];
    std::int64_t cells = 1;
    std::int64_t centres = 1;
    for (const std::int64_t extent : shape) {
      cells *= extent;
      centres *= 2 - extent % 2;
    }
    for (const std::string_view goal : goal_cells(table, boards[board][0])) {
      --cells;
      if (is_central(point_in(goal), shape)) --centres;
    }
    all = all && std::ssize(boards[board]) == cells;
    every_centre = every_centre && std::ssize(boards[board]) == centres;
    for (const std::size_t row : boards[board]) {
      if (listed.size() <= most_listed) listed.insert(table.text(row, column));
      central = central && is_central(point_in(table.text(row, column)), shape);
    }
  }
  if (all) return "every start";
  if (central && every_centre && listed.size() > 1) return "the centre";
  if (listed.size() <= most_listed) return fmt::format("{}", fmt::join(listed, " or "));
  return central ? "only some central starts" : "only some starts";
}

Figure family_figure(const Table& table, const std::vector<RowList>& boards,
                     const std::vector<Extents>& shapes, const Family& family) {
  const RowMarks mark_of(table);
  const Extents& some_shape = shapes[family.boards[0]];
  const std::size_t down = some_shape.size() - 2;
  std::vector<OverviewEntry> entries;
  for (const std::size_t board : family.boards) {
    for (const std::size_t row : boards[board])
      entries.push_back({row, shapes[board][down], shapes[board][down + 1], mark_of(row)});
  }
  Figure figure = overview_figure(entries, extent_name(down), extent_name(down + 1));
  if (table.find("strategy")) figure.title = "Results of the strategy";
  figure.title += " from " + starts_text(table, boards, shapes, family);
  for (std::size_t axis = 0; axis < down; ++axis)
    figure.add_to_caption(fmt::format("{}: {}", extent_name(axis), some_shape[axis]));
  figure.add_to_caption("goals: " + family.goals);
  state_rules(table, entries[0].row, figure);
  return figure;
}

}  // namespace

std::vector<bool> draw_zigzag_overviews(const Table& table, const std::vector<RowList>& boards,
                                        Figures& figures) {
  std::vector<Extents> shapes;
  shapes.reserve(boards.size());
  for (const RowList& rows : boards)
    shapes.push_back(extents_in(table.text(rows[0], table.index("shape")), 'x'));
  std::vector<Family> families = families_of(table, boards, shapes);
  std::set<std::string> listed_goals;
  for (const Family& family : families) {
    if (!family.named) listed_goals.insert(family.goals);
  }
  std::vector<bool> covered(boards.size());
  std::size_t left_out = 0;
  for (const Family& family : families) {
    if (std::ranges::all_of(family.boards, [&](std::size_t board) { return covered[board]; })) continue;
    if (!family.named && listed_goals.size() > most_placements) {
      ++left_out;
      continue;
    }
    figures.add("Overview", [&] { return family_figure(table, boards, shapes, family); });
    for (const std::size_t board : family.boards) covered[board] = true;
  }
  if (left_out > 0) {
    figures.note(fmt::format("No overview is drawn for {} of the goals; choose some with --where.",
                             counted(left_out, "other placement")));
  }
  return covered;
}

}  // namespace gamesweep::jobs
