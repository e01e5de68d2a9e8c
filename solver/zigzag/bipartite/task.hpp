#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "solver/zigzag/bipartite/region.hpp"
#include "solver/zigzag/prover.hpp"

namespace gamesweep::zigzag::bipartite {

enum class Part : std::uint8_t {
  whole,  // The attacker moves from the token, and a tail may yet be split off.
  core,   // The attacker moves from the token.
  tail,   // The defender picks an exit.
};

// The risk of a task that no `MoveRater` has weighed. Nearly all of those are won.
inline constexpr std::int16_t usual_risk = -64 * 10;

// A claim that the attacker wins, yet to be proved or refuted.
template <typename Geometry>
struct Task {
  Region<Geometry> region;
  typename Geometry::Set heads;  // The token, or a tail's exits.
  typename Geometry::Key key;
  std::uint64_t hash = 0;
  std::uint16_t size = 0;  // The number of our cells.
  std::uint16_t head = 0;  // The lowest bit of `heads`.
  std::int16_t risk = 0;   // As `RiskNetwork::risk`.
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

// A way to win a task without a move: by winning a run of smaller tasks. The last is the *heir*, which keeps
// the token, so that its winning move is one of the task's. The others are tails, which shield it.
struct Decomposition {
  std::uint32_t first = 0;
  std::uint32_t end = 0;
  // If the tasks before this one are won, the rest decide the task: should one be lost, so is the task.
  std::uint32_t decisive = 0;

  [[nodiscard]] std::uint32_t heir() const { return end - 1; }

  // Whether it is the way to go on, unless `is_lost(task)` for a task before the decisive ones.
  [[nodiscard]] bool stands(const auto& is_lost) const {
    for (std::uint32_t task = first; task < decisive; ++task) {
      if (is_lost(task)) return false;
    }
    return true;
  }
};

// The search keeps its tasks here and not in its frames, since those of a wide board would overflow a worker
// thread's stack. Items are reused without being cleared, and move only in `reserve_more`.
template <typename Item>
class Stack {
 public:
  Item& operator[](std::size_t position) { return items_[position]; }
  const Item& operator[](std::size_t position) const { return items_[position]; }
  [[nodiscard]] std::uint32_t size() const { return size_; }
  [[nodiscard]] std::span<const Item> view() const { return {items_.data(), size_}; }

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

// What is known of a choice, if `look_up(task)` says whether a task is won, or nothing. Notes those that are.
template <typename Geometry>
Verdict recall(const Choice& choice, Stack<Task<Geometry>>& tasks, const auto& look_up) {
  Verdict verdict = Verdict::yes;
  for (std::uint32_t number = choice.first; number < choice.end; ++number) {
    Task<Geometry>& task = tasks[number];
    const std::optional<bool> known = look_up(task);
    if (known == false) return Verdict::no;
    task.won = known.has_value();
    if (!known) verdict = Verdict::unknown;
  }
  return verdict;
}

// The sum of `cost(number)` over the tasks of a choice that are not noted as won.
template <typename Geometry>
double open_cost(const Choice& choice, const Stack<Task<Geometry>>& tasks, const auto& cost) {
  double sum = 0;
  for (std::uint32_t number = choice.first; number < choice.end; ++number) {
    if (!tasks[number].won) sum += cost(number);
  }
  return sum;
}

}  // namespace gamesweep::zigzag::bipartite
