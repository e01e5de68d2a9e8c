#include "solver/zigzag/bipartite/risk_features.hpp"

#include <algorithm>
#include <bit>
#include <cassert>
#include <cstdlib>
#include <utility>

namespace gamesweep::zigzag::bipartite {
namespace {

constexpr int sight = 5;  // From the token, along each axis.
constexpr int near_places = (2 * sight + 1) * (2 * sight + 1);
constexpr int reach = 9;  // From a corner of the board.
constexpr int board_places = (reach + 1) * (reach + 1);
constexpr int corner_kinds = 16;  // Ours or theirs, convex or concave, and facing one of four ways.
constexpr int most_size_class = 21;

// The first number of each group of features. Near the token, a cell's place tells whose it is.
constexpr int of_finishes = 0;
constexpr int of_exits = of_finishes + near_places;
constexpr int of_token_from_goal = of_exits + near_places;
constexpr int of_token_from_far_corner = of_token_from_goal + board_places;
constexpr int of_flags = of_token_from_far_corner + board_places;
constexpr int of_size = of_flags + 16;
constexpr int of_corners_near = of_size + most_size_class + 1;
constexpr int of_corners_from_goal = of_corners_near + near_places * corner_kinds / 2;
constexpr int of_corners_from_far_corner = of_corners_from_goal + board_places * corner_kinds;
static_assert(of_corners_from_far_corner + board_places * corner_kinds == RiskFeatures::kinds);

// A distance beyond `most` counts as the greatest of the same parity, which keeps a cell's colour.
int cut_to(int most, int distance) {
  const int size = std::abs(distance);
  const int cut = size <= most ? size : most - (size - most) % 2;
  return distance < 0 ? -cut : cut;
}

int near_place(int along, int across) { return (along + sight) * (2 * sight + 1) + across + sight; }

std::uint8_t board_place(int along, int across) {
  return static_cast<std::uint8_t>(cut_to(reach, along) * (reach + 1) + cut_to(reach, across));
}

}  // namespace

RiskChart::RiskChart(const Layout& layout, std::span<const Bearing> bearings, std::size_t capacity)
    : capacity_(capacity) {
  const Bearing far{.along = std::ranges::max(bearings, {}, &Bearing::along).along,
                    .across = std::ranges::max(bearings, {}, &Bearing::across).across};
  // A layout's rows go along, but may be numbered from the other end, as may its columns.
  const bool rows_reversed = (layout.places[0].bit < layout.stride) != (bearings[0].along == 0);
  const bool cols_reversed = (layout.places[0].bit % layout.stride == 0) != (bearings[0].across == 0);
  for (std::vector<Spot>& spots : spots_) spots.resize(2 * capacity);
  for (std::size_t cell = 0; cell < bearings.size(); ++cell) {
    const Place place = layout.places[cell];
    const bool is_theirs = place.kind == Kind::theirs;
    const std::size_t number = place.bit + (place.odd_row ? capacity / 2 : 0) + (is_theirs ? capacity : 0);
    // The step within a block of the plane goes up from an even row or column, and down from an odd one.
    const unsigned turn = (place.odd_row != rows_reversed ? 1U : 0U) +
                          ((place.odd_row != is_theirs) != cols_reversed ? 2U : 0U);
    for (const bool transposed : {false, true}) {
      Bearing at = bearings[cell];
      Bearing end = far;
      if (transposed) {
        std::swap(at.along, at.across);
        std::swap(end.along, end.across);
      }
      unsigned turns = 0;
      for (unsigned way = 0; way < 4; ++way) {
        const unsigned named = way ^ turn;
        turns |= (transposed ? named / 2 + named % 2 * 2 : named) << (2 * way);
      }
      spots_[transposed ? 1 : 0][number] = {at.along, at.across, board_place(at.along, at.across),
                                            board_place(end.along - at.along, end.across - at.across),
                                            static_cast<std::uint8_t>(turns)};
    }
  }
}

RiskFeatures RiskChart::features(const Sketch& sketch) const {
  const std::size_t words = capacity_ / 64;
  assert(sketch.words.size() == Sketch::sets * words);
  const Spot& upright = spots_[0][capacity_ + sketch.head];
  const std::vector<Spot>& spots = spots_[upright.along < upright.across ? 1 : 0];
  const Spot token = spots[capacity_ + sketch.head];
  RiskFeatures features;
  std::size_t size = 0;
  const auto add = [&](int feature, bool is_wanted = true) {
    features.numbers[size] = static_cast<std::uint16_t>(feature);
    size += static_cast<std::size_t>(is_wanted);
  };
  const auto for_each_spot = [&](std::size_t set, bool is_theirs, const auto& visit) {
    const Spot* first = &spots[is_theirs ? capacity_ : 0];
    for (std::uint64_t word : sketch.words.subspan(set * words, words)) {
      for (; word != 0 && size + 3 <= RiskFeatures::capacity; word &= word - 1)
        visit(first[std::countr_zero(word)]);
      first += 64;
    }
  };

  add(of_token_from_goal + token.from_goal);
  add(of_token_from_far_corner + token.from_far_corner);
  add(of_flags + (sketch.is_tail ? 1 : 0) + (sketch.has_island ? 2 : 0) + 4 * std::min(sketch.spares, 3));
  add(of_size + std::min(sketch.size / 4, most_size_class));
  for (const bool are_exits : {false, true}) {
    for_each_spot(corner_kinds + (are_exits ? 1 : 0), are_exits, [&](const Spot& spot) {
      add((are_exits ? of_exits : of_finishes) +
          near_place(cut_to(sight, spot.along - token.along), cut_to(sight, spot.across - token.across)));
    });
  }
#pragma GCC unroll 16  // Each set then has branches of its own, which are easier to predict.
  for (unsigned set = 0; set < corner_kinds; ++set) {
    for_each_spot(set, set >= corner_kinds / 2, [&](const Spot& spot) {
      const auto kind = static_cast<int>(set / 4 * 4 + (spot.turns >> (set % 4 * 2)) % 4U);
      const int along = spot.along - token.along;
      const int across = spot.across - token.across;
      add(of_corners_near + near_place(along, across) * (corner_kinds / 2) + kind % (corner_kinds / 2),
          std::max(std::abs(along), std::abs(across)) <= sight);
      add(of_corners_from_goal + spot.from_goal * corner_kinds + kind);
      add(of_corners_from_far_corner + spot.from_far_corner * corner_kinds + kind);
    });
  }
  features.size = size;
  return features;
}

}  // namespace gamesweep::zigzag::bipartite
