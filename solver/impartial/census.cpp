#include "solver/impartial/census.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <limits>
#include <stdexcept>
#include <type_traits>
#include <utility>
#include <vector>

#include "solver/core/pace.hpp"
#include "solver/core/vector_level.hpp"

namespace gamesweep::impartial {
namespace {

// Each set has a lane. Four 512-bit vectors hide each other's latency.
template <typename Word>
using Lanes = std::array<Word, 256 / sizeof(Word)>;

// As many heaps as a word has bits.
template <typename Word>
constexpr unsigned stride = std::numeric_limits<Word>::digits;

// The searches below run `strides` strides to pass the preperiod, mark the state, and run as many again. The
// state and the values to come determine each other, so its first return is the least period. A lane with no
// return gets the period 0.

template <typename Word>
[[gnu::always_inline]] inline Word reversed(Word word) {
  Word low = ~Word{0};
#pragma GCC unroll 6
  for (unsigned shift = stride<Word> / 2; shift > 0; shift /= 2) {
    low ^= low << shift;
    word = (word >> shift & low) | (word & low) << shift;
  }
  return word;
}

// The lanes of each side. An impartial game has one side, which is its own opponent.
template <typename Word, std::size_t sides>
using Sides = std::array<Lanes<Word>, sides>;

template <typename Word, std::size_t sides>
[[gnu::always_inline]] inline void pass_heap(Sides<Word, sides>& wins, const Sides<Word, sides>& moves,
                                             std::size_t lane) {
  const auto after = [](Word own, Word opponent, Word set) {
    const auto is_win = static_cast<std::make_signed_t<Word>>(opponent) >> (stride<Word> - 1);
    return (own + own) | (~static_cast<Word>(is_win) & set);
  };
  const Word first = wins[0][lane];
  wins[0][lane] = after(first, wins[sides - 1][lane], moves[0][lane]);
  if constexpr (sides == 2) wins[1][lane] = after(wins[1][lane], first, moves[1][lane]);
}

// For wins and losses the state is one word for each side: the heaps ahead that it is known to win, the next
// heap in the top bit. A heap that is not among them is a loss, and gives the opponent the heaps one move
// above it. In misère play, the heaps below a side's least move are won from the start.
template <typename Word, std::size_t sides>
[[gnu::always_inline]] inline Lanes<Word> outcome_periods(Sides<Word, sides> moves, Convention convention,
                                                          Word strides) {
  Sides<Word, sides> wins{};
  for (std::size_t side = 0; side < sides; ++side) {
    if (convention == Convention::misere)
      std::ranges::transform(moves[side], wins[side].begin(),
                             [](Word set) { return reversed<Word>(set ^ (set - 1)); });
    for (Word& set : moves[side]) set = reversed(set);
  }
  Lanes<Word> periods{};
  for (Word heap = 0; heap < strides * stride<Word>; ++heap) {
    for (std::size_t lane = 0; lane < periods.size(); ++lane) pass_heap<Word>(wins, moves, lane);
  }
  const Sides<Word, sides> mark = wins;
  Lanes<Word> open;  // All ones until the mark returns.
  open.fill(~Word{0});
  for (Word done = 0, any_open = 1; done < strides && any_open != 0; ++done) {
    for (unsigned heap = 0; heap < stride<Word>; ++heap) {
      for (std::size_t lane = 0; lane < periods.size(); ++lane) {
        pass_heap<Word>(wins, moves, lane);
        periods[lane] -= open[lane];
        const Word change = (wins[0][lane] ^ mark[0][lane]) | (wins[sides - 1][lane] ^ mark[sides - 1][lane]);
        open[lane] = change == 0 ? 0 : open[lane];
      }
    }
    any_open = 0;
    for (const Word lane : open) any_open |= lane;
  }
  for (std::size_t lane = 0; lane < periods.size(); ++lane) periods[lane] &= ~open[lane];
  return periods;
}

// For Grundy values there is a plane for each value: a word whose bit k - 1 tells whether the heap k back has
// that value. A heap has the value of the first plane that no move hits:
//
//   moves {1,3,4}    ... 1 1 0 1
//   plane 0          ... 0 1 0 1     hit
//   plane 1          ... 1 0 1 0     hit
//   plane 2          ... 0 0 0 0     free, so the next heap has the value 2
//
// A plane needs only to know which heaps the lower planes took, so it runs a whole stride in registers.
template <typename Word>
struct Plane {
  Lanes<Word> window{};
  Lanes<Word> mark{};  // An earlier window, whose return proves a period.
};

// One bit for each heap of a stride, the first heap in the top bit.
template <typename Word>
struct Stride {
  Lanes<Word> taken{};    // A lower plane has the heap.
  Lanes<Word> differs{};  // After the heap, some plane's window is not its mark.
};

template <typename Word>
[[gnu::always_inline]] inline void run_plane(const Lanes<Word>& moves, Plane<Word>& plane,
                                             Stride<Word>& heaps) {
  Lanes<Word> window = plane.window;
  Lanes<Word> differs = heaps.differs;
  for (Word heap = Word{1} << (stride<Word> - 1); heap != 0; heap >>= 1) {
    for (std::size_t lane = 0; lane < window.size(); ++lane) {
      const Word hits = (window[lane] & moves[lane]) | (heaps.taken[lane] & heap);
      window[lane] = window[lane] + window[lane] + (hits == 0 ? 1 : 0);
      differs[lane] |= window[lane] != plane.mark[lane] ? heap : 0;
    }
  }
  plane.window = window;
  heaps.differs = differs;
  for (std::size_t lane = 0; lane < window.size(); ++lane) heaps.taken[lane] |= window[lane];
}

template <typename Word>
[[gnu::always_inline]] inline bool all_taken(const Stride<Word>& heaps) {
  Word common = ~Word{0};
  for (const Word taken : heaps.taken) common &= taken;
  return common == ~Word{0};
}

// Runs a stride on every plane. A plane is added when a heap first needs it: until then it was all zeros.
template <typename Word>
[[gnu::always_inline]] inline Stride<Word> run_stride(const Lanes<Word>& moves,
                                                      std::vector<Plane<Word>>& planes) {
  Stride<Word> heaps;
  for (std::size_t value = 0; value < planes.size(); ++value) {
    run_plane(moves, planes[value], heaps);
    if (value + 1 == planes.size() && !all_taken(heaps)) planes.emplace_back();
  }
  return heaps;
}

template <typename Word>
[[gnu::always_inline]] inline Lanes<Word> grundy_periods(const Lanes<Word>& moves, Word strides,
                                                         std::vector<Plane<Word>>& planes) {
  planes.assign(1, {});
  for (Word done = 0; done < strides; ++done) run_stride(moves, planes);
  for (Plane<Word>& plane : planes) plane.mark = plane.window;

  Lanes<Word> returns{};  // Of the first stride that has any.
  Lanes<Word> periods{};
  for (Word done = 0, open = 1; done < strides && open != 0; ++done) {
    const Stride<Word> heaps = run_stride(moves, planes);
    open = 0;
    for (std::size_t lane = 0; lane < moves.size(); ++lane) {
      periods[lane] += returns[lane] == 0 && done > 0 ? stride<Word> : 0;
      returns[lane] = returns[lane] == 0 ? ~heaps.differs[lane] : returns[lane];
      open |= returns[lane] == 0 ? 1 : 0;
    }
  }
  for (std::size_t lane = 0; lane < moves.size(); ++lane) {
    periods[lane] = returns[lane] == 0 ? 0 : periods[lane] + std::countl_zero(returns[lane]) + 1;
  }
  return periods;
}

// What is asked of every game of a census.
struct Question {
  ValueKind kind = ValueKind::outcome;
  Convention convention = Convention::normal;
};

template <typename Word, std::size_t sides>
[[gnu::always_inline]] inline Lanes<Word> periods_in_lanes(const Sides<Word, sides>& moves, Question question,
                                                           Word strides, std::vector<Plane<Word>>& planes) {
  if (sides == 1 && question.kind == ValueKind::grundy) return grundy_periods(moves[0], strides, planes);
  return outcome_periods(moves, question.convention, strides);
}

// The same loops, which the compiler vectorises once for each level.
template <typename... Arguments>
auto periods_portable(Arguments&... arguments) {
  return periods_in_lanes(arguments...);
}
#ifdef GAMESWEEP_X86
template <typename... Arguments>
GAMESWEEP_AVX2 auto periods_avx2(Arguments&... arguments) {
  return periods_in_lanes(arguments...);
}
template <typename... Arguments>
GAMESWEEP_AVX512 auto periods_avx512(Arguments&... arguments) {
  return periods_in_lanes(arguments...);
}
#endif

template <typename... Arguments>
auto periods_at([[maybe_unused]] VectorLevel level, Arguments&... arguments) {
#ifdef GAMESWEEP_X86
  if (level == VectorLevel::avx512) return periods_avx512(arguments...);
  if (level == VectorLevel::avx2) return periods_avx2(arguments...);
#endif
  return periods_portable(arguments...);
}

// A game as the mask of each side's moves: bit k - 1 is the move k.
template <typename Word, std::size_t sides>
using Masks = std::array<Word, sides>;

// How many pairs come before the first in which Left has this mask. Each lower one has as many as its value.
std::uint64_t pairs_before(unsigned largest_move, std::uint64_t left) {
  const std::uint64_t least = std::uint64_t{1} << (largest_move - 1);
  return (left - least) * (left + least - 1) / 2;
}

template <typename Word, std::size_t sides>
Masks<Word, sides> masks_of(unsigned largest_move, std::uint64_t number) {
  std::uint64_t left = std::uint64_t{1} << (largest_move - 1);
  if constexpr (sides == 1) {
    return {static_cast<Word>(left | number)};
  } else {
    for (std::uint64_t bit = left / 2; bit > 0; bit /= 2)
      left |= pairs_before(largest_move, left | bit) <= number ? bit : 0;
    return {static_cast<Word>(left), static_cast<Word>(number - pairs_before(largest_move, left) + 1)};
  }
}

template <typename Word, std::size_t sides>
std::uint64_t number_of(unsigned largest_move, const Masks<Word, sides>& game) {
  if (sides == 1) return game[0] ^ std::uint64_t{1} << (largest_move - 1);
  return pairs_before(largest_move, game[0]) + game[sides - 1] - 1;
}

template <typename Word, std::size_t sides>
Masks<Word, sides> next_game(const Masks<Word, sides>& game) {
  if constexpr (sides == 1) {
    return {game[0] + 1};
  } else {
    return game[1] < game[0] ? Masks<Word, 2>{game[0], game[1] + 1} : Masks<Word, 2>{game[0] + 1, 1};
  }
}

SubtractionSet set_of(std::uint64_t mask) {
  SubtractionSet set;
  for (; mask != 0; mask &= mask - 1) set.moves.push_back(std::countr_zero(mask) + 1);
  return set;
}

// Most games settle within a few strides. The rest are gathered and tried again with more, so that no group
// of lanes waits for one slow game.
template <typename Word, std::size_t sides>
class CensusTaker {
 public:
  CensusTaker(unsigned largest_move, Question question, Budget& budget)
      : largest_move_(largest_move), question_(question), pace_(budget) {}

