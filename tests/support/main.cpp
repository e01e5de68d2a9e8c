#include <gmock/gmock.h>

// To CTest a whole program is one test, which must not count as passed if any of it was skipped.
int main(int argc, char** argv) {
  constexpr int skipped = 77;
  testing::InitGoogleMock(&argc, argv);
  if (RUN_ALL_TESTS() != 0) return 1;
  return testing::UnitTest::GetInstance()->skipped_test_count() > 0 ? skipped : 0;
}
