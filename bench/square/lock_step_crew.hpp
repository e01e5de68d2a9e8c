#pragma once

#include <ucontext.h>

#include <cstddef>
#include <cstdint>
#include <functional>
#include <list>
#include <utility>
#include <vector>

#include "solver/core/crew.hpp"

namespace gamesweep::bench {

// Simulates threads of equal speed on one core: each searches a turn of a few nodes, one after another. So it
// shows the work that threads repeat or waste. It does not show what they pay for sharing memory.
class LockStepCrew final : public Crew {
 public:
  explicit LockStepCrew(std::size_t size) : size_(size) {}

  // The time that has passed, in nodes of one thread.
  [[nodiscard]] std::uint64_t elapsed_nodes() const { return turns_ * nodes_per_turn; }

  [[nodiscard]] std::size_t size() const override { return size_; }

  void start(std::function<void()> help) override {
    Helper& helper = helpers_.emplace_back(std::move(help));
    getcontext(&helper.context);
    helper.context.uc_stack = {.ss_sp = helper.stack.data(), .ss_size = helper.stack.size()};
    helper.context.uc_link = &leader_;
    makecontext(&helper.context, run_helper, 0);
  }

  void wait() override {
    while (!helpers_.empty()) pause();
  }

  void pause() override {
    if (running != nullptr) {
      swapcontext(&running->context, &leader_);
      return;
    }
    ++turns_;
    for (Helper& helper : helpers_) {
      running = &helper;
      swapcontext(&leader_, &helper.context);
    }
    running = nullptr;
    helpers_.remove_if([](const Helper& helper) { return helper.ended; });
  }

 private:
  struct Helper {
    explicit Helper(std::function<void()> work) : help(std::move(work)) {}

    std::function<void()> help;
    std::vector<std::byte> stack = std::vector<std::byte>(std::size_t{1} << 18U);
    ucontext_t context{};
    bool ended = false;
  };

  static void run_helper() {
    Helper& helper = *running;
    helper.help();
    helper.ended = true;
  }

  static inline Helper* running = nullptr;  // Null while the leader runs. `makecontext` passes no pointers.
  std::size_t size_;
  std::uint64_t turns_ = 0;
  ucontext_t leader_{};
  std::list<Helper> helpers_;
};

}  // namespace gamesweep::bench
