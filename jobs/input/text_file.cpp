#include "jobs/input/text_file.hpp"

#include <utf8proc.h>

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

// Without a BOM, UTF-16 shows by the zero half of its first character.
bool is_utf16(std::string_view bytes) {
  return bytes.starts_with("\xff\xfe") || bytes.starts_with("\xfe\xff") ||
         (bytes.size() >= 2 && (bytes[0] == '\0') != (bytes[1] == '\0'));
}

std::string from_utf16(std::string_view bytes) {
  const std::size_t high = bytes[0] == '\0' || bytes.starts_with("\xfe\xff") ? 0 : 1;
  const auto unit = [&](std::size_t at) -> char32_t {
    return static_cast<unsigned char>(bytes[at + high]) * 256U +
           static_cast<unsigned char>(bytes[at + 1 - high]);
  };
  std::string text;
  for (std::size_t at = 0; at + 1 < bytes.size(); at += 2) {
    char32_t point = unit(at);
    if ((point & 0xfc00U) == 0xd800 && at + 3 < bytes.size() && (unit(at + 2) & 0xfc00U) == 0xdc00) {
      at += 2;
      point = 0x10000 + ((point & 0x3ffU) << 10U) + (unit(at) & 0x3ffU);
    }
    append_utf8(text, point);
  }
  return text;
}

// The length of the well-formed UTF-8 character that starts the bytes, or 0.
std::size_t utf8_length(std::string_view bytes) {
  utf8proc_int32_t point = 0;
  const auto length =
      utf8proc_iterate(reinterpret_cast<const utf8proc_uint8_t*>(bytes.data()), std::ssize(bytes), &point);
  return length < 0 ? 0 : static_cast<std::size_t>(length);
}

char32_t from_windows_1252(unsigned char byte) {
  constexpr std::u16string_view from_0x80 = u"€?‚ƒ„…†‡ˆ‰Š‹Œ?Ž??‘’“”•–—˜™š›œ?žŸ";
  return byte < 0xa0 ? from_0x80[byte - 0x80U] : byte;
}

// Drops BOMs, ends lines with `\n`, and reads bytes that are not UTF-8 as Windows-1252.
std::string normalised(std::string_view bytes) {
  std::string text;
  text.reserve(bytes.size());
  while (!bytes.empty()) {
    const std::size_t length = utf8_length(bytes);
    if (length == 0) {
      append_utf8(text, from_windows_1252(static_cast<unsigned char>(bytes.front())));
    } else if (bytes.front() == '\r') {
      if (!bytes.starts_with("\r\n")) text += '\n';
    } else if (!bytes.starts_with("\ufeff")) {
      text += bytes.substr(0, length);
    }
    bytes.remove_prefix(std::max<std::size_t>(length, 1));
  }
  return text;
}

bool is_plain_ascii(std::string_view bytes) {
  unsigned char bits = 0;
  for (const char byte : bytes) bits |= static_cast<unsigned char>(byte);
  return bits < 0x80 && bytes.find('\r') == std::string_view::npos;
}

}  // namespace

TextReader::TextReader(const std::filesystem::path& file, std::size_t max_bytes)
    : file_(file), max_bytes_(max_bytes), stream_(std::fopen(file.c_str(), "rb"), &std::fclose) {
  if (!stream_) fail(std::string("cannot be read: ") + std::strerror(errno));
  std::error_code error;
  if (const auto size = std::filesystem::file_size(file, error); !error) size_ = size;
  if (size_ > max_bytes) fail_too_large();
  read_more();
  if (const std::string_view format = binary_format(pending_); !format.empty())
    fail("this is not a text file, but " + std::string(format));
  if (is_utf16(pending_)) {
    while (read_more()) {
    }
    pending_ = from_utf16(pending_);
  }
}

bool TextReader::next(std::string& block) {
  if (size_ > max_config_bytes) note_share_done(std::min(bytes_read_, size_), size_);
  return take_block(block);
}

bool TextReader::take_block(std::string& block) {
  std::size_t searched = 0;
  std::size_t end = 0;
  while (end == 0) {
    const std::string_view fresh = std::string_view(pending_).substr(searched);
    if (fresh.find('\0') != std::string_view::npos) fail("this is not a text file");
    const std::size_t line_end = fresh.rfind('\n');
    if (line_end != std::string_view::npos) end = searched + line_end + 1;
    searched = pending_.size();
    if (end == 0 && !read_more()) break;
  }
  block.assign(pending_, 0, end == 0 ? pending_.size() : end);
  pending_.erase(0, block.size());
  if (block.empty()) return false;
  if (!is_plain_ascii(block)) block = normalised(block);
  return true;
}

void TextReader::append_rest(std::string& text) {
  text.reserve(size_);
  for (std::string block; take_block(block);) text += block;
}

bool TextReader::read_more() {
  const std::size_t before = pending_.size();
  pending_.resize(before + block_bytes);
  const std::size_t count = std::fread(pending_.data() + before, 1, block_bytes, stream_.get());
  if (std::ferror(stream_.get()) != 0) fail(std::string("cannot be read: ") + std::strerror(errno));
  pending_.resize(before + count);
  bytes_read_ += count;
  if (bytes_read_ > max_bytes_) fail_too_large();
  return count > 0;
}

void TextReader::fail(const std::string& cause) const {
  throw ConfigError({std::make_shared<const std::filesystem::path>(file_)}, cause);
}

void TextReader::fail_too_large() const {
  const bool whole_mebibytes = max_bytes_ % (std::size_t{1} << 20) == 0;
  fail("the file is too large: the limit is " + (whole_mebibytes ? std::to_string(max_bytes_ >> 20U) + " MiB"
                                                                 : std::to_string(max_bytes_) + " bytes"));
}

std::string read_text_file(const std::filesystem::path& file, std::size_t max_bytes) {
  TextReader reader(file, max_bytes);
  std::string text;
  reader.append_rest(text);
  return text;
}

void append_utf8(std::string& text, char32_t point) {
  std::array<utf8proc_uint8_t, 4> bytes{};
  text.append(bytes.begin(),
              bytes.begin() + utf8proc_encode_char(static_cast<utf8proc_int32_t>(point), bytes.data()));
}

std::string as_utf8(std::string_view bytes) { return normalised(bytes); }

}  // namespace gamesweep::jobs
