#pragma once

#include <oneapi/tbb/task_arena.h>

#include <barrier>
#include <cstddef>
#include <functional>
#include <mutex>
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
                  std::vector<std::vector<Letter>>(processes), lose_one_in};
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

  [[nodiscard]] std::size_t processes() const override { return shared_.boxes.size(); }

  void send(const TeamNote::Words& words) override {
    {
      const std::scoped_lock lock(shared_.mutex);
      for (std::size_t other = 0; other < processes(); ++other) {
        const bool is_lost = shared_.lose_one_in > 0 && ++shared_.letters % shared_.lose_one_in == 0;
        if (other != number_ && !is_lost && !words.empty()) shared_.boxes[other].push_back({number_, words});
      }
    }
    shared_.turn.arrive_and_wait();
  }

  std::vector<Letter> receive() override {
    const std::scoped_lock lock(shared_.mutex);
    return std::exchange(shared_.boxes[number_], {});
  }

 private:
  struct Shared {
    std::barrier<> turn;
    std::vector<std::vector<Letter>> boxes;
    std::size_t lose_one_in = 0;
    std::size_t letters = 0;
    std::mutex mutex;
  };

  LockStepPartners(Shared& shared, std::size_t number)
      : Partners(shared.boxes.size()), shared_(shared), number_(number) {}

  Shared& shared_;
  std::size_t number_;
};

}  // namespace gamesweep
