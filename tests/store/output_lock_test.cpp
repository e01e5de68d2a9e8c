#include "jobs/store/output_lock.hpp"

#include <gmock/gmock.h>
#include <sys/sysmacros.h>

#include <sstream>

namespace gamesweep::jobs {
namespace {

TEST(OutputLock, KnowsMountsWhoseLocksOtherMachinesDoNotSee) {
  const auto is_local = [](unsigned minor_number) {
    return has_local_locks(
        makedev(0, minor_number),
        std::istringstream(
            "31 1 0:5 / /localflock rw shared:1 - nfs4 a:/ rw,vers=4.2,local_lock=none,addr=a\n"
            "32 1 0:51 / /b rw - nfs b:/ rw,vers=3,nolock,local_lock=all,addr=b\n"
            "33 1 0:52 / /c rw - nfs c:/ rw,local_lock=posix\n"
            "34 1 0:53 / /d rw - lustre d:/d rw,localflock,lazystatfs\n"
            "35 1 0:54 / /e rw - lustre e:/e rw,flock\n"));
  };
  for (const unsigned number : {51U, 52U, 53U}) EXPECT_TRUE(is_local(number)) << number;
  for (const unsigned number : {5U, 54U, 55U}) EXPECT_FALSE(is_local(number)) << number;
}

}  // namespace
}  // namespace gamesweep::jobs
