#pragma once

#include <cstdint>
#include <filesystem>

#include "jobs/store/durable_file.hpp"

// A checksum of a whole results file, after HDF5's own end of the file. HDF5 has none for text, and may
// crash on a damaged heap. Other readers ignore the seal, and a tool that edits the file cuts it off.
// Some files of 0.1 have more bytes between the two, which the seal covers and nothing reads.
namespace gamesweep::jobs {

void append_seal(const std::filesystem::path& path);

enum class FileState : std::uint8_t {
  sound,
  unsealed,
  held,  // HDF5 has marked it as open for writing.
  damaged,
  not_hdf5,
};

FileState inspect_seal(const File& file);

}  // namespace gamesweep::jobs
