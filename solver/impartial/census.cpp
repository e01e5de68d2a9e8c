#include "solver/impartial/census.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <limits>
#include <stdexcept>
#include <type_traits>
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

// For wins and losses the state is one word: the heaps ahead that have a move to a known loss, the next heap
// in the top bit. A heap that is not among them is a loss, and adds the heaps one move above it.
template <typename Word>
[[gnu::always_inline]] inline Lanes<Word> outcome_periods(Lanes<Word> moves, Word strides) {
  for (Word& set : moves) set = reversed(set);
  const auto after = [](Word wins, Word set) {
    const auto is_win = static_cast<Word>(static_cast<std::make_signed_t<Word>>(wins) >> (stride<Word> - 1));
    return (wins + wins) | (~is_win & set);
  };
  Lanes<Word> wins{};
  for (Word heap = 0; heap < strides * stride<Word>; ++heap) {
    for (std::size_t lane = 0; lane < moves.size(); ++lane) wins[lane] = after(wins[lane], moves[lane]);
  }
  const Lanes<Word> mark = wins;
  Lanes<Word> open;  // All ones until the mark returns.
  open.fill(~Word{0});
  Lanes<Word> periods{};
  for (Word done = 0, any_open = 1; done < strides && any_open != 0; ++done) {
    for (unsigned heap = 0; heap < stride<Word>; ++heap) {
      for (std::size_t lane = 0; lane < moves.size(); ++lane) {
        wins[lane] = after(wins[lane], moves[lane]);
        periods[lane] -= open[lane];
        open[lane] = wins[lane] == mark[lane] ? 0 : open[lane];
      }
    }
    any_open = 0;
    for (const Word lane : open) any_open |= lane;
  }
  for (std::size_t lane = 0; lane < moves.size(); ++lane) periods[lane] &= ~open[lane];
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

template <typename Word>
[[gnu::always_inline]] inline Lanes<Word> periods_in_lanes(const Lanes<Word>& moves, ValueKind kind,
                                                           Word strides, std::vector<Plane<Word>>& planes) {
  return kind == ValueKind::outcome ? outcome_periods(moves, strides)
                                    : grundy_periods(moves, strides, planes);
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

// Most sets settle within a few strides. The rest are gathered and tried again with more, so that no group
// of lanes waits for one slow set.
template <typename Word>
class CensusTaker {
 public:
  CensusTaker(unsigned largest_move, ValueKind kind, Budget& budget)
      : largest_(Word{1} << (largest_move - 1)), kind_(kind), pace_(budget) {}

  Census take(std::uint64_t first, std::uint64_t last) {
    constexpr std::uint64_t sets_at_once = 1 << 16;
    std::vector<Word> open;
    for (; first < last; first += sets_at_once) {
      open.resize(std::min(sets_at_once, last - first));
      for (std::size_t index = 0; index < open.size(); ++index)
        open[index] = static_cast<Word>(first + index);
      for (Word strides = 3; !open.empty(); strides *= 2) settle(open, strides);
    }
    for (std::size_t period = 1; period < short_periods_.size(); ++period) {
      if (short_periods_[period] != 0) census_.sets_by_period[period] = short_periods_[period];
    }
    return census_;
  }

 private:
  // Counts the sets whose period shows within `strides`, and leaves the others in `open`.
  void settle(std::vector<Word>& open, Word strides) {
    if (strides > std::numeric_limits<Word>::max() / stride<Word>)
      throw std::overflow_error("period too long");
    std::size_t kept = 0;
    Lanes<Word> moves;
    for (std::size_t first = 0; first < open.size(); first += moves.size()) {
      const std::size_t count = std::min(moves.size(), open.size() - first);
      moves.fill(largest_);
      for (std::size_t lane = 0; lane < count; ++lane) moves[lane] |= open[first + lane];
      const Lanes<Word> periods = periods_at(level_, moves, kind_, strides, planes_);
      for (std::size_t lane = 0; lane < count; ++lane) {
        const Word set = moves[lane] ^ largest_;
        open[kept] = set;
        kept += periods[lane] == 0 ? 1 : 0;
        count_set(set, periods[lane]);
      }
      pace_.step((planes_.size() + 1) * strides * 128);
    }
    open.resize(kept);
  }

  void count_set(Word set, Word period) {
    ++(period < short_periods_.size() ? short_periods_[period] : census_.sets_by_period[period]);
    if (period < longest_) return;
    if (period > longest_ || set < census_.record_set) census_.record_set = set;
    longest_ = period;
  }

  Word largest_;
  ValueKind kind_;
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
  SubtractionSet set;
  for (unsigned move = 1; move < largest_move; ++move) {
    if ((number >> (move - 1) & 1) != 0) set.moves.push_back(move);
  }
  set.moves.push_back(largest_move);
  return set;
}

Census take_census(unsigned largest_move, ValueKind kind, std::uint64_t first, std::uint64_t last,
                   Budget& budget) {
  if (largest_move == 0 || largest_move > largest_census_move ||
      last > std::uint64_t{1} << (largest_move - 1)) {
    throw std::invalid_argument("no such subtraction sets");
  }
  if (largest_move <= 32) return CensusTaker<std::uint32_t>(largest_move, kind, budget).take(first, last);
  return CensusTaker<std::uint64_t>(largest_move, kind, budget).take(first, last);
}

}  // namespace gamesweep::impartial
