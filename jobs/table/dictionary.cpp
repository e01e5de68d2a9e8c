#include "jobs/table/dictionary.hpp"

#include <span>

#include "solver/core/hash.hpp"

namespace gamesweep::jobs {

std::int32_t Dictionary::add(std::string_view text) {
  const auto hash = static_cast<std::uint32_t>(hash_of(std::span(text)));
  if (const auto known = codes_.find(hash, [&](std::int32_t code) { return texts_[code] == text; }))
    return *known;
  const auto code = static_cast<std::int32_t>(texts_.size());
  texts_.emplace_back(text);
  codes_.add(hash, code);
  return code;
}

}  // namespace gamesweep::jobs