  Census take(std::uint64_t first, std::uint64_t last) {
    constexpr std::uint64_t games_at_once = 1 << 16;
    std::vector<Game> open;
    for (; first < last; first += games_at_once) {
      open.resize(std::min(games_at_once, last - first));
      Game next = masks_of<Word, sides>(largest_move_, first);
      for (Game& game : open) game = std::exchange(next, next_game(next));
      for (Word strides = 3; !open.empty(); strides *= 2) settle(open, strides);
    }
    for (std::size_t period = 1; period < short_periods_.size(); ++period) {
      if (short_periods_[period] != 0) census_.sets_by_period[period] = short_periods_[period];
    }
    return census_;
  }

 private:
  using Game = Masks<Word, sides>;

  // Counts the games whose period shows within `strides`, and leaves the others in `open`.
  void settle(std::vector<Game>& open, Word strides) {
    if (strides > std::numeric_limits<Word>::max() / stride<Word>)
      throw std::overflow_error("period too long");
    std::size_t kept = 0;
    Sides<Word, sides> moves;
    for (std::size_t first = 0; first < open.size(); first += moves[0].size()) {
      const std::size_t count = std::min(moves[0].size(), open.size() - first);
      for (std::size_t side = 0; side < sides; ++side) {
        moves[side].fill(1);
        for (std::size_t lane = 0; lane < count; ++lane) moves[side][lane] = open[first + lane][side];
      }
      const Lanes<Word> periods = periods_at(level_, moves, question_, strides, planes_);
      for (std::size_t lane = 0; lane < count; ++lane) {
        const Game game = open[first + lane];
        open[kept] = game;
        kept += periods[lane] == 0 ? 1 : 0;
        count_game(game, periods[lane]);
      }
      pace_.step((planes_.size() + sides) * strides * 128);
    }
    open.resize(kept);
  }

