#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include "solver/zigzag/bipartite/region.hpp"

namespace gamesweep::zigzag::bipartite {

enum class Part : std::uint8_t {
  whole,  // The attacker moves from the token, and a tail may yet be split off.
  core,   // The attacker moves from the token.
  tail,   // The defender picks an exit.
};

// A claim that the attacker wins, yet to be proved or refuted.
template <typename Geometry>
struct Task {
  Region<Geometry> region;
  typename Geometry::Set heads;  // The token, or a tail's exits.
  typename Geometry::Key key;
  std::uint64_t hash = 0;
  std::uint16_t size = 0;  // The number of our cells.
  std::uint16_t head = 0;  // The lowest bit of `heads`.
  Part part = Part::whole;
  bool won = false;
};

// One way to prove a task: a move, and the run of tasks that it leaves, which must all be won.
struct Choice {
  std::uint32_t move = 0;  // A bit of `Region::ours`.
  std::uint32_t first = 0;
  std::uint32_t end = 0;
  double cost = 0;  // A guess at the nodes that its open tasks will take.
};

// The search keeps its tasks here and not in its frames, since those of a wide board would overflow a worker
// thread's stack. Items are reused without being cleared, and move only in `reserve_more`.
template <typename Item>
class Stack {
 public:
  Item& operator[](std::size_t position) { return items_[position]; }
  const Item& operator[](std::size_t position) const { return items_[position]; }
  [[nodiscard]] std::uint32_t size() const { return size_; }

  void reserve_more(std::size_t count) {
    if (size_ + count > capacity_) grow(count);
  }
  Item& push() { return items_[size_++]; }
  void truncate(std::uint32_t size) { size_ = size; }

 private:
  [[gnu::noinline]] void grow(std::size_t count) {
    capacity_ = 2 * (size_ + count);
    items_.resize(capacity_);
  }

  std::vector<Item> items_;
  std::size_t capacity_ = 0;
  std::uint32_t size_ = 0;
};

}  // namespace gamesweep::zigzag::bipartite
