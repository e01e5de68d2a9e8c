#pragma once

#include <algorithm>
#include <cstdint>
#include <functional>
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

// The first frame of a part. The bytes must outlive it.
class PartHeader {
 public:
  explicit PartHeader(std::string_view bytes)
      : reader_(bytes), kind_(reader_.below(4)), kept_(reader_.below(UINT32_MAX)) {}

  [[nodiscard]] std::size_t hero() const { return kind_ % 2; }
  [[nodiscard]] bool concludes() const { return kind_ >= 2; }
  [[nodiscard]] std::uint32_t kept() const { return kept_; }

  // Calls `visit(source, fact)` for each kept fact of an earlier part that the part of this `number` cites.
  // They come in groups of one source, and `open_group(source)` comes before each, even an empty one.
  template <typename Visit>
  void for_each_citation(std::size_t number, const Visit& visit,
                         const std::function<void(std::size_t)>& open_group = {}) const {
    Reader reader = reader_;
    for (std::uint64_t sources = reader.number(); sources > 0; --sources) {
      const std::uint64_t back = reader.number();
      require(back < number, "it cites a part that is not before it");
      if (open_group) open_group(number - 1 - back);
      for (std::uint64_t left = reader.number(), fact = 0; left > 0; --left, ++fact) {
        fact += reader.number();
        visit(number - 1 - back, fact);
      }
    }
    require(reader.at_end(), "there is more after a part's header");
  }

 private:
  Reader reader_;
  std::uint32_t kind_;
  std::uint32_t kept_;  // No more than a lemma's number can tell apart.
};

}  // namespace gamesweep::verify
