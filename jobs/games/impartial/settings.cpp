#include "jobs/games/impartial/settings.hpp"

#include <sstream>

namespace gamesweep::jobs {

bool is_numbers(const Setting& item) { return item.is_integer() || item.is_range(); }

std::vector<Setting> number_entries(const Setting& setting) {
  std::vector<Setting> entries = setting.items();
  if (entries.size() > 1 || !setting.is_scalar() || is_numbers(setting)) return entries;
  entries.clear();
  std::istringstream words(setting.text());
  for (std::string word; words >> word;) {
    entries.push_back(Setting::make_scalar(word, setting.place()).named(setting.key(), setting.place()));
  }
  return entries;
}

}  // namespace gamesweep::jobs
