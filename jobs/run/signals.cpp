#include "jobs/run/signals.hpp"

#include <array>
#include <csignal>
#include <string_view>
#include <utility>

namespace gamesweep::jobs {
namespace {

constexpr std::array<std::pair<int, std::string_view>, 5> stop_signals{{{SIGINT, "SIGINT"},
                                                                        {SIGTERM, "SIGTERM"},
                                                                        {SIGUSR1, "SIGUSR1"},
                                                                        {SIGUSR2, "SIGUSR2"},
                                                                        {SIGHUP, "SIGHUP"}}};

std::atomic<bool> stop_requested{false};
std::atomic<int> last_signal{0};

void note_signal(int number) {
  last_signal = number;
  stop_requested = true;
}

bool is_ignored(int number) {
  struct sigaction action{};
  return ::sigaction(number, nullptr, &action) == 0 && action.sa_handler == SIG_IGN;
}

}  // namespace

std::atomic<bool>& stop_on_signals() {
  struct sigaction action{};
  action.sa_handler = note_signal;
  action.sa_flags = SA_RESTART;
  for (const auto& [number, name] : stop_signals) {
    const bool under_nohup = number == SIGHUP && is_ignored(number);
    if (!under_nohup) ::sigaction(number, &action, nullptr);
  }
  return stop_requested;
}

int last_stop_signal() { return last_signal; }

void stop_as_if_by(int signal) {
  if (signal != 0) note_signal(signal);
}

std::string stop_text() {
  for (const auto& [number, name] : stop_signals) {
    if (number == last_signal) return "stopped by " + std::string(name);
  }
  return "stopped by the time limit";
}

}  // namespace gamesweep::jobs
