#include "solver/core/outlook.hpp"

#include <utility>

namespace gamesweep {
namespace {

thread_local OutlookWatch* innermost_watch = nullptr;

}  // namespace

OutlookWatch::OutlookWatch(const Budget& budget)
    : budget_(&budget), outer_(std::exchange(innermost_watch, this)) {}

OutlookWatch::~OutlookWatch() { innermost_watch = outer_; }

OutlookWatch* OutlookWatch::of(const Budget& budget) {
  return innermost_watch != nullptr && innermost_watch->budget_ == &budget ? innermost_watch : nullptr;
}

Outlook OutlookWatch::outlook() const {
  const std::scoped_lock lock(mutex_);
  return outlook_;
}

}  // namespace gamesweep
