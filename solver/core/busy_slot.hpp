#pragma once

#include <atomic>
#include <cstdint>

namespace gamesweep {

// What the members that are inside one position know of each other.
struct BusySlot {
  // From the top: 32 bits of the position's hash, 16 that count announcements, 16 that count the members.
  std::atomic<std::uint64_t> state{0};
  std::atomic<std::uint64_t> work{0};
  // Counts the entries by members of senior processes. Only the thread that reads their letters writes it.
  std::atomic<std::uint32_t> claims{0};

  static unsigned members(std::uint64_t state) { return state & 0xffffU; }
  static unsigned announcements(std::uint64_t state) { return state >> 16U & 0xffffU; }
  static bool matches(std::uint64_t state, std::uint64_t hash) { return (state ^ hash) >> 32U == 0; }

  // Returns the new state, or 0 if another position has the slot.
  std::uint64_t join(std::uint64_t hash) {
    std::uint64_t before = state.load(std::memory_order_relaxed);
    std::uint64_t joined = 0;
    do {
      const bool vacant = members(before) == 0;
      if (!vacant && !matches(before, hash)) return 0;
      joined = (vacant ? hash >> 32U << 32U : before) + 1;
    } while (!state.compare_exchange_weak(before, joined, std::memory_order_relaxed));
    if (members(joined) == 1) work.store(0, std::memory_order_relaxed);
    return joined;
  }
  void leave() { state.fetch_sub(1, std::memory_order_relaxed); }
  void claim() { claims.store(claims.load(std::memory_order_relaxed) + 1, std::memory_order_relaxed); }
  void announce() { state.fetch_add(1U << 16U, std::memory_order_release); }
};

}  // namespace gamesweep
