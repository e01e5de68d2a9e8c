#pragma once

#include <cstddef>
#include <cstdint>
#include <string_view>

#include "solver/verify/verify.hpp"

namespace gamesweep::verify {

inline void require(bool condition, const char* otherwise) {
  if (!condition) throw Rejected(otherwise);
}

inline void require_memory(bool suffices) {
  if (!suffices) throw TooLittleMemory();
}

// Reads numbers of seven bits to a byte, lowest first. Every byte but a number's last has its top bit set.
class Reader {
 public:
  explicit Reader(std::string_view bytes) : rest_(bytes) {}

  [[nodiscard]] bool at_end() const { return rest_.empty(); }
  [[nodiscard]] std::size_t bytes_left() const { return rest_.size(); }

  void skip(std::size_t bytes) { rest_ = rest_.substr(bytes); }

  std::uint64_t number() {
    std::uint64_t value = 0;
    for (unsigned shift = 0; shift < 63; shift += 7) {
      require(!rest_.empty(), "it ends too soon");
      const auto byte = static_cast<std::uint8_t>(rest_.front());
      rest_.remove_prefix(1);
      value |= std::uint64_t{byte % 128U} << shift;
      if (byte < 128) return value;
    }
    throw Rejected("a number is too long");
  }

  std::uint32_t below(std::size_t bound) { return checked(number(), bound); }

  Cells cells(std::uint64_t count, std::size_t board_size) {
    Cells list(checked(count, board_size + 1));
    for (Cell& cell : list) cell = below(board_size);
    return list;
  }

  static std::uint32_t checked(std::uint64_t value, std::size_t bound) {
    require(value < bound && value <= UINT32_MAX, "a number is out of range");
    return static_cast<std::uint32_t>(value);
  }

 private:
  std::string_view rest_;
};

}  // namespace gamesweep::verify
