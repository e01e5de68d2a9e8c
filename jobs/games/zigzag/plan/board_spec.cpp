#include "jobs/games/zigzag/plan/board_spec.hpp"

#define XXH_INLINE_ALL
#include <xxhash.h>

#include <algorithm>
#include <charconv>
#include <iomanip>
#include <sstream>
#include <utility>

#include "jobs/input/chess_names.hpp"
#include "jobs/input/graph/spelling.hpp"
#include "jobs/text/names.hpp"

namespace gamesweep::jobs {
namespace {

using zigzag::Cell;
using zigzag::cell_at;

constexpr std::size_t max_board_text = 16384;

bool name_precedes(std::string_view one, std::string_view another) {
  return std::pair(one.size(), one) < std::pair(another.size(), another);
}

std::string join_numbers(const std::vector<int>& numbers, char separator) {
  std::string text;
  for (const int number : numbers) {
    if (!text.empty()) text += separator;
    text += std::to_string(number);
  }
  return text;
}

std::optional<BoardSpec> graph_from_text(std::string_view text, std::string_view file) {
  const std::vector<std::string> words = split_words(text);
  std::vector<std::string> names;
  std::vector<zigzag::Edge> edges;
  for (std::size_t place = 0; place < words.size(); place += 3) {
    if (place + 1 == words.size() || (place + 2 < words.size() && words[place + 2] != ";"))
      return std::nullopt;
    edges.emplace_back(cell_at(names.size()), cell_at(names.size() + 1));
    names.insert(names.end(), {words[place], words[place + 1]});
  }
  return edges.empty() ? std::nullopt : std::optional(BoardSpec(names, std::move(edges), std::string(file)));
}

}  // namespace

BoardSpec::BoardSpec(zigzag::Lattice lattice, Notation notation)
    : lattice_(std::move(lattice)),
      notation_(lattice_.shape.size() == 2 ? notation : Notation::numbers),
      shape_text_(join_numbers(lattice_.shape, 'x')) {
  if (lattice_.holes.empty()) return;
  const auto width = static_cast<std::size_t>(lattice_.shape.back());
  std::string map;
  for (std::size_t number = 0; number < size(); ++number) {
    if (number != 0 && number % width == 0) map += '/';
    map += is_hole(cell_at(number)) ? '#' : '.';
  }
  set_board_text(std::move(map));
}

BoardSpec::BoardSpec(const std::vector<std::string>& names, std::vector<zigzag::Edge> edges, std::string file)
    : file_(std::move(file)), names_(names) {
  std::ranges::sort(names_, name_precedes);
  names_.erase(std::unique(names_.begin(), names_.end()), names_.end());
  for (auto& [from, to] : edges) {
    from = *parse_cell(names[index(from)]);
    to = *parse_cell(names[index(to)]);
  }
  const zigzag::Board graph = zigzag::make_graph(names_.size(), edges);
  std::string text;
  for (std::size_t number = 0; number < graph.size(); ++number) {
    const Cell from = cell_at(number);
    // A vertex without edges is written as a loop.
    for (const Cell to : graph.neighbours(from).empty() ? std::vector{from} : graph.neighbours(from)) {
      if (to < from) continue;
      edges_.emplace_back(from, to);
      text += (text.empty() ? "" : "; ") + word(from) + ' ' + word(to);
    }
  }
  set_board_text(std::move(text));
}

void BoardSpec::set_board_text(std::string text) {
  board_text_ = text.size() <= max_board_text
                    ? std::move(text)
                    : std::to_string(size() - lattice_.holes.size()) + " cells, digest " + text_digest(text);
}

std::optional<BoardSpec> BoardSpec::from_columns(std::string_view shape, std::string_view grid,
                                                 std::string_view board, std::string_view wrap,
                                                 Notation notation, std::string_view board_file) {
  if (grid == "graph") return graph_from_text(board, board_file);
  const auto* known = std::ranges::find(zigzag::grid_names, grid);
  zigzag::Lattice lattice{split_numbers(shape, 'x'),
                          static_cast<zigzag::Grid>(known - zigzag::grid_names.begin())};
  double cells = lattice.shape.empty() ? 0 : 1;
  for (const int extent : lattice.shape) cells *= extent;
  if (known == zigzag::grid_names.end() || cells == 0 || cells > max_board_cells) return std::nullopt;
  const auto* joined = std::ranges::find(zigzag::wrap_names, wrap.empty() ? "none" : wrap);
  if (joined == zigzag::wrap_names.end()) return std::nullopt;
  lattice.wrap = static_cast<zigzag::Wrap>(joined - zigzag::wrap_names.begin());
  if (!lattice.exists()) return std::nullopt;
  std::size_t number = 0;
  for (const char mark : board) {
    if (mark == '#') lattice.holes.push_back(cell_at(number));
    if (mark != '/') ++number;
  }
  BoardSpec spec(std::move(lattice), notation);
  return spec.board_text() == board ? std::optional(std::move(spec)) : std::nullopt;
}

std::size_t BoardSpec::size() const {
  return is_graph() ? names_.size() : zigzag::cell_count(lattice_.shape);
}

bool BoardSpec::is_hole(Cell cell) const { return std::ranges::binary_search(lattice_.holes, cell); }

zigzag::Board BoardSpec::board() const {
  return is_graph() ? zigzag::make_graph(names_.size(), edges_) : lattice_.board();
}

std::string BoardSpec::cell_text(Cell cell) const {
  if (is_graph()) return names_[index(cell)];
  const zigzag::Coordinates point = zigzag::coordinates(lattice_.shape, cell);
  return is_chess() ? chess_name({point[0], point[1]}) : join_numbers(point, ',');
}

std::string BoardSpec::word(Cell cell) const {
  std::string text = cell_text(cell);
  if (!text.empty() && text.find_first_of(" \t\n\";=") == std::string::npos) return text;
  std::ostringstream stream;
  stream << std::quoted(text);
  return stream.str();
}

std::string BoardSpec::line_text(std::span<const Cell> cells) const {
  std::string text;
  for (const Cell cell : cells) text += (text.empty() ? "" : " ") + word(cell);
  return text;
}

std::optional<Cell> BoardSpec::parse_cell(std::string_view text) const {
  if (is_graph()) {
    const auto find = [&](std::string_view name) {
      const auto found = std::ranges::lower_bound(names_, name, name_precedes);
      return found == names_.end() || *found != name
                 ? std::nullopt
                 : std::optional(cell_at(static_cast<std::size_t>(found - names_.begin())));
    };
    if (const std::optional<Cell> cell = find(text)) return cell;
    for (const std::string& spelling : spellings_of(text)) {
      if (const std::optional<Cell> cell = find(spelling)) return cell;
    }
    return std::nullopt;
  }
  const zigzag::Coordinates point = parse_point(text);
  if (!zigzag::contains(lattice_.shape, point)) return std::nullopt;
  const Cell cell = cell_at(lattice_.shape, point);
  return is_hole(cell) ? std::nullopt : std::optional(cell);
}

std::optional<std::vector<Cell>> BoardSpec::parse_line(std::string_view text) const {
  std::vector<Cell> cells;
  for (const std::string& each : split_words(text)) {
    const std::optional<Cell> cell = parse_cell(each);
    if (!cell) return std::nullopt;
    cells.push_back(*cell);
  }
  return cells;
}

std::vector<int> split_numbers(std::string_view text, char separator) {
  std::vector<int> numbers;
  for (std::size_t from = 0; from <= text.size();) {
    const std::size_t to = std::min(text.find(separator, from), text.size());
    const std::string_view digits = trimmed(text.substr(from, to - from));
    int number = 0;
    const auto [end, error] = std::from_chars(digits.data(), digits.data() + digits.size(), number);
    if (error != std::errc() || end != digits.data() + digits.size() || number < 0) return {};
    numbers.push_back(number);
    from = to + 1;
  }
  return numbers;
}

zigzag::Coordinates parse_point(std::string_view text) {
  const std::optional<ChessSquare> square = parse_chess_name(text);
  if (!square) return split_numbers(text, ',');
  if (std::cmp_greater(std::max(square->row, square->col), max_board_cells)) return {};
  return {static_cast<int>(square->row), static_cast<int>(square->col)};
}

Notation notation_of(std::string_view cell) {
  return parse_chess_name(cell) ? Notation::chess : Notation::numbers;
}

std::vector<std::string> split_words(std::string_view line) {
  std::vector<std::string> words;
  std::istringstream stream{std::string(line)};
  for (std::string word; (stream >> std::ws).good();) {
    const bool bare = stream.peek() != '"';
    stream >> std::quoted(word);
    const bool ends_edge = bare && word.size() > 1 && word.back() == ';';
    words.push_back(ends_edge ? word.substr(0, word.size() - 1) : word);
    if (ends_edge) words.emplace_back(";");
  }
  return words;
}

std::string text_digest(std::string_view text) {
  const XXH128_hash_t hash = XXH3_128bits(text.data(), text.size());
  std::ostringstream stream;
  stream << std::hex << std::setfill('0') << std::setw(16) << hash.high64 << std::setw(16) << hash.low64;
  return stream.str();
}

}  // namespace gamesweep::jobs
