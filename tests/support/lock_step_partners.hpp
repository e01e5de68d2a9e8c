#pragma once

#include <oneapi/tbb/task_arena.h>

#include <barrier>
#include <cstddef>
#include <functional>
#include <thread>
#include <utility>
#include <vector>

#include "solver/core/partners.hpp"

namespace gamesweep {

// Processes of equal speed, played by threads: each waits at every `send` until all have come to theirs.
class LockStepPartners final : public Partners {
 public:
  // Calls `work` for each process, with its number and a budget. One in so many letters is lost, if any.
  static void run(std::size_t processes, const std::function<void(std::size_t, Budget&)>& work,
                  std::size_t lose_one_in = 0) {
    Shared shared{std::barrier(static_cast<std::ptrdiff_t>(processes)),
                  std::vector<TeamNote::Words>(processes), lose_one_in};
    std::vector<std::jthread> threads;
    threads.reserve(processes);
    for (std::size_t number = 0; number < processes; ++number) {
      threads.emplace_back([&, number] {
        LockStepPartners partners(shared, number);
        Budget budget;
        budget.set_partners(&partners);
        tbb::task_arena(1).execute([&] { work(number, budget); });
        shared.turn.arrive_and_drop();
      });
    }
  }

  [[nodiscard]] std::size_t processes() const override { return shared_.posted.size(); }

  // All post, and then all fetch, so what each reads and when does not depend on the threads' speed.
  void send(const TeamNote::Words& words) override {
    shared_.posted[number()] = words;
    shared_.turn.arrive_and_wait();
    for (std::size_t other = 0; other < processes(); ++other) {
      if (other == number() || shared_.posted[other].empty()) continue;
      ++letters_;
      if (shared_.lose_one_in == 0 || letters_ % shared_.lose_one_in != 0)
        box_.push_back({other, shared_.posted[other]});
    }
    shared_.turn.arrive_and_wait();
    shared_.posted[number()].clear();
  }

  std::vector<Letter> receive() override { return std::exchange(box_, {}); }

 private:
  struct Shared {
    std::barrier<> turn;
    std::vector<TeamNote::Words> posted;
    std::size_t lose_one_in = 0;
  };

  LockStepPartners(Shared& shared, std::size_t number)
      : Partners(number, shared.posted.size()), shared_(shared) {}

  Shared& shared_;
  std::vector<Letter> box_;
  std::size_t letters_ = 0;
};

}  // namespace gamesweep
