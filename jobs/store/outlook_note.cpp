#include "jobs/store/outlook_note.hpp"

#include <fcntl.h>
#include <fmt/format.h>

#include <fstream>
#include <string_view>

#include "jobs/store/durable_file.hpp"

namespace gamesweep::jobs {
namespace {

constexpr std::string_view outlook_heading = "gamesweep outlook 1";

}  // namespace

std::optional<OutlookNote> OutlookNote::read(const std::filesystem::path& file) {
  std::ifstream lines(file);
  std::string heading;
  OutlookNote note;
  if (!std::getline(lines, heading) || heading != outlook_heading || !(lines >> note.seconds).ignore() ||
      !std::getline(lines, note.text) || !std::getline(lines, note.job, '\0')) {
    return std::nullopt;
  }
  return note;
}

std::vector<OutlookNote> OutlookNote::read_all(const std::filesystem::path& folder) {
  std::vector<OutlookNote> notes;
  std::error_code ignored;
  for (const auto& entry : std::filesystem::directory_iterator(folder, ignored)) {
    if (entry.path().extension() != ".outlook") continue;
    if (std::optional<OutlookNote> note = read(entry.path())) notes.push_back(*std::move(note));
  }
  return notes;
}

void OutlookNote::write(const std::filesystem::path& file) const {
  make_folder(folder_of(file));
  Replacement replacement(file);
  File(replacement.draft(), O_WRONLY | O_CREAT | O_TRUNC)
      .write(fmt::format("{}\n{:.3f}\n{}\n{}", outlook_heading, seconds, text, job));
  replacement.commit();
}

}  // namespace gamesweep::jobs
