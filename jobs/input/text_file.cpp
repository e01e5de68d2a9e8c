#include "jobs/input/text_file.hpp"

#include <algorithm>
#include <cerrno>
#include <cstring>
#include <string_view>

#include "jobs/input/error.hpp"

namespace gamesweep::jobs {
namespace {

constexpr std::size_t block_bytes = std::size_t{1} << 18;

void append_utf8(std::string& text, char32_t point) {
  const int tail = point < 0x80 ? 0 : point < 0x800 ? 1 : point < 0x10000 ? 2 : 3;
  text += static_cast<char>(tail == 0 ? point : (0xff80U >> tail) | (point >> (6 * tail)));
  for (int i = tail - 1; i >= 0; --i) text += static_cast<char>(0x80U | ((point >> (6 * i)) & 0x3fU));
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
  const auto lead = static_cast<unsigned char>(bytes.front());
  if (lead < 0x80) return 1;
  const std::size_t length = lead < 0xc2 ? 0 : lead < 0xe0 ? 2 : lead < 0xf0 ? 3 : lead < 0xf5 ? 4 : 0;
  if (length == 0 || bytes.size() < length) return 0;
  const auto second = static_cast<unsigned char>(bytes[1]);
  const bool out_of_range = (lead == 0xe0 && second < 0xa0) || (lead == 0xed && second > 0x9f) ||
                            (lead == 0xf0 && second < 0x90) || (lead == 0xf4 && second > 0x8f);
  const auto continues = [](char byte) { return (byte & 0xc0) == 0x80; };
  return !out_of_range && std::ranges::all_of(bytes.substr(1, length - 1), continues) ? length : 0;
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
  if (const auto size = std::filesystem::file_size(file, error); !error && size > max_bytes) fail_too_large();
  read_more();
  if (is_utf16(pending_)) {
    while (read_more()) {
    }
    pending_ = from_utf16(pending_);
  }
}

bool TextReader::next(std::string& block) {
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
  for (std::string block; reader.next(block);) text += block;
  return text;
}

}  // namespace gamesweep::jobs
