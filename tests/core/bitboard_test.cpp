#include "solver/core/bitboard.hpp"

#include <gtest/gtest.h>

#include <bitset>
#include <random>

namespace gamesweep {
namespace {

std::bitset<192> as_bitset(const Bitboard<3>& set) {
  std::bitset<192> bits;
  set.for_each([&](std::size_t bit) { bits.set(bit); });
  return bits;
}

TEST(Bitboard, AgreesWithTheStandardBitset) {
  std::mt19937_64 random(1);
  for (unsigned places = 0; places < 200; ++places) {
    const Bitboard<3> left{{random(), random(), random()}};
    const Bitboard<3> right{{random(), random(), random()}};
    EXPECT_EQ(as_bitset(left << places), as_bitset(left) << places);
    EXPECT_EQ(as_bitset(left >> places), as_bitset(left) >> places);
    EXPECT_EQ(as_bitset(left - right), as_bitset(left) & ~as_bitset(right));
    EXPECT_EQ(static_cast<std::size_t>(left.count()), as_bitset(left).count());
    EXPECT_EQ(Bitboard<3>::single(places % 192).lowest(), places % 192);
  }
}

}  // namespace
}  // namespace gamesweep
