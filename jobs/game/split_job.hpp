#pragma once

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <functional>
#include <string>
#include <string_view>
#include <vector>

#include "jobs/game/game.hpp"

// One job as rounds of *shares*, which shards work on without talking. Between rounds, the merge puts their
// notes together. docs/reference/zigzag-search.md has the whole course.
namespace gamesweep::jobs {

struct Effort {
  std::uint64_t nodes = 0;
  std::uint64_t table_hits = 0;
};

struct Share {
  std::size_t index = 0;
  std::size_t count = 1;
  std::string_view notes;  // Of all earlier rounds, oldest first.
  // A file that the share may write, and the merge keeps for later rounds. Those that it has kept.
  std::filesystem::path parcel;
  std::vector<std::filesystem::path> parcels;
};

struct ShareReport {
  bool finished = false;
  std::string notes;  // Words, each followed by a space.
  Effort effort;
};

struct RoundEnd {
  Answer answer;           // The job's, with all its effort. Unless that is finished:
  std::size_t shares = 0;  // of the next round,
  std::string notes;       // and what those must know.
};

// The workspace that both get is one of the job's own batch, with the costliest results of earlier rounds.
class SplitJob {
 public:
  virtual ~SplitJob() = default;

  [[nodiscard]] virtual ShareReport work(const Share& share, JobContext& context) const = 0;
  // When all shares of a round are in. `fetch` brings a certificate of a share beside the results, if it can.
  [[nodiscard]] virtual RoundEnd close(std::string_view notes, Effort effort, Workspace& workspace,
                                       const std::function<bool(std::string_view)>& fetch) const = 0;
};

}  // namespace gamesweep::jobs
