#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>
#include <map>
#include <numeric>

#include "jobs/report/svg/drawings.hpp"
#include "jobs/text/numbers.hpp"

// Overviews and heat maps: boxes between two labelled axes.
namespace gamesweep::jobs::svg {
namespace {

class GridFrame {
 public:
  GridFrame(const Axis& rows, const Axis& cols, Point pitch)
      : rows_(rows), cols_(cols), pitch_(pitch), origin_{std::ceil(label_extent(rows)) + 28, 40} {}

  [[nodiscard]] Point corner(std::size_t row, std::size_t col) const {
    return {origin_.x + static_cast<double>(col) * pitch_.x, origin_.y + static_cast<double>(row) * pitch_.y};
  }
  [[nodiscard]] Point centre(std::size_t row, std::size_t col) const {
    return {corner(row, col).x + pitch_.x / 2, corner(row, col).y + pitch_.y / 2};
  }
  [[nodiscard]] Point end() const { return corner(rows_.values.size(), cols_.values.size()); }

  // How far the last column's label may reach past the end.
  [[nodiscard]] double overhang() const { return std::max(6.0, (label_extent(cols_) - pitch_.x) / 2 + 4); }

  void draw_axes(Canvas& canvas) const {
    canvas.text({(origin_.x + end().x) / 2, 11}, cols_.name);
    canvas.upright_text({11, (origin_.y + end().y) / 2}, rows_.name);
    for (std::size_t col = 0; col < cols_.values.size();
         col += label_step(label_extent(cols_) + 4, pitch_.x)) {
      canvas.text({centre(0, col).x, origin_.y - 10}, std::to_string(cols_.values[col]), small_label);
    }
    for (std::size_t row = 0; row < rows_.values.size(); row += label_step(14, pitch_.y)) {
      canvas.text({origin_.x - 6, centre(row, 0).y}, std::to_string(rows_.values[row]), small_label_before);
    }
  }

 private:
  static double label_extent(const Axis& axis) { return text_extent(std::to_string(axis.values.back()), 11); }
  static std::size_t label_step(double needed, double pitch) {
    return needed <= pitch ? 1 : 5 * static_cast<std::size_t>(std::ceil(needed * 1.5 / pitch / 5));
  }

  const Axis& rows_;
  const Axis& cols_;
  Point pitch_;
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
  canvas.open_group("");
  for (const Mark mark : marks) {
    const double width = letter_width + spare * tally[index(mark)] / total;
    canvas.path(box(corner, width, size.y), paint_of(mark));
    canvas.text({corner.x + width / 2, corner.y + size.y / 2}, {&style_of(mark).letter, 1}, ink_of(mark, 12));
    counts.push_back(fmt::format("{}: {}", style_of(mark).meaning, grouped(tally[index(mark)])));
    corner.x += width;
  }
  canvas.tooltip(fmt::format("{}", fmt::join(counts, "\n")));
  canvas.close_group();
}

constexpr int heat_levels = 24;

// From pale to deep, so that the order survives in grey.
std::string heat_paint(int level) {
  constexpr std::array<std::array<double, 3>, 4> stops{
      {{238, 247, 200}, {134, 208, 187}, {42, 140, 190}, {44, 62, 148}}};
  const double place = level * 3.0 / heat_levels;
  const auto stop = static_cast<std::size_t>(place);
  const auto channel = [&](std::size_t i) {
    return std::lround(std::lerp(stops[stop][i], stops[stop + 1][i], place - std::floor(place)));
  };
  return fmt::format(R"( fill="#{:02x}{:02x}{:02x}" shape-rendering="crispEdges")", channel(0), channel(1),
                     channel(2));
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
    paint_runs();
    if (pitch_ >= least_numbered_pitch) paint_numbers();
    if (map_.ringed) canvas_.ring(frame_.centre(map_.ringed->row, map_.ringed->col), pitch_);
    const Point key_end = paint_key({frame_.corner(0, 0).x, frame_.end().y + 12});
    return canvas_.finish(std::max(frame_.end().x + frame_.overhang(), key_end.x), key_end.y);
  }

 private:
  static constexpr double least_numbered_pitch = 18;
  static constexpr int absent = -2;
  static constexpr int cold = -1;

