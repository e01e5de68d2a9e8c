#pragma once

#include <atomic>
#include <string>

namespace gamesweep::jobs {

// From now on INT, TERM, USR1, USR2 and HUP set the returned flag instead of ending the process.
std::atomic<bool>& stop_on_signals();

// Such as "stopped by SIGTERM". If no signal came, it names the time limit.
std::string stop_text();

}  // namespace gamesweep::jobs
