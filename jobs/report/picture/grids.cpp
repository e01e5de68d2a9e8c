#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>
#include <map>
#include <numeric>

#include "jobs/report/picture/drawings.hpp"
#include "jobs/text/numbers.hpp"

// Overviews and heat maps: boxes between two labelled axes.
namespace gamesweep::jobs::picture {
namespace {

constexpr double label_height = 14;

// An axis whose values are unevenly spaced has a label for each, and so needs a pitch of `label_height`.
class GridFrame {
 public:
  GridFrame(const Axis& rows, const Axis& cols, Point pitch)
      : rows_(rows),
        cols_(cols),
        pitch_(pitch),
        upright_(!cols.evenly_spaced() && label_extent(cols) + 4 > pitch.x),
        origin_{std::ceil(label_extent(rows)) + 28, upright_ ? std::ceil(label_extent(cols)) + 28 : 40} {}

  [[nodiscard]] Point corner(std::size_t row, std::size_t col) const {
    return {origin_.x + static_cast<double>(col) * pitch_.x, origin_.y + static_cast<double>(row) * pitch_.y};
  }
  [[nodiscard]] Point centre(std::size_t row, std::size_t col) const {
    return {corner(row, col).x + pitch_.x / 2, corner(row, col).y + pitch_.y / 2};
  }
  [[nodiscard]] Point end() const { return corner(rows_.values.size(), cols_.values.size()); }

  // With the last column's label and the axes' names, which may reach past the end.
  [[nodiscard]] Point extent() const {
    const double overhang = upright_ ? 6 : std::max(6.0, (label_extent(cols_) - pitch_.x) / 2 + 4);
    return {std::max(end().x + overhang, names_place().x + text_extent(cols_.name, 12) / 2),
            std::max(end().y + 6, names_place().y + text_extent(rows_.name, 12) / 2)};
  }

  void draw_axes(Canvas& canvas) const {
    canvas.text({names_place().x, 11}, cols_.name);
    canvas.text({11, names_place().y}, rows_.name, {.upright = true});
    Font above = upright_ ? small_label_after : small_label;
    above.upright = upright_;
    const std::size_t col_step = label_step(cols_, label_extent(cols_) + 4, pitch_.x);
    for (std::size_t col = 0; col < cols_.values.size(); col += col_step) {
      canvas.text({centre(0, col).x, origin_.y - (upright_ ? 4 : 10)}, std::to_string(cols_.values[col]),
                  above);
    }
    const std::size_t row_step = label_step(rows_, label_height, pitch_.y);
    for (std::size_t row = 0; row < rows_.values.size() && !rows_.name.empty(); row += row_step) {
      canvas.text({origin_.x - 6, centre(row, 0).y}, std::to_string(rows_.values[row]), small_label_before);
    }
  }

  void add_spots(Canvas& canvas, const TableRows& table_rows) const {
    const std::size_t cols = cols_.values.size();
    for (std::size_t cell = 0; cell < table_rows.size(); ++cell)
      canvas.spot(centre(cell / cols, cell % cols), pitch_, table_rows, cell);
  }

 private:
  static double label_extent(const Axis& axis) { return text_extent(std::to_string(axis.values.back()), 11); }
  static std::size_t label_step(const Axis& axis, double needed, double pitch) {
    if (needed <= pitch || !axis.evenly_spaced()) return 1;
    return 5 * static_cast<std::size_t>(std::ceil(needed * 1.5 / pitch / 5));
  }
  [[nodiscard]] Point names_place() const {
    return {std::max((origin_.x + end().x) / 2, text_extent(cols_.name, 12) / 2),
            std::max((origin_.y + end().y) / 2, text_extent(rows_.name, 12) / 2)};
  }

