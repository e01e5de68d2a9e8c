#include <algorithm>
#include <cmath>

#include "jobs/report/picture/drawings.hpp"

// As in the books, values grow to the left, so that Left's wall stands on the left.
namespace gamesweep::jobs::picture {
namespace {

using Corner = ThermographFigure::Corner;

class ThermographPainter {
 public:
  explicit ThermographPainter(const ThermographFigure& figure) : walls_(figure.walls) {
    // One scale for both axes keeps the slopes at 45 degrees. No wall leans further than it rises.
    const double height = walls_[0].back().at.y;
    scale_ = height > 0 ? full_height / height : 0;
    double values = 0;
    double temperatures = 0;
    for (const auto& wall : walls_) {
      for (const Corner& corner : wall) {
        values = std::max(values, text_extent(corner.value, 11));
        temperatures = std::max(temperatures, text_extent(corner.temperature, 11));
      }
    }
    const double margin = std::max(45.0, values / 2 + 8);
    left_ = 32 + temperatures;
    foot_ = {left_ + margin + scale_ * walls_[0][0].at.x,
             top + mast_height + (height > 0 ? full_height : 50)};
    right_ = pixel(walls_[1][0]).x + margin;
  }

  Drawing paint() {
    Outline axes = segment({left_, foot_.y}, {right_, foot_.y});
    axes += segment({left_, foot_.y}, {left_, top});
    canvas_.rule(axes, 0.6);
    canvas_.text({(left_ + right_) / 2, foot_.y + 34}, "value");
    canvas_.text({11, (top + foot_.y) / 2}, "temperature", {.upright = true});
    // The labels that matter most come first, and take the room.
    for (const auto& wall : walls_) label(wall.front());
    label(walls_[0].back());
    for (const auto& wall : walls_) {
      for (const Corner& corner : wall) label(corner);
    }
    canvas_.path(std::move(guides_), {.pen = std::string(page_ink), .opacity = 0.3, .dashed = true});
    paint_wall(walls_[0], "#3585cf");
    paint_wall(walls_[1], "#c4402f");
    canvas_.rule(segment(pixel(walls_[0].back()), {foot_.x, top + 6}), 1, 2);
    canvas_.path(polygon({{foot_.x, top - 2}, {foot_.x + 4, top + 8}, {foot_.x - 4, top + 8}}),
                 {.fill = std::string(page_ink)});
    return canvas_.finish(right_ + 6, foot_.y + 46);
  }

 private:
  static constexpr double top = 10;
  static constexpr double mast_height = 36;
  static constexpr double full_height = 120;

  struct Stretch {
    double middle = 0;
    double length = 0;
  };

  static bool take_room(std::vector<Stretch>& taken, Stretch wanted) {
    const auto overlaps = [&](Stretch other) {
      return std::abs(other.middle - wanted.middle) < (other.length + wanted.length) / 2;
    };
    if (std::ranges::any_of(taken, overlaps)) return false;
    taken.push_back(wanted);
    return true;
  }

  [[nodiscard]] Point pixel(const Corner& corner) const {
    return {foot_.x - scale_ * corner.at.x, foot_.y - scale_ * corner.at.y};
  }

  void label(const Corner& corner) {
    const Point at = pixel(corner);
    if (take_room(across_, {at.x, text_extent(corner.value, 11) + 4})) {
      canvas_.text({at.x, foot_.y + 14}, corner.value, small_label);
      guides_ += segment({at.x, foot_.y + 4}, at);
    }
    if (take_room(down_, {at.y, 12})) {
      canvas_.text({left_ - 6, at.y}, corner.temperature, small_label_before);
      if (corner.at.y > 0) guides_ += segment({left_, at.y}, at);
    }
  }

  void paint_wall(const std::vector<Corner>& wall, std::string colour) {
    if (wall.size() < 2) return;
    Outline outline;
    for (const Corner& corner : wall)
      outline.strokes.push_back(
          {outline.strokes.empty() ? Stroke::Kind::move : Stroke::Kind::line, pixel(corner)});
    canvas_.path(std::move(outline), {.pen = std::move(colour), .pen_width = 2});
  }

  const std::array<std::vector<Corner>, 2>& walls_;
  double scale_ = 0;
  double left_ = 0;
  double right_ = 0;
  Point foot_;  // Below the mast.
  std::vector<Stretch> across_;
  std::vector<Stretch> down_;
  Outline guides_;
  Canvas canvas_;
};

}  // namespace

Drawing draw(const ThermographFigure& figure) { return ThermographPainter(figure).paint(); }

}  // namespace gamesweep::jobs::picture
