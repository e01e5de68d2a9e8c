#include "solver/zigzag/bipartite/plane_lanes.hpp"

#ifdef GAMESWEEP_X86
#include <immintrin.h>

#include <cstring>

#define GAMESWEEP_LANES [[gnu::always_inline]] GAMESWEEP_AVX2 inline

namespace gamesweep::zigzag::bipartite {
namespace {

using Words = std::uint64_t __attribute__((vector_size(32)));

// A set of cells in each lane. The steps below are those of `Plane`.
struct Sets {
  Words even;
  Words odd;
};

GAMESWEEP_LANES Sets operator&(const Sets& left, const Sets& right) {
  return {left.even & right.even, left.odd & right.odd};
}
GAMESWEEP_LANES Sets operator|(const Sets& left, const Sets& right) {
  return {left.even | right.even, left.odd | right.odd};
}
GAMESWEEP_LANES Sets operator-(const Sets& left, const Sets& right) {
  return {left.even & ~right.even, left.odd & ~right.odd};
}

GAMESWEEP_LANES Sets in_every_lane(const ReplyLanes::Set& set) {
  return {Words{} + set.words[0], Words{} + set.words[1]};
}

// Everything in the lanes where the set is empty, and nothing in the others.
GAMESWEEP_LANES Sets where_empty(const Sets& sets) {
  const auto mask = reinterpret_cast<Words>((sets.even | sets.odd) == 0);
  return {mask, mask};
}

GAMESWEEP_LANES bool any_lane(const Sets& sets) {
  const auto all = reinterpret_cast<__m256i>(sets.even | sets.odd);
  return _mm256_testz_si256(all, all) == 0;
}

GAMESWEEP_LANES Sets one_in_each_lane(ReplyLanes::Set cells) {
  const std::array taken{cells.take_lowest(), cells.take_lowest(), cells.take_lowest(), cells.take_lowest()};
  return {Words{taken[0].words[0], taken[1].words[0], taken[2].words[0], taken[3].words[0]},
          Words{taken[0].words[1], taken[1].words[1], taken[2].words[1], taken[3].words[1]}};
}

struct LaneSteps {
  Words stride;
  std::array<Sets, 4> matching;

  [[nodiscard]] GAMESWEEP_LANES Sets theirs_beside(const Sets& ours) const {
    const Words both = ours.even | ours.odd;
    return {both | ours.even >> 1 | ours.odd << stride, both | ours.odd << 1 | ours.even >> stride};
  }
  [[nodiscard]] GAMESWEEP_LANES Sets ours_beside(const Sets& theirs) const {
    const Words both = theirs.even | theirs.odd;
    return {both | theirs.even << 1 | theirs.odd << stride, both | theirs.odd >> 1 | theirs.even >> stride};
  }
  [[nodiscard]] GAMESWEEP_LANES Sets mates_of_theirs(const Sets& theirs) const {
    const std::array way{theirs & matching[0], theirs & matching[1], theirs & matching[2],
                         theirs & matching[3]};
    return {way[0].even | way[1].even << 1 | way[2].odd | way[3].odd << stride,
            way[0].odd | way[1].odd >> 1 | way[2].even | way[3].even >> stride};
  }
  [[nodiscard]] GAMESWEEP_LANES Sets mates_of_ours(const Sets& ours) const {
    return (ours & matching[0]) | (Sets{ours.even >> 1, ours.odd << 1} & matching[1]) |
           (Sets{ours.odd, ours.even} & matching[2]) |
           (Sets{ours.odd << stride, ours.even >> stride} & matching[3]);
  }
};

// The two searches run side by side. The one upstream need not wait to learn which cells are live, since a
// live cell leads only to live ones.
GAMESWEEP_LANES void fill_lanes(ReplyLanes& lanes, const ReplyLanes::Input& input) {
  const LaneSteps steps{Words{} + input.stride,
                        {in_every_lane(input.matching[0]), in_every_lane(input.matching[1]),
                         in_every_lane(input.matching[2]), in_every_lane(input.matching[3])}};
  const Sets token = one_in_each_lane(input.replies);
  const Sets ours = in_every_lane(input.ours);
  const Sets theirs = in_every_lane(input.theirs) - token;
  const Sets reply_mates = steps.mates_of_theirs(in_every_lane(input.replies));
  const Sets landmarks = in_every_lane(input.landmarks);

  Sets live = steps.mates_of_theirs(token);
  Sets core = steps.ours_beside(token) & ours;
  for (Sets down = live, up = core;;) {
    live = live | (ours & where_empty(reply_mates - live));
    core = core | (ours & where_empty(landmarks - core));
    down = steps.mates_of_theirs(steps.theirs_beside(down) & theirs) - live;
    up = (steps.ours_beside(steps.mates_of_ours(up) & theirs) & ours) - core;
    if (!any_lane(down | up)) break;
    live = live | down;
    core = core | up;
  }
  core = core & live;
  std::memcpy(&lanes.live, &live, sizeof live);
  std::memcpy(&lanes.core, &core, sizeof core);
}

GAMESWEEP_AVX2 void fill_avx2(ReplyLanes& lanes, const ReplyLanes::Input& input) { fill_lanes(lanes, input); }

// The same four lanes, with three-input logic and twice the registers.
GAMESWEEP_AVX512 void fill_avx512(ReplyLanes& lanes, const ReplyLanes::Input& input) {
  fill_lanes(lanes, input);
}

}  // namespace

void ReplyLanes::fill(const Input& input, VectorLevel level) {
  (level == VectorLevel::avx512 ? fill_avx512 : fill_avx2)(*this, input);
}

}  // namespace gamesweep::zigzag::bipartite

#undef GAMESWEEP_LANES
#endif
