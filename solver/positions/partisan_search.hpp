#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <memory>
#include <span>
#include <string>
#include <vector>

#include "solver/core/flat_map.hpp"
#include "solver/positions/position.hpp"

// Solves a partisan game of which nothing is known but its moves.
namespace gamesweep::positions {

using State = std::vector<std::uint64_t>;
using StateView = std::span<const std::uint64_t>;

class PartisanRules {
 public:
  using Visit = std::function<void(StateView after)>;

  virtual ~PartisanRules() = default;

  // The number of words in every state.
  [[nodiscard]] virtual std::size_t width() const = 0;
  // Each once, and the likeliest wins first. Play must end.
  virtual void for_each_option(StateView state, Player mover, const Visit& visit) const = 0;

  [[nodiscard]] virtual std::string text(StateView state) const = 0;
  [[nodiscard]] virtual std::string move_name(StateView before, StateView after) const = 0;
};

// Depth first, until a winning move is found. It keeps who wins every state that it has finished. For one
// thread at a time.
class PartisanSearch {
 public:
  PartisanSearch(std::shared_ptr<const PartisanRules> rules, Convention convention, MemoryPool& memory);

  [[nodiscard]] const PartisanRules& rules() const { return *rules_; }
  [[nodiscard]] Convention convention() const { return convention_; }

  // Throws OutOfBudget or Interrupted, and then keeps what it has solved.
  bool wins_moving_first(StateView start, Player mover, Budget& budget);

  void save(ProgressWriter& writer) const;
  // What a search with the same rules and convention saved.
  void restore(ProgressReader& reader);

 private:
  // Places are in `waiting_`.
  struct Frame {
    std::size_t state = 0;
    std::size_t first = 0;  // Its options reach from here to those of the next frame.
    std::size_t next = 0;
    Player mover = Player::left;
  };

  std::shared_ptr<const PartisanRules> rules_;
  Convention convention_;
  std::array<FlatMap<std::uint64_t>, 2> wins_;  // For each mover: 1 or 0.
  // In place of recursion, which would be as deep as the game is long.
  Storage<Frame> frames_;
  Storage<std::uint64_t> waiting_;
};

// It is searched when it is asked who wins. Throws std::invalid_argument if the state has another width.
PositionPtr partisan_position(std::shared_ptr<PartisanSearch> search, State state,
                              Player mover = Player::left);

}  // namespace gamesweep::positions
