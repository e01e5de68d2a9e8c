#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <string>
#include <string_view>

#include "jobs/store/attempt.hpp"
#include "jobs/store/durable_file.hpp"
#include "jobs/store/journal/codec.hpp"
#include "jobs/store/results.hpp"

// The bytes of a journal; docs/reference/file-formats.md has the layout. A journal is a run of frames. Each
// has its own checksum and describes its own columns, so damage to one costs no other.
namespace gamesweep::jobs {

inline constexpr std::uint64_t journal_format_version = 1;

// A frame's payload is a heading and then any number of rows.
std::string encode_heading(const SweepResults& sweep);
// Reads only the keys of `jobs`.
void encode_row(const Table& jobs, std::size_t row, const Attempt& attempt, std::string& payload,
                const ByteSink* sink = nullptr);
void append_frame(std::string_view payload, std::string& journal);
// Writes a frame of one row without copying its long texts and arrays.
void write_long_frame(std::string_view heading, const Table& jobs, std::size_t row, const Attempt& attempt,
                      File& journal);

struct JournalState {
  std::size_t rows = 0;
  std::size_t damaged_bytes = 0;
  std::size_t torn_bytes = 0;  // At the end, from a write that was cut short.
};

using FrameUser = std::function<void(SweepResults&&)>;

// Calls `use` with the rows of each sound frame. Throws ForeignFile at a frame of a later version.
JournalState decode_journal(std::string_view journal, const FrameUser& use);
// The same, with one frame in memory at a time unless there is damage.
JournalState read_journal(const File& journal, const FrameUser& use);
// Throws WouldOverwrite if the file is there and shows no trace of a frame.
void check_journal_replaceable(const std::filesystem::path& path);

}  // namespace gamesweep::jobs
