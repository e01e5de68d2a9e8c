#pragma once

#include <gmock/gmock.h>
#include <unistd.h>

#include <filesystem>
#include <fstream>
#include <string>

#include "jobs/config/error.hpp"

namespace gamesweep::jobs {

// A file that lasts as long as the object.
class ScratchFile {
 public:
  explicit ScratchFile(const std::string& bytes, const std::string& name = "input")
      : folder_(testing::TempDir() + "gamesweep-config-" + std::to_string(getpid())), path_(folder_ / name) {
    std::filesystem::create_directories(folder_);
    std::ofstream(path_, std::ios::binary) << bytes;
  }
  ScratchFile(const ScratchFile&) = delete;
  ScratchFile& operator=(const ScratchFile&) = delete;
  ~ScratchFile() {
    std::error_code ignored;
    std::filesystem::remove(path_, ignored);
    std::filesystem::remove(folder_, ignored);  // Once it is empty.
  }

  [[nodiscard]] const std::filesystem::path& path() const { return path_; }

 private:
  std::filesystem::path folder_;
  std::filesystem::path path_;
};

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
