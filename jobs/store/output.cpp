#include "jobs/store/output.hpp"

#include <fcntl.h>

#include <set>
#include <system_error>
#include <utility>

#include "jobs/input/quantities.hpp"
#include "jobs/store/journal/frame.hpp"
#include "jobs/store/provenance.hpp"
#include "jobs/store/results_file.hpp"
#include "jobs/store/stale_retry.hpp"
#include "jobs/text/log.hpp"
#include "jobs/text/numbers.hpp"

namespace gamesweep::jobs {
namespace {

constexpr std::string_view shard_infix = ".shard-";

std::unique_ptr<File> open_if_there(const std::filesystem::path& path) try {
  return std::make_unique<File>(path, O_RDONLY | O_NONBLOCK);
} catch (const std::system_error& error) {
  if (error.code() != std::errc::no_such_file_or_directory && error.code() != std::errc::not_a_directory)
    throw;
  return nullptr;
}

}  // namespace

std::filesystem::path journal_of(const std::filesystem::path& output) {
  return with_suffix(output, ".journal");
}

std::filesystem::path progress_folder_of(const std::filesystem::path& output) {
  return with_suffix(output, ".progress");
}

std::optional<Shard> shard_of(std::string_view index, std::string_view count) {
  const Shard shard{static_cast<std::size_t>(parse_integer(index).value_or(-1)),
                    static_cast<std::size_t>(parse_integer(count).value_or(0))};
  return shard.index < shard.count && shard.count <= Shard::largest_count ? std::optional(shard)
                                                                          : std::nullopt;
}

std::filesystem::path shard_file(const std::filesystem::path& whole, Shard shard) {
  return whole.parent_path() /
         (whole.stem().string() + std::string(shard_infix) + std::to_string(shard.index) + "-of-" +
          std::to_string(shard.count) + whole.extension().string());
}

std::optional<Shard> shard_in_name(const std::filesystem::path& file) {
  const std::string name = file.filename().string();
  const std::size_t infix = name.rfind(shard_infix);
  if (infix == std::string::npos) return std::nullopt;
  std::string numbers = name.substr(infix + shard_infix.size());
  numbers = numbers.substr(0, numbers.find('.'));
  const std::size_t of = numbers.find("-of-");
  if (of == std::string::npos) return std::nullopt;
  return shard_of(numbers.substr(0, of), numbers.substr(of + 4));
}

std::vector<std::filesystem::path> existing_shard_files(const std::filesystem::path& whole) {
  std::set<std::filesystem::path> files;
  std::error_code no_folder;
  for (const auto& entry : std::filesystem::directory_iterator(folder_of(whole), no_folder)) {
    const auto shard = shard_in_name(entry.path());
    if (!shard) continue;
    const std::filesystem::path file = shard_file(whole, *shard);
    const std::filesystem::path name = entry.path().filename();
    if (name == file.filename() || name == journal_of(file).filename()) files.insert(file);
  }
  return {files.begin(), files.end()};
}

// The journal is opened first: a run removes it only after it has published its rows.
StoredOutput::StoredOutput(const std::filesystem::path& output, Reading reading, IfEdited if_edited)
    : path_(resolve_output(output)), if_edited_(if_edited), journal_(open_if_there(journal_of(path_))) {
  if (!std::filesystem::exists(path_)) return;
  // An empty file, as mktemp makes, holds nothing to lose.
  if (std::filesystem::is_regular_file(path_) && std::filesystem::is_empty(path_)) return;
  try {
    published_ = read_results(path_, reading);
  } catch (const EditedFile&) {
    if (if_edited == IfEdited::refuse) throw;
    is_skipped_ = true;
  }
}

std::size_t StoredOutput::add_to(AnswerCollector& collector, AnswerCollector::Others others,
                                 Provenance& provenance) const {
  bool is_first_try = true;
  return retry_if_stale([&] {
    return std::exchange(is_first_try, false)
               ? add_once(collector, others, provenance)
               : StoredOutput(path_, Reading::answers, if_edited_).add_once(collector, others, provenance);
  });
}

std::size_t StoredOutput::add_once(AnswerCollector& collector, AnswerCollector::Others others,
                                   Provenance& provenance) const try {
  if (is_skipped_)
    log_info("another program has touched the answers in " + path_.string() + ", so none counts as done");
  if (published_) inherit_past(provenance, published_->provenance);
  if (published_) collector.absorb(*published_, others);
  if (!journal_) return 0;
  const JournalState state =
      read_journal(*journal_, [&](const SweepResults& rows) { collector.absorb(rows, others); });
  if (state.damaged_bytes > 0) {
    log_warning(journal_of(path_).string() + " is damaged: " + counted(state.damaged_bytes, "byte") +
                " are skipped, and the jobs in them count as not done");
  }
  return state.rows;
} catch (const Conflict& conflict) {
  throw Conflict(path_.string() + ": " + conflict.what());
}

void check_unedited(const std::filesystem::path& output) {
  const StoredOutput opened(output, Reading::heading);
}

void report_retained(const Results& results) {
  std::size_t rows = 0;
  for (const SweepResults& sweep : results.retained)
    rows += sweep.game == share_game_name ? 0 : sweep.jobs.size();
  if (rows == 0) return;
  log_warning(
      "keeping " + counted(rows, "earlier answer") +
      " that no sweep now asks for, in the group `_retained`; a config that asks again gets them back");
}

}  // namespace gamesweep::jobs
