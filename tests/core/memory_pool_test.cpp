#include "solver/core/memory_pool.hpp"

#include <gtest/gtest.h>

namespace gamesweep {
namespace {

TEST(MemoryPool, ReservationsShareOneBudget) {
  MemoryPool pool(100);
  Reservation first(pool, 60);
  {
    Reservation second(pool, 30);
    EXPECT_FALSE(first.try_resize(71));
    EXPECT_EQ(first.bytes(), 60U);
    EXPECT_THROW(Reservation(pool, 11), OutOfBudget);
  }
  EXPECT_TRUE(first.try_resize(100));
  EXPECT_EQ(pool.available(), 0U);
}

}  // namespace
}  // namespace gamesweep
