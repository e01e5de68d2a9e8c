#pragma once

#include <algorithm>
#include <fstream>
#include <string>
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

// One of the samples in tests/data/formats.
inline ProgressBuffer sample_progress(const std::string& name) {
  std::ifstream file(GAMESWEEP_TEST_DATA "/formats/" + name, std::ios::binary);
  ProgressBuffer progress;
  for (char byte = 0; file.get(byte);) progress.put(byte);
  return progress;
}

}  // namespace gamesweep
