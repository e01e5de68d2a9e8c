#pragma once

#include <condition_variable>
#include <functional>
#include <mutex>
#include <thread>

namespace gamesweep::jobs {

// Repeats a chore on a thread of its own. Destruction waits for a call under way, but never for a pause.
class Periodic {
 public:
  // The chore returns the seconds until its next call, and does not throw.
  Periodic(double first_pause, std::function<double()> chore);

 private:
  std::mutex mutex_;
  std::condition_variable_any wake_;
  std::jthread thread_;
};

}  // namespace gamesweep::jobs
