#include "solver/core/in_parallel.hpp"

#include <oneapi/tbb/parallel_for.h>
#include <oneapi/tbb/task_arena.h>

namespace gamesweep {

void in_parallel(std::size_t first, std::size_t end, std::size_t grain,
                 const std::function<void(std::size_t, std::size_t)>& work) {
  if (end - first <= grain || tbb::this_task_arena::max_concurrency() == 1) {
    work(first, end);
    return;
  }
  // A context of its own, so that cancelling an outer loop cannot leave this one half done.
  tbb::task_group_context context(tbb::task_group_context::isolated);
  tbb::this_task_arena::isolate([&] {
    tbb::parallel_for(
        tbb::blocked_range<std::size_t>(first, end, grain),
        [&](const auto& range) { work(range.begin(), range.end()); }, context);
  });
}

}  // namespace gamesweep
