#pragma once

#include <atomic>
#include <cstddef>
#include <cstdint>
#include <map>
#include <vector>

#include "jobs/cluster/ranks/dispatcher.hpp"
#include "jobs/game/helpers.hpp"
#include "solver/core/partners.hpp"

// A *party* is the ranks that work on one batch: its leader, who answers for the jobs and saves the progress,
// and the helpers, who solve the same jobs in workspaces of their own for the results that they pass on.
namespace gamesweep::jobs {

// What the leader wants of a helper.
struct Order {
  bool is_pause = true;
  RowRef job;
  Errand errand;
};

// The letters that have come for a search, and are not yet read. It needs the post's lock.
class Letterbox {
 public:
  // Letters are hints, so beyond so many bytes they are dropped.
  explicit Letterbox(std::size_t most_bytes) : most_bytes_(most_bytes) {}

  void add(PartyName party, std::size_t sender, Packet& packet);
  // Those of other parties are dropped.
  std::vector<Partners::Letter> take(PartyName party);

 private:
  std::size_t most_bytes_;
  std::size_t bytes_ = 0;
  std::vector<std::pair<PartyName, Partners::Letter>> letters_;
};

// One rank's end of a party, as its searches see it.
class PartyMember : public Partners {
 public:
  PartyMember(Post& post, PartyName name, std::size_t threads, Letterbox& letters)
      : Partners(post.seat().rank, post.seat().ranks * threads),
        post_(post),
        name_(name),
        letters_(letters) {}

  [[nodiscard]] std::size_t processes() const final { return processes_; }
  void send(const TeamNote::Words& words) override;
  std::vector<Letter> receive() final;

  [[nodiscard]] PartyName name() const { return name_; }
  // Needs the post's lock. This rank may be among them.
  void set_members(std::vector<std::size_t> ranks);

 protected:
  [[nodiscard]] Post& post() const { return post_; }
  [[nodiscard]] const std::vector<std::size_t>& others() const { return others_; }

 private:
  Post& post_;
  PartyName name_;
  Letterbox& letters_;
  std::vector<std::size_t> others_;
  std::atomic<std::size_t> processes_{1};
};

}  // namespace gamesweep::jobs