  void count_game(const Game& game, Word period) {
    ++(period < short_periods_.size() ? short_periods_[period] : census_.sets_by_period[period]);
    if (period < longest_) return;
    const std::uint64_t number = number_of(largest_move_, game);
    if (period > longest_ || number < census_.record_set) census_.record_set = number;
    longest_ = period;
  }

  unsigned largest_move_;
  Question question_;
  Pace pace_;
  VectorLevel level_ = vector_level();
  std::vector<Plane<Word>> planes_;
  std::array<std::uint64_t, 2048> short_periods_{};
  Word longest_ = 0;
  Census census_;
};

}  // namespace

void Census::add(const Census& other) {
  const bool ties = other.longest_period() == longest_period();
  if (other.longest_period() > longest_period() || (ties && other.record_set < record_set)) {
    record_set = other.record_set;
  }
  for (const auto& [period, sets] : other.sets_by_period) sets_by_period[period] += sets;
}

SubtractionSet census_set(unsigned largest_move, std::uint64_t number) {
  if (largest_move == 0 || largest_move > largest_census_move || number >> (largest_move - 1) != 0) {
    throw std::invalid_argument("no such subtraction set");
  }
  return set_of(masks_of<std::uint64_t, 1>(largest_move, number)[0]);
}

Census take_census(unsigned largest_move, ValueKind kind, std::uint64_t first, std::uint64_t last,
                   Budget& budget) {
  if (largest_move == 0 || largest_move > largest_census_move ||
      last > std::uint64_t{1} << (largest_move - 1)) {
    throw std::invalid_argument("no such subtraction sets");
  }
  if (largest_move <= 32)
    return CensusTaker<std::uint32_t, 1>(largest_move, {kind}, budget).take(first, last);
  return CensusTaker<std::uint64_t, 1>(largest_move, {kind}, budget).take(first, last);
}

std::uint64_t census_pairs(unsigned largest_move) {
  if (largest_move == 0 || largest_move > largest_partisan_census_move)
    throw std::invalid_argument("no such pairs of subtraction sets");
  return pairs_before(largest_move, std::uint64_t{1} << largest_move);
}

SubtractionPair census_pair(unsigned largest_move, std::uint64_t number) {
  if (number >= census_pairs(largest_move)) throw std::invalid_argument("no such pair of subtraction sets");
  const auto [left, right] = masks_of<std::uint32_t, 2>(largest_move, number);
  return {set_of(left), set_of(right)};
}

Census take_partisan_census(unsigned largest_move, Convention convention, std::uint64_t first,
                            std::uint64_t last, Budget& budget) {
  if (last > census_pairs(largest_move)) throw std::invalid_argument("no such pairs of subtraction sets");
  return CensusTaker<std::uint32_t, 2>(largest_move, {.convention = convention}, budget).take(first, last);
}

}  // namespace gamesweep::impartial
