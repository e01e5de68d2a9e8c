#pragma once

#include <mutex>
#include <optional>

#include "solver/core/budget.hpp"
#include "solver/core/outcome.hpp"

namespace gamesweep {

// What an unfinished job can say of itself.
struct Outlook {
  // Of the question under way. A position may take two: can the first player win, and if not, can the second?
  struct Forecast {
    double share_done = 0;
    double seconds_left = 0;
  };

  // These two are proved. They are of the first position that the job solves; analyses go on to others.
  Outcome ruled_out = Outcome::unknown;
  Outcome outcome = Outcome::unknown;
  bool has_position = false;

  std::optional<double> table_fill;  // As a share of the entries that the memory has room for.
  std::optional<Forecast> forecast;
};

// While it lives, the searches that its thread leads under one budget keep an outlook here. Estimates cost
// time, so searches that nobody watches make none.
class OutlookWatch {
 public:
  explicit OutlookWatch(const Budget& budget);
  OutlookWatch(const OutlookWatch&) = delete;
  OutlookWatch& operator=(const OutlookWatch&) = delete;
  ~OutlookWatch();

  // Null unless this thread watches the budget.
  static OutlookWatch* of(const Budget& budget);

  // These two are safe from any thread.
  template <typename Change>
  void update(const Change& change) {
    const std::scoped_lock lock(mutex_);
    change(outlook_);
  }
  [[nodiscard]] Outlook outlook() const;

 private:
  const Budget* budget_;
  OutlookWatch* outer_;
  mutable std::mutex mutex_;
  Outlook outlook_;
};

}  // namespace gamesweep
