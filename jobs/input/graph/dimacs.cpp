#include <fmt/format.h>

#include <optional>

#include "jobs/input/graph/readers.hpp"
#include "jobs/text/names.hpp"

namespace gamesweep::jobs {
namespace {

bool is_dimacs_comment(const Fields& words) {
  return words.empty() || words[0] == "c" || words[0].starts_with('#') || words[0].starts_with('%');
}

bool is_problem_line(const Fields& words) {
  return words.size() >= 4 && words[0] == "p" && !is_numeral(words[1]) && is_numeral(words[2]) &&
         is_numeral(words[3]);
}

class DimacsReader {
 public:
  explicit DimacsReader(Place origin) : place_(std::move(origin)) {}

  void add_line(std::string_view line) {
    ++place_.line;
    split_at_any(line, blanks, words_);
    if (is_dimacs_comment(words_)) return;
    if (!stated_edges_) return start(line);
    // A vertex's weight or place, the geometry, or a parameter of the generator.
    if (words_[0].size() == 1 && has_any(words_[0], "nvdx")) return;
    // The formats of the PACE challenge leave the letter out.
    const std::size_t first = words_[0] == "a" || words_[0] == "e" ? 1 : 0;
    if (words_.size() < first + 2 || !is_numeral(words_[first]))
      throw ConfigError(place_,
                        cited(line) + " is not a DIMACS edge such as `e 1 2`, or an arc such as `a 1 2`");
    graph_.check_room(1, place_);
    const std::uint32_t from = vertex(words_[first]);
    graph_.add_edge(from, vertex(words_[first + 1]), words_[0] == "a" ? Direction::forward : Direction::none);
  }

  EdgeList finish(bool checks_count) && {
    const std::size_t found = graph_.edges.size();
    const std::size_t stated = stated_edges_.value_or(0);
    // Many published files count each edge from both ends, or list it so.
    const bool is_doubled = !graph_.undirected.empty() && (found == 2 * stated || 2 * found == stated);
    if (checks_count && found != stated && !is_doubled) {
      throw ConfigError(
          {place_.file},
          fmt::format("the line `p` announces {} edges, but there are {}: the "
                      "file is cut short, or that line is wrong. Add `header: true` to pass over its count",
                      stated, found));
    }
    return std::move(graph_);
  }

 private:
  void start(std::string_view line) {
    if (!is_problem_line(words_))
      throw ConfigError(place_, "expected a line such as `p edge 4 3`, not " + cited(line));
    if (words_[1].ends_with("cnf")) throw ConfigError(place_, "this is a formula in DIMACS CNF, not a graph");
    graph_.add_numbered_vertices(1, count_in(words_[2]), place_);
    stated_edges_ = count_in(words_[3]);
  }

  [[nodiscard]] std::uint32_t vertex(std::string_view word) const {
    const std::size_t number = is_numeral(word) ? count_in(word) : 0;
    if (number < 1 || number > graph_.vertices.size())
      throw ConfigError(place_, fmt::format("{} is not a vertex: they are numbered from 1 to {}", cited(word),
                                            graph_.vertices.size()));
    return static_cast<std::uint32_t>(number - 1);
  }

  Place place_;
  EdgeList graph_;
  std::optional<std::size_t> stated_edges_;
  Fields words_;
};

}  // namespace

bool is_dimacs(std::string_view opening) {
  Fields words;
  do {
    split_at_any(take_line(opening), blanks, words);
  } while (is_dimacs_comment(words) && !opening.empty());
  return is_problem_line(words);
}

EdgeList read_dimacs(GraphSource& source) {
  DimacsReader reader(source.origin);
  do {
    for (std::string_view text = source.text; !text.empty();) reader.add_line(take_line(text));
  } while (source.rest.next(source.text));
  return std::move(reader).finish(source.options.header.value_or(0) == 0);
}

}  // namespace gamesweep::jobs