  const Axis& rows_;
  const Axis& cols_;
  Point pitch_;
  bool upright_;  // Whether the columns' labels are.
  Point origin_;
};

// A bar for each mark, as wide as its share but never too narrow for its letter: one draw among a hundred
// wins is the news.
void draw_tally(Canvas& canvas, const MarkCounts& tally, Point corner, Point size) {
  constexpr double letter_width = 12;
  const std::vector<Mark> marks = listed(marks_of(tally));
  if (marks.empty()) return;
  const double total = std::accumulate(tally.begin(), tally.end(), 0.0);
  const double spare = size.x - letter_width * static_cast<double>(marks.size());
  std::vector<std::string> counts;
  counts.reserve(marks.size());
  for (const Mark mark : marks)
    counts.push_back(fmt::format("{}: {}", style_of(mark).meaning, grouped(tally[index(mark)])));
  canvas.open_group({.tooltip = fmt::format("{}", fmt::join(counts, "\n"))});
  for (const Mark mark : marks) {
    const double width = letter_width + spare * tally[index(mark)] / total;
    canvas.path(box(corner, width, size.y), paint_of(mark));
    canvas.text({corner.x + width / 2, corner.y + size.y / 2}, {&style_of(mark).letter, 1}, ink_of(mark, 12));
    corner.x += width;
  }
  canvas.close_group();
}

constexpr int heat_levels = 24;

// From pale to deep, so that the order survives in grey.
Paint heat_paint(int level) {
  constexpr std::array<std::array<double, 3>, 4> stops{
      {{238, 247, 200}, {134, 208, 187}, {42, 140, 190}, {44, 62, 148}}};
  const double place = level * 3.0 / heat_levels;
  const auto stop = static_cast<std::size_t>(place);
  const auto channel = [&](std::size_t i) {
    return std::lround(std::lerp(stops[stop][i], stops[stop + 1][i], place - std::floor(place)));
  };
  return {.fill = fmt::format("#{:02x}{:02x}{:02x}", channel(0), channel(1), channel(2)), .seamless = true};
}

class HeatPainter {
 public:
  explicit HeatPainter(const HeatMap& map)
      : map_(map),
        largest_(largest_of(map.values)),
        pitch_(choose_pitch()),
        frame_(map.rows, map.cols, {pitch_, pitch_}) {}

  Drawing paint() {
    frame_.draw_axes(canvas_);
    frame_.add_spots(canvas_, map_.table_rows);
    paint_runs();
    if (map_.exact && pitch_ >= least_numbered_pitch) paint_numbers();
    if (map_.ringed) canvas_.ring(frame_.centre(map_.ringed->row, map_.ringed->col), pitch_);
    const Point key_end = paint_key({frame_.corner(0, 0).x, frame_.extent().y + 6});
    return canvas_.finish(std::max(frame_.extent().x, key_end.x), key_end.y);
  }

 private:
  static constexpr double least_numbered_pitch = 18;
  static constexpr int blank = -3;
  static constexpr int absent = -2;
  static constexpr int cold = -1;

  static double largest_of(const std::vector<double>& values) {
    return std::accumulate(values.begin(), values.end(), 1.0,
                           [](double a, double b) { return std::fmax(a, b); });
  }

  [[nodiscard]] double choose_pitch() const {
    const auto side = static_cast<double>(std::max(map_.rows.values.size(), map_.cols.values.size()));
    const double least = map_.rows.evenly_spaced() && map_.cols.evenly_spaced() ? 2 : label_height;
    if (side > 40 || !map_.exact) return std::max(least, std::floor(560 / side));
    double widest = 0;
    for (const double each : map_.values)
      widest = std::max(widest, std::isnan(each) ? 0 : text_extent(HeatMap::text(each), 10));
    return std::max(side <= 16 ? 28 : least_numbered_pitch, std::ceil(widest) + 4);
  }

  [[nodiscard]] double value(std::size_t row, std::size_t col) const {
    return map_.values[row * map_.cols.values.size() + col];
  }

  [[nodiscard]] int level(std::size_t row, std::size_t col) const {
    const double here = value(row, col);
    if (map_.is_blank(row * map_.cols.values.size() + col)) return blank;
    if (std::isnan(here)) return absent;
    if (map_.is_cold(here)) return cold;
    return std::min(heat_levels - 1, static_cast<int>(here / largest_ * heat_levels));
  }

