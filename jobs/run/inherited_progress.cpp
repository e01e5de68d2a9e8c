#include "jobs/run/inherited_progress.hpp"

#include <algorithm>
#include <map>
#include <string>
#include <system_error>
#include <vector>

#include "jobs/store/certificate_files.hpp"
#include "jobs/store/output.hpp"
#include "jobs/store/saved_progress.hpp"

namespace gamesweep::jobs {
namespace {

// The files of one batch, or of one draft, in one folder. They hold only together.
struct ProgressFiles {
  std::vector<std::filesystem::path> paths;
  std::uintmax_t bytes = 0;
  std::filesystem::file_time_type time = std::filesystem::file_time_type::min();

  // A guess. The size of a full table's save wavers, so a later one may be a little smaller.
  [[nodiscard]] bool beats(const ProgressFiles& other) const {
    return time > other.time ? bytes + bytes / 3 >= other.bytes : bytes > other.bytes + other.bytes / 3;
  }
};
using ProgressByOwner = std::map<std::string, ProgressFiles>;

std::string owner_of(const std::filesystem::path& file) {
  const std::string name = file.filename().string();
  return name.substr(0, name.find('.'));
}

ProgressByOwner progress_of(const std::filesystem::path& output) {
  ProgressByOwner found;
  std::error_code gone;
  for (const auto& entry :
       std::filesystem::directory_iterator(progress_folder_of(resolve_output(output)), gone)) {
    const std::uintmax_t bytes = entry.file_size(gone);
    if (gone || entry.path().extension() == ".partial") continue;
    ProgressFiles& files = found[owner_of(entry.path())];
    files.paths.push_back(entry.path());
    files.bytes += bytes;
    files.time = std::max(files.time, entry.last_write_time(gone));
  }
  return found;
}

// With its time, so that it does not pass for later work.
void copy_progress(const std::filesystem::path& file, const std::filesystem::path& to) try {
  make_folder(to.parent_path());
  Replacement copy(to);
  copy_file(file, copy.draft(), std::filesystem::copy_options::overwrite_existing);
  last_write_time(copy.draft(), last_write_time(file));
  copy.commit();
} catch (const std::filesystem::filesystem_error&) {
  if (exists(file)) throw;  // Else its own run has just finished with it.
}

}  // namespace

bool has_progress(const std::filesystem::path& output) { return !progress_of(output).empty(); }

void inherit_progress(const std::filesystem::path& output, std::span<const std::filesystem::path> others,
                      const Plan& plan, const Results& results, std::span<const Job> jobs) {
  ProgressByOwner offered;
  for (const std::filesystem::path& other : others) {
    for (const auto& [owner, files] : progress_of(other)) {
      if (files.beats(offered[owner])) offered[owner] = files;
    }
  }
  ProgressByOwner own = progress_of(output);
  std::erase_if(offered, [&](const auto& offer) { return !offer.second.beats(own[offer.first]); });
  const std::filesystem::path folder = progress_folder_of(resolve_output(output));
  // Nothing of its own is replaced, since the other's may be damaged. A batch can have several saves.
  const auto take = [&](const std::filesystem::path& name, const SavedProgress* batch) {
    const auto offer = offered.extract(owner_of(name));
    if (offer.empty()) return;
    for (const std::filesystem::path& file : offer.mapped().paths) {
      // What did not fit in memory keeps its name, so that the batch's other jobs can do without it.
      const bool is_full = file.stem().extension() == ".full";
      if (own[offer.key()].paths.empty() || (is_full && !exists(folder / file.filename()))) {
        copy_progress(file, folder / file.filename());
      } else if (batch != nullptr && file.extension() == ".progress" && !batch->spare_path().empty()) {
        copy_progress(file, batch->spare_path());
      }
    }
  };
  for (const Job& job : jobs) {
    if (offered.empty()) return;
    const SavedProgress batch(folder, plan.sweeps[job.place.table], job.place.row);
    take(batch.path(), &batch);
    take(certificate_of(results.sweeps[job.place.table].jobs, job.place.row), nullptr);
  }
}

}  // namespace gamesweep::jobs
