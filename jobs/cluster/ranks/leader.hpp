#pragma once

#include <cstddef>
#include <functional>
#include <map>
#include <memory>

#include "jobs/cluster/ranks/party.hpp"
#include "jobs/run/executor.hpp"
#include "jobs/run/resources.hpp"

namespace gamesweep::jobs {

// The parties that this rank leads: one for each batch under way whose searches can be shared.
class Leaders {
 public:
  // `before_offer` is called, with the post's lock, when a batch turns out long enough to ask for help.
  Leaders(Post& post, std::function<void()> before_offer);

  // Safe from any thread.
  std::unique_ptr<Lead> lead(std::size_t most_ranks, const Resources& resources);
  // Needs the post's lock.
  void deliver(PartyName party, std::size_t sender, Packet& letter);

 private:
  class Leader;

  Post& post_;
  std::function<void()> before_offer_;
  std::map<PartyName, Leader*> offered_;
  std::atomic<std::uint32_t> serial_{0};
};

}  // namespace gamesweep::jobs
