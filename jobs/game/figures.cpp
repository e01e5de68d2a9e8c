#include "jobs/game/figures.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "jobs/input/chess_names.hpp"

namespace gamesweep::jobs {

namespace {

// Where a window of `size` begins, so that `place` is near its middle.
std::size_t window_start(std::size_t place, std::size_t size, std::size_t whole) {
  return place < size ? 0 : std::min(place - size / 2, whole - size);
}

std::size_t cell_count(const Figure& figure) {
  if (const auto* board = std::get_if<BoardFigure>(&figure.content)) return board->marks.size();
  if (const auto* overview = std::get_if<Overview>(&figure.content)) return overview->tallies.size();
  if (const auto* route = std::get_if<Route>(&figure.content)) return route->marks.size();
  if (const auto* map = std::get_if<HeatMap>(&figure.content)) return map->values.size();
  if (std::holds_alternative<ThermographFigure>(figure.content)) return 100;
  std::size_t points = 0;
  for (const Series& series : std::get<Plot>(figure.content).series) points += series.points.size();
  // Points that cover each other are drawn once.
  return std::min<std::size_t>(points, 10'000);
}

}  // namespace

BoardFigure BoardFigure::window(std::size_t most_rows, std::size_t most_cols, std::size_t most_layers,
                                std::optional<std::size_t> around) const {
  const std::size_t middle = around.value_or(0);
  const std::size_t kept_layers = std::min(layers(), most_layers);
  const std::size_t front = window_start(middle % layers(), kept_layers, layers());
  // An even shift keeps a honeycomb's edges in their places.
  const std::size_t top = window_start(middle / layers() / cols(), most_rows, rows() + 1) / 2 * 2;
  const std::size_t left = window_start(middle / layers() % cols(), most_cols, cols() + 1) / 2 * 2;
  BoardFigure part = *this;
  part.shape[0] = std::min(rows() - top, most_rows);
  part.shape[1] = std::min(cols() - left, most_cols);
  part.origin = {origin.row + top, origin.col + left};
  part.first_layer += front;
  part.marks = std::vector<Mark>();
  part.table_rows = TableRows();
  part.line.clear();
  if (part.shape != shape || kept_layers != layers()) part.pairs.clear();
  const bool shows_block = block.first >= left && block.first + block.count <= left + part.cols();
  part.block = shows_block ? ColumnBlock{block.first - left, block.count} : ColumnBlock{};
  part.ringed.reset();
  for (std::size_t row = 0; row < part.rows(); ++row) {
    for (std::size_t col = 0; col < part.cols(); ++col) {
      for (std::size_t layer = 0; layer < kept_layers; ++layer) {
        const std::size_t source = cell(top + row, left + col, front + layer);
        if (ringed == source) part.ringed = part.marks.size();
        part.marks.push_back(marks[source]);
        if (!table_rows.empty()) part.table_rows.push_back(table_rows[source]);
      }
    }
  }
  return part;
}

std::string BoardFigure::row_label(std::size_t row) const {
  return std::to_string(origin.row + row + (chess ? 1 : 0));
}

std::string BoardFigure::col_label(std::size_t col) const {
  if (!chess) return std::to_string(origin.col + col);
  return file_letters(static_cast<std::int64_t>(origin.col + col));
}

std::string BoardFigure::cell_name(std::size_t cell) const {
  if (tiling == Tiling::graph) return names[cell];
  const std::string row = row_label(cell / layers() / cols());
  const std::string col = col_label(cell / layers() % cols());
  if (chess) return col + row;
  const std::string layer = layer_name(cell % layers());
  return row + ',' + col + (shape.size() > 2 ? ',' + layer.substr(layer.find(' ') + 1) : "");
}

std::string BoardFigure::layer_name(std::size_t layer) const {
  layer += first_layer;
  std::string place;
  for (std::size_t dimension = shape.size(); dimension-- > 2; layer /= shape[dimension]) {
    place.insert(0, (dimension > 2 ? "," : "") + std::to_string(layer % shape[dimension]));
  }
  return "layer " + place;
}

std::size_t Axis::place_of(std::int64_t value) const {
  return std::ranges::lower_bound(values, value) - values.begin();
}

bool Axis::evenly_spaced() const {
  const auto uneven = [this](std::int64_t value, std::int64_t next) {
    return next - value != values[1] - values[0];
  };
  return std::ranges::adjacent_find(values, uneven) == values.end();
}

std::string HeatMap::text(double value) {
  double denominator = 1;
  while (std::isfinite(value) && value * denominator != std::trunc(value * denominator)) denominator *= 2;
  return fmt::format("{:.0f}", value * denominator) +
         (denominator == 1 ? "" : fmt::format("/{:.0f}", denominator));
}

bool Route::shows_number(std::size_t place) const {
  return !numbers.empty() && numbers[place] >= 0 &&
         (marks[place] == Mark::first || marks[place] == Mark::second);
}

std::string Route::text(std::size_t place) const {
  return shows_number(place) ? std::to_string(numbers[place]) : std::string{style_of(marks[place]).letter};
}

MarkSet marks_of(const MarkCounts& tally) {
  MarkSet used;
  for (std::size_t mark = 0; mark < tally.size(); ++mark) used[mark] = tally[mark] > 0;
  return used;
}

std::string LegendEntry::meaning() const {
  if (symbol == Symbol::ring) return "the smallest counterexample";
  if (symbol == Symbol::legal_move) return "a move that you may make";
  if (symbol == Symbol::proved_move) return "the proof's move";
  if (symbol != Symbol::step) return std::string(style_of(mark).meaning);
  if (mark == Mark::token) return "the start";
  return style_of(goal_mark(index(mark) - index(Mark::winner_a))).letter + std::string("'s moves, in order");
}

Legend legend_of(const Figure& figure) {
  using enum LegendEntry::Symbol;
  Legend legend;
  MarkSet used;
  bool ringed = false;
  if (const auto* board = std::get_if<BoardFigure>(&figure.content)) {
    for (const Mark mark : board->marks) used.set(index(mark));
    // In a position, a blank cell is only free.
    if (board->table_rows.empty()) used.reset(index(Mark::blank));
    for (const LineStep& move : board->line) legend.insert({step, move.mover});
    if (board->played) {
      legend.insert({{letter, Mark::token},
                     {step, Mark::winner_a},
                     {step, Mark::winner_b},
                     {legal_move},
                     {proved_move}});
    }
    ringed = board->ringed.has_value();
  } else if (const auto* route = std::get_if<Route>(&figure.content)) {
    for (std::size_t place = 0; place < route->marks.size(); ++place)
      legend.insert({route->shows_number(place) ? colour : letter, route->marks[place]});
    ringed = route->ringed.has_value();
  } else if (const auto* map = std::get_if<HeatMap>(&figure.content)) {
    for (std::size_t cell = 0; cell < map->values.size(); ++cell) {
      if (std::isnan(map->values[cell]) && !map->is_blank(cell)) used.set(index(Mark::unknown));
    }
    ringed = map->ringed.has_value();
  } else if (const auto* overview = std::get_if<Overview>(&figure.content)) {
    for (const MarkCounts& tally : overview->tallies) used |= marks_of(tally);
  }
  for (const Mark mark : listed(used.reset(index(Mark::hole)))) legend.insert({letter, mark});
  if (ringed) legend.insert({ring});
  return legend;
}

Legend legend_of(std::span<const Figure> figures) {
  Legend legend;
  for (const Figure& figure : figures) legend.merge(legend_of(figure));
  return legend;
}

void Figures::name_rules(const std::string& text) {
  for (Gallery& gallery : galleries_) {
    for (Figure& figure : gallery.figures) figure.rules.insert(0, figure.rules.empty() ? text : text + ", ");
  }
}

void Figures::name_game(const std::string& game) {
  name_rules(game);
  for (Gallery& gallery : galleries_) {
    for (Figure& figure : gallery.figures) figure.rules.insert(0, gallery.heading + ": ");
  }
}

void Figures::note(const std::string& text) {
  if (std::ranges::find(notes_, text) == notes_.end()) notes_.push_back(text);
}

bool Figures::count_if_full(std::string_view heading) {
  const auto found = std::ranges::find(galleries_, heading, &Gallery::heading);
  const std::size_t kept = found == galleries_.end() ? 0 : found->figures.size();
  if (kept < request_.most_per_gallery && (kept == 0 || cells_ < request_.most_cells)) return false;
  ++gallery_named(heading).omitted;
  return true;
}

void Figures::keep(std::string_view heading, Figure figure) {
  cells_ += cell_count(figure);
  gallery_named(heading).figures.push_back(std::move(figure));
}

Gallery& Figures::gallery_named(std::string_view heading) {
  const auto found = std::ranges::find(galleries_, heading, &Gallery::heading);
  return found != galleries_.end() ? *found : galleries_.emplace_back(Gallery{std::string(heading)});
}

}  // namespace gamesweep::jobs
