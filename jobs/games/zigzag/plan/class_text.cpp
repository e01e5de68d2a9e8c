#include "jobs/games/zigzag/plan/class_text.hpp"

#include <fmt/format.h>

#include <sstream>
#include <stdexcept>

#include "jobs/input/cell_text.hpp"

namespace gamesweep::jobs {
namespace {

constexpr std::string_view outcome_letters = "-FSD";
constexpr std::size_t most_cycle_classes = 1000;

}  // namespace

std::string goal_text(strips::Goal goal) {
  return fmt::format("{},{}", goal.row, goal.in_last_column ? "last" : "0");
}

std::optional<strips::Goal> parse_goal_text(std::string_view text) {
  const Coordinates point = parse_cell_text(text, {strips::max_rows, 2});
  if (point.size() != 2 || point[0] >= strips::max_rows) return std::nullopt;
  return strips::Goal{static_cast<int>(point[0]), point[1] != 0};
}

std::string classes_text(const strips::OutcomeTable& table) {
  std::string text = fmt::format("{}+{} {}+{}", table.before.from, table.before.period, table.after.from,
                                 table.after.period);
  for (std::size_t place = 0; place < table.outcomes.size(); ++place) {
    if (place % static_cast<std::size_t>(table.rows) == 0) text += ' ';
    text += outcome_letters[static_cast<std::size_t>(table.outcomes[place])];
  }
  return text;
}

strips::OutcomeTable parse_classes_text(const std::string& text) {
  std::istringstream words(text);
  strips::OutcomeTable table;
  bool whole = true;
  for (strips::Cycle* cycle : {&table.before, &table.after}) {
    // The plus is read as the period's sign.
    whole = whole && (words >> cycle->from >> cycle->period) && cycle->period > 0 &&
            std::max(cycle->from, cycle->period) < most_cycle_classes;
  }
  for (std::string word; words >> word;) {
    table.rows = static_cast<int>(word.size());
    for (const char letter : word) {
      whole = whole && outcome_letters.find(letter) != std::string_view::npos;
      table.outcomes.push_back(static_cast<Outcome>(outcome_letters.find(letter) % outcome_letters.size()));
    }
  }
  const std::size_t entries =
      table.before.classes() * table.after.classes() * static_cast<std::size_t>(table.rows);
  if (!whole || entries == 0 || entries != table.outcomes.size())
    throw std::runtime_error("the stored classes of a strip are damaged");
  return table;
}

}  // namespace gamesweep::jobs
