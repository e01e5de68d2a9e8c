#include "jobs/input/text_file.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <cstring>
#include <string_view>
#include <utility>

#include "jobs/budget/memory_account.hpp"
#include "jobs/input/bounds.hpp"
#include "jobs/input/error.hpp"

namespace gamesweep::jobs {
namespace {

constexpr std::size_t block_bytes = std::size_t{1} << 18;

// What a file is, by its first bytes, if people are likely to take it for text.
std::string_view binary_format(std::string_view bytes) {
  constexpr std::array<std::pair<std::string_view, std::string_view>, 10> formats{
      {{"\x1f\x8b", "a gzip archive: unpack it first"},
       {"BZh91AY", "a bzip2 archive: unpack it first"},
       {"\xfd\x37zXZ", "an xz archive: unpack it first"},
       {"\x28\xb5\x2f\xfd", "a Zstandard archive: unpack it first"},
       {"PK\x03\x04", "a ZIP archive or a spreadsheet (xlsx, ods): unpack it, or save it as CSV"},
       {"\xd0\xcf\x11\xe0", "an Excel or Word file: save it as CSV or as text"},
       {"PAR1\x15", "a Parquet table: save it as CSV"},
       {"\x89HDF", "an HDF5 file"},
       {"\x89PNG", "a PNG picture"},
       {"%PDF-", "a PDF document"}}};
  for (const auto& [magic, name] : formats) {
    if (bytes.starts_with(magic)) return name;
  }
  return "";
}

// Ends lines with `\n`, and drops byte-order marks: files that were joined have them in the middle too.
void tidy_lines(std::string& text) {
  constexpr std::string_view mark = "\ufeff";
  if (text.find('\r') == std::string::npos && text.find(mark) == std::string::npos) return;
  std::size_t kept = 0;
  for (std::string_view rest = text; !rest.empty();) {
    const bool is_mark = rest.starts_with(mark);
    if (!is_mark && !rest.starts_with("\r\n")) text[kept++] = rest[0] == '\r' ? '\n' : rest[0];
    rest.remove_prefix(is_mark ? mark.size() : 1);
  }
  text.resize(kept);
}

std::size_t line_ends_in(std::string_view text) {
  return static_cast<std::size_t>(std::ranges::count(text, '\n'));
}

}  // namespace

TextReader::TextReader(const std::filesystem::path& file, std::size_t max_bytes, const std::string& encoding)
    : file_(file), max_bytes_(max_bytes), stream_(std::fopen(file.c_str(), "rb"), &std::fclose) {
  if (!stream_) fail(std::string("cannot be read: ") + std::strerror(errno));
  std::error_code error;
  if (const auto size = std::filesystem::file_size(file, error); !error) size_ = size;
  if (size_ > max_bytes) fail_too_large();
  read_bytes();
  if (const std::string_view format = binary_format(bytes_); !format.empty())
    fail("this is not a text file, but " + std::string(format));
  decoder_ = std::make_unique<TextDecoder>(bytes_, encoding);
}

bool TextReader::next(std::string& block) {
  if (size_ > max_config_bytes) note_share_done(std::min(bytes_read_, size_), size_);
  return take_block(block);
}

bool TextReader::take_block(std::string& block) {
  std::size_t searched = 0;
  std::size_t end = 0;
  while (end == 0) {
    const std::size_t line_end = std::string_view(pending_).substr(searched).rfind('\n');
    if (line_end != std::string_view::npos) end = searched + line_end + 1;
    searched = pending_.size();
    if (end == 0 && !decode_more()) break;
  }
  block.assign(pending_, 0, end == 0 ? pending_.size() : end);
  pending_.erase(0, block.size());
  if (block.empty()) return false;
  tidy_lines(block);
  lines_taken_ += line_ends_in(block);
  return true;
}

void TextReader::append_rest(std::string& text) {
  text.reserve(size_);
  for (std::string block; take_block(block);) text += block;
}

void TextReader::read_bytes() {
  bytes_.resize(block_bytes);
  bytes_.resize(std::fread(bytes_.data(), 1, block_bytes, stream_.get()));
  if (std::ferror(stream_.get()) != 0) fail(std::string("cannot be read: ") + std::strerror(errno));
  bytes_read_ += bytes_.size();
  if (bytes_read_ > max_bytes_) fail_too_large();
}

// False at the end of the file.
bool TextReader::decode_more() {
  const std::size_t before = pending_.size();
  const bool is_decoded = decoder_->decode(bytes_, pending_);
  // No text holds a zero, but UTF-16 that is read as UTF-8 does.
  if (const std::size_t zero = pending_.find('\0', before); !is_decoded || zero != std::string::npos) {
    std::string sound = pending_.substr(0, zero);
    tidy_lines(sound);
    const std::string cause = zero != std::string::npos ? "this line holds a zero byte, so it is not text in"
                                                        : "this line is not text in";
    fail(
        fmt::format("{} {}. Save the file as UTF-8. For a graph file or map, the key `encoding` "
                    "may name its encoding instead, such as `encoding: windows-1252` or `encoding: utf-16le`",
                    cause, decoder_->encoding()),
        lines_taken_ + line_ends_in(sound) + 1);
  }
  if (bytes_.empty()) return false;
  read_bytes();
  return true;
}

void TextReader::fail(const std::string& cause, std::size_t line) const {
  throw ConfigError({std::make_shared<const std::filesystem::path>(file_), line}, cause);
}

void TextReader::fail_too_large() const {
  const bool whole_mebibytes = max_bytes_ % (std::size_t{1} << 20) == 0;
  fail("the file is too large: the limit is " + (whole_mebibytes ? std::to_string(max_bytes_ >> 20U) + " MiB"
                                                                 : std::to_string(max_bytes_) + " bytes"));
}

std::string read_text_file(const std::filesystem::path& file, std::size_t max_bytes,
                           const std::string& encoding) {
  TextReader reader(file, max_bytes, encoding);
  std::string text;
  reader.append_rest(text);
  return text;
}

}  // namespace gamesweep::jobs
