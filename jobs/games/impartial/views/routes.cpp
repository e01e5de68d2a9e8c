#include <fmt/format.h>

#include <algorithm>

#include "jobs/games/impartial/views/parts.hpp"
#include "jobs/positions/columns.hpp"
#include "jobs/positions/figures.hpp"
#include "jobs/text/escape.hpp"

namespace gamesweep::jobs {
namespace {

constexpr std::string_view route_gallery = "Winning routes";
constexpr std::string_view sequence_gallery = "Grundy values by heap; the second player wins at 0";

// The route goes on to show the period twice, if that fits. A long preperiod is skipped.
Route route_frame(std::int64_t preperiod, std::int64_t period) {
  Route route{
      .origin = preperiod > longest_route / 2 ? preperiod : 0, .preperiod = preperiod, .period = period};
  const std::int64_t wanted = preperiod - route.origin + (period < longest_route ? 2 * period : 80);
  route.marks.resize(std::min(longest_route, (wanted + 39) / 40 * 40));
  return route;
}

std::string period_caption(const Route& route) {
  return fmt::format("period {}, preperiod {}", route.period, route.preperiod);
}

// Such as `moves 1 3 4`, or `left 1 3, right 2`.
std::string game_title(const Table& table, std::size_t row) {
  std::string title;
  for (const std::string_view column : {"moves", "code", "circle", "left", "right"}) {
    if (!table.find(column)) continue;
    title += fmt::format("{}{} {}", title.empty() ? "" : ", ", column,
                         shortened(to_text(table.at(row, column)), 60));
  }
  return with_convention(table, title);
}

// Of a digit or a class in `lead_in` or `block`.
Mark route_mark(char letter) {
  if (letter == '0' || letter == '1') return letter == '1' ? Mark::first : Mark::second;
  return outcome_mark({&letter, 1});
}

Figure stored_route(const Table& table, std::size_t row, const Array& values) {
  const std::int64_t period = table.integers(table.index("period"))[row];
  const auto count = static_cast<std::int64_t>(values.shape[0]);
  Route route = period > 0 ? route_frame(count - period, period)
                           : Route{.marks = std::vector<Mark>(std::min(count, longest_route))};
  for (std::size_t place = 0; place < route.marks.size(); ++place) {
    const std::int64_t heap = route.origin + static_cast<std::int64_t>(place);
    route.numbers.push_back(
        entry_of(values, heap < count ? heap : route.preperiod + (heap - count) % period));
    route.marks[place] = route.numbers.back() == 0 ? Mark::second : Mark::first;
  }
  return {game_title(table, row),
          period > 0 ? period_caption(route) : fmt::format("no period proved up to {}", count - 1),
          std::move(route)};
}

}  // namespace

void draw_heaps(const Table& table, std::string_view size, Figures& figures) {
  const std::optional<std::size_t> focus = figures.request().focus;
  const auto heaps = table.integers(table.index(size));
  const std::string_view gallery = table.find(grundy_column_of(table)) ? sequence_gallery : route_gallery;
  for (RowList& rows : focused_groups(table, keys_except(table, {size, "dot_file"}), figures)) {
    std::ranges::sort(rows, {}, [&](std::size_t row) { return heaps[row]; });
    if (!focus && (rows.size() < 2 || heaps[rows[1]] - heaps[rows[0]] > 10)) continue;
    draw_position_line(table, rows, {game_title(table, rows[0]), "heap"}, size, gallery, figures);
  }
}

void draw_periodic_routes(const Table& table, Figures& figures) {
  const auto preperiods = table.integers(table.index("preperiod"));
  const auto periods = table.integers(table.index("period"));
  for (std::size_t row = 0; row < table.size(); ++row) {
    if (periods[row] <= 0 || preperiods[row] < 0 || figures.request().focus.value_or(row) != row) continue;
    figures.add(route_gallery, [&] {
      const std::string_view lead_in = table.text(row, table.index("lead_in"));
      const std::string_view block = table.text(row, table.index("block"));
      Route route = route_frame(preperiods[row], periods[row]);
      for (std::size_t place = 0; place < route.marks.size(); ++place) {
        const std::int64_t heap = route.origin + static_cast<std::int64_t>(place);
        route.marks[place] = route_mark(
            heap < route.preperiod ? lead_in.at(heap) : block.at((heap - route.preperiod) % route.period));
      }
      return Figure{game_title(table, row), period_caption(route), std::move(route)};
    });
  }
}

void draw_stored_sequences(const Table& table, const std::vector<Array>& arrays, Figures& figures) {
  for (const RowList& rows : focused_groups(table, keys_except(table, {}), figures)) {
    const Array* values = dataset_of(table, rows[0], arrays, 1);
    if (values == nullptr) continue;
    figures.add(sequence_gallery, [&] { return stored_route(table, rows[0], *values); });
    const auto point = [&](std::size_t heap) {
      return Point{static_cast<double>(heap), static_cast<double>(entry_of(*values, heap))};
    };
    add_grundy_plot(table, {game_title(table, rows[0]), "heap"}, "heap", values->shape[0], point, figures);
  }
}

}  // namespace gamesweep::jobs
