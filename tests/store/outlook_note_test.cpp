#include "jobs/store/outlook_note.hpp"

#include <gtest/gtest.h>

namespace gamesweep::jobs {
namespace {

TEST(OutlookNote, ReadsVersion1AndNothingElse) {
  const OutlookNote note =
      OutlookNote::read(GAMESWEEP_TEST_DATA "/formats/outlook-1.txt").value_or(OutlookNote{});
  EXPECT_EQ(note.job, "shape=15x15");
  EXPECT_EQ(note.seconds, 754);
  EXPECT_EQ(note.text, "not first, about 35% done, 22m00s left, table 40% full");
  EXPECT_FALSE(OutlookNote::read(GAMESWEEP_TEST_DATA "/formats/journal-v1.bin").has_value());
}

}  // namespace
}  // namespace gamesweep::jobs
