#pragma once

#include <algorithm>
#include <vector>

#include "solver/core/progress.hpp"

namespace gamesweep {

// Saved progress in memory: what is written can then be read.
class ProgressBuffer : public ProgressWriter, public ProgressReader {
 public:
  void write(std::span<const std::byte> bytes) override {
    bytes_.insert(bytes_.end(), bytes.begin(), bytes.end());
  }

  bool read(std::span<std::byte> bytes) override {
    if (bytes.size() > bytes_.size() - read_) return false;
    std::ranges::copy(std::span(bytes_).subspan(read_, bytes.size()), bytes.begin());
    read_ += bytes.size();
    return true;
  }

 private:
  std::vector<std::byte> bytes_;
  std::size_t read_ = 0;
};

}  // namespace gamesweep
