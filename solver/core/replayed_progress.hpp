#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <span>

#include "solver/core/progress.hpp"

namespace gamesweep {

// Reads ahead to see which layout a solver saved, and then reads as if it had not.
class ReplayedProgress final : public ProgressReader {
 public:
  explicit ReplayedProgress(ProgressReader& reader) : reader_(reader) {
    if (reader.get(layout_)) unread_ = std::as_bytes(std::span(&layout_, 1));
  }
  ReplayedProgress(const ReplayedProgress&) = delete;
  ReplayedProgress& operator=(const ReplayedProgress&) = delete;

  [[nodiscard]] std::uint32_t layout() const { return layout_; }

  [[nodiscard]] bool read(std::span<std::byte> bytes) override {
    const std::size_t count = std::min(bytes.size(), unread_.size());
    std::ranges::copy(unread_.first(count), bytes.begin());
    unread_ = unread_.subspan(count);
    return reader_.read(bytes.subspan(count));
  }

 private:
  ProgressReader& reader_;
  std::uint32_t layout_ = 0;
  std::span<const std::byte> unread_;
};

}  // namespace gamesweep
