#include "jobs/store/file_kind.hpp"

#include <fcntl.h>

#include <algorithm>
#include <string>

#include "jobs/store/durable_file.hpp"

namespace gamesweep::jobs {

bool is_of_kind(const std::filesystem::path& path, const FileKind& kind) {
  if (std::error_code absent; !std::filesystem::is_regular_file(path, absent)) return false;
  const File file(path, O_RDONLY);
  const std::string head = file.text(0, std::min<std::size_t>(file.size(), 4096));
  return head.starts_with(kind.opening) && head.find(kind.mark) != std::string::npos;
}

void check_replaceable(const std::filesystem::path& path, const FileKind& kind) {
  std::error_code absent;
  const auto status = std::filesystem::status(path, absent);
  if (is_directory(status)) throw WouldOverwrite("cannot write " + path.string() + ": it is a folder");
  if (!is_regular_file(status) || std::filesystem::is_empty(path) || is_of_kind(path, kind)) return;
  throw WouldOverwrite(path.string() + " exists, and is not " + std::string(kind.name) +
                       "; it is left as it is. Move it, or choose another name");
}

void save_file(const std::filesystem::path& path, const FileKind& kind, std::string_view contents) {
  check_replaceable(path, kind);
  if (is_stream(path)) return File(path, O_WRONLY).write(contents);
  const std::filesystem::path target = resolve_output(path);
  make_folder(folder_of(target));
  Replacement replacement(target, scratch_ending());
  File(replacement.draft(), O_WRONLY | O_CREAT | O_TRUNC).write(contents);
  replacement.commit();
}

}  // namespace gamesweep::jobs
