#include "jobs/store/journal/journal.hpp"

#include <fcntl.h>

#include <mutex>
#include <utility>

#include "jobs/store/journal/frame.hpp"

namespace gamesweep::jobs {

namespace {

constexpr std::size_t full_frame = 1 << 16;  // One damaged byte costs about this much.
constexpr std::size_t most_unwritten = 1 << 20;

// Not emptied in place, since `status` may be reading it.
std::filesystem::path vacated(const std::filesystem::path& path) {
  check_journal_replaceable(path);
  std::filesystem::remove(path);
  return path;
}

}  // namespace

Journal::Journal(const std::filesystem::path& path, const std::vector<SweepResults>& sweeps)
    : path_(path), sweeps_(&sweeps), file_(vacated(path), O_WRONLY | O_CREAT | O_TRUNC) {
  for (const SweepResults& sweep : sweeps) {
    const std::string heading = encode_heading(sweep);
    frames_.push_back({heading, heading.size()});
  }
  // A frame without rows finds out now if the disk is full.
  std::string first;
  append_frame(frames_.at(0).payload, first);
  file_.write(first);
}

void Journal::seal(OpenFrame& frame) {
  if (frame.payload.size() == frame.heading_size) return;
  append_frame(frame.payload, sealed_);
  frame.payload.resize(frame.heading_size);
  if (frame.payload.capacity() > 4 * full_frame) frame.payload.shrink_to_fit();
}

void Journal::add(RowRef place, const Attempt& attempt) {
  constexpr std::size_t usual_row = 256;
  std::string row;
  row.reserve(usual_row);
  const Table& jobs = (*sweeps_)[place.table].jobs;
  bool is_long = false;
  const ByteSink note_long = [&](std::string_view) { is_long = true; };
  encode_row(jobs, place.row, attempt, row, &note_long);
  if (is_long) {
    const std::string heading = encode_heading((*sweeps_)[place.table]);
    write_unless_failed([&] { write_long_frame(heading, jobs, place.row, attempt, file_); });
    return;
  }
  {
    const std::scoped_lock lock(mutex_);
    OpenFrame& frame = frames_[place.table];
    frame.payload += row;
    if (frame.payload.size() <= full_frame) return;
    seal(frame);
    if (sealed_.size() <= most_unwritten) return;
  }
  write_sealed();
}

void Journal::write_unless_failed(const std::function<void()>& write) {
  const std::scoped_lock lock(file_mutex_);
  try {
    if (!failure_) write();
    has_unsynced_ = true;
  } catch (const std::exception&) {
    failure_ = std::current_exception();
  }
}

void Journal::write_sealed() {
  std::string bytes;
  {
    const std::scoped_lock lock(mutex_);
    bytes.swap(sealed_);
  }
  if (!bytes.empty()) write_unless_failed([&] { file_.write(bytes); });
}

void Journal::sync() {
  {
    const std::scoped_lock lock(mutex_);
    for (OpenFrame& frame : frames_) seal(frame);
  }
  write_sealed();
  {
    const std::scoped_lock lock(file_mutex_);
    if (failure_) std::rethrow_exception(failure_);
    if (!std::exchange(has_unsynced_, false)) return;
  }
  file_.sync();
  if (!std::exchange(name_is_durable_, true)) sync_folder_of(path_);
}

}  // namespace gamesweep::jobs
