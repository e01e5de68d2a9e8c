#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <limits>
#include <map>
#include <optional>
#include <set>
#include <span>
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

struct GridPlace {
  std::size_t row = 0;
  std::size_t col = 0;
};

// For each cell of a figure, the row of the table that it shows, or `no_row`. Empty if none shows a row.
using TableRows = std::vector<std::size_t>;
inline constexpr std::size_t no_row = std::numeric_limits<std::size_t>::max();

// Columns that stand for any number of copies of themselves.
struct ColumnBlock {
  std::size_t first = 0;
  std::size_t count = 0;
};

struct BoardFigure {
  Tiling tiling = Tiling::square;
  std::vector<std::size_t> shape;  // Rows, columns, then any layers. Empty for a graph.
  std::vector<Mark> marks;         // The last dimension runs fastest.
  std::vector<std::string> names;  // Of a graph's cells.
  std::vector<std::pair<std::size_t, std::size_t>> edges;  // Of a graph.
  std::optional<std::size_t> ringed;
  std::vector<LineStep> line;  // Of play, from its start.
  TableRows table_rows;
  // Where the figure begins, if it is a window on a larger board.
  GridPlace origin;
  std::size_t first_layer = 0;
  bool chess = false;  // Row 0 is rank 1, at the bottom, and columns are lettered.
  ColumnBlock block;
  bool wraps = false;                                      // Some opposite sides are joined.
  std::vector<std::pair<std::size_t, std::size_t>> pairs;  // Of a pairing strategy: a cell and its answer.
  bool played = false;  // A page's script draws a game on it, whose marks the legend explains too.

  [[nodiscard]] std::size_t rows() const { return shape[0]; }
  [[nodiscard]] std::size_t cols() const { return shape[1]; }
  [[nodiscard]] std::size_t layers() const { return marks.size() / (rows() * cols()); }
  [[nodiscard]] std::size_t cell(std::size_t row, std::size_t col, std::size_t layer) const {
    return (row * cols() + col) * layers() + layer;
  }
  // A part of a lattice, without the line of play: the part around a cell, or else the first.
  [[nodiscard]] BoardFigure window(std::size_t most_rows, std::size_t most_cols, std::size_t most_layers,
                                   std::optional<std::size_t> around = {}) const;
  [[nodiscard]] std::string row_label(std::size_t row) const;
  [[nodiscard]] std::string col_label(std::size_t col) const;
  // As it is typed.
  [[nodiscard]] std::string cell_name(std::size_t cell) const;
  // Such as `layer 2`, or `layer 0,1` in four dimensions.
  [[nodiscard]] std::string layer_name(std::size_t layer) const;
};

struct Axis {
  std::string name;                  // Empty for the one row of a map that runs along a single key.
  std::vector<std::int64_t> values;  // Ascending.

  // Of the first value that is at least this one.
  [[nodiscard]] std::size_t place_of(std::int64_t value) const;
  // Whether a reader can count from one labelled value to the others.
  [[nodiscard]] bool evenly_spaced() const;
};

// How many positions have each mark.
using MarkCounts = std::array<std::uint32_t, mark_styles.size()>;

// The outcomes of many positions, by two of their keys.
struct Overview {
  Axis rows;
  Axis cols;
  std::vector<MarkCounts> tallies;  // Row by row.
  TableRows table_rows;             // Of each box, its first.
};

struct HeatMap {
  Axis rows;
  Axis cols;
  std::string quantity;
  std::vector<double> values;  // Row by row; NaN where there is none.
  bool exact = true;           // False if each value is the mean of a block.
  std::optional<GridPlace> ringed;
  TableRows table_rows;
  bool of_temperatures = false;  // Or else of Grundy values.

  // Whether the cell stands for no position, as against one whose value is unknown.
  [[nodiscard]] bool is_blank(std::size_t cell) const {
    return !table_rows.empty() && table_rows[cell] == no_row;
  }
  // Whether the second player wins there, or in a map of temperatures, whether the game is a number.
  [[nodiscard]] bool is_cold(double value) const { return of_temperatures ? value < 0 : exact && value == 0; }
  // Of an exact value: `3` or `-1/2`.
  static std::string text(double value);
};

// Who wins from each of a run of positions, such as heaps of 0, 1, 2...
struct Route {
  std::int64_t origin = 0;
  std::vector<Mark> marks;
  // Empty, or shown in place of the letters for `first` and `second`. A negative one is not known.
  std::vector<std::int64_t> numbers;
  std::int64_t preperiod = 0;
  std::int64_t period = 0;  // 0 if none is known.
  std::optional<std::int64_t> ringed;
  TableRows table_rows;

