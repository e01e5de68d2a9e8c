#include "jobs/report/terminal/text_figures.hpp"

#include <fmt/format.h>
#include <sys/ioctl.h>
#include <unistd.h>

#include <algorithm>
#include <cmath>
#include <cstdlib>
#include <iterator>
#include <ostream>

#include "jobs/text/escape.hpp"

namespace gamesweep::jobs {
namespace {

// Text that knows its width, which colour codes do not add to.
struct Line {
  std::string text;
  std::size_t width = 0;

  Line& add(std::string_view plain) {
    text += plain;
    width += text_width(plain);
    return *this;
  }
  Line& add(const Line& other) {
    text += other.text;
    width += other.width;
    return *this;
  }
  Line& pad_to(std::size_t column) { return add(std::string(column - std::min(column, width), ' ')); }
};

using Block = std::vector<Line>;

Line plain(std::string_view text) { return Line{}.add(terminal_text(text)); }

Line coloured(std::string_view text, Mark mark, const TerminalStyle& style) {
  if (!style.colour) return plain(text);
  return {fmt::format("\x1b[{}m{}\x1b[0m", style_of(mark).ansi, text), text.size()};
}

Line letter(Mark mark, const TerminalStyle& style) {
  return coloured({&style_of(mark).letter, 1}, mark, style);
}

std::size_t block_width(const Block& block) {
  return block.empty() ? 0 : std::ranges::max(block, {}, &Line::width).width;
}

// Left to right, in bands with an empty line between them.
Block side_by_side(const std::vector<Block>& blocks, std::size_t width) {
  constexpr std::size_t gap = 4;
  Block result;
  std::size_t top = 0;
  std::size_t left = 0;
  for (const Block& block : blocks) {
    if (block.empty()) continue;
    if (left > 0 && left + block_width(block) > width) {
      top = result.size() + 1;
      left = 0;
    }
    result.resize(std::max(result.size(), top + block.size()));
    for (std::size_t i = 0; i < block.size(); ++i) result[top + i].pad_to(left).add(block[i]);
    left += block_width(block) + gap;
  }
  return result;
}

// Where a lattice's cells stand in a line of text.
struct TextLattice {
  const BoardFigure& board;
  std::size_t margin = board.row_label(board.rows() - 1).size() + 1;
  std::size_t pitch = board.tiling == Tiling::square || board.tiling == Tiling::king ? 2 : 4;

