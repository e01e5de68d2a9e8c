#include "jobs/claims/doubts.hpp"

#include <algorithm>
#include <string>

#include "jobs/input/lists.hpp"
#include "jobs/input/quantities.hpp"
#include "jobs/text/names.hpp"

namespace gamesweep::jobs {

void warn_of_dashed_ranges(std::string_view expression, const Place& place) {
  const std::string text = lower_case(expression);
  for (std::size_t at = 0; (at = text.find(" in", at)) != std::string::npos;) {
    at += 3;
    if (at < text.size() && (is_letter(text[at]) || text[at] == '_')) continue;
    std::string_view list = trimmed(std::string_view(text).substr(at));
    const bool bracketed = list.find_first_of("[({") == 0;
    list = bracketed ? list.substr(1, list.find_first_of("]})") - 1)
                     : list.substr(0, list.find_first_not_of("0123456789 -"));
    for (const std::string_view item : split_outside_brackets(list, ',')) {
      const std::size_t dash = item.find('-', 1);
      if (dash == std::string_view::npos || !std::ranges::all_of(item, [](char letter) {
            return is_digit(letter) || letter == '-' || letter == ' ';
          }))
        continue;
      const std::string from(trimmed(item.substr(0, dash)));
      const std::string to(trimmed(item.substr(dash + 1)));
      if (parse_integer(from) && parse_integer(to))
        warn_at(place, cited(item) + " is a difference in an expression. For the range, write " +
                           cited(std::string(from).append("..").append(to)));
    }
  }
}

}  // namespace gamesweep::jobs
