#include "solver/zigzag/bipartite/plane_lanes.hpp"

#ifdef GAMESWEEP_X86
#include <immintrin.h>

#include <cstring>

#define GAMESWEEP_LANES [[gnu::always_inline]] GAMESWEEP_AVX2 inline

namespace gamesweep::zigzag::bipartite {
namespace {

using Words = std::uint64_t __attribute__((vector_size(32)));

// The even or the odd rows of a set, in each lane.
template <std::size_t Size>
struct Rows {
  Words words[Size];  // NOLINT(modernize-avoid-c-arrays): std::array would drop the vector attribute.

  GAMESWEEP_LANES Rows operator&(Rows other) const {
    for (std::size_t i = 0; i < Size; ++i) other.words[i] &= words[i];
    return other;
  }
  GAMESWEEP_LANES Rows operator|(Rows other) const {
    for (std::size_t i = 0; i < Size; ++i) other.words[i] |= words[i];
    return other;
  }
  GAMESWEEP_LANES Rows operator-(Rows other) const {
    for (std::size_t i = 0; i < Size; ++i) other.words[i] = words[i] & ~other.words[i];
    return other;
  }
  // By 1 to 63 places.
  template <typename Places>
  GAMESWEEP_LANES Rows operator<<(const Places& places) const {
    Rows result{{words[0] << places}};
    for (std::size_t i = 1; i < Size; ++i)
      result.words[i] = words[i] << places | words[i - 1] >> (64 - places);
    return result;
  }
  template <typename Places>
  GAMESWEEP_LANES Rows operator>>(const Places& places) const {
    Rows result;
    for (std::size_t i = 0; i + 1 < Size; ++i)
      result.words[i] = words[i] >> places | words[i + 1] << (64 - places);
    result.words[Size - 1] = words[Size - 1] >> places;
    return result;
  }
};

// A set of cells in each lane.
template <std::size_t Size>
struct Sets {
  using Set = typename PlaneLanes<Size>::Set;

  Rows<Size> even;
  Rows<Size> odd;

  GAMESWEEP_LANES static Sets in_every_lane(const Set& set) {
    Sets sets;
    for (std::size_t i = 0; i < Size; ++i) {
      sets.even.words[i] = Words{} + set.words[i];
      sets.odd.words[i] = Words{} + set.words[Size + i];
    }
    return sets;
  }

  GAMESWEEP_LANES static Sets one_in_each_lane(Set cells) {
    const std::array taken{cells.take_lowest(), cells.take_lowest(), cells.take_lowest(),
                           cells.take_lowest()};
    Sets sets;
    for (std::size_t i = 0; i < 2 * Size; ++i) {
      (i < Size ? sets.even : sets.odd).words[i % Size] =
          Words{taken[0].words[i], taken[1].words[i], taken[2].words[i], taken[3].words[i]};
    }
    return sets;
  }

  GAMESWEEP_LANES Sets operator&(const Sets& other) const { return {even & other.even, odd & other.odd}; }
  GAMESWEEP_LANES Sets operator|(const Sets& other) const { return {even | other.even, odd | other.odd}; }
  GAMESWEEP_LANES Sets operator-(const Sets& other) const { return {even - other.even, odd - other.odd}; }

  // All ones in the lanes where the set is empty, and zero in the others.
  [[nodiscard]] GAMESWEEP_LANES Words where_empty() const {
    Words all{};
    for (std::size_t i = 0; i < Size; ++i) all |= even.words[i] | odd.words[i];
    return reinterpret_cast<Words>(all == 0);
  }

  [[nodiscard]] GAMESWEEP_LANES Sets only_in(const Words& lanes) const {
    Rows<Size> mask;
    for (Words& word : mask.words) word = lanes;
    return {even & mask, odd & mask};
  }
};

GAMESWEEP_LANES bool in_all_lanes(const Words& lanes) {
  return _mm256_movemask_pd(reinterpret_cast<__m256d>(lanes)) == 15;
}

// The steps of `Plane`.
template <typename Cells>
struct LaneSteps {
  Words stride;
  std::array<Cells, 4> matching;