  [[nodiscard]] std::size_t column(std::size_t row, std::size_t col) const {
    const std::size_t shift = board.tiling == Tiling::hex_right  ? row
                              : board.tiling == Tiling::hex_left ? board.rows() - 1 - row
                                                                 : 0;
    return margin + col * pitch + shift * pitch / 2;
  }
};

// Whether two cells are a pair that a stroke between their letters can show.
bool has_stroke(const BoardFigure& board, std::size_t one, std::size_t another) {
  if (board.pairs.empty() || board.tiling != Tiling::square || board.layers() > 1) return false;
  const auto [first, second] = std::minmax(one, another);
  if (second != first + board.cols() && (second != first + 1 || second % board.cols() == 0)) return false;
  return std::ranges::count(board.pairs, std::pair(one, another)) +
             std::ranges::count(board.pairs, std::pair(another, one)) >
         0;
}

// The pairs of `board` that have no stroke in `shown`.
Block pair_list(const BoardFigure& board, const BoardFigure& shown, const TerminalStyle& style) {
  std::string text;
  for (const auto& [one, another] : board.pairs) {
    if (has_stroke(shown, one, another)) continue;
    text += (text.empty() ? "Answers: " : "  ") + board.cell_name(one) + "->" + board.cell_name(another);
  }
  Block block;
  if (text.empty()) return block;
  for (const std::string& line : wrapped_lines(text, style.width)) block.push_back(plain(line));
  return block;
}

Block layer_block(const BoardFigure& board, std::size_t layer, const TerminalStyle& style) {
  const TextLattice lattice{board};
  const bool honeycomb = board.tiling == Tiling::honeycomb;
  const bool strokes = !board.pairs.empty() && board.tiling == Tiling::square && board.layers() == 1;
  const auto present = [&](std::size_t row, std::size_t col) {
    return row < board.rows() && col < board.cols() && board.marks[board.cell(row, col, layer)] != Mark::hole;
  };
  Block block;
  if (board.shape.size() > 2) block.push_back(plain(board.layer_name(layer)));
  Line numbers;
  // The last label has room to its right.
  const std::size_t widest = board.col_label(std::max<std::size_t>(board.cols(), 2) - 2).size();
  for (std::size_t col = 0; col < board.cols(); col += widest / lattice.pitch + 1)
    numbers.pad_to(lattice.column(0, col)).add(board.col_label(col));
  block.push_back(numbers);
  for (std::size_t row = 0; row < board.rows(); ++row) {
    Line cells = Line{}
                     .pad_to(lattice.column(row, 0) - lattice.margin)
                     .add(fmt::format("{:>{}}", board.row_label(row), lattice.margin - 1));
    Line below;
    for (std::size_t col = 0; col < board.cols(); ++col) {
      if (!present(row, col)) continue;
      cells.pad_to(lattice.column(row, col)).add(letter(board.marks[board.cell(row, col, layer)], style));
      if (honeycomb && present(row, col + 1)) cells.add("---");
      const std::size_t cell = board.cell(row, col, layer);
      if (has_stroke(board, cell, cell + 1) && col + 1 < board.cols()) cells.add("-");
      if (honeycomb ? (row + col) % 2 == 0 && present(row + 1, col)
                    : has_stroke(board, cell, cell + board.cols()))
        below.pad_to(lattice.column(row, col)).add("|");
    }
    block.push_back(cells);
    if ((honeycomb || strokes) && row + 1 < board.rows()) block.push_back(below);
  }
  if (const auto [first, count] = board.block; count > 0) {
    Line& marks = block.emplace_back();
    for (std::size_t col = first; col < first + count; ++col)
      marks.pad_to(lattice.column(board.rows() - 1, col)).add("^");
  }
  if (board.chess) std::ranges::reverse(block);
  return block;
}

// A graph has no picture in text, so its cells are listed by mark.
Block graph_block(const BoardFigure& board, const TerminalStyle& style) {
  Block block;
  for (const Mark mark : listed(MarkSet().set().reset(index(Mark::blank)))) {
    std::string names;
    for (std::size_t cell = 0; cell < board.marks.size(); ++cell) {
      if (board.marks[cell] == mark) names += ' ' + board.names[cell];
    }
    if (!names.empty())
      block.push_back(letter(mark, style).add(plain(shortened(':' + names, style.width - 1))));
  }
  std::ranges::move(pair_list(board, board, style), std::back_inserter(block));
  return block;
}

// Where a board that is too wide is looked at: its ring, its token, or the first start of its rarest mark.
std::optional<std::size_t> cell_to_show(const BoardFigure& board) {
  if (board.ringed) return board.ringed;
  if (const auto token = std::ranges::find(board.marks, Mark::token); token != board.marks.end())
    return token - board.marks.begin();
  MarkCounts counts{};
  for (const Mark mark : board.marks) ++counts[index(mark)];
  const auto count_at = [&](std::size_t cell) { return counts[index(board.marks[cell])]; };
  std::optional<std::size_t> rarest;
  for (std::size_t cell = 0; cell < board.table_rows.size(); ++cell) {
    if (board.table_rows[cell] != no_row && (!rarest || count_at(cell) < count_at(*rarest))) rarest = cell;
  }
  return rarest;
}

Block text_block(const BoardFigure& board, const TerminalStyle& style) {
  if (board.tiling == Tiling::graph) return graph_block(board, style);
  const TextLattice lattice{board};
  const std::size_t indent = std::max(lattice.column(0, 0), lattice.column(board.rows() - 1, 0));
  const std::size_t fitting =
      std::max<std::size_t>(10, (style.width - std::min(style.width, indent)) / lattice.pitch);
  const BoardFigure shown = board.window(board.rows(), fitting, board.layers(), cell_to_show(board));
  std::vector<Block> layers;
  layers.reserve(shown.layers());
  for (std::size_t layer = 0; layer < shown.layers(); ++layer)
    layers.push_back(layer_block(shown, layer, style));
  Block block = side_by_side(layers, style.width);
  if (fitting < board.cols())
    block.push_back(plain(fmt::format("({} of {} columns)", shown.cols(), board.cols())));
  std::ranges::move(pair_list(board, shown, style), std::back_inserter(block));
  return block;
}

// `entry` takes places along the axes. Columns that do not fit go on in a band below.
template <typename Entry>
Block grid_block(const Axis& rows, const Axis& cols, Entry entry, const TerminalStyle& style) {
  const std::string corner = rows.name.empty() ? cols.name : rows.name + '\\' + cols.name;
  const std::size_t margin = std::max(corner.size(), std::to_string(rows.values.back()).size());
  Block labels{plain(fmt::format("{:>{}}", corner, margin))};
  for (const std::int64_t value : rows.values)
    labels.push_back(plain(fmt::format("{:>{}}", rows.name.empty() ? "" : std::to_string(value), margin)));
  std::vector<Block> bands{labels};
  for (std::size_t col = 0; col < cols.values.size(); ++col) {
    Block column{plain(std::to_string(cols.values[col]))};
    for (std::size_t row = 0; row < rows.values.size(); ++row) column.push_back(entry(row, col));
    const std::size_t width = 1 + std::max<std::size_t>(2, block_width(column));
    if (col > 0 && bands.back()[0].width + width > style.width) bands.push_back(labels);
    Block& band = bands.back();
    const std::size_t right = band[0].width + width;
    for (std::size_t i = 0; i < column.size(); ++i) band[i].pad_to(right - column[i].width).add(column[i]);
  }
  return side_by_side(bands, 0);
}

Block text_block(const Overview& overview, const TerminalStyle& style) {
  const auto letters = [&](std::size_t row, std::size_t col) {
    Line line;
    for (const Mark mark : listed(marks_of(overview.tallies[row * overview.cols.values.size() + col]))) {
      line.add(letter(mark, style));
    }
    return line;
  };
  return grid_block(overview.rows, overview.cols, letters, style);
}

Block text_block(const HeatMap& map, const TerminalStyle& style) {
  const auto digits = [&](std::size_t row, std::size_t col) {
    const std::size_t cell = row * map.cols.values.size() + col;
    const double value = map.values[cell];
    if (map.is_blank(cell)) return Line{};
    if (std::isnan(value)) return letter(Mark::unknown, style);
    return map.is_cold(value)
               ? coloured(HeatMap::text(value), map.of_temperatures ? Mark::blank : Mark::second, style)
               : plain(HeatMap::text(value));
  };
  return grid_block(map.rows, map.cols, digits, style);
}

// A bar stands before each repeat of the period.
Block text_block(const Route& route, const TerminalStyle& style) {
  const std::size_t margin = std::to_string(route.origin + std::ssize(route.marks)).size();
  Block block;
  for (std::size_t i = 0; i < route.marks.size(); ++i) {
    const std::int64_t position = route.origin + static_cast<std::int64_t>(i);
    if (block.empty() || (i % 10 == 0 && block.back().width + 32 > style.width)) {
      block.push_back(plain(fmt::format("{:>{}}:", position, margin)));
    }
    const bool repeats =
        route.period > 0 && position >= route.preperiod && (position - route.preperiod) % route.period == 0;
    block.back().add(repeats ? "|" : " ").add(coloured(route.text(i), route.marks[i], style));
  }
  return block;
}

Block text_block(const Plot& /*plot*/, const TerminalStyle& /*style*/) { return {}; }

// How far the wall stands from the mast at a temperature below its top.
double lean_at(const std::vector<ThermographFigure::Corner>& wall, double temperature) {
  const auto above =
      std::ranges::find_if(wall, [&](const auto& corner) { return corner.at.y >= temperature; });
  if (above == wall.begin()) return std::abs(above->at.x);
  const Point low = std::prev(above)->at;
  return std::abs(std::lerp(low.x, above->at.x, (temperature - low.y) / (above->at.y - low.y)));
}

// A sketch, with the exact corners below it.
Block text_block(const ThermographFigure& figure, const TerminalStyle& style) {
  constexpr std::size_t steps = 6;
  const double step = figure.walls[0].back().at.y / steps;
  const auto lean = [&](std::size_t side, std::size_t level) {
    const double temperature =
        level == steps ? figure.walls[side].back().at.y : step * static_cast<double>(level);
    return step > 0 ? static_cast<std::size_t>(std::lround(lean_at(figure.walls[side], temperature) / step))
                    : 0;
  };
  const std::size_t mast = lean(0, 0) + 2;
  Block block{Line{}.pad_to(mast).add("|")};
  for (std::size_t level = step > 0 ? steps : 0; level-- > 0;) {
    std::string line(mast + steps + 2, ' ');
    for (const std::size_t side : {0U, 1U}) {
      const std::size_t distance = lean(side, level);
      const bool leans = distance != lean(side, level + 1);
      line[side == 0 ? mast - distance : mast + distance] = leans ? "/\\"[side] : '|';
    }
    block.push_back(plain(line));
  }
  block.push_back(plain(std::string(mast + lean(1, 0) + 3, '-')));
  for (const std::size_t side : {0U, 1U}) {
    std::string corners = side == 0 ? "Left:" : "Right:";
    for (const auto& corner : figure.walls[side])
      corners +=
          fmt::format("{} {} at {}", corners.ends_with(':') ? "" : ",", corner.value, corner.temperature);
    for (const std::string& line : wrapped_lines(corners, style.width)) block.push_back(plain(line));
  }
  return block;
}

Block figure_block(const Figure& figure, const TerminalStyle& style) {
  Block block = std::visit([&](const auto& content) { return text_block(content, style); }, figure.content);
  for (const std::string& heading : {figure.caption, figure.title}) {
    if (heading.empty() || block.empty()) continue;
    auto place = block.begin();
    for (const std::string& line : wrapped_lines(heading, style.width))
      place = block.insert(place, plain(line)) + 1;
  }
  return block;
}

}  // namespace

TerminalStyle detect_terminal() {
  const auto variable = [](const char* name) {
    return std::string(std::getenv(name) != nullptr ? std::getenv(name) : "");
  };
  TerminalStyle style{.colour = isatty(STDOUT_FILENO) != 0 && variable("NO_COLOR").empty() &&
                                variable("TERM") != "dumb"};
  if (winsize size{}; ioctl(STDOUT_FILENO, TIOCGWINSZ, &size) == 0 && size.ws_col > 0)
    style.width = size.ws_col;
  if (const long columns = std::strtol(variable("COLUMNS").c_str(), nullptr, 10); columns > 0)
    style.width = columns;
  style.width = std::clamp<std::size_t>(style.width, 40, 10'000);
  return style;
}

void print_figures(std::ostream& out, const std::vector<Figure>& figures, const TerminalStyle& style) {
  std::vector<Block> blocks;
  blocks.reserve(figures.size());
  for (const Figure& figure : figures) blocks.push_back(figure_block(figure, style));
  for (const Line& line : side_by_side(blocks, style.width)) {
    out << line.text.substr(0, line.text.find_last_not_of(' ') + 1) << '\n';
  }
}

std::string legend_text(const Legend& legend, const TerminalStyle& style) {
  std::string text;
  for (const LegendEntry& entry : legend) {
    if (entry.symbol != LegendEntry::Symbol::letter) continue;
    text +=
        fmt::format("{}{} = {}", text.empty() ? "" : ", ", letter(entry.mark, style).text, entry.meaning());
  }
  return text;
}

}  // namespace gamesweep::jobs
