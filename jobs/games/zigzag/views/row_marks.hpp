#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <string_view>
#include <vector>

#include "jobs/game/charts.hpp"

namespace gamesweep::jobs {

// The mark of each row of a Zigzag table.
class RowMarks {
 public:
  // From what the sweep asked: `strategy_result`, or else `outcome`, or with more than two players `winner`.
  explicit RowMarks(const Table& table);
  RowMarks(const Table& table, std::string_view column);

  Mark operator()(std::size_t row) const { return codes_[row] < 0 ? Mark::unknown : marks_[codes_[row]]; }
  [[nodiscard]] MarkCounts counts() const;

 private:
  std::span<const std::int32_t> codes_;
  std::vector<Mark> marks_;
};

}  // namespace gamesweep::jobs
