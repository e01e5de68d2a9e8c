#include "jobs/positions/reasons.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "jobs/positions/value_columns.hpp"
#include "jobs/text/escape.hpp"
#include "jobs/text/numbers.hpp"
#include "solver/values/notation.hpp"
#include "solver/values/thermograph.hpp"

namespace gamesweep::jobs {
namespace {

constexpr std::size_t most_listed_parts = 40;

std::string grundy_text(std::optional<values::Nimber> value) {
  return value ? std::to_string(number(*value)) : "infinite";
}

std::string parts_text(const positions::Position& position, const std::vector<positions::Part>& parts) {
  std::vector<std::string> listed;
  std::vector<std::string> values;
  for (const positions::Part& part : std::span(parts).first(std::min(parts.size(), most_listed_parts))) {
    values.push_back(grundy_text(part.grundy));
    listed.push_back(shortened(part.text, 60) + " has " + values.back());
  }
  if (parts.size() > most_listed_parts) {
    listed.push_back("and " + counted(parts.size() - most_listed_parts, "more part"));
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

std::vector<Reason> partisan_reasons(const positions::Position& position, MemoryPool& memory,
                                     Budget& budget) {
  std::vector<Reason> reasons;
  if (const std::vector<positions::Part> parts = position.parts(); parts.size() > 1) {
    std::vector<std::string> listed;
    for (const positions::Part& part : std::span(parts).first(std::min(parts.size(), most_listed_parts))) {
      if (part.alone)
        listed.push_back(shortened(part.text, 60) + " is " +
                         canonical_text(*part.alone, memory, budget, 200));
    }
    if (parts.size() > most_listed_parts)
      listed.push_back("and " + counted(parts.size() - most_listed_parts, "more part"));
    if (!listed.empty()) reasons.push_back({fmt::format("The parts' values: {}.", fmt::join(listed, "; "))});
  }
  values::CanonicalForms forms(memory);
  const values::ShortGame game = position.value(forms, budget);
  Pace pace(budget);
  const values::Thermograph heat = values::Thermographs(forms.store()).of(game, pace);
  const values::Player mover = position.mover().value();
  reasons.push_back({fmt::format(
      "Its value is {}, with the temperature {} and the mean {}. {} wins by a move that leaves 0 or {}.",
      text_of(game, *forms.store(), pace, 1000), heat.temperature.text(), heat.mean().text(), name(mover),
      mover == values::Player::left ? "more" : "less")});
  return reasons;
}

}  // namespace gamesweep::jobs
