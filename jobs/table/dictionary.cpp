#include "jobs/table/dictionary.hpp"

#include <functional>

namespace gamesweep::jobs {

std::size_t Dictionary::slot_of(std::string_view text) const {
  const std::size_t mask = slots_.size() - 1;
  std::size_t slot = std::hash<std::string_view>{}(text)&mask;
  while (slots_[slot] != vacant && texts_[slots_[slot]] != text) slot = (slot + 1) & mask;
  return slot;
}

std::optional<std::int32_t> Dictionary::find(std::string_view text) const {
  const std::int32_t code = slots_[slot_of(text)];
  return code == vacant ? std::nullopt : std::optional(code);
}

std::int32_t Dictionary::add(std::string_view text) {
  const std::size_t slot = slot_of(text);
  if (slots_[slot] != vacant) return slots_[slot];
  const auto code = static_cast<std::int32_t>(texts_.size());
  texts_.emplace_back(text);
  slots_[slot] = code;
  if (texts_.size() * 2 > slots_.size()) {
    slots_.assign(slots_.size() * 2, vacant);
    for (std::int32_t known = 0; known <= code; ++known) slots_[slot_of(texts_[known])] = known;
  }
  return code;
}

}  // namespace gamesweep::jobs
