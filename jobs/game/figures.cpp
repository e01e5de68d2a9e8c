#include "jobs/game/figures.hpp"

#include <algorithm>
#include <cmath>

namespace gamesweep::jobs {

BoardFigure BoardFigure::corner(std::size_t most_rows, std::size_t most_cols, std::size_t most_layers) const {
  BoardFigure part{.tiling = tiling, .shape = shape};
  part.shape[0] = std::min(rows(), most_rows);
  part.shape[1] = std::min(cols(), most_cols);
  const std::size_t kept_layers = std::min(layers(), most_layers);
  for (std::size_t row = 0; row < part.rows(); ++row) {
    for (std::size_t col = 0; col < part.cols(); ++col) {
      for (std::size_t layer = 0; layer < kept_layers; ++layer) {
        if (ringed == cell(row, col, layer)) part.ringed = part.marks.size();
        part.marks.push_back(marks[cell(row, col, layer)]);
      }
    }
  }
  return part;
}

std::string BoardFigure::layer_name(std::size_t layer) const {
  std::string place;
  for (std::size_t dimension = shape.size(); dimension-- > 2; layer /= shape[dimension]) {
    place.insert(0, (dimension > 2 ? "," : "") + std::to_string(layer % shape[dimension]));
  }
  return "layer " + place;
}

std::size_t Axis::place_of(std::int64_t value) const {
  return std::ranges::lower_bound(values, value) - values.begin();
}

std::string Route::text(std::size_t place) const {
  const bool numbered = !numbers.empty() && (marks[place] == Mark::first || marks[place] == Mark::second);
  return numbered ? std::to_string(numbers[place]) : std::string{style_of(marks[place]).letter};
}

MarkSet marks_of(const MarkCounts& tally) {
  MarkSet used;
  for (std::size_t mark = 0; mark < tally.size(); ++mark) used[mark] = tally[mark] > 0;
  return used;
}

MarkSet marks_of(const Figure& figure) {
  MarkSet used;
  if (const auto* board = std::get_if<BoardFigure>(&figure.content)) {
    for (const Mark mark : board->marks) used.set(index(mark));
  } else if (const auto* route = std::get_if<Route>(&figure.content); route && route->numbers.empty()) {
    for (const Mark mark : route->marks) used.set(index(mark));
  } else if (const auto* map = std::get_if<HeatMap>(&figure.content)) {
    used[index(Mark::unknown)] =
        std::ranges::any_of(map->values, [](double value) { return std::isnan(value); });
  } else if (const auto* overview = std::get_if<Overview>(&figure.content)) {
    for (const MarkCounts& tally : overview->tallies) used |= marks_of(tally);
  }
  return used.reset(index(Mark::blank)).reset(index(Mark::hole));
}

void Figures::note(const std::string& text) {
  if (std::ranges::find(notes_, text) == notes_.end()) notes_.push_back(text);
}

bool Figures::count_if_full(std::string_view heading) {
  const auto found = std::ranges::find(galleries_, heading, &Gallery::heading);
  if ((found == galleries_.end() ? 0 : found->figures.size()) < request_.most_per_gallery) return false;
  ++gallery_named(heading).omitted;
  return true;
}

Gallery& Figures::gallery_named(std::string_view heading) {
  const auto found = std::ranges::find(galleries_, heading, &Gallery::heading);
  return found != galleries_.end() ? *found : galleries_.emplace_back(Gallery{std::string(heading)});
}

}  // namespace gamesweep::jobs
