#pragma once

#include <cstddef>
#include <functional>

namespace gamesweep {

// Calls `work(first, end)` on pieces of a range, of about `grain` numbers or more, on the idle threads of the
// caller's oneTBB arena. While it waits, the caller picks up no other job.
void in_parallel(std::size_t first, std::size_t end, std::size_t grain,
                 const std::function<void(std::size_t, std::size_t)>& work);

}  // namespace gamesweep
