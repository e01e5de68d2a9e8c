#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

namespace gamesweep::jobs {

// A set of integers in ascending order, kept as ranges, so that a sweep can be counted before it is expanded.
class Integers {
 public:
  struct Range {
    std::int64_t first = 0;
    std::int64_t step = 1;
    std::size_t count = 1;

    [[nodiscard]] std::int64_t at(std::size_t index) const;
    [[nodiscard]] std::int64_t last() const { return at(count - 1); }
  };

  Integers() = default;
  // The ranges may overlap. Throws ConfigError if more than `max_listed` numbers of them interleave.
  explicit Integers(std::vector<Range> ranges);

  [[nodiscard]] std::size_t size() const { return ends_.empty() ? 0 : ends_.back(); }
  [[nodiscard]] std::int64_t operator[](std::size_t index) const;
  [[nodiscard]] std::int64_t front() const { return ranges_.front().first; }
  [[nodiscard]] std::int64_t back() const { return ranges_.back().last(); }
  [[nodiscard]] std::vector<std::int64_t> expand() const;

 private:
  std::vector<Range> ranges_;
  std::vector<std::size_t> ends_;  // How many numbers there are up to the end of each range.
};

}  // namespace gamesweep::jobs
