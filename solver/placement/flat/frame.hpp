#pragma once

#include <algorithm>
#include <array>
#include <cassert>
#include <cstddef>
#include <cstdint>

#include "solver/core/bitboard.hpp"
#include "solver/placement/lanes.hpp"

namespace gamesweep::placement {

// A grid is held as *lines* of cells, which run along its shorter side.
enum class Axis : std::uint8_t { along, across };

constexpr Axis other(Axis axis) { return axis == Axis::along ? Axis::across : Axis::along; }

// The geometry of sets of cells. Each line takes `pitch` places, of which at least the last is never a cell,
// so neighbours differ by 1 or by `pitch` wherever a set lies. Places are dealt out to the words in turn, and
// so no shift carries from word to word. With two words and a pitch of 4:
//
//   place  0 1 2 .      word  0 1 0 .      bit  0 0 1 .
//          4 5 6 .            0 1 0 .           2 2 3 .
template <std::size_t Words>
class Frame {
 public:
  template <typename Word>
  using Cells = Bitboard<Words, Word>;
  using Set = Bitboard<Words>;
  static constexpr std::size_t places = 64 * Words;

  explicit Frame(unsigned pitch) : stride_(pitch / Words) {
    assert(pitch % Words == 0 && stride_ / 2 <= halves_.size());
    for (unsigned pair = 0; pair < stride_ / 2; ++pair) {
      for (unsigned line = 0; line + stride_ <= 64; line += stride_)
        halves_[pair] |= std::uint64_t{1} << (line + pair);
    }
  }

  [[nodiscard]] unsigned pitch() const { return stride_ * Words; }
  static Set single(std::size_t place) { return Set::single(bit_of(place)); }
  // Its number in the `Bitboard`.
  static constexpr std::size_t bit_of(std::size_t place) { return place % Words * 64 + place / Words; }
  static constexpr std::size_t place_of(std::size_t bit) { return bit % 64 * Words + bit / 64; }

  // Each cell moved on by one, or back.
  template <Axis Way, typename Word>
  [[nodiscard]] Cells<Word> on(const Cells<Word>& cells) const {
    Cells<Word> moved;
    for (std::size_t i = 0; i < Words; ++i) {
      if constexpr (Way == Axis::across)
        moved.words[i] = cells.words[i] << stride_;
      else
        moved.words[i] = i == 0 ? cells.words[Words - 1] << 1U : cells.words[i - 1];
    }
    return moved;
  }
  template <Axis Way, typename Word>
  [[nodiscard]] Cells<Word> back(const Cells<Word>& cells) const {
    Cells<Word> moved;
    for (std::size_t i = 0; i < Words; ++i) {
      if constexpr (Way == Axis::across)
        moved.words[i] = cells.words[i] >> stride_;
      else
        moved.words[i] = i + 1 == Words ? cells.words[0] >> 1U : cells.words[i + 1];
    }
    return moved;
  }
  template <Axis Way, typename Word>
  [[nodiscard]] Cells<Word> beside(const Cells<Word>& cells) const {
    return on<Way>(cells) | back<Way>(cells);
  }
  template <typename Word>
  [[nodiscard]] Cells<Word> neighbours(const Cells<Word>& cells) const {
    return beside<Axis::along>(cells) | beside<Axis::across>(cells);
  }
  // The cells with at most one neighbour.
  template <typename Word>
  [[nodiscard]] Cells<Word> leaves(const Cells<Word>& cells) const {
    using enum Axis;
    return cells - (on<along>(cells) & back<along>(cells)) - (on<across>(cells) & back<across>(cells)) -
           (beside<along>(cells) & beside<across>(cells));
  }
  // The first cell of every two neighbours.
  template <Axis Way, typename Word>
  [[nodiscard]] Cells<Word> pairs(const Cells<Word>& cells) const {
    return cells & back<Way>(cells);
  }

  // The first, third, fifth... cell of each unbroken row of them, up to 2^Doublings.
  template <Axis Way, unsigned Doublings, typename Word>
  [[nodiscard]] Cells<Word> every_other(const Cells<Word>& cells) const {
    return spread<Way, Doublings>(cells - on<Way>(cells), cells & on<Way>(cells & on<Way>(cells)),
                                  [](Word word, unsigned bits) { return word << bits; });
  }
  template <Axis Way, unsigned Doublings, typename Word>
  [[nodiscard]] Cells<Word> every_other_backwards(const Cells<Word>& cells) const {
    return spread<Way, Doublings>(cells - back<Way>(cells), cells & back<Way>(cells & back<Way>(cells)),
                                  [](Word word, unsigned bits) { return word >> bits; });
  }

