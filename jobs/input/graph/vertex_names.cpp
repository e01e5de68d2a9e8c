#include "jobs/input/graph/vertex_names.hpp"

#include <algorithm>
#include <array>
#include <cstring>
#include <functional>
#include <limits>

#include "jobs/input/error.hpp"

namespace gamesweep::jobs {

inline VertexNames::Slot VertexNames::Slot::key_of(std::string_view name) {
  const std::size_t length = name.size();
  if (length > 11) return {std::hash<std::string_view>{}(name), 255U << 24};
  Slot key{0, static_cast<std::uint32_t>(length) << 24};
  if (length < 4) {
    for (const char letter : name) key.head = key.head << 8 | static_cast<unsigned char>(letter);
    return key;
  }
  // Words that overlap cover every length without a loop, whose end would be hard to predict.
  const auto word_at = [&](std::size_t at) {
    std::uint32_t word = 0;
    std::memcpy(&word, name.data() + at, sizeof word);
    return word;
  };
  key.head = std::uint64_t{word_at(0)} << 32 | word_at(std::min<std::size_t>(length - 4, 4));
  for (std::size_t i = 0; i < 3; ++i)
    key.tail |= std::uint32_t{static_cast<unsigned char>(name[length - 1 - i])} << 8 * i;
  return key;
}

std::size_t VertexNames::Slot::hash() const {
  std::uint64_t mixed = head * 0x9e3779b97f4a7c15;
  mixed = (mixed ^ mixed >> 32 ^ tail) * 0xd6e8feb86659fd93;
  return mixed ^ mixed >> 32;
}

// The slot that holds the name, or the empty one where it belongs.
inline std::size_t VertexNames::locate(std::string_view name, const Slot& key) const {
  const std::size_t mask = slots_.size() - 1;
  for (std::size_t at = key.hash() & mask;; at = (at + 1) & mask) {
    const Slot& slot = slots_[at];
    if (slot.vertex_after == 0) return at;
    if (slot.has_key(key) && (!key.is_long() || (*this)[slot.vertex_after - 1] == name)) return at;
  }
}

std::optional<std::uint32_t> VertexNames::find(std::string_view name) const {
  const Slot& slot = slots_[locate(name, Slot::key_of(name))];
  if (slot.vertex_after == 0) return std::nullopt;
  return slot.vertex_after - 1;
}

std::uint32_t VertexNames::add(std::string_view name) { return add_keyed(name, Slot::key_of(name)); }

std::uint32_t VertexNames::add_keyed(std::string_view name, const Slot& key) {
  Slot& slot = slots_[locate(name, key)];
  if (slot.vertex_after != 0) return slot.vertex_after - 1;
  if (letters_.size() + name.size() > std::numeric_limits<std::uint32_t>::max()) {
    throw ConfigError("the names of the vertices take more than 4 GiB");
  }
  const auto vertex = static_cast<std::uint32_t>(size());
  letters_ += name;
  starts_.push_back(static_cast<std::uint32_t>(letters_.size()));
  slot = {key.head, key.tail, vertex + 1};
  if (size() * 4 > slots_.size() * 3) grow();
  return vertex;
}

void VertexNames::add_all(const std::vector<std::string_view>& names, std::vector<std::uint32_t>& numbers) {
  constexpr std::size_t group = 64;
  std::array<Slot, group> keys{};
  std::array<std::uint32_t, group> likely{};
  for (std::size_t begin = 0; begin < names.size(); begin += group) {
    // A look-up reads a slot, and for a long name then where it starts, then its letters. Each pass fetches
    // one of the three.
    const std::size_t count = std::min(group, names.size() - begin);
    const std::size_t mask = slots_.size() - 1;
    for (std::size_t i = 0; i < count; ++i) {
      keys[i] = Slot::key_of(names[begin + i]);
      __builtin_prefetch(&slots_[keys[i].hash() & mask]);
      __builtin_prefetch(&slots_[(keys[i].hash() + 2) & mask]);
    }
    std::size_t long_names = 0;
    for (std::size_t i = 0; i < count; ++i) {
      if (!keys[i].is_long()) continue;
      std::size_t at = keys[i].hash() & mask;
      while (slots_[at].vertex_after != 0 && !slots_[at].has_key(keys[i])) at = (at + 1) & mask;
      likely[long_names] = std::max(slots_[at].vertex_after, 1U) - 1;
      __builtin_prefetch(&starts_[likely[long_names++]]);
    }
    for (std::size_t i = 0; i < long_names; ++i) __builtin_prefetch(letters_.data() + starts_[likely[i]]);
    for (std::size_t i = 0; i < count; ++i) {
      // Most names are short, known, and in their first slot.
      const Slot& slot = slots_[keys[i].hash() & (slots_.size() - 1)];
      const bool is_there = slot.vertex_after != 0 && slot.has_key(keys[i]) && !keys[i].is_long();
      numbers.push_back(is_there ? slot.vertex_after - 1 : add_keyed(names[begin + i], keys[i]));
    }
  }
}

void VertexNames::grow() {
  HugeVector<Slot> larger(slots_.size() * 2);
  const std::size_t mask = larger.size() - 1;
  for (const Slot& slot : slots_) {
    if (slot.vertex_after == 0) continue;
    std::size_t at = slot.hash() & mask;
    while (larger[at].vertex_after != 0) at = (at + 1) & mask;
    larger[at] = slot;
  }
  slots_ = std::move(larger);
}

}  // namespace gamesweep::jobs