  // Equal neighbours in a row become one box, and all the boxes of one colour one path.
  void paint_runs() {
    std::map<int, Outline> outlines;
    const std::size_t cols = map_.cols.values.size();
    for (std::size_t row = 0; row < map_.rows.values.size(); ++row) {
      for (std::size_t col = 0, end = 0; col < cols; col = end) {
        while (end < cols && level(row, end) == level(row, col)) ++end;
        outlines[level(row, col)] +=
            box(frame_.corner(row, col), static_cast<double>(end - col) * pitch_, pitch_);
      }
    }
    for (int level = 0; level < heat_levels; ++level)
      canvas_.path(std::move(outlines[level]), heat_paint(level));
    // These have borders, which later boxes would cover.
    canvas_.path(std::move(outlines[absent]), paint_of(Mark::unknown));
    canvas_.path(std::move(outlines[cold]), cold_paint());
  }

  void paint_numbers() {
    const double size = pitch_ >= 28 && largest_ < 1000 && !map_.of_temperatures ? 12 : 10;
    for (std::size_t row = 0; row < map_.rows.values.size(); ++row) {
      for (std::size_t col = 0; col < map_.cols.values.size(); ++col) {
        const int here = level(row, col);
        if (here == blank) continue;
        const std::string_view ink = here == absent ? page_ink : here > 14 ? white_ink : dark_ink;
        canvas_.text(frame_.centre(row, col), here == absent ? "?" : HeatMap::text(value(row, col)),
                     {.size = size, .colour = ink, .bold = here == cold && !map_.of_temperatures});
      }
    }
  }

  [[nodiscard]] Paint cold_paint() const {
    if (map_.of_temperatures) return {.fill = "#d5d9e0", .seamless = true};
    return {.fill = paint_of(Mark::second).fill, .pen = std::string(dark_ink)};
  }

  // Returns its bottom right corner.
  Point paint_key(Point corner) {
    constexpr double step = 6;
    for (int level = 0; level < heat_levels; ++level) {
      canvas_.path(box({corner.x + level * step, corner.y}, step, 12), heat_paint(level));
    }
    const double right = corner.x + heat_levels * step;
    canvas_.text({corner.x, corner.y + 22}, "0", small_label_after);
    canvas_.text({right, corner.y + 22}, map_.exact ? HeatMap::text(largest_) : number(largest_),
                 small_label_before);
    canvas_.text({right + 8, corner.y + 6}, map_.quantity, small_label_after);
    if (map_.exact) {
      canvas_.path(box({right + 8, corner.y + 17}, 10, 10), cold_paint());
      canvas_.text({right + 23, corner.y + 22},
                   map_.of_temperatures ? "below 0: a number" : "0: second player wins", small_label_after);
    }
    return {right + std::max(160.0, 12 + text_extent(map_.quantity, 11)), corner.y + 34};
  }

  const HeatMap& map_;
  double largest_;
  double pitch_;
  GridFrame frame_;
  Canvas canvas_;
};

}  // namespace

Drawing draw(const Overview& overview) {
  std::size_t most_marks = 0;
  for (const MarkCounts& tally : overview.tallies) most_marks = std::max(most_marks, marks_of(tally).count());
  const Point pitch{most_marks > 1 ? 22 + 13 * static_cast<double>(most_marks) : 26, 26};
  const GridFrame frame(overview.rows, overview.cols, pitch);
  Canvas canvas;
  frame.draw_axes(canvas);
  frame.add_spots(canvas, overview.table_rows);
  const std::size_t cols = overview.cols.values.size();
  for (std::size_t cell = 0; cell < overview.tallies.size(); ++cell) {
    const Point corner = frame.corner(cell / cols, cell % cols);
    draw_tally(canvas, overview.tallies[cell], {corner.x + 1.5, corner.y + 1.5}, {pitch.x - 3, pitch.y - 3});
  }
  return canvas.finish(frame.extent().x, frame.extent().y);
}

Drawing draw(const HeatMap& map) { return HeatPainter(map).paint(); }

}  // namespace gamesweep::jobs::picture
