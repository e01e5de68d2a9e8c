#include "jobs/store/journal/journal.hpp"

#include <fcntl.h>

#include <mutex>
#include <utility>

#include "jobs/store/journal/frame.hpp"

namespace gamesweep::jobs {

constexpr std::size_t full_frame = 1 << 16;  // One damaged byte costs about this much.

Journal::Journal(const std::filesystem::path& path, const std::vector<SweepResults>& sweeps)
    : path_(path), sweeps_(&sweeps), file_(path, O_WRONLY | O_CREAT | O_TRUNC) {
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
  encode_row((*sweeps_)[place.table].jobs, place.row, attempt, row);
  const std::scoped_lock lock(mutex_);
  OpenFrame& frame = frames_[place.table];
  frame.payload += row;
  if (frame.payload.size() > full_frame) seal(frame);
}

void Journal::sync() {
  std::string bytes;
  {
    const std::scoped_lock lock(mutex_);
    for (OpenFrame& frame : frames_) seal(frame);
    bytes.swap(sealed_);
  }
  if (bytes.empty()) return;
  file_.write(bytes);
  file_.sync();
  if (!std::exchange(name_is_durable_, true)) sync_folder_of(path_);
}

}  // namespace gamesweep::jobs
