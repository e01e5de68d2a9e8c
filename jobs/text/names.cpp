#include "jobs/text/names.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cstdint>

#include "jobs/text/unicode.hpp"

namespace gamesweep::jobs {
namespace {

constexpr std::size_t longest_citation = 80;

// Counts insertions, deletions, changes and swaps of neighbours.
std::size_t edit_distance(std::string_view one, std::string_view other) {
  std::vector<std::vector<std::size_t>> cost(one.size() + 1, std::vector<std::size_t>(other.size() + 1));
  for (std::size_t i = 0; i <= one.size(); ++i) {
    for (std::size_t j = 0; j <= other.size(); ++j) {
      if (i == 0 || j == 0) {
        cost[i][j] = i + j;
        continue;
      }
      const std::size_t change = one[i - 1] == other[j - 1] ? 0 : 1;
      cost[i][j] = std::min({cost[i - 1][j] + 1, cost[i][j - 1] + 1, cost[i - 1][j - 1] + change});
      if (i > 1 && j > 1 && one[i - 1] == other[j - 2] && one[i - 2] == other[j - 1]) {
        cost[i][j] = std::min(cost[i][j], cost[i - 2][j - 2] + 1);
      }
    }
  }
  return cost[one.size()][other.size()];
}

// Such as `columns` for `cols`, or `mem` for `memory`.
bool share_a_stem(std::string_view one, std::string_view other) {
  if (one.size() > other.size()) std::swap(one, other);
  if (one.ends_with('s')) one.remove_suffix(1);
  return one.size() >= 3 && other.starts_with(one);
}

}  // namespace

std::string canonical_name(std::string_view name) {
  std::string result = lower_case(trimmed(name));
  std::ranges::replace_if(result, [](char letter) { return letter == '-' || letter == ' '; }, '_');
  if (const std::size_t at = result.find("centre"); at != std::string::npos) result.replace(at, 6, "center");
  return result;
}

bool same_name(std::string_view one, std::string_view other) {
  return trimmed(one).size() == trimmed(other).size() && canonical_name(one) == canonical_name(other);
}

std::optional<std::size_t> find_name(std::string_view name, const std::vector<std::string>& known) {
  const auto found =
      std::ranges::find_if(known, [&](const std::string& one) { return same_name(name, one); });
  if (found == known.end()) return std::nullopt;
  return static_cast<std::size_t>(found - known.begin());
}

std::optional<std::string> closest_name(std::string_view name, const std::vector<std::string>& known) {
  if (name.size() > longest_citation) return std::nullopt;
  const std::string typed = canonical_name(name);
  std::optional<std::string> best;
  std::size_t best_distance = std::max<std::size_t>(1, (typed.size() + 1) / 3) + 1;
  for (const std::string& candidate : known) {
    const std::size_t distance = edit_distance(typed, canonical_name(candidate));
    if (distance < best_distance && distance < typed.size()) {
      best = candidate;
      best_distance = distance;
    }
  }
  for (const std::string& candidate : known) {
    if (!best && share_a_stem(typed, canonical_name(candidate))) best = candidate;
  }
  return best;
}

std::string unknown_name(std::string_view kind, std::string_view name,
                         const std::vector<std::string>& known) {
  std::string message = "unknown " + std::string(kind) + " " + cited(name);
  if (const auto closest = closest_name(name, known))
    return message + ": did you mean " + cited(*closest) + "?";
  for (std::size_t i = 0; i < known.size(); ++i) {
    message += i == 0 ? ": expected " : i + 1 == known.size() ? " or " : ", ";
    message += cited(known[i]);
  }
  return message;
}

std::string cited(std::string_view text) {
  std::string shown;
  while (!text.empty() && shown.size() < longest_citation) {
    const auto [code, bytes] = take_character(text);
    if (is_invisible(code)) {
      shown += fmt::format("<U+{:04X}>", static_cast<std::uint32_t>(code));
    } else {
      shown += code < ' ' || code == 0x7f ? " " : bytes;
    }
  }
  return "`" + shown + (text.empty() ? "`" : "...`");
}

std::string_view trimmed(std::string_view text) {
  const auto blank = [](char letter) { return letter == ' ' || (letter >= '\t' && letter <= '\r'); };
  while (!text.empty() && blank(text.front())) text.remove_prefix(1);
  while (!text.empty() && blank(text.back())) text.remove_suffix(1);
  return text;
}

std::string lower_case(std::string_view text) {
  std::string result(text);
  for (char& letter : result) {
    if (letter >= 'A' && letter <= 'Z') letter = static_cast<char>(letter - 'A' + 'a');
  }
  return result;
}

}  // namespace gamesweep::jobs
