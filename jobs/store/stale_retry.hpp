#pragma once

#include <cerrno>
#include <chrono>
#include <system_error>
#include <thread>

namespace gamesweep::jobs {

// On NFS an open file goes stale when another machine replaces it, as a run does at each writing. `read`
// opens its files itself, and is called a few times.
template <typename Read>
auto retry_if_stale(Read read) {
  using namespace std::chrono_literals;
  for (auto pause = 10ms;; pause *= 3) {
    try {
      return read();
    } catch (const std::system_error& error) {
      if (error.code().value() != ESTALE || pause > 300ms) throw;
    }
    std::this_thread::sleep_for(pause);
  }
}

}  // namespace gamesweep::jobs
