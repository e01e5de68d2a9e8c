#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>

// Messages on standard error. Safe from any thread.
namespace gamesweep::jobs {

enum class Verbosity : std::uint8_t {
  warnings,
  progress,  // Warnings, and progress.
  everything,
};

void set_verbosity(Verbosity verbosity);

enum class LogKind : std::uint8_t { progress, info, warning, error };
// For a program that has the library within it: from now on `sink` gets what standard error would, as if it
// were a terminal. It is called from any thread.
void redirect_log(void (*sink)(LogKind kind, std::string_view message));

void log_info(std::string_view message);
void log_warning(std::string_view message);
void log_error(std::string_view message);

// The width of the terminal that standard error goes to, or 0 if it goes elsewhere.
std::size_t terminal_columns();
// On a terminal, a last line that is redrawn in place, and that an empty text removes. Elsewhere, a message.
void log_progress(const std::string& line);

}  // namespace gamesweep::jobs
