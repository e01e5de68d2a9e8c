#include "jobs/input/cell_text.hpp"

#include "jobs/input/chess_names.hpp"
#include "jobs/input/lists.hpp"
#include "jobs/input/quantities.hpp"

namespace gamesweep::jobs {

std::string comma_form(std::string_view text) {
  std::string form;
  for (const char letter : lower_case(text)) {
    if (std::string_view(" \t,()[]").find(letter) == std::string_view::npos) {
      form += letter;
    } else if (!form.empty() && form.back() != ',') {
      form += ',';
    }
  }
  return form.substr(0, form.find_last_not_of(',') + 1);
}

Coordinates parse_cell_text(std::string_view text, const Coordinates& extents) {
  const std::string form = comma_form(text);
  if (const std::optional<ChessSquare> square = parse_chess_name(form)) return {square->row, square->col};
  Coordinates point;
  for (const std::string_view part : split_outside_brackets(form, ',')) {
    const bool is_last = part == "last" && point.size() < extents.size();
    point.push_back(is_last ? extents[point.size()] - 1 : parse_integer(part).value_or(-1));
    if (point.back() < 0) return {};
  }
  return point;
}

}  // namespace gamesweep::jobs
