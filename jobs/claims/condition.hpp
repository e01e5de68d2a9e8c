#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "jobs/claims/term.hpp"

namespace gamesweep::jobs {

struct Truth {
  std::optional<bool> value;  // Empty if it hangs on an entry that is not known, or on a fault.
  std::string_view fault;     // Why, if arithmetic failed: an overflow or a division by zero.
};

struct Evaluated {
  Value value;  // Empty if it is not known.
  std::string_view fault;
};

// Any part of a condition but a real, as `Condition::test` works it out.
Evaluated evaluate(const Term& term, const Row& row, bool finished);

// An expression over the columns of a table, such as `rows % 2 == 1 and outcome == second`.
class Condition {
 public:
  // Throws ConfigError.
  Condition(std::string_view text, const std::vector<Column>& columns);

  // The columns that it reads, in order.
  [[nodiscard]] const std::vector<std::size_t>& columns() const { return columns_; }

  // An empty entry is not known. In a row that is not `finished`, it may yet become so.
  [[nodiscard]] Truth test(const Row& row, bool finished = true) const;

 private:
  Term root_;
  std::vector<std::size_t> columns_;
};

// Such as `rows=3 moves="1 3 4"`, for the given columns. Empty entries are left out.
std::string describe_entries(const std::vector<Column>& columns, const Row& row,
                             const std::vector<std::size_t>& shown);
// The same for the row's key, and the answers that a claim speaks of.
std::string describe_position(const std::vector<Column>& columns, const Row& row, const Condition& when,
                              const Condition& then);

}  // namespace gamesweep::jobs
