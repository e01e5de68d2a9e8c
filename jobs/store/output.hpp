#pragma once

#include <cstdint>
#include <filesystem>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "jobs/store/answer_collector.hpp"
#include "jobs/store/durable_file.hpp"
#include "jobs/store/output_lock.hpp"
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
  // Only a run skips its own edited file, which `write_results` then sets aside. The journal still counts.
  enum class IfEdited : std::uint8_t { refuse, skip };

  // Throws as `read_results` does.
  explicit StoredOutput(const std::filesystem::path& output, Reading reading = Reading::answers,
                        IfEdited if_edited = IfEdited::refuse);

  [[nodiscard]] const std::filesystem::path& path() const { return path_; }
  [[nodiscard]] const std::optional<Results>& published() const { return published_; }
  [[nodiscard]] bool exists() const { return published_ || (journal_ && journal_->size() > 0); }
  // Also joins the histories, and logs damage to the journal. Returns the number of the journal's rows.
  std::size_t add_to(AnswerCollector& collector, AnswerCollector::Others others,
                     Provenance& provenance) const;

 private:
  std::size_t add_once(AnswerCollector& collector, AnswerCollector::Others others,
                       Provenance& provenance) const;

  std::filesystem::path path_;
  IfEdited if_edited_;
  bool is_skipped_ = false;
  std::unique_ptr<File> journal_;
  std::optional<Results> published_;
};

// Throws EditedFile, for a command that would otherwise count such a file's jobs as pending.
void check_unedited(const std::filesystem::path& output);

// The rows of this game are notes that 0.1 kept of split jobs, and no answers that a user has asked for.
inline constexpr std::string_view share_game_name = "share";

// Tells the user of answers that a file keeps outside its sweeps.
void report_retained(const Results& results);

}  // namespace gamesweep::jobs
