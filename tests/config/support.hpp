#pragma once

#include <gmock/gmock.h>

#include <string>

#include "jobs/input/error.hpp"

namespace gamesweep::jobs {

// The message of the ConfigError that the action throws.
template <typename Action>
std::string refusal_of(Action action) {
  try {
    static_cast<void>(action());
  } catch (const ConfigError& error) {
    return error.what();
  }
  return "accepted";
}

inline std::string as_utf16(const std::string& ascii, bool big_endian) {
  std::string bytes;
  for (const char letter : ascii) bytes += big_endian ? std::string{'\0', letter} : std::string{letter, '\0'};
  return bytes;
}

}  // namespace gamesweep::jobs
