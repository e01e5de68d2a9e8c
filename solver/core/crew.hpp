#pragma once

#include <cstddef>
#include <functional>

namespace gamesweep {

// The threads that a `SearchTeam` runs on. The thread that calls the team is one of them.
class Crew {
 public:
  // A member calls `pause` once in this many nodes.
  static constexpr unsigned nodes_per_turn = 32;

  virtual ~Crew() = default;

  [[nodiscard]] virtual std::size_t size() const = 0;
  // Runs `help` on another thread, sooner or later.
  virtual void start(std::function<void()> help) = 0;
  // Returns when all that was started has ended.
  virtual void wait() = 0;
  // Lets a crew that simulates threads give another its turn.
  virtual void pause() {}
};

}  // namespace gamesweep
