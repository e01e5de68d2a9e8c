#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <limits>
#include <set>

#include "jobs/report/picture/drawings.hpp"

namespace gamesweep::jobs::picture {
namespace {

// Maps values to pixels, between round numbers.
class Scale {
 public:
  Scale(const Plot& plot, double Point::* coordinate, bool logarithmic) : logarithmic_(logarithmic) {
    bool whole_numbers = true;
    for (const Series& series : plot.series) {
      for (const Point& point : series.points) {
        least_ = std::min(least_, transformed(point.*coordinate));
        most_ = std::max(most_, transformed(point.*coordinate));
        whole_numbers = whole_numbers && std::floor(point.*coordinate) == point.*coordinate;
      }
    }
    if (least_ > most_) least_ = most_ = 0;
    if (!logarithmic && least_ > 0 && least_ < most_ / 3) least_ = 0;
    // Far from zero, a double cannot tell close ticks apart.
    step_ = round_step(std::max((most_ - least_) / 6, most_ * 1e-12));
    if (logarithmic || whole_numbers) step_ = std::max(step_, 1.0);
    least_ = std::floor(least_ / step_) * step_;
    most_ = std::max(std::ceil(most_ / step_) * step_, least_ + step_);
  }

  // From 0 to 1.
  [[nodiscard]] double share(double value) const { return (transformed(value) - least_) / (most_ - least_); }

  [[nodiscard]] std::vector<double> ticks() const {
    std::vector<double> values;
    for (int tick = 0; tick <= std::lround((most_ - least_) / step_); ++tick) {
      const double place = least_ + tick * step_;
      values.push_back(logarithmic_ ? std::pow(10, place) : place);
    }
    return values;
  }

  // With enough digits to tell it from the next tick.
  [[nodiscard]] std::string label(double tick) const {
    const double size = std::max({std::abs(least_), std::abs(most_), step_});
    const int digits = logarithmic_ ? 1 : 2 + static_cast<int>(std::log10(size / step_));
    return fmt::format("{:.{}g}", tick, tick >= 1e-3 && tick < 1e7 ? std::max(digits, 7) : digits);
  }

  [[nodiscard]] double label_extent() const {
    double widest = 0;
    for (const double tick : ticks()) widest = std::max(widest, text_extent(label(tick), 11));
    return std::ceil(widest);
  }

 private:
  static double round_step(double rough) {
    if (rough <= 0) return 1;
    const double power = std::pow(10, std::floor(std::log10(rough)));
    return power * (rough <= power ? 1 : rough <= 2 * power ? 2 : rough <= 5 * power ? 5 : 10);
  }
  [[nodiscard]] double transformed(double value) const {
    return logarithmic_ ? std::log10(std::max(value, 1e-7)) : value;
  }

  bool logarithmic_;
  double least_ = std::numeric_limits<double>::infinity();
  double most_ = -std::numeric_limits<double>::infinity();
  double step_ = 1;
};

// Each series has its own shape as well as its own colour.
Paint series_paint(std::size_t series) {
  constexpr std::array<std::string_view, 4> colours{"#3585cf", "#dd7a10", "#a35bd6", "#2f9e6e"};
  const std::string colour(colours.at(series));
  return series == 1 || series == 2 ? Paint{.pen = colour, .pen_width = 1.5} : Paint{.fill = colour};
}

Outline marker(std::size_t series, Point at, double size) {
  if (series == 0) return size < 2 ? box({at.x - 1, at.y - 1}, 2, 2) : disc(at, size);
  if (series == 1) return box({at.x - size, at.y - size}, 2 * size, 2 * size);
  if (series == 3)
    return polygon({{at.x, at.y - size}, {at.x + size, at.y + size}, {at.x - size, at.y + size}});
  Outline cross = segment({at.x - size, at.y - size}, {at.x + size, at.y + size});
  cross += segment({at.x - size, at.y + size}, {at.x + size, at.y - size});
  return cross;
}

class PlotPainter {
 public:
  explicit PlotPainter(const Plot& plot)
      : plot_(plot),
        x_(plot, &Point::x, false),
        y_(plot, &Point::y, plot.log_y),
        origin_{std::max(70.0, y_.label_extent() + 30), 32},
        size_{std::max(420.0, (x_.label_extent() + 6) * static_cast<double>(x_.ticks().size() - 1)),
              plot.as_board ? 420.0 : 250.0} {}

  Drawing paint() {
    paint_axes();
    double key_x = origin_.x;
    for (std::size_t series = 0; series < plot_.series.size(); ++series) {
      if (plot_.series[series].points.empty()) continue;
      paint_series(series);
      if (plot_.series[series].name.empty()) continue;
      canvas_.path(marker(series, {key_x + 4, 12}, 3.5), series_paint(series));
      canvas_.text({key_x + 14, 12}, plot_.series[series].name, {.anchor = Anchor::start});
      key_x += 36 + text_extent(plot_.series[series].name, 11);
    }
    return canvas_.finish(std::max(key_x, origin_.x + size_.x + std::max(30.0, x_.label_extent() / 2)),
                          origin_.y + size_.y + 48);
  }

 private:
  [[nodiscard]] double x_pixel(double x) const { return origin_.x + x_.share(x) * size_.x; }
  [[nodiscard]] double y_pixel(double y) const {
    return origin_.y + (plot_.as_board ? y_.share(y) : 1 - y_.share(y)) * size_.y;
  }

  void paint_axes() {
    const Point end{origin_.x + size_.x, origin_.y + size_.y};
    Outline rules;
    for (const double x : x_.ticks()) {
      rules += segment({x_pixel(x), origin_.y}, {x_pixel(x), end.y});
      canvas_.text({x_pixel(x), end.y + 14}, x_.label(x), small_label);
    }
    for (const double y : y_.ticks()) {
      rules += segment({origin_.x, y_pixel(y)}, {end.x, y_pixel(y)});
      canvas_.text({origin_.x - 8, y_pixel(y)}, y_.label(y), small_label_before);
    }
    canvas_.rule(rules, 0.14);
    canvas_.text({origin_.x + size_.x / 2, end.y + 34}, plot_.x_name);
    canvas_.text({11, origin_.y + size_.y / 2}, plot_.y_name, {.upright = true});
  }

  // Points that would cover each other are drawn once, which bounds the size of the picture.
  void paint_series(std::size_t series) {
    const std::vector<Point>& points = plot_.series[series].points;
    const double size = points.size() > 1500 ? 1.5 : points.size() > 150 ? 2 : 3.5;
    std::set<std::pair<long, long>> taken;
    Outline outline;
    for (const Point point : points) {
      const Point at{x_pixel(point.x), y_pixel(point.y)};
      if (taken.emplace(std::lround(at.x / 2), std::lround(at.y / 2)).second)
        outline += marker(series, at, size);
    }
    canvas_.path(outline, series_paint(series));
  }

  const Plot& plot_;
  Scale x_;
  Scale y_;
  Point origin_;
  Point size_;
  Canvas canvas_;
};

}  // namespace

Drawing draw(const Plot& plot) { return PlotPainter(plot).paint(); }

}  // namespace gamesweep::jobs::picture
