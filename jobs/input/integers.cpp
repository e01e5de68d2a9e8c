#include "jobs/input/integers.hpp"

#include <algorithm>
#include <string>

#include "jobs/input/bounds.hpp"
#include "jobs/input/error.hpp"

namespace gamesweep::jobs {
namespace {

using Range = Integers::Range;

// Joins `next`, which starts within `range`, to it if the union is a range of the same step.
bool absorb(Range& range, const Range& next) {
  const auto step = static_cast<std::uint64_t>(range.step);
  const auto offset_of = [&](std::int64_t number) {
    return static_cast<std::uint64_t>(number) - static_cast<std::uint64_t>(range.first);
  };
  if (offset_of(next.first) % step != 0) return false;
  const bool inside = next.last() <= range.last() && (next.count == 1 || next.step % range.step == 0);
  if (inside) return true;
  if (next.step != range.step) return false;
  range.count = offset_of(next.last()) / step + 1;
  return true;
}

std::vector<Range> single_numbers(const std::vector<Range>& ranges) {
  std::vector<std::int64_t> numbers;
  for (const Range& range : ranges) {
    if (range.count > max_listed - numbers.size()) {
      throw ConfigError("ranges that interleave may hold at most " + std::to_string(max_listed) + " numbers");
    }
    for (std::size_t i = 0; i < range.count; ++i) numbers.push_back(range.at(i));
  }
  std::ranges::sort(numbers);
  numbers.erase(std::unique(numbers.begin(), numbers.end()), numbers.end());
  std::vector<Range> singles;
  singles.reserve(numbers.size());
  for (const std::int64_t number : numbers) singles.push_back({.first = number});
  return singles;
}

}  // namespace

std::int64_t Integers::Range::at(std::size_t index) const {
  // Unsigned, since a range may span more than 2^63.
  return static_cast<std::int64_t>(static_cast<std::uint64_t>(first) +
                                   static_cast<std::uint64_t>(step) * index);
}

Integers::Integers(std::vector<Range> ranges) {
  std::ranges::sort(ranges, [](const Range& one, const Range& other) {
    return one.first != other.first ? one.first < other.first : one.count > other.count;
  });
  for (const Range& range : ranges) {
    if (ranges_.empty() || ranges_.back().last() < range.first) {
      ranges_.push_back(range);
    } else if (!absorb(ranges_.back(), range)) {
      ranges_ = single_numbers(ranges);
      break;
    }
  }
  for (const Range& range : ranges_) ends_.push_back(size() + range.count);
}

std::int64_t Integers::operator[](std::size_t index) const {
  const auto at = static_cast<std::size_t>(std::ranges::upper_bound(ends_, index) - ends_.begin());
  return ranges_[at].at(index - (ends_[at] - ranges_[at].count));
}

std::vector<std::int64_t> Integers::expand() const {
  if (size() > max_jobs) {
    throw ConfigError("a key has " + std::to_string(size()) + " values; the limit is " +
                      std::to_string(max_jobs));
  }
  std::vector<std::int64_t> numbers;
  numbers.reserve(size());
  for (const Range& range : ranges_) {
    for (std::size_t i = 0; i < range.count; ++i) numbers.push_back(range.at(i));
  }
  return numbers;
}

}  // namespace gamesweep::jobs
