#pragma once

#include <cassert>
#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "solver/core/progress.hpp"

// Many numbers in saved progress, most of them small. Each takes a byte for every seven bits, the lowest
// first, with the top bit set on all but the last. They come in blocks, each after its length.
namespace gamesweep {

class PackedWriter {
 public:
  explicit PackedWriter(ProgressWriter& writer) : writer_(writer) {}

  void put(std::uint64_t number) {
    constexpr std::size_t longest = 10;
    if (size_ + longest > block_.size()) flush();
    std::uint8_t* next = block_.data() + size_;
    for (; number >= 128; number >>= 7U) *next++ = static_cast<std::uint8_t>(number | 128U);
    *next++ = static_cast<std::uint8_t>(number);
    size_ = static_cast<std::size_t>(next - block_.data());
  }

  // Also after the last number.
  void flush() {
    if (size_ == 0) return;
    writer_.put(static_cast<std::uint32_t>(size_));
    writer_.write(std::as_bytes(std::span(block_).first(size_)));
    size_ = 0;
  }

 private:
  ProgressWriter& writer_;
  std::vector<std::uint8_t> block_ = std::vector<std::uint8_t>(1U << 16U);
  std::size_t size_ = 0;
};

class PackedReader {
 public:
  explicit PackedReader(ProgressReader& reader) : reader_(reader) {}

  std::uint64_t take() {
    if (next_ == block_.size()) {
      block_.resize(reader_.take<std::uint32_t>());
      reader_.take_all(std::span(block_));
      next_ = 0;
    }
    std::uint64_t number = 0;
    for (unsigned shift = 0;; shift += 7) {
      assert(next_ < block_.size() && shift < 64);
      const std::uint64_t byte = block_[next_++];
      number |= (byte & 127U) << shift;
      if (byte < 128) return number;
    }
  }

 private:
  ProgressReader& reader_;
  std::vector<std::uint8_t> block_;
  std::size_t next_ = 0;
};

}  // namespace gamesweep
