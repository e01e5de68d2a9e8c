#include "jobs/input/graph/spelling.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <optional>

#include "jobs/text/names.hpp"
#include "jobs/text/unicode.hpp"

namespace gamesweep::jobs {
namespace {

bool is_ascii(std::string_view text) {
  return std::ranges::all_of(text, [](char byte) { return (byte & 0x80) == 0; });
}

// What is left of a name without case, accents, spaces, a mark at its end and needless zeros. Primes and
// underscores stay, since names of positions differ by them.
std::string skeleton_of(std::string_view name) {
  if (name.size() > 1 && has_any(name.substr(name.size() - 1), ".,;:\"")) name.remove_suffix(1);
  if (name.ends_with(".0") && is_number(name)) name.remove_suffix(2);
  std::string skeleton;
  bool gap = false;
  for (const char letter : is_ascii(name) ? lower_case(name) : plain_letters(name)) {
    const bool is_gap = letter == ' ' || letter == '\t' || letter == '\n';
    if (gap && is_digit(letter) && is_digit(skeleton.back())) skeleton += ' ';  // `1 12` is not `11 2`.
    if (!is_gap) skeleton += letter;
    gap = is_gap && !skeleton.empty();
  }
  if (is_numeral(skeleton)) skeleton.erase(0, std::min(skeleton.find_first_not_of('0'), skeleton.size() - 1));
  return skeleton;
}

bool is_own_skeleton(std::string_view name) {
  return !name.empty() && (name.size() < 2 || name.front() != '0') &&
         std::ranges::all_of(
             name, [](char letter) { return is_digit(letter) || (letter >= 'a' && letter <= 'z'); });
}

// A graph whose names are all spelt in one way keeps them, byte for byte.
void join_accents(EdgeList& graph) {
  const VertexNames& names = graph.vertices;
  bool any_decomposed = false;
  for (std::size_t vertex = 0; vertex < names.size() && !any_decomposed; ++vertex)
    any_decomposed = !is_ascii(names[vertex]) && composed(names[vertex]) != names[vertex];
  if (!any_decomposed) return;
  VertexNames joined;
  std::vector<std::uint32_t> numbers(names.size());
  for (std::size_t vertex = 0; vertex < names.size(); ++vertex)
    numbers[vertex] = joined.add(composed(names[vertex]));
  if (joined.size() == names.size()) return;
  for (EdgeList::Edge& edge : graph.edges) edge = {numbers[edge.from], numbers[edge.to]};
  graph.vertices = std::move(joined);
}

void refuse_lookalikes(const VertexNames& names, const Place& origin) {
  const auto refuse = [&](std::size_t one, std::size_t another) {
    throw ConfigError(
        origin, fmt::format("{} and {} may be two vertices, or one that is spelt in two ways. Spell "
                            "it in one way, or add `names: exact` to keep both",
                            cited(names[std::min(one, another)]), cited(names[std::max(one, another)])));
  };
  bool any_plain = false;
  for (std::size_t vertex = 0; vertex < names.size() && !any_plain; ++vertex)
    any_plain = is_own_skeleton(names[vertex]);
  // Sorted hashes take less memory than a second table of names would.
  std::vector<std::pair<std::uint32_t, std::uint32_t>> hashes;
  for (std::uint32_t vertex = 0; vertex < names.size(); ++vertex) {
    if (is_own_skeleton(names[vertex])) continue;
    const std::string skeleton = skeleton_of(names[vertex]);
    if (const auto plain = any_plain && is_own_skeleton(skeleton) ? names.find(skeleton) : std::nullopt) {
      refuse(*plain, vertex);
    } else {
      hashes.emplace_back(static_cast<std::uint32_t>(std::hash<std::string>{}(skeleton)), vertex);
    }
  }
  std::ranges::sort(hashes);
  for (std::size_t at = 1; at < hashes.size(); ++at) {
    for (std::size_t after = at; after > 0 && hashes[after - 1].first == hashes[at].first; --after) {
      const std::uint32_t earlier = hashes[after - 1].second;
      if (skeleton_of(names[earlier]) == skeleton_of(names[hashes[at].second]))
        refuse(earlier, hashes[at].second);
    }
  }
}

}  // namespace

std::vector<std::string> spellings_of(std::string_view name) {
  if (is_ascii(name)) return {std::string(name)};
  return {std::string(name), composed(name), decomposed(name)};
}

void settle_spellings(EdgeList& graph, const GraphOptions& options, const Place& origin) {
  join_accents(graph);
  if (!options.exact_names) refuse_lookalikes(graph.vertices, origin);
}

void refuse_name(const Place& place, std::string_view name, std::string_view other) {
  throw ConfigError(place,
                    fmt::format("{} may be the name of a vertex, or {}. Mend the file, or add `names: exact` "
                                "to take it as a name",
                                cited(name), other));
}

}  // namespace gamesweep::jobs
