#include "jobs/text/log.hpp"

#include <spdlog/logger.h>
#include <spdlog/sinks/stdout_color_sinks.h>
#include <sys/ioctl.h>
#include <unistd.h>

#include <atomic>
#include <cstdio>
#include <cstdlib>
#include <mutex>

namespace gamesweep::jobs {
namespace {

std::atomic<Verbosity> chosen_verbosity{Verbosity::everything};
std::atomic<void (*)(LogKind, std::string_view)> chosen_sink{nullptr};

// Keeps the progress bar below the messages.
class Console {
 public:
  Console() { logger_.set_pattern(terminal_columns() > 0 ? "%T %^%l%$: %v" : "%Y-%m-%d %T %l: %v"); }

  void print(spdlog::level::level_enum level, std::string_view message) {
    const std::scoped_lock lock(mutex_);
    if (!bar_.empty()) draw("");
    logger_.log(level, spdlog::string_view_t(message.data(), message.size()));
    if (!bar_.empty()) draw(bar_);
  }

  void set_bar(const std::string& line) {
    const std::scoped_lock lock(mutex_);
    if (line != bar_) draw(line);
    bar_ = line;
  }

 private:
  static void draw(const std::string& line) { std::fprintf(stderr, "\r%s\033[K", line.c_str()); }

  std::mutex mutex_;
  std::string bar_;
  spdlog::logger logger_{
      "gamesweep",
      std::make_shared<spdlog::sinks::stderr_color_sink_st>(
          std::getenv("NO_COLOR") != nullptr ? spdlog::color_mode::never : spdlog::color_mode::automatic)};
};

Console& console() {
  static Console instance;
  return instance;
}

void emit(LogKind kind, spdlog::level::level_enum level, std::string_view message) {
  if (const auto sink = chosen_sink.load()) return sink(kind, message);
  console().print(level, message);
}

}  // namespace

void redirect_log(void (*sink)(LogKind, std::string_view)) { chosen_sink = sink; }

void set_verbosity(Verbosity verbosity) { chosen_verbosity = verbosity; }

void log_info(std::string_view message) {
  if (chosen_verbosity == Verbosity::everything) emit(LogKind::info, spdlog::level::info, message);
}

void log_warning(std::string_view message) { emit(LogKind::warning, spdlog::level::warn, message); }
void log_error(std::string_view message) { emit(LogKind::error, spdlog::level::err, message); }

std::size_t terminal_columns() {
  if (chosen_sink != nullptr) return 80;
  const char* kind = std::getenv("TERM");
  if (::isatty(STDERR_FILENO) == 0 || (kind != nullptr && std::string_view(kind) == "dumb")) return 0;
  winsize size{};
  return ::ioctl(STDERR_FILENO, TIOCGWINSZ, &size) == 0 && size.ws_col > 0 ? size.ws_col : 80;
}

void log_progress(const std::string& line) {
  if (chosen_verbosity == Verbosity::warnings) return;
  if (const auto sink = chosen_sink.load()) return sink(LogKind::progress, line);
  if (terminal_columns() > 0) {
    console().set_bar(line);
  } else if (!line.empty()) {
    console().print(spdlog::level::info, line);
  }
}

}  // namespace gamesweep::jobs