  [[nodiscard]] GAMESWEEP_LANES Cells theirs_beside(const Cells& ours) const {
    const auto both = ours.even | ours.odd;
    return {both | ours.even >> 1 | ours.odd << stride, both | ours.odd << 1 | ours.even >> stride};
  }
  [[nodiscard]] GAMESWEEP_LANES Cells ours_beside(const Cells& theirs) const {
    const auto both = theirs.even | theirs.odd;
    return {both | theirs.even << 1 | theirs.odd << stride, both | theirs.odd >> 1 | theirs.even >> stride};
  }
  [[nodiscard]] GAMESWEEP_LANES Cells mates_of_theirs(const Cells& theirs) const {
    const std::array way{theirs & matching[0], theirs & matching[1], theirs & matching[2],
                         theirs & matching[3]};
    return {way[0].even | way[2].odd | way[1].even << 1 | way[3].odd << stride,
            way[0].odd | way[2].even | way[1].odd >> 1 | way[3].even >> stride};
  }
  [[nodiscard]] GAMESWEEP_LANES Cells mates_of_ours(const Cells& ours) const {
    return ((ours & matching[0]) | (Cells{ours.odd, ours.even} & matching[2])) |
           ((Cells{ours.even >> 1, ours.odd << 1} & matching[1]) |
            (Cells{ours.odd << stride, ours.even >> stride} & matching[3]));
  }

  // One step of each search. They return the lanes in which it has ended, and set `all` in those where it has
  // found its landmarks.
  GAMESWEEP_LANES Words grow_down(Cells& live, const Cells& landmarks, Words& all) const {
    return grow(live, mates_of_theirs(theirs_beside(live)), landmarks, all);
  }
  GAMESWEEP_LANES Words grow_up(Cells& core, const Cells& ours, const Cells& landmarks, Words& all) const {
    return grow(core, ours_beside(mates_of_ours(core)) & ours, landmarks, all);
  }
  GAMESWEEP_LANES static Words grow(Cells& found, const Cells& next, const Cells& landmarks, Words& all) {
    const Words stops = (next - found).where_empty();
    found = found | next;
    all = (landmarks - found).where_empty();
    return stops | all;
  }
};

// The two searches run side by side. The one upstream need not wait to learn which cells are live, since a
// live cell leads only to live ones. Each step waits for the one before, so all else is kept out of that
// chain: the sets grow without a frontier, and the landmarks only end the loop.
template <std::size_t Size>
GAMESWEEP_LANES void fill_lanes(PlaneLanes<Size>& lanes, const typename PlaneLanes<Size>::Input& input) {
  using Cells = Sets<Size>;
  LaneSteps<Cells> steps{Words{} + input.stride};
  for (std::size_t way = 0; way < 4; ++way) steps.matching[way] = Cells::in_every_lane(input.matching[way]);
  const Cells token = Cells::one_in_each_lane(input.replies);
  const Cells ours = Cells::in_every_lane(input.ours);
  const Cells reply_mates = steps.mates_of_theirs(Cells::in_every_lane(input.replies));
  const Cells landmarks = Cells::in_every_lane(input.landmarks);
  Cells live = steps.mates_of_theirs(token);
  Cells core = steps.ours_beside(token) & ours;
  for (Cells& way : steps.matching) way = way & (Cells::in_every_lane(input.theirs) - token);

  Words all_live;
  Words all_core;
  Words live_ends;
  Words core_ends;
  // In one word the second search is free. In two it is not, so the one that lasts longer goes on alone.
  do {
    live_ends = steps.grow_down(live, reply_mates, all_live);
    core_ends = steps.grow_up(core, ours, landmarks, all_core);
  } while (Size == 1 ? !in_all_lanes(live_ends & core_ends)
                     : !in_all_lanes(live_ends) && !in_all_lanes(core_ends));
  if constexpr (Size > 1) {
    while (!in_all_lanes(live_ends)) live_ends = steps.grow_down(live, reply_mates, all_live);
    while (!in_all_lanes(core_ends)) core_ends = steps.grow_up(core, ours, landmarks, all_core);
  }
  live = live | ours.only_in(all_live);
  core = (core | ours.only_in(all_core)) & live;
  std::memcpy(&lanes.live, &live, sizeof live);
  std::memcpy(&lanes.core, &core, sizeof core);
}

template <std::size_t Size>
GAMESWEEP_FLATTEN GAMESWEEP_UNPACKED GAMESWEEP_AVX2 void fill_avx2(
    PlaneLanes<Size>& lanes, const typename PlaneLanes<Size>::Input& input) {
  fill_lanes(lanes, input);
}

// The same four lanes, with three-input logic and twice the registers.
template <std::size_t Size>
GAMESWEEP_FLATTEN GAMESWEEP_UNPACKED GAMESWEEP_AVX512 void fill_avx512(
    PlaneLanes<Size>& lanes, const typename PlaneLanes<Size>::Input& input) {
  fill_lanes(lanes, input);
}

}  // namespace

template <std::size_t HalfWords>
void PlaneLanes<HalfWords>::fill(const Input& input, VectorLevel level) {
  level == VectorLevel::avx512 ? fill_avx512(*this, input) : fill_avx2(*this, input);
}

template struct PlaneLanes<1>;
template struct PlaneLanes<2>;

}  // namespace gamesweep::zigzag::bipartite

#undef GAMESWEEP_LANES
#endif
