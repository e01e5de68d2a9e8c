#pragma once

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <map>
#include <string>
#include <utility>
#include <vector>

#include "jobs/config/plan.hpp"
#include "jobs/game/split_job.hpp"
#include "jobs/store/results.hpp"
#include "jobs/store/saved_progress.hpp"

// Shares are jobs like any other, of a game of their own, so that they go through the journal and the merge.
// A row without a share is the merge's, and opens its round.
namespace gamesweep::jobs {

const Game& share_game();
Row share_key(const std::string& job, std::size_t round, std::size_t count, const Value& index);
Row share_values(const ShareReport& report);

// What is stored of the rounds of one job.
class Rounds {
 public:
  // The shares of the first round, which no row opens.
  explicit Rounds(std::size_t first_count = 1) : count_(first_count) {}

  void add(const Table& table, std::size_t row);

  // The latest round, counted from 0, its shares, and how many of those are in.
  [[nodiscard]] std::size_t number() const { return number_; }
  [[nodiscard]] std::size_t count() const { return count_; }
  [[nodiscard]] std::size_t done() const;
  // Whether the share of that row belongs to the latest round, and is not in.
  [[nodiscard]] bool awaits(const Table& table, std::size_t row) const;
  // Those that the latest round began with, or all.
  [[nodiscard]] std::string notes(bool with_latest) const;
  [[nodiscard]] Effort effort() const;
  [[nodiscard]] double seconds() const;

 private:
  struct Place {
    std::size_t round = 0;
    std::int64_t index = 0;  // Negative for the merge.
    std::size_t count = 0;
    auto operator<=>(const Place&) const = default;
  };
  struct Entry {
    std::string notes;
    Effort effort;
    double seconds = 0;
  };

  static Place place_of(const Table& table, std::size_t row);

  std::size_t number_ = 0;
  std::size_t count_;
  std::map<Place, Entry> entries_;
};

// A split job of a plan.
struct SplitRow {
  const PlannedSweep* planned = nullptr;
  std::size_t row = 0;
  std::string name;  // All its key entries.
  Rounds rounds;

  // The files that carry its work from round to round, in the progress folder of a shard or of the merged
  // file.
  [[nodiscard]] SavedProgress seed(const std::filesystem::path& folder) const;
  [[nodiscard]] SavedProgress findings(const std::filesystem::path& folder, std::size_t index) const;
  [[nodiscard]] std::filesystem::path parcel(const std::filesystem::path& folder, std::size_t index) const;
  [[nodiscard]] std::vector<std::filesystem::path> parcels(const std::filesystem::path& folder) const;

  // Saves as many of the workspace's results as are worth handing round, and at least so many bytes.
  void save(SavedProgress file, const Workspace& workspace, std::size_t least_bytes = 0) const;
  // A damaged file only costs time, and gets a warning.
  static void restore(SavedProgress file, Workspace& workspace);
};

bool has_split_jobs(const Plan& plan);
// The split jobs that `results` of the plan has not solved, each once, with the rounds that `merged` files
// hold.
std::vector<SplitRow> open_split_jobs(const Plan& plan, const Results& results,
                                      const std::vector<const Results*>& merged);

}  // namespace gamesweep::jobs
