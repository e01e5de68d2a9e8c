#pragma once

#include <cstddef>
#include <cstdio>
#include <filesystem>
#include <memory>
#include <string>

#include "jobs/text/unicode.hpp"

namespace gamesweep::jobs {

inline constexpr const char* default_encoding = "UTF-8";

// Reads a text file in blocks of whole lines, decoded as by `read_text_file`.
class TextReader {
 public:
  TextReader(const std::filesystem::path& file, std::size_t max_bytes, const std::string& encoding);

  // False at the end of the file.
  bool next(std::string& block);
  // Appends all the blocks that are left.
  void append_rest(std::string& text);

 private:
  bool take_block(std::string& block);
  void read_bytes();
  bool decode_more();
  [[noreturn]] void fail(const std::string& cause, std::size_t line = 0) const;
  [[noreturn]] void fail_too_large() const;

  std::filesystem::path file_;
  std::size_t max_bytes_;
  std::size_t size_ = 0;  // 0 if it is not known, as of a pipe.
  std::size_t bytes_read_ = 0;
  std::size_t lines_taken_ = 0;
  std::unique_ptr<std::FILE, int (*)(std::FILE*)> stream_;
  std::unique_ptr<TextDecoder> decoder_;
  std::string bytes_;    // Read, and not yet decoded.
  std::string pending_;  // Decoded, and not yet taken.
};

// A file's text as UTF-8 with `\n` line ends. A byte-order mark overrides the encoding. Throws ConfigError if
// the file cannot be read, is not text in that encoding, or is larger than `max_bytes`.
std::string read_text_file(const std::filesystem::path& file, std::size_t max_bytes,
                           const std::string& encoding = default_encoding);

}  // namespace gamesweep::jobs
