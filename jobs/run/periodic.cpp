#include "jobs/run/periodic.hpp"

#include <chrono>
#include <utility>

namespace gamesweep::jobs {

Periodic::Periodic(double first_pause, std::function<double()> chore)
    : thread_([this, pause = first_pause, repeat = std::move(chore)](const std::stop_token& stop) mutable {
        std::unique_lock lock(mutex_);
        while (!wake_.wait_for(lock, stop, std::chrono::duration<double>(pause),
                               [&] { return stop.stop_requested(); })) {
          pause = repeat();
        }
      }) {}

}  // namespace gamesweep::jobs
