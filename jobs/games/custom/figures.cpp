#include "jobs/games/custom/figures.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "jobs/game/charts.hpp"

namespace gamesweep::jobs {
namespace {

constexpr std::int64_t longest_strip = 400;
constexpr std::size_t whole_map_side = 200;

// From an entry of `class` or `outcome`.
Mark winner_mark_of(std::string_view label) {
  if (label == "L" || label == "R") return label == "L" ? Mark::left : Mark::right;
  if (label == "N" || label == "P") return label == "N" ? Mark::first : Mark::second;
  return outcome_mark(label);
}

// Rows that differ in one or two variables alone.
class Slice {
 public:
  Slice(const Table& table, RowList rows, const std::vector<std::size_t>& fixed, Figures& figures)
      : table_(table),
        rows_(std::move(rows)),
        figures_(figures),
        focus_(figures.request().focus),
        values_(table.find("grundy") ? table.find("grundy") : table.find("misere_grundy")),
        winner_(table.index(values_ ? "outcome" : "class")),
        quantity_(table.find("grundy") ? "Grundy value" : "misère Grundy value") {
    title_ = "rule " + std::string(table.text(rows_[0], table.index("rule")).substr(0, 8));
    for (const std::size_t column : fixed) {
      const std::string entry = to_text(table.at(rows_[0], column));
      if (table.columns()[column].name != "rule" && !entry.empty())
        title_ += fmt::format(", {}={}", table.columns()[column].name, entry);
    }
  }