  static double largest_of(const std::vector<double>& values) {
    return std::accumulate(values.begin(), values.end(), 1.0,
                           [](double a, double b) { return std::fmax(a, b); });
  }

  [[nodiscard]] double choose_pitch() const {
    const auto side = static_cast<double>(std::max(map_.rows.values.size(), map_.cols.values.size()));
    if (side > 40 || !map_.exact) return std::max(2.0, std::floor(560 / side));
    return std::max(side <= 16 ? 28 : least_numbered_pitch, std::ceil(text_extent(number(largest_), 10)) + 4);
  }

  [[nodiscard]] double value(std::size_t row, std::size_t col) const {
    return map_.values[row * map_.cols.values.size() + col];
  }

  [[nodiscard]] int level(std::size_t row, std::size_t col) const {
    const double here = value(row, col);
    if (std::isnan(here)) return absent;
    if (here == 0 && map_.exact) return cold;
    return std::min(heat_levels - 1, static_cast<int>(here / largest_ * heat_levels));
  }

  // Equal neighbours in a row become one box, and all the boxes of one colour one path.
  void paint_runs() {
    std::map<int, std::string> outlines;
    const std::size_t cols = map_.cols.values.size();
    for (std::size_t row = 0; row < map_.rows.values.size(); ++row) {
      for (std::size_t col = 0, end = 0; col < cols; col = end) {
        while (end < cols && level(row, end) == level(row, col)) ++end;
        outlines[level(row, col)] +=
            box(frame_.corner(row, col), static_cast<double>(end - col) * pitch_, pitch_);
      }
    }
    for (const auto& [level, outline] : outlines) {
      canvas_.path(outline, level == absent ? paint_of(Mark::unknown)
                            : level == cold ? cold_paint()
                                            : heat_paint(level));
    }
  }

  void paint_numbers() {
    canvas_.open_group(
        fmt::format(R"( font-size="{}" fill="{}")", pitch_ >= 28 && largest_ < 1000 ? 12 : 10, dark_ink));
    for (std::size_t row = 0; row < map_.rows.values.size(); ++row) {
      for (std::size_t col = 0; col < map_.cols.values.size(); ++col) {
        const int here = level(row, col);
        if (here == absent) {
          canvas_.text(frame_.centre(row, col), "?", R"( fill="currentColor")");
        } else {
          const std::string_view ink = here == cold ? R"( font-weight="bold")"
                                       : here > 14  ? R"( fill="#fff")"
                                                    : "";
          canvas_.text(frame_.centre(row, col), number(value(row, col)), ink);
        }
      }
    }
    canvas_.close_group();
  }

  static std::string cold_paint() { return paint_of(Mark::second) + R"( stroke="#14202e")"; }

  // Returns its bottom right corner.
  Point paint_key(Point corner) {
    constexpr double step = 6;
    for (int level = 0; level < heat_levels; ++level) {
      canvas_.path(box({corner.x + level * step, corner.y}, step, 12), heat_paint(level));
    }
    const double right = corner.x + heat_levels * step;
    canvas_.text({corner.x, corner.y + 22}, "0", small_label_after);
    canvas_.text({right, corner.y + 22}, number(largest_), small_label_before);
    canvas_.text({right + 8, corner.y + 6}, map_.quantity, small_label_after);
    if (map_.exact) {
      canvas_.path(box({right + 8, corner.y + 17}, 10, 10), cold_paint());
      canvas_.text({right + 23, corner.y + 22}, "0: second player wins", small_label_after);
    }
    return {right + 140, corner.y + 34};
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
  const std::size_t cols = overview.cols.values.size();
  for (std::size_t cell = 0; cell < overview.tallies.size(); ++cell) {
    const Point corner = frame.corner(cell / cols, cell % cols);
    draw_tally(canvas, overview.tallies[cell], {corner.x + 1.5, corner.y + 1.5}, {pitch.x - 3, pitch.y - 3});
  }
  return canvas.finish(frame.end().x + frame.overhang(), frame.end().y + 6);
}

Drawing draw(const HeatMap& map) { return HeatPainter(map).paint(); }

}  // namespace gamesweep::jobs::svg
