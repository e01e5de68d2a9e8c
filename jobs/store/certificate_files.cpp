#include "jobs/store/certificate_files.hpp"

#include <fcntl.h>

#include <algorithm>
#include <system_error>

#include "jobs/text/log.hpp"
#include "jobs/text/numbers.hpp"

namespace gamesweep::jobs {
namespace {

void copy_bytes(const std::filesystem::path& from, const std::filesystem::path& to) {
  constexpr std::size_t block = std::size_t{1} << 20U;
  const File input(from, O_RDONLY);
  File output(to, O_WRONLY | O_CREAT | O_TRUNC);
  for (std::size_t done = 0, size = input.size(); done < size; done += block)
    output.write(input.text(done, std::min(block, size - done)));
}

template <typename Visit>
void for_each_certified_row(const Table& jobs, const Visit& visit) {
  if (!jobs.find("certificate")) return;
  for (std::size_t row = 0; row < jobs.size(); ++row) {
    if (status_of(jobs, row) == Status::solved && !certificate_of(jobs, row).empty()) visit(row);
  }
}

}  // namespace

std::string_view certificate_of(const Table& jobs, std::size_t row) {
  constexpr std::string_view folder = "certificates/";
  const std::optional<std::size_t> column = jobs.find("certificate");
  if (!column || jobs.columns()[*column].type != ColumnType::text) return {};
  const std::string_view name = jobs.text(row, *column);
  return name.starts_with(folder) && name.find('/', folder.size()) == std::string_view::npos ? name : "";
}

// Also beside a link, since the results may have been moved away from there.
CertificateFiles::CertificateFiles(const std::filesystem::path& output,
                                   std::span<const std::filesystem::path> sources) {
  const auto add = [&](const std::filesystem::path& file) {
    for (const std::filesystem::path& folder : {folder_of(resolve_output(file)), folder_of(file)}) {
      if (std::ranges::count(folders_, folder) == 0) folders_.push_back(folder);
    }
  };
  add(output);
  for (const std::filesystem::path& source : sources) add(source);
}

std::optional<std::filesystem::path> CertificateFiles::find(std::string_view name) const {
  for (const std::filesystem::path& folder : folders_) {
    if (is_regular_file(folder / name)) return folder / name;
  }
  return std::nullopt;
}

void CertificateFiles::reopen_unproved(Results& results) const {
  std::size_t reopened = 0;
  std::string first;
  for (SweepResults& sweep : results.sweeps) {
    Table& jobs = sweep.jobs;
    for_each_certified_row(jobs, [&](std::size_t row) {
      if (find(certificate_of(jobs, row))) return;
      if (reopened++ == 0) first = certificate_of(jobs, row);
      for (std::size_t column = 0; column < jobs.columns().size(); ++column) {
        if (jobs.columns()[column].role != ColumnRole::key)
          jobs.set(row, column, blank_value(jobs.columns()[column]));
      }
    });
  }
  if (reopened == 0) return;
  log_warning("the certificate is missing for " + counted(reopened, "solved job") + ", such as " +
              (folders_.front() / first).string() + "; such a job is pending again");
}

bool CertificateFiles::bring(std::string_view name) const {
  const std::optional<std::filesystem::path> found = find(name);
  if (found && *found != folders_.front() / name) copy_certificate(*found, folders_.front() / name);
  return found.has_value();
}

void CertificateFiles::bring_all(const Results& results) const {
  if (folders_.size() == 1) return;
  for (const auto* sweeps : {&results.sweeps, &results.retained}) {
    for (const SweepResults& sweep : *sweeps)
      for_each_certified_row(sweep.jobs, [&](std::size_t row) { bring(certificate_of(sweep.jobs, row)); });
  }
}

void copy_certificate(const std::filesystem::path& from, const std::filesystem::path& to) {
  if (is_stream(to)) return copy_bytes(from, to);
  const std::filesystem::path target = resolve_output(to);
  make_folder(folder_of(target));
  const Scratch copy(with_suffix(target, scratch_ending()));
  std::error_code cannot_link;
  std::filesystem::create_hard_link(resolve_output(from), copy.path(), cannot_link);
  if (cannot_link) copy_bytes(from, copy.path());
  move_into_place(copy.path(), target);
}

}  // namespace gamesweep::jobs
