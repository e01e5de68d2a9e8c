#pragma once

#include <filesystem>
#include <stdexcept>
#include <string_view>

// The one guard by which no command overwrites a file of another kind.
namespace gamesweep::jobs {

// A file that this program did not write, or that a later version wrote.
class ForeignFile : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

// Writing was refused, and the file is as it was: exit code 2.
class WouldOverwrite : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

// How a file that the program writes is known again.
struct FileKind {
  std::string_view name;     // Such as "a certificate".
  std::string_view opening;  // Its first bytes.
  std::string_view mark;     // If others write such files too: what ours has in its first 4 KiB.
};

inline constexpr FileKind certificate_kind{"a certificate", "gamesweep proof"};
inline constexpr FileKind page_kind{"a page from gamesweep", "<!DOCTYPE html>", " - gamesweep</title>"};
inline constexpr FileKind svg_kind{"a figure from gamesweep",
                                   R"(<svg xmlns="http://www.w3.org/2000/svg" role="img")"};
inline constexpr FileKind tikz_kind{"a figure from gamesweep", "% Compile this file as it is", "{tikz}"};

// False for anything but a regular file.
bool is_of_kind(const std::filesystem::path& path, const FileKind& kind);

// Throws WouldOverwrite if the path is a folder, or a file of another kind. Links are followed. An empty
// file, a pipe or a device has nothing to lose. Call it before long work too, so that a slip costs no time.
void check_replaceable(const std::filesystem::path& path, const FileKind& kind);

// Checks the file, makes its folder, and replaces it atomically and durably.
void save_file(const std::filesystem::path& path, const FileKind& kind, std::string_view contents);

}  // namespace gamesweep::jobs
