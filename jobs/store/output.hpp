#pragma once

#include <filesystem>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "jobs/store/answer_collector.hpp"
#include "jobs/store/durable_file.hpp"
#include "jobs/store/results_file.hpp"

// A results file, and the files that stand beside it while there is work left.
namespace gamesweep::jobs {

std::filesystem::path journal_of(const std::filesystem::path& output);
std::filesystem::path progress_folder_of(const std::filesystem::path& output);

// Empty unless the texts are the numbers of a possible shard.
std::optional<Shard> shard_of(std::string_view index, std::string_view count);
// `sweep.h5` gives `sweep.shard-3-of-8.h5`.
std::filesystem::path shard_file(const std::filesystem::path& whole, Shard shard);
std::optional<Shard> shard_in_name(const std::filesystem::path& file);
// The shard files of `whole` that exist, or have a journal.
std::vector<std::filesystem::path> existing_shard_files(const std::filesystem::path& whole);

// All that earlier runs left under one name. Reading is safe during a run.
class StoredOutput {
 public:
  // Throws ForeignFile if something else has the name.
  explicit StoredOutput(const std::filesystem::path& output, Reading reading = Reading::answers);

  [[nodiscard]] const std::filesystem::path& path() const { return path_; }
  [[nodiscard]] const std::optional<Results>& published() const { return published_; }
  [[nodiscard]] bool exists() const { return published_ || (journal_ && journal_->size() > 0); }
  // Also joins the histories and edits, and logs damage to the journal. Returns the number of the journal's
  // rows.
  std::size_t add_to(AnswerCollector& collector, AnswerCollector::Others others,
                     Provenance& provenance) const;

 private:
  std::size_t add_once(AnswerCollector& collector, AnswerCollector::Others others,
                       Provenance& provenance) const;

  std::filesystem::path path_;
  std::unique_ptr<File> journal_;
  std::optional<Results> published_;
};

// The rows of this game are the working notes of split jobs, and no answers that a user has asked for.
inline constexpr std::string_view share_game_name = "share";

// Tells the user of answers that a file keeps outside its sweeps.
void report_retained(const Results& results);

// The sole right to write an output. The system takes it back when the process ends, however that happens.
class OutputLock {
 public:
  // Creates the folder. Throws if another process has the lock, and WouldOverwrite if something else has the
  // name of the lock, the journal or the saved progress.
  explicit OutputLock(const std::filesystem::path& output);
  ~OutputLock();

  static bool is_held(const std::filesystem::path& output);

 private:
  std::filesystem::path path_;
  std::optional<File> file_;
};

}  // namespace gamesweep::jobs
