#pragma once

#include <atomic>
#include <string_view>

namespace gamesweep::jobs {

// From now on INT, TERM, USR1, USR2 and HUP set the returned flag instead of ending the process.
std::atomic<bool>& stop_on_signals();

// Such as `SIGTERM`; empty if none came.
std::string_view received_signal();

}  // namespace gamesweep::jobs
