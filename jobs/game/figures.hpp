#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <variant>
#include <vector>

#include "jobs/game/marks.hpp"

// What a game wants shown, without saying how. The terminal and the page each draw these in their own way.
namespace gamesweep::jobs {

enum class Tiling : std::uint8_t {
  square,
  king,       // Squares that also touch at their corners.
  hex_left,   // Hexagons; each row lies half a cell left of the one above.
  hex_right,  // ... or half a cell right.
  honeycomb,  // Corners of hexagons; the edge down from (r, c) exists where r + c is even.
  graph,
};

struct LineStep {
  std::size_t cell = 0;
  Mark mover = Mark::token;  // Lends its colour.
  std::string text;
};

struct BoardFigure {
  Tiling tiling = Tiling::square;
  std::vector<std::size_t> shape;  // Rows, columns, then any layers. Empty for a graph.
  std::vector<Mark> marks;         // The last dimension runs fastest.
  std::vector<std::string> names;  // Of a graph's cells.
  std::vector<std::pair<std::size_t, std::size_t>> edges;  // Of a graph.
  std::optional<std::size_t> ringed;
  std::vector<LineStep> line;  // Of play, from its start.

  [[nodiscard]] std::size_t rows() const { return shape[0]; }
  [[nodiscard]] std::size_t cols() const { return shape[1]; }
  [[nodiscard]] std::size_t layers() const { return marks.size() / (rows() * cols()); }
  [[nodiscard]] std::size_t cell(std::size_t row, std::size_t col, std::size_t layer) const {
    return (row * cols() + col) * layers() + layer;
  }
  // The top left part of a lattice's first layers, without the line of play.
  [[nodiscard]] BoardFigure corner(std::size_t most_rows, std::size_t most_cols,
                                   std::size_t most_layers) const;
  // Such as `layer 2`, or `layer 0,1` in four dimensions.
  [[nodiscard]] std::string layer_name(std::size_t layer) const;
};

struct Axis {
  std::string name;
  std::vector<std::int64_t> values;  // Ascending.

  // Of the first value that is at least this one.
  [[nodiscard]] std::size_t place_of(std::int64_t value) const;
};

struct GridPlace {
  std::size_t row = 0;
  std::size_t col = 0;
};

// How many positions have each mark.
using MarkCounts = std::array<std::uint32_t, mark_styles.size()>;

// The outcomes of many positions, by two of their keys.
struct Overview {
  Axis rows;
  Axis cols;
  std::vector<MarkCounts> tallies;  // Row by row.
};

struct HeatMap {
  Axis rows;
  Axis cols;
  std::string quantity;
  std::vector<double> values;  // Row by row; NaN where there is none.
  bool exact = true;           // False if each value is the mean of a block. If true, zeros are cold cells.
  std::optional<GridPlace> ringed;
};

// Who wins from each of a run of positions, such as heaps of 0, 1, 2...
struct Route {
  std::int64_t origin = 0;
  std::vector<Mark> marks;
  std::vector<std::int64_t> numbers;  // Empty, or shown in place of the letters for `first` and `second`.
  std::int64_t preperiod = 0;
  std::int64_t period = 0;  // 0 if none is known.
  std::optional<std::int64_t> ringed;

  [[nodiscard]] std::string text(std::size_t place) const;
};

struct Point {
  double x = 0;
  double y = 0;
};

struct Series {
  std::string name;
  std::vector<Point> points;
};

struct Plot {
  std::string x_name;
  std::string y_name;
  std::vector<Series> series;  // At most four.
  bool log_y = false;
  bool as_board = false;  // Square, with y running down.
};

struct Figure {
  std::string title;
  std::string caption;
  std::variant<BoardFigure, Overview, HeatMap, Route, Plot> content;

  void add_to_caption(const std::string& text) {
    caption += (caption.empty() || text.empty() ? "" : ", ") + text;
  }
};

MarkSet marks_of(const MarkCounts& tally);
// The marks that a figure's legend has to explain.
MarkSet marks_of(const Figure& figure);

// Figures of one kind, shown side by side under one heading.
struct Gallery {
  std::string heading;
  std::vector<Figure> figures;
  std::size_t omitted = 0;
};

// What a view asks of a game's `draw`.
struct FigureRequest {
  std::size_t most_per_gallery = 500;
  // A row of the table. If set, the game draws that position alone, or nothing.
  std::optional<std::size_t> focus;
  // Whether the view shows plots and lines of play, which are not worth computing otherwise.
  bool graphical = true;
};

class Figures {
 public:
  explicit Figures(FigureRequest request = {}) : request_(request) {}

  [[nodiscard]] const FigureRequest& request() const { return request_; }
  [[nodiscard]] const std::vector<Gallery>& galleries() const { return galleries_; }
  [[nodiscard]] const std::vector<std::string>& notes() const { return notes_; }

  // Tells the reader why something is not drawn. Each text is kept once.
  void note(const std::string& text);

  // If the gallery is full, counts one more figure as omitted.
  bool count_if_full(std::string_view heading);

  // Calls `make` for a figure, unless the gallery is full. Galleries keep the order in which they are first
  // named.
  template <typename Make>
  void add(std::string_view heading, Make make) {
    if (count_if_full(heading)) return;
    Figure figure = make();
    gallery_named(heading).figures.push_back(std::move(figure));
  }

 private:
  Gallery& gallery_named(std::string_view heading);

  FigureRequest request_;
  std::vector<Gallery> galleries_;
  std::vector<std::string> notes_;
};

}  // namespace gamesweep::jobs
