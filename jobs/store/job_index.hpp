#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <tuple>
#include <vector>

#include "jobs/store/results.hpp"
#include "solver/core/hash_index.hpp"

// A job is its game, the version of the rules, and the names and values of its key entries that are not
// empty. Sweep names, row order and the other columns play no part.
namespace gamesweep::jobs {

struct RowRef {
  std::uint32_t table = 0;
  std::uint32_t row = 0;

  auto operator<=>(const RowRef&) const = default;
};

// Names of columns that are treated as absent.
using IgnoredColumns = std::span<const std::string>;

// Hashes the jobs of one table.
class JobHasher {
 public:
  explicit JobHasher(const SweepResults& sweep, IgnoredColumns ignored = {});
  [[nodiscard]] std::uint32_t operator()(std::size_t row) const;

 private:
  const Table* table_;
  std::uint64_t game_hash_;
  std::vector<std::pair<std::size_t, std::uint64_t>> keys_;  // Each key column, and the hash of its name.
};

// Rows by the hash of their job. A hit is only a candidate, for `ColumnMatch::same_job` to confirm.
class JobIndex {
 public:
  void add(std::uint32_t hash, RowRef row) { rows_.add(hash, row); }
  void add_all(const SweepResults& sweep, std::uint32_t table);

  template <typename Visit>
  void for_candidates(std::uint32_t hash, Visit visit) const {
    std::ignore = rows_.find(hash, [&](RowRef row) {
      visit(row);
      return false;
    });
  }

 private:
  HashIndex<RowRef> rows_;
};

// How the columns of two tables of jobs correspond, by name.
class ColumnMatch {
 public:
  ColumnMatch(const SweepResults& source, const SweepResults& target, IgnoredColumns ignored = {});

  [[nodiscard]] bool same_job(std::size_t source_row, std::size_t target_row) const;
  // Whether the source has every answer and witness that the target has, and the other way round.
  [[nodiscard]] bool source_fills_target() const { return source_fills_target_; }
  [[nodiscard]] bool target_fills_source() const { return target_fills_source_; }
  // The source's column for one of the target's.
  [[nodiscard]] std::optional<std::size_t> source_column(std::size_t column) const {
    return sources_[column];
  }
  // Such as "outcome is first against draw". Empty if the answers that both rows have agree.
  [[nodiscard]] std::string disagreement(std::size_t source_row, std::size_t target_row) const;

 private:
  [[nodiscard]] bool equal_entries(std::size_t column, std::size_t source_row, std::size_t target_row) const;

  const Table* source_;
  const Table* target_;
  bool same_rules_;
  std::vector<std::optional<std::size_t>> sources_;
  std::vector<std::size_t> target_keys_;
  std::vector<std::size_t> keys_of_source_alone_;
  bool source_fills_target_ = true;
  bool target_fills_source_ = true;
};

// Equal but for their help texts.
bool same_columns(const SweepResults& one, const SweepResults& other);

// Such as "rows=8 cols=8 start=3,3". `key` may be a whole row.
std::string describe_job(const std::vector<Column>& columns, const Row& key);

}  // namespace gamesweep::jobs