  template <typename Word>
  static Word count(const Cells<Word>& cells) {
    Word total{};
    for (const Word word : cells.words) add_ones(word, total);
    return total;
  }
  template <typename Word>
  static Word folded(const Cells<Word>& cells) {
    Word all{};
    for (const Word word : cells.words) all |= word;
    return all;
  }

  // Removes a set of connected cells that is as large as can be, and returns it.
  template <typename Word>
  Cells<Word> take_component(Cells<Word>& cells) const {
    return take_component(cells, pairs<Axis::along>(cells));
  }
  // Of the neighbours along a line, only those are connected whose first cell is in `links`.
  template <typename Word>
  Cells<Word> take_component(Cells<Word>& cells, const Cells<Word>& links) const {
    using enum Axis;
    Cells<Word> reached;
    Word earlier{};
    for (std::size_t i = 0; i < Words; ++i) {
      reached.words[i] = earlier == 0 ? cells.words[i] & -cells.words[i] : Word{};
      earlier |= cells.words[i];
    }
    for (Cells<Word> before; set_lanes(folded(before ^ reached)) != 0;) {
      // Asking whether it still grows costs more than a step.
      for (int step = 0; step < 3; ++step) {
        before = reached;
        reached |=
            (beside<across>(reached) & cells) | on<along>(reached & links) | (back<along>(reached) & links);
      }
    }
    cells -= reached;
    return reached;
  }

  // The same for all sets that differ by a shift, a half turn or a reflection in an axis.
  template <typename Word>
  [[nodiscard]] Cells<Word> shape(const Cells<Word>& cells) const {
    const Cells<Word> flipped = with_lines_reversed(cells);
    return least(least(slid(cells), slid(turned(cells))), least(slid(flipped), slid(turned(flipped))));
  }

  // Moved back until place 0 is a cell.
  template <typename Word>
  [[nodiscard]] Cells<Word> slid(Cells<Word> cells) const {
    const Word all = folded(cells);
    Word bits{};
    add_ones(~all & (all - 1), bits);
    for (Word& word : cells.words) word >>= bits & 63U;
    for (std::size_t step = 1; step < Words; ++step)
      cells = either((cells.words[0] & 1U) != 0, cells, back<Axis::along>(cells));
    return cells;
  }
  // By half a turn.
  template <typename Word>
  static Cells<Word> turned(const Cells<Word>& cells) {
    Cells<Word> image;
    for (std::size_t i = 0; i < Words; ++i) reverse_bits(image.words[i] = cells.words[Words - 1 - i]);
    return image;
  }

 private:
  // In steps of two cells, through those that are `linked` to the one two before.
  template <Axis Way, unsigned Doublings, typename Word>
  [[nodiscard]] Cells<Word> spread(Cells<Word> taken, Cells<Word> linked, auto shifted) const {
    // A line has at most 11 cells.
    constexpr unsigned rounds = Way == Axis::along ? std::min(Doublings, 3U) : Doublings;
    unsigned bits = Way == Axis::across ? 2 * stride_ : 2 / Words;
#pragma GCC unroll 5
    for (unsigned round = 0; round < rounds; ++round, bits *= 2) {
      if (round > 2 && bits >= 64) break;
      for (std::size_t i = 0; i < Words; ++i) {
        taken.words[i] |= shifted(taken.words[i], bits) & linked.words[i];
        linked.words[i] &= shifted(linked.words[i], bits);
      }
    }
    return taken;
  }

  template <typename Word>
  [[nodiscard]] Cells<Word> with_lines_reversed(const Cells<Word>& cells) const {
    Cells<Word> image;
    for (std::size_t i = 0; i < Words; ++i) image.words[i] = cells.words[Words - 1 - i];
    for (unsigned pair = 0; pair < stride_ / 2; ++pair) {
      const unsigned apart = stride_ - 1 - 2 * pair;
      for (Word& word : image.words) {
        const Word differ = (word ^ word >> apart) & halves_[pair];
        word ^= differ | differ << apart;
      }
    }
    return image;
  }

  template <typename Word>
  static Cells<Word> either(auto is_first, Cells<Word> first, const Cells<Word>& second) {
    for (std::size_t i = 0; i < Words; ++i) first.words[i] = is_first ? first.words[i] : second.words[i];
    return first;
  }
  template <typename Word>
  static Cells<Word> least(const Cells<Word>& one, const Cells<Word>& another) {
    Word own = one.words[0];
    Word rival = another.words[0];
    for (std::size_t i = 1; i < Words; ++i) {
      const auto is_tied = own == rival;
      own = is_tied ? one.words[i] : own;
      rival = is_tied ? another.words[i] : rival;
    }
    return either(own < rival, one, another);
  }

  unsigned stride_;                        // The bits of a line in each word.
  std::array<std::uint64_t, 4> halves_{};  // The first bit of each line, the second, and so on to its middle.
};

}  // namespace gamesweep::placement
