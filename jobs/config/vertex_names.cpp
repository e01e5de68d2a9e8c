#include "jobs/config/vertex_names.hpp"

#include <algorithm>
#include <array>
#include <functional>
#include <limits>

#include "jobs/config/error.hpp"

namespace gamesweep::jobs {
namespace {

std::uint32_t hash_of_name(std::string_view name) {
  return static_cast<std::uint32_t>(std::hash<std::string_view>{}(name));
}

}  // namespace

// The slot that holds the name, or the empty one where it belongs.
std::size_t VertexNames::locate(std::string_view name, std::uint32_t hash) const {
  const std::size_t mask = slots_.size() - 1;
  std::size_t at = hash & mask;
  while (slots_[at].vertex_after != 0 &&
         (slots_[at].hash != hash || (*this)[slots_[at].vertex_after - 1] != name)) {
    at = (at + 1) & mask;
  }
  return at;
}

std::optional<std::uint32_t> VertexNames::find(std::string_view name) const {
  const Slot& slot = slots_[locate(name, hash_of_name(name))];
  if (slot.vertex_after == 0) return std::nullopt;
  return slot.vertex_after - 1;
}

std::uint32_t VertexNames::add(std::string_view name) { return add_hashed(name, hash_of_name(name)); }

std::uint32_t VertexNames::add_hashed(std::string_view name, std::uint32_t hash) {
  Slot& slot = slots_[locate(name, hash)];
  if (slot.vertex_after != 0) return slot.vertex_after - 1;
  if (letters_.size() + name.size() > std::numeric_limits<std::uint32_t>::max()) {
    throw ConfigError("the names of the vertices take more than 4 GiB");
  }
  const auto vertex = static_cast<std::uint32_t>(size());
  letters_ += name;
  starts_.push_back(static_cast<std::uint32_t>(letters_.size()));
  slot = {hash, vertex + 1};
  if (size() * 4 > slots_.size() * 3) grow();
  return vertex;
}

void VertexNames::add_all(const std::vector<std::string_view>& names, std::vector<std::uint32_t>& numbers) {
  constexpr std::size_t group = 64;
  std::array<std::uint32_t, group> hashes{};
  std::array<std::uint32_t, group> likely{};
  for (std::size_t begin = 0; begin < names.size(); begin += group) {
    // A look-up reads a slot, then where a name starts, then its letters. Each pass fetches one of the three.
    const std::size_t count = std::min(group, names.size() - begin);
    const std::size_t mask = slots_.size() - 1;
    for (std::size_t i = 0; i < count; ++i) {
      hashes[i] = hash_of_name(names[begin + i]);
      __builtin_prefetch(&slots_[hashes[i] & mask]);
    }
    for (std::size_t i = 0; i < count; ++i) {
      std::size_t at = hashes[i] & mask;
      while (slots_[at].vertex_after != 0 && slots_[at].hash != hashes[i]) at = (at + 1) & mask;
      likely[i] = std::max(slots_[at].vertex_after, 1U) - 1;
      __builtin_prefetch(&starts_[likely[i]]);
    }
    for (std::size_t i = 0; i < count; ++i) __builtin_prefetch(letters_.data() + starts_[likely[i]]);
    for (std::size_t i = 0; i < count; ++i) numbers.push_back(add_hashed(names[begin + i], hashes[i]));
  }
}

void VertexNames::grow() {
  std::vector<Slot> larger(slots_.size() * 2);
  const std::size_t mask = larger.size() - 1;
  for (const Slot& slot : slots_) {
    if (slot.vertex_after == 0) continue;
    std::size_t at = slot.hash & mask;
    while (larger[at].vertex_after != 0) at = (at + 1) & mask;
    larger[at] = slot;
  }
  slots_ = std::move(larger);
}

}  // namespace gamesweep::jobs
