#pragma once

#include <atomic>
#include <deque>
#include <memory>
#include <optional>

#include "jobs/cluster/ranks/party.hpp"
#include "jobs/run/executor.hpp"
#include "jobs/run/resources.hpp"

namespace gamesweep::jobs {

// This rank in another's party. Nothing that befalls a helper costs more than its help.
class Helper {
 public:
  explicit Helper(Post& post);

  // These need the post's lock.
  void set_resources(const Resources& resources);
  [[nodiscard]] bool is_called() const { return member_ || is_dismissed_; }
  void deliver(PartyName party, std::size_t sender, Packet& letter) { letterbox_.add(party, sender, letter); }
  // For good.
  void stop() { called_off_ = is_stopped_ = true; }

  // Follows the leader's orders until it is dismissed. Returns the seconds that it waited for them.
  double help(const Plan& plan, MemoryAccount& memory, const Execution& execution);

 private:
  std::optional<Order> next_order(double& waited);
  std::unique_ptr<Workspace> open_workspace(const Plan& plan, MemoryPool& memory);

  Post& post_;
  std::size_t threads_ = 1;
  Letterbox letterbox_{0};
  std::optional<PartyMember> member_;
  std::optional<Packet> snapshot_;
  std::deque<Order> orders_;
  bool is_dismissed_ = false;
  bool is_stopped_ = false;
  std::atomic<bool> called_off_{false};  // The order under way.
};

}  // namespace gamesweep::jobs
