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

// What is left of a name without case, accents, spaces, marks at its ends and leading zeros.
std::string skeleton_of(std::string_view name) {
  const std::string folded = is_ascii(name) ? lower_case(name) : plain_letters(name);
  constexpr std::string_view stray = " \t\n_\"'`.,;:*?!";
  const std::size_t first = folded.find_first_not_of(stray);
  if (first == std::string::npos) return std::string(name);
  std::string skeleton;
  bool gap = false;
  for (const char letter :
       std::string_view(folded).substr(first, folded.find_last_not_of(stray) + 1 - first)) {
    const bool is_gap = letter == ' ' || letter == '\t' || letter == '\n' || letter == '_';
    if (gap && is_digit(letter) && is_digit(skeleton.back())) skeleton += ' ';  // `1 12` is not `11 2`.
    if (!is_gap) skeleton += letter;
    gap = is_gap;
  }
  if (std::ranges::all_of(skeleton, is_digit))
    skeleton.erase(0, std::min(skeleton.find_first_not_of('0'), skeleton.size() - 1));
  return skeleton;
}

bool is_own_skeleton(std::string_view name) {
  return (name.size() < 2 || name.front() != '0') && std::ranges::all_of(name, [](char letter) {
           return is_digit(letter) || (letter >= 'a' && letter <= 'z');
         });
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

void warn_of_lookalikes(const VertexNames& names, const Place& origin) {
  constexpr std::size_t most_listed = 3;
  std::size_t pairs = 0;
  std::string listed;
  const auto note = [&](std::size_t one, std::size_t another) {
    if (++pairs <= most_listed)
      listed += fmt::format("{}{} and {}", listed.empty() ? "" : ", ", cited(names[std::min(one, another)]),
                            cited(names[std::max(one, another)]));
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
      note(*plain, vertex);
    } else {
      hashes.emplace_back(static_cast<std::uint32_t>(std::hash<std::string>{}(skeleton)), vertex);
    }
  }
  std::ranges::sort(hashes);
  for (std::size_t at = 1; at < hashes.size(); ++at) {
    for (std::size_t after = at; after > 0 && hashes[after - 1].first == hashes[at].first; --after) {
      const std::uint32_t earlier = hashes[after - 1].second;
      if (skeleton_of(names[earlier]) != skeleton_of(names[hashes[at].second])) continue;
      note(earlier, hashes[at].second);
      break;
    }
  }
  if (pairs == 0) return;
  warn_at(origin,
          fmt::format("these are different vertices, though their names differ only in case, spacing or a "
                      "stray mark: {}{}",
                      listed, pairs > most_listed ? fmt::format(", and {} more", pairs - most_listed) : ""));
}

}  // namespace

std::vector<std::string> spellings_of(std::string_view name) {
  if (is_ascii(name)) return {std::string(name)};
  return {std::string(name), composed(name), decomposed(name)};
}

void settle_spellings(EdgeList& graph, const Place& origin) {
  join_accents(graph);
  warn_of_lookalikes(graph.vertices, origin);
}

}  // namespace gamesweep::jobs
