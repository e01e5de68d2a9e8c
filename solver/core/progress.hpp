#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <stdexcept>

namespace gamesweep {

// Where an unfinished solver writes what it has proved. The owner of the stream checksums it: a solver is
// only ever handed back bytes that one wrote. Each solver starts its bytes with its own layout version,
// and stops at a layout that it does not know. The owner refuses a stream that is not read to its end.
class ProgressWriter {
 public:
  virtual ~ProgressWriter() = default;
  virtual void write(std::span<const std::byte> bytes) = 0;
  // For a table that can forget: how much of it is worth writing.
  [[nodiscard]] virtual std::size_t most_bytes() const { return std::size_t{128} << 20U; }

  template <typename Plain>
  void put(const Plain& value) {
    write(std::as_bytes(std::span(&value, 1)));
  }
};

class ProgressReader {
 public:
  virtual ~ProgressReader() = default;
  // Fills all of `bytes`, or returns false at the end of the stream. It may throw Interrupted, and then what
  // is half restored must be dropped.
  [[nodiscard]] virtual bool read(std::span<std::byte> bytes) = 0;

  template <typename Plain>
  [[nodiscard]] bool get(Plain& value) {
    return read(std::as_writable_bytes(std::span(&value, 1)));
  }

  // Passes the next layout version if it is this one. Another is left for the next call of this function, so
  // that a solver which saved nothing in an earlier release takes no bytes from the one after it.
  [[nodiscard]] bool take_layout(std::uint32_t layout) {
    if (std::uint32_t next = 0; !next_layout_ && get(next)) next_layout_ = next;
    if (next_layout_ != layout) return false;
    next_layout_.reset();
    return true;
  }

  // These two are for what a known layout promises.
  template <typename Plain>
  void take_all(std::span<Plain> values) {
    if (!read(std::as_writable_bytes(values))) throw std::runtime_error("the saved progress ends early");
  }
  template <typename Plain>
  [[nodiscard]] Plain take() {
    Plain value{};
    take_all(std::span(&value, 1));
    return value;
  }

 private:
  std::optional<std::uint32_t> next_layout_;
};

}  // namespace gamesweep
