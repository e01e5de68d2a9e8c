#pragma once

#include <atomic>
#include <string>

namespace gamesweep::jobs {

// From now on INT, TERM, USR1, USR2 and HUP set the returned flag instead of ending the process.
std::atomic<bool>& stop_on_signals();

// The last of those that came, or 0.
int last_stop_signal();
// For one that another process of the run has had.
void stop_as_if_by(int signal);

// Such as "stopped by SIGTERM". If no signal came, it names the time limit.
std::string stop_text();

}  // namespace gamesweep::jobs
