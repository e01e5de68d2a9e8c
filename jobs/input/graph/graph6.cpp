// The formats are those of nauty's `formats.txt`. Each letter from `?` to `~` holds six bits, highest first.
#include <algorithm>
#include <bit>
#include <optional>
#include <utility>

#include "jobs/input/bounds.hpp"
#include "jobs/input/graph/readers.hpp"
#include "jobs/text/names.hpp"

namespace gamesweep::jobs {
namespace {

class SixBits {
 public:
  explicit SixBits(std::string_view letters) : letters_(letters) {}

  [[nodiscard]] std::uint64_t left() const { return 6 * letters_.size() - read_; }

  std::uint64_t take(std::uint64_t count) {
    std::uint64_t bits = 0;
    for (; count > 0; --count, ++read_)
      bits = bits * 2 + (static_cast<unsigned>(letters_[read_ / 6] - '?') >> (5 - read_ % 6)) % 2;
    return bits;
  }

 private:
  std::string_view letters_;
  std::uint64_t read_ = 0;
};

struct CodedGraph {
  char kind;  // `:` for sparse6, `&` for digraph6, and otherwise graph6.
  std::uint64_t vertices;
  SixBits bits;
};

std::string_view without_nauty_header(std::string_view line) {
  for (const std::string_view header : {">>graph6<<", ">>sparse6<<", ">>digraph6<<"}) {
    if (line.starts_with(header)) line.remove_prefix(header.size());
  }
  return trimmed(line);
}

// Nothing unless the line has the letters and the length that its number of vertices asks for.
std::optional<CodedGraph> open_coded(std::string_view line, bool expects_digraph) {
  char kind = line.front();
  if (kind == ':' || kind == '&') line.remove_prefix(1);
  if (!std::ranges::all_of(line, [](char letter) { return letter >= '?' && letter <= '~'; }))
    return std::nullopt;
  const std::size_t marks = line.starts_with("~~") ? 2 : line.starts_with('~') ? 1 : 0;
  const std::uint64_t width = marks == 0 ? 6 : 18 * marks;
  SixBits bits(line.substr(marks));
  if (bits.left() < width) return std::nullopt;
  const std::uint64_t vertices = bits.take(width);
  if (vertices == 0 || vertices > max_edges) return std::nullopt;
  const auto fits = [&](std::uint64_t matrix) { return bits.left() == (matrix + 5) / 6 * 6; };
  const bool fits_graph = fits(vertices * (vertices - 1) / 2);
  const bool fits_digraph = fits(vertices * vertices);
  // SageMath leaves out the `&`. Only with two vertices is the length the same; graph6 then has one bit.
  if (kind != ':' && fits_digraph && (!fits_graph || expects_digraph || (line != "A?" && line != "A_")))
    kind = '&';
  if (kind != ':' && !(kind == '&' ? fits_digraph : fits_graph)) return std::nullopt;
  return CodedGraph{kind, vertices, bits};
}

EdgeList decoded(CodedGraph coded, const Place& place) {
  EdgeList graph;
  const bool directed = coded.kind == '&';
  graph.add_numbered_vertices(0, coded.vertices, place);
  const auto add = [&](std::uint64_t from, std::uint64_t to) {
    graph.check_room(1, place);
    graph.add_edge(static_cast<std::uint32_t>(from), static_cast<std::uint32_t>(to),
                   directed ? Direction::forward : Direction::none);
  };
  if (coded.kind == ':') {
    // Each item moves on to a later vertex, or names a neighbour of the present one. The padding moves off
    // the end.
    const auto width = static_cast<std::uint64_t>(std::bit_width(coded.vertices - 1));
    for (std::uint64_t vertex = 0; coded.bits.left() > width;) {
      vertex += coded.bits.take(1);
      const std::uint64_t other = coded.bits.take(width);
      if (vertex >= coded.vertices) break;
      if (other <= vertex) add(other, vertex);
      vertex = std::max(vertex, other);
    }
    return graph;
  }
  for (std::uint64_t row = 0; row < coded.vertices; ++row) {
    for (std::uint64_t col = 0; col < (directed ? coded.vertices : row); ++col) {
      if (coded.bits.take(1) == 1) directed ? add(row, col) : add(col, row);
    }
  }
  return graph;
}

}  // namespace

bool is_graph6(std::string_view opening) {
  opening = trimmed(opening);
  if (without_nauty_header(opening).size() < opening.size()) return true;
  bool any = false;
  while (!opening.empty()) {
    const std::string_view line = trimmed(take_line(opening));
    if (line.empty() || line.starts_with('#')) continue;
    if (!open_coded(line, false)) return false;
    any = true;
  }
  return any;
}

void read_graph6(GraphSource& source, const std::string& name, const std::function<void(EdgeList)>& visit) {
  const Place& origin = source.origin;
  Place place = origin;
  std::optional<EdgeList> latest;  // Held back, since the only graph of a file needs no line in its name.
  bool many = false;
  const bool expects_digraph = extension_of(origin) == "d6";
  do {
    for (std::string_view text = source.text; !text.empty();) {
      ++place.line;
      const std::string_view line = without_nauty_header(take_line(text));
      if (line.empty() || line.starts_with('#')) continue;
      if (line.starts_with(';'))
        throw ConfigError(place, "incremental sparse6 is not read: convert it with `copyg -s`");
      const std::optional<CodedGraph> coded = open_coded(line, expects_digraph);
      if (!coded) throw ConfigError(place, cited(line) + " is not a graph in graph6, sparse6 or digraph6");
      many = latest.has_value();
      if (latest) visit(std::move(*latest));
      latest = decoded(*coded, place);
      latest->name = name + ':' + std::to_string(place.line);
    }
  } while (source.rest.next(source.text));
  if (!latest) throw ConfigError(origin, "there is no graph in this file");
  if (!many) latest->name = name;
  visit(std::move(*latest));
}

}  // namespace gamesweep::jobs
