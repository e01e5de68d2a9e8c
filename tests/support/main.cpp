#include <gmock/gmock.h>
#include <oneapi/tbb/task_arena.h>

// To CTest a whole program is one test, which must not count as passed if any of it was skipped.
int main(int argc, char** argv) {
  constexpr int skipped = 77;
  testing::InitGoogleMock(&argc, argv);
  // The nodes, moves and proofs of a search depend on how its threads are scheduled. So a test has one
  // thread, unless it opens an arena of its own.
  if (tbb::task_arena(1).execute([] { return RUN_ALL_TESTS(); }) != 0) return 1;
  return testing::UnitTest::GetInstance()->skipped_test_count() > 0 ? skipped : 0;
}
