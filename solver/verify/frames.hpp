#pragma once

#include <algorithm>
#include <cstdint>
#include <string>
#include <string_view>

#include "solver/verify/reader.hpp"

// Format 2 is a list of frames, so that each can be found, read and checked without the others.
namespace gamesweep::verify {

inline constexpr std::size_t checksum_bytes = 4;

// Takes the checksum off the end of the bytes.
inline std::string_view without_checksum(std::string_view bytes) {
  const std::string_view checked = bytes.substr(0, bytes.size() - checksum_bytes);
  std::uint32_t stated = 0;
  for (std::size_t place = bytes.size(); place-- > checked.size();)
    stated = stated * 256 + static_cast<std::uint8_t>(bytes[place]);
  require(stated == crc32(checked), "its checksum is wrong, so it is damaged or cut short");
  return checked;
}

// A length, that many bytes, and their checksum.
struct Frame {
  std::uint64_t offset = 0;  // Of the bytes.
  std::uint64_t size = 0;

  static Frame at(const Source& source, std::uint64_t start) {
    const std::string first = source.read(start, std::min<std::uint64_t>(9, source.size - start));
    Reader reader(first);
    const std::uint64_t size = reader.number();
    const Frame frame{start + first.size() - reader.bytes_left(), size};
    require(frame.end() <= source.size, "it ends too soon");
    return frame;
  }

  [[nodiscard]] std::uint64_t end() const { return offset + size + checksum_bytes; }

  [[nodiscard]] std::string read(const Source& source) const {
    std::string bytes = source.read(offset, size + checksum_bytes);
    bytes.resize(without_checksum(bytes).size());
    return bytes;
  }
};

}  // namespace gamesweep::verify
