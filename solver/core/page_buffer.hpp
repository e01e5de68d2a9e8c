#pragma once

#include <cstddef>

namespace gamesweep {

// Zeroed memory that grows without a second copy, on huge pages once it is large.
class PageBuffer {
 public:
  static constexpr std::size_t alignment = 128;

  PageBuffer() = default;
  PageBuffer(const PageBuffer&) = delete;
  PageBuffer& operator=(const PageBuffer&) = delete;
  ~PageBuffer() { release(); }

  // Keeps the contents, which may move. False, and unchanged, if the system has no more to give.
  [[nodiscard]] bool grow(std::size_t bytes);

  [[nodiscard]] void* data() const { return data_; }

 private:
  void release();

  void* data_ = nullptr;
  std::size_t bytes_ = 0;
};

}  // namespace gamesweep
