#pragma once

#include <algorithm>
#include <array>
#include <cassert>
#include <cstddef>
#include <cstdint>
#include <span>

// What the searches ask of a *board*, which holds a game's moves in a form that is quick to play on.
// `GraphBoard` serves every game with masks, `ArcBoard` serves Arc Kayles on small graphs, and those in flat/
// serve the square grid with shifts.
//
//   Set                       A position. `position_of(moves)` makes one.
//   key(position)             Equal only for equal games, on all boards that share a table.
//   take_component(position)  Removes one, and returns it.
//   is_mirrored(position)     If so, the second player wins by copying.
//   moves(position, player)   A `MoveList`. It may leave out moves that are no better than another.
//   split_after(position, batch, parts)
//                             Appends the components that the moves leave. It may leave out mirrored ones,
//                             and those that last for one move of either player: bit n of its result says
//                             that move n leaves an odd number of these.
//   likeness(key)             If it `has_likeness()`: see `ComponentTable`.
//
// For an impartial game:
//
//   cost(component)           Positive. It grows as the logarithm of the nodes that its nimber may take.
//   has_quick_likeness        Whether it pays to make that of every move, only to choose among them.
//   remoteness(move)          Added to the cost of what it leaves. Lower for moves that work towards a cut.
//
// For a partisan game:
//
//   after(position, move)
//   margins_after(position, batch, player)   The player's `Margins` in what each move leaves.
//   leads_after(position, batch, mover)      `Ratings` that are higher where a move seems better.
namespace gamesweep::placement {

// A board's own number for a move.
using MoveNumber = std::uint16_t;

// So many moves are played side by side in the lanes of a vector, and their table entries fetched together.
inline constexpr std::size_t batch_size = 8;
using Batch = std::span<const MoveNumber>;

template <std::size_t Capacity>
class MoveList {
 public:
  static constexpr std::size_t capacity = Capacity;

  // NOLINTNEXTLINE(modernize-use-equals-default): clearing it would take longer than its use.
  MoveList() {}

  void push_back(std::size_t move) {
    assert(size_ < Capacity);
    moves_[size_++] = static_cast<MoveNumber>(move);
  }
  [[nodiscard]] std::size_t size() const { return size_; }
  [[nodiscard]] MoveNumber operator[](std::size_t place) const { return moves_[place]; }
  [[nodiscard]] Batch batch(std::size_t first) const {
    return {moves_.data() + first, std::min(batch_size, size_ - first)};
  }

 private:
  std::size_t size_ = 0;
  std::array<MoveNumber, Capacity> moves_;
};

// A component that a move leaves.
template <typename Set>
struct Part {
  Set set;
  decltype(Set::words) key{};
  std::uint32_t lane = 0;  // The move's place in its batch.
};

// A number for each move of a batch.
using Ratings = std::array<int, batch_size>;

// How many moves a player can give the opponent in a position, and still be sure to win. They may be
// negative.
struct Margins {
  Ratings second{};  // When moving second.
  Ratings first{};

  static Margins unknown() {
    Ratings none;
    none.fill(-(1 << 28));
    return {none, none};
  }
};

}  // namespace gamesweep::placement
