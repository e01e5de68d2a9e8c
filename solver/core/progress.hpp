#pragma once

#include <cstddef>
#include <span>

namespace gamesweep {

// Where an unfinished solver writes what it has proved. The owner of the stream checksums it: a solver is
// only ever handed back bytes that one wrote. Each solver starts its bytes with its own layout version,
// and ignores a layout that it does not know.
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
  // Fills all of `bytes`, or returns false at the end of the stream.
  [[nodiscard]] virtual bool read(std::span<std::byte> bytes) = 0;

  template <typename Plain>
  [[nodiscard]] bool get(Plain& value) {
    return read(std::as_writable_bytes(std::span(&value, 1)));
  }
};

}  // namespace gamesweep
