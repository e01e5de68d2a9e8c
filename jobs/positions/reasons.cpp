#include "jobs/positions/reasons.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "jobs/text/escape.hpp"
#include "jobs/text/numbers.hpp"

namespace gamesweep::jobs {
namespace {

std::string grundy_text(std::optional<values::Nimber> value) {
  return value ? std::to_string(number(*value)) : "infinite";
}

std::string parts_text(const positions::Position& position, const std::vector<positions::Part>& parts) {
  constexpr std::size_t most_parts = 40;
  std::vector<std::string> listed;
  std::vector<std::string> values;
  for (const positions::Part& part : std::span(parts).first(std::min(parts.size(), most_parts))) {
    values.push_back(grundy_text(part.grundy));
    listed.push_back(shortened(part.text, 60) + " has " + values.back());
  }
  if (parts.size() > most_parts) {
    listed.push_back("and " + counted(parts.size() - most_parts, "more part"));
    values.emplace_back("...");
  }
  return fmt::format("The parts' Grundy values: {}. Together: {} = {}.", fmt::join(listed, "; "),
                     fmt::join(values, " XOR "), grundy_text(position.grundy()));
}

std::string value_text(const positions::Position& position) {
  if (position.is_infinite())
    return "Its Grundy value is infinite, since play need not end. It is won if a move leaves the value 0, "
           "and else a draw.";
  const std::string moral = position.outcome() == Outcome::first
                                ? "The winning moves are those that leave 0."
                                : "No move leaves 0, so the opponent can return to 0 after each.";
  if (!position.grundy()) return "A theorem gives the cold positions, and the winning moves lead to them.";
  if (const std::optional<values::Genus> genus = position.known_genus()) {
    return fmt::format("Its misère Grundy value is {}, and its genus {}. {}", number(*position.grundy()),
                       genus->text(), moral);
  }
  return fmt::format("Its Grundy value is {}. {}", number(*position.grundy()), moral);
}

}  // namespace

std::vector<Reason> impartial_reasons(const positions::Position& position) {
  std::vector<Reason> reasons;
  if (const std::vector<positions::Part> parts = position.parts(); parts.size() > 1)
    reasons.push_back({parts_text(position, parts)});
  reasons.push_back({value_text(position)});
  return reasons;
}

}  // namespace gamesweep::jobs
