#pragma once

#include <cstdint>
#include <span>
#include <vector>

namespace gamesweep::bench {

// The tasks that a search decided, each with those that it used. A task comes after all that it uses.
class ProofGraph {
 public:
  using Id = std::uint32_t;

  Id add(std::span<const Id> used) {
    used_.insert(used_.end(), used.begin(), used.end());
    ends_.push_back(static_cast<std::uint32_t>(used_.size()));
    return size() - 1;
  }
  [[nodiscard]] Id size() const { return static_cast<Id>(ends_.size() - 1); }

  // What each task's move cost the proof, in nodes. It is the mean of two measures: the tasks that no line
  // reaches but through it, and those below it with each shared out among its users.
  [[nodiscard]] std::vector<float> costs() const;

 private:
  [[nodiscard]] std::span<const Id> used_by(Id task) const {
    return std::span(used_).subspan(ends_[task], ends_[task + 1] - ends_[task]);
  }
  [[nodiscard]] std::vector<float> dominated() const;
  [[nodiscard]] std::vector<float> shared_out() const;

  std::vector<Id> used_;
  std::vector<std::uint32_t> ends_{0};
};

}  // namespace gamesweep::bench
