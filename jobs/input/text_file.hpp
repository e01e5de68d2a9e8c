#pragma once

#include <cstddef>
#include <cstdio>
#include <filesystem>
#include <memory>
#include <string>
#include <string_view>

namespace gamesweep::jobs {

// Reads a text file in blocks of whole lines, decoded as by `read_text_file`.
class TextReader {
 public:
  TextReader(const std::filesystem::path& file, std::size_t max_bytes);

  // False at the end of the file.
  bool next(std::string& block);
  // Appends all the blocks that are left.
  void append_rest(std::string& text);

 private:
  bool take_block(std::string& block);
  bool read_more();
  [[noreturn]] void fail(const std::string& cause) const;
  [[noreturn]] void fail_too_large() const;

  std::filesystem::path file_;
  std::size_t max_bytes_;
  std::size_t size_ = 0;  // 0 if it is not known, as of a pipe.
  std::size_t bytes_read_ = 0;
  std::unique_ptr<std::FILE, int (*)(std::FILE*)> stream_;
  std::string pending_;
};

// A file's text as UTF-8 with `\n` line ends, whether it has a BOM, CRLF or UTF-16. Throws ConfigError if it
// cannot be read, is not text, or is larger than `max_bytes`.
std::string read_text_file(const std::filesystem::path& file, std::size_t max_bytes);

void append_utf8(std::string& text, char32_t point);

// For a name that comes from outside a file: bytes that are not UTF-8 are read as Windows-1252.
std::string as_utf8(std::string_view bytes);

}  // namespace gamesweep::jobs