  [[nodiscard]] bool shows_number(std::size_t place) const;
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

struct ThermographFigure {
  struct Corner {
    Point at;  // The value less the mean, and the temperature.
    std::string value;
    std::string temperature;
  };
  std::array<std::vector<Corner>, 2> walls;  // Left's and Right's, from the stop up to the foot of the mast.
};

struct Figure {
  std::string title;
  std::string caption;
  std::variant<BoardFigure, Overview, HeatMap, Route, Plot, ThermographFigure> content;
  // What a figure must say away from its page, beyond its caption: the game, and its usual rules.
  std::string rules;

  void add_to_caption(const std::string& text) {
    caption += (caption.empty() || text.empty() ? "" : ", ") + text;
  }
};

MarkSet marks_of(const MarkCounts& tally);

struct LegendEntry {
  enum class Symbol : std::uint8_t {
    letter,  // The mark's box with its letter.
    colour,  // Its box alone, where figures put a number in it.
    step,    // Its disc in a line of play.
    ring,
    legal_move,
    proved_move,
  };
  Symbol symbol = Symbol::letter;
  Mark mark = Mark::blank;

  [[nodiscard]] std::string meaning() const;
  auto operator<=>(const LegendEntry&) const = default;
};

using Legend = std::set<LegendEntry>;

// Every mark that the figure uses. Plots and heat maps draw their own keys.
Legend legend_of(const Figure& figure);
Legend legend_of(std::span<const Figure> figures);

// Figures of one kind, shown side by side under one heading.
struct Gallery {
  std::string heading;
  std::vector<Figure> figures;
  std::size_t omitted = 0;
};

// What a view asks of a game's `draw`.
struct FigureRequest {
  std::size_t most_per_gallery = std::numeric_limits<std::size_t>::max();
  // A row of the table. If set, the game draws that position alone, or nothing.
  std::optional<std::size_t> focus;
  std::map<std::string, std::string>
      member;  // If that row is a class: the numerals of one member, by column.
  // Whether the view shows plots and lines of play, which are not worth computing otherwise.
  bool graphical = true;
  bool unusual_first = false;      // Whether boards with rare outcomes come before the others.
  std::size_t numbered_side = 24;  // Of a larger table of values, only the corner is written out.
  // Every gallery but an empty one is full once the figures have so many cells and points in all.
  std::size_t most_cells = std::numeric_limits<std::size_t>::max();
  std::string condition;  // That the table's rows were chosen by, if they were.
};

// How many rows have each mark, under a heading such as `Following the strategy`.
struct Totals {
  std::string heading;
  MarkCounts counts{};
};

class Figures {
 public:
  explicit Figures(FigureRequest request = {}) : request_(std::move(request)) {}

  [[nodiscard]] const FigureRequest& request() const { return request_; }
  [[nodiscard]] const std::vector<Gallery>& galleries() const { return galleries_; }
  [[nodiscard]] const std::vector<std::string>& notes() const { return notes_; }

  // If a game gives any, they stand in place of the counts of outcomes. The first is the sweep's answer.
  [[nodiscard]] const std::vector<Totals>& totals() const { return totals_; }

  void add_totals(Totals totals) { totals_.push_back(std::move(totals)); }
  // Puts the text before the `rules` of every figure so far.
  void name_rules(const std::string& text);
  // The same with the game, and before it each figure's heading: `Maps of starts: zigzag, square grid`.
  void name_game(const std::string& game);

  // Tells the reader why something is not drawn. Each text is kept once.
  void note(const std::string& text);

  // If the gallery is full, counts one more figure as omitted.
  bool count_if_full(std::string_view heading);

  // Calls `make` for a figure, unless the gallery is full. Galleries keep the order in which they are first
  // named.
  template <typename Make>
  void add(std::string_view heading, Make make) {
    if (!count_if_full(heading)) keep(heading, make());
  }

 private:
  void keep(std::string_view heading, Figure figure);
  Gallery& gallery_named(std::string_view heading);

  FigureRequest request_;
  std::vector<Gallery> galleries_;
  std::vector<std::string> notes_;
  std::vector<Totals> totals_;
  std::size_t cells_ = 0;
};

}  // namespace gamesweep::jobs
