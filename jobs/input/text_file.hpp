#pragma once

#include <cstddef>
#include <cstdio>
#include <filesystem>
#include <memory>
#include <string>

namespace gamesweep::jobs {

// Reads a text file in blocks of whole lines, decoded as by `read_text_file`.
class TextReader {
 public:
  TextReader(const std::filesystem::path& file, std::size_t max_bytes);

  // False at the end of the file.
  bool next(std::string& block);

 private:
  bool read_more();
  [[noreturn]] void fail(const std::string& cause) const;
  [[noreturn]] void fail_too_large() const;

  std::filesystem::path file_;
  std::size_t max_bytes_;
  std::size_t bytes_read_ = 0;
  std::unique_ptr<std::FILE, int (*)(std::FILE*)> stream_;
  std::string pending_;
};

// A file's text as UTF-8 with `\n` line ends, whether it has a BOM, CRLF or UTF-16. Throws ConfigError if it
// cannot be read, is not text, or is larger than `max_bytes`.
std::string read_text_file(const std::filesystem::path& file, std::size_t max_bytes);

}  // namespace gamesweep::jobs