  void draw_along(const std::string& variable) const {
    figures_.add(values_ ? quantity_ + "s" : "Outcomes", [&] { return strip(variable); });
    if (!values_ || std::ssize(rows_) <= longest_strip || !figures_.request().graphical || focus_) return;
    figures_.add(quantity_ + "s", [&] {
      const auto numbers = table_.integers(table_.index(variable));
      const std::size_t stride = (rows_.size() / 50'000) | 1U;  // Odd, so as to keep both parities.
      std::vector<Point> points;
      for (std::size_t place = 0; place < rows_.size(); place += stride) {
        if (!std::isnan(value_of(rows_[place])))
          points.push_back({static_cast<double>(numbers[rows_[place]]), value_of(rows_[place])});
      }
      return Figure{title_, stride > 1 ? fmt::format("one state in {}", stride) : "",
                    Plot{variable, quantity_, {{"", std::move(points)}}}};
    });
  }

  void draw_over(const std::string& down, const std::string& across) const {
    const Axis rows = axis_of(table_, rows_, down);
    const Axis cols = axis_of(table_, rows_, across);
    // A heat map would show a state that was not swept as unknown.
    if (values_ && rows_.size() == rows.values.size() * cols.values.size()) return draw_heat_maps(rows, cols);
    if (focus_) return;
    figures_.add("Outcomes", [&] {
      Figure figure =
          overview_figure(table_, rows_, down, across, [&](std::size_t row) { return mark_of(row); });
      figure.title = title_;
      return figure;
    });
  }

 private:
  [[nodiscard]] Mark mark_of(std::size_t row) const { return winner_mark_of(table_.text(row, winner_)); }

  [[nodiscard]] double value_of(std::size_t row) const {
    const std::int64_t value = table_.integers(*values_)[row];
    return value < 0 ? std::nan("") : static_cast<double>(value);
  }

  // From the first state, or from shortly before a counterexample.
  [[nodiscard]] Figure strip(const std::string& variable) const {
    const auto numbers = table_.integers(table_.index(variable));
    const std::int64_t first = numbers[rows_[0]];
    Route route{.origin = focus_ ? std::max(first, numbers[*focus_] - 20) : first};
    if (focus_) route.ringed = numbers[*focus_];
    for (const std::size_t row : rows_) {
      const std::int64_t place = numbers[row] - route.origin;
      if (place < 0 || place >= (focus_ ? 40 : longest_strip)) continue;
      route.marks.resize(place, Mark::blank);
      route.marks.push_back(mark_of(row));
      route.table_rows.resize(place, no_row);
      route.table_rows.push_back(row);
      if (!values_) continue;
      route.numbers.resize(place);
      route.numbers.push_back(table_.integers(*values_)[row]);
    }
    const std::int64_t last = route.origin + (std::ssize(route.marks) - 1);
    return {title_, fmt::format("{} from {} to {}", variable, route.origin, last), std::move(route)};
  }

  // The rows fill the grid, in order.
  void draw_heat_maps(const Axis& rows, const Axis& cols) const {
    const std::size_t width = cols.values.size();
    const GridValue value = [&](std::size_t row, std::size_t col) {
      return value_of(rows_[row * width + col]);
    };
    const std::string size = fmt::format("{} by {} states", rows.values.size(), width);
    const std::size_t side = focus_ ? 12 : figures_.request().numbered_side;
    const bool large = std::max(rows.values.size(), width) > side;
    figures_.add(quantity_ + "s", [&] {
      std::optional<GridPlace> ringed;
      if (focus_) {
        const auto place = static_cast<std::size_t>(std::ranges::find(rows_, *focus_) - rows_.begin());
        ringed = {place / width, place % width};
      }
      HeatMap map = heat_map_window(rows, cols, value, side, ringed);
      map.quantity = quantity_;
      for (const std::int64_t down : map.rows.values) {
        for (const std::int64_t across : map.cols.values)
          map.table_rows.push_back(rows_[rows.place_of(down) * width + cols.place_of(across)]);
      }
      return Figure{title_, (!large ? "" : focus_ ? "a part of " : "the corner of ") + size, std::move(map)};
    });
    if (!large || focus_ || !figures_.request().graphical) return;
    figures_.add(quantity_ + "s", [&] {
      HeatMap map = heat_map_whole(rows, cols, value, whole_map_side);
      map.quantity = (map.exact ? "" : "mean ") + quantity_;
      return Figure{title_, size, std::move(map)};
    });
    draw_cold_states(rows, cols);
  }

  // Unless they are so many that the plot would be solid.
  void draw_cold_states(const Axis& rows, const Axis& cols) const {
    const std::size_t width = cols.values.size();
    std::vector<Point> cold;
    for (std::size_t place = 0; place < rows_.size(); ++place) {
      if (mark_of(rows_[place]) != Mark::second) continue;
      if (cold.size() == 4 * (rows.values.size() + width)) return;
      cold.push_back(
          {static_cast<double>(cols.values[place % width]), static_cast<double>(rows.values[place / width])});
    }
    if (cold.empty()) return;
    figures_.add(quantity_ + "s", [&] {
      return Figure{
          title_, "where the second player wins",
          Plot{
              .x_name = cols.name, .y_name = rows.name, .series = {{"", std::move(cold)}}, .as_board = true}};
    });
  }

  const Table& table_;
  RowList rows_;
  Figures& figures_;
  std::optional<std::size_t> focus_;
  std::optional<std::size_t> values_;  // A partisan game has none.
  std::size_t winner_;
  std::string quantity_;
  std::string title_;
};

// A file may hold its rows in any order, as after a merge.
void sort_by_columns(const Table& table, const std::vector<std::size_t>& columns, RowList& rows) {
  const auto entries = [&](std::size_t row) {
    return std::pair(table.integers(columns.front())[row], table.integers(columns.back())[row]);
  };
  if (!std::ranges::is_sorted(rows, {}, entries)) std::ranges::sort(rows, {}, entries);
}

}  // namespace

void draw_custom(const Table& table, const std::vector<Array>& /*arrays*/, Figures& figures) {
  if (const auto classes = table.find("class")) {
    Totals totals{"Outcome classes"};
    for (std::size_t row = 0; row < table.size(); ++row)
      ++totals.counts[index(winner_mark_of(table.text(row, *classes)))];
    figures.add_totals(std::move(totals));
  }
  std::vector<std::size_t> axes;  // The first two variables that vary.
  std::vector<std::size_t> fixed;
  for (const std::size_t column : keys_except(table, {})) {
    const bool varies = table.columns()[column].type == ColumnType::integer &&
                        std::ranges::adjacent_find(table.integers(column), std::not_equal_to()) !=
                            table.integers(column).end();
    (varies && axes.size() < 2 ? axes : fixed).push_back(column);
  }
  if (axes.empty()) return;
  for (RowList& rows : focused_groups(table, fixed, figures)) {
    sort_by_columns(table, axes, rows);
    const Slice slice(table, std::move(rows), fixed, figures);
    const std::string& first = table.columns()[axes.front()].name;
    axes.size() == 1 ? slice.draw_along(first) : slice.draw_over(first, table.columns()[axes.back()].name);
  }
}

}  // namespace gamesweep::jobs
