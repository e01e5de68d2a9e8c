#include "jobs/boards/board_spec.hpp"

#define XXH_INLINE_ALL
#include <xxhash.h>

#include <algorithm>
#include <charconv>
#include <iomanip>
#include <limits>
#include <sstream>
#include <utility>

#include "jobs/input/cell_text.hpp"
#include "jobs/input/chess_names.hpp"
#include "jobs/input/graph/spelling.hpp"
#include "jobs/text/names.hpp"

namespace gamesweep::jobs {
namespace {

using boards::Cell;
using boards::cell_at;

constexpr std::size_t max_board_text = 16384;

bool name_precedes(std::string_view one, std::string_view another) {
  return std::pair(one.size(), one) < std::pair(another.size(), another);
}

std::string join_numbers(const std::vector<std::int64_t>& numbers, char separator) {
  std::string text;
  for (const std::int64_t number : numbers) {
    if (!text.empty()) text += separator;
    text += std::to_string(number);
  }
  return text;
}

}  // namespace

std::vector<std::string> grid_choices(Grids grids) {
  std::vector<std::string> names(boards::grid_names.begin(), boards::grid_names.end());
  if (grids == Grids::without_queen) names.resize(static_cast<std::size_t>(boards::Grid::queen));
  return names;
}

BoardSpec::BoardSpec(Extents extents, boards::Grid grid, boards::Wrap wrap, Notation notation)
    : extents_(std::move(extents)),
      grid_(grid),
      wrap_(wrap),
      notation_(extents_.size() == 2 && !is_endless() ? notation : Notation::numbers) {
  for (const std::int64_t extent : extents_) {
    if (__builtin_mul_overflow(size_, extent, &size_)) size_ = std::numeric_limits<std::size_t>::max();
  }
}

BoardSpec::BoardSpec(boards::Lattice lattice, Notation notation, std::string_view marks)
    : BoardSpec({lattice.shape.begin(), lattice.shape.end()}, lattice.grid, lattice.wrap, notation) {
  if (lattice.holes.empty() && marks.empty()) return;
  const auto drawing = std::make_shared<Drawing>(Drawing{.holes = std::move(lattice.holes)});
  drawing_ = drawing;
  std::string map = marks.empty() ? std::string(size(), '.') : std::string(marks);
  assert(map.size() == size());
  for (const Cell hole : holes()) map[index(hole)] = '#';
  drawing->text = text_or_digest(slashed_rows(map, static_cast<std::size_t>(extents_.back())));
}

BoardSpec::BoardSpec(const std::vector<std::string>& names, std::vector<boards::Edge> edges,
                     std::string file) {
  const auto drawing = std::make_shared<Drawing>(Drawing{.file = std::move(file), .names = names});
  drawing_ = drawing;
  std::vector<std::string>& sorted = drawing->names;
  std::ranges::sort(sorted, name_precedes);
  sorted.erase(std::unique(sorted.begin(), sorted.end()), sorted.end());
  size_ = sorted.size();
  for (auto& [from, to] : edges) {
    from = *parse_cell(names[index(from)]);
    to = *parse_cell(names[index(to)]);
  }
  const boards::Board graph = boards::make_graph(size_, edges);
  std::string text;
  for (std::size_t number = 0; number < graph.size(); ++number) {
    const Cell from = cell_at(number);
    // A vertex without edges is written as a loop.
    for (const Cell to : graph.neighbours(from).empty() ? std::vector{from} : graph.neighbours(from)) {
      if (to < from) continue;
      drawing->edges.emplace_back(from, to);
      text += (text.empty() ? "" : "; ") + word(from) + ' ' + word(to);
    }
  }
  drawing->text = text_or_digest(std::move(text));
}

const BoardSpec::Drawing& BoardSpec::drawing() const {
  static const Drawing none;
  return drawing_ ? *drawing_ : none;
}

std::string BoardSpec::text_or_digest(std::string text) const {
  if (text.size() <= max_board_text) return text;
  return std::to_string(size() - holes().size()) + " cells, digest " + text_digest(text);
}

boards::Lattice BoardSpec::least_alike() const {
  boards::Lattice lattice{.grid = grid_, .wrap = wrap_};
  for (const std::int64_t extent : extents_) lattice.shape.push_back(static_cast<int>(2 - extent % 2));
  return lattice;
}

boards::Lattice BoardSpec::lattice() const {
  assert(size_ <= max_board_cells);
  return {{extents_.begin(), extents_.end()}, grid_, holes(), wrap_};
}

std::string BoardSpec::shape_text() const {
  return is_endless() ? std::to_string(extents_[0]) + "xn" : join_numbers(extents_, 'x');
}

bool BoardSpec::is_bipartite() const {
  return is_graph() ? two_colouring(board()).has_value() : least_alike().is_chequered();
}

boards::Board BoardSpec::board() const {
  return is_graph() ? boards::make_graph(size_, drawing().edges) : lattice().board();
}

std::string BoardSpec::identity() const {
  return shape_text() + ' ' + std::string(grid_text()) + ' ' + std::string(wrap_text()) +
         (is_chess() ? " chess " : " numbers ") + board_text();
}

std::string BoardSpec::phrase() const { return is_graph() ? "the graph" : "the " + shape_text() + " board"; }

bool BoardSpec::is_hole(Site site) const { return std::ranges::binary_search(holes(), site, {}, site_of); }

std::int64_t BoardSpec::coordinate(Site site, std::size_t axis) const {
  auto number = static_cast<std::uint64_t>(site);
  for (std::size_t later = axis + 1; later < extents_.size(); ++later)
    number /= static_cast<std::uint64_t>(extents_[later]);
  return static_cast<std::int64_t>(number % static_cast<std::uint64_t>(extents_[axis]));
}

Coordinates BoardSpec::point_of(Site site) const {
  Coordinates point(extents_.size());
  for (std::size_t axis = 0; axis < point.size(); ++axis) point[axis] = coordinate(site, axis);
  return point;
}

std::optional<Site> BoardSpec::site_at(const Coordinates& point) const {
  assert(size_ < std::numeric_limits<std::size_t>::max());
  if (point.size() != extents_.size()) return std::nullopt;
  std::uint64_t number = 0;
  for (std::size_t axis = 0; axis < point.size(); ++axis) {
    if (point[axis] < 0 || point[axis] >= extents_[axis]) return std::nullopt;
    number = number * static_cast<std::uint64_t>(extents_[axis]) + static_cast<std::uint64_t>(point[axis]);
  }
  return is_hole(Site{number}) ? std::nullopt : std::optional(Site{number});
}

std::string BoardSpec::point_text(const Coordinates& point) const {
  if (point.size() == 2 && is_chess()) return chess_name({point[0], point[1]});
  if (point.size() == 2 && is_endless() && point[1] == endless_cols - 1)
    return std::to_string(point[0]) + ",last";
  return join_numbers(point, ',');
}

std::string BoardSpec::cell_text(Site site) const {
  return is_graph() ? drawing().names[static_cast<std::size_t>(site)] : point_text(point_of(site));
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
    const std::vector<std::string>& names = drawing().names;
    const auto find = [&](std::string_view name) {
      const auto found = std::ranges::lower_bound(names, name, name_precedes);
      return found == names.end() || *found != name
                 ? std::nullopt
                 : std::optional(cell_at(static_cast<std::size_t>(found - names.begin())));
    };
    if (const std::optional<Cell> cell = find(text)) return cell;
    for (const std::string& spelling : spellings_of(text)) {
      if (const std::optional<Cell> cell = find(spelling)) return cell;
    }
    return std::nullopt;
  }
  const std::optional<Site> site = site_at(parse_cell_text(text, extents_));
  return site ? std::optional(cell_of(*site)) : std::nullopt;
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

std::string slashed_rows(std::string_view marks, std::size_t width) {
  std::string text;
  for (std::size_t from = 0; from < marks.size(); from += width)
    text.append(from == 0 ? "" : "/").append(marks.substr(from, width));
  return text;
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

boards::Coordinates parse_point(std::string_view text) {
  const Coordinates point = parse_cell_text(text);
  if (point.empty() || std::cmp_greater(std::ranges::max(point), max_board_cells)) return {};
  return {point.begin(), point.end()};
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
