#pragma once

#include <filesystem>
#include <map>
#include <string>
#include <vector>

#include "jobs/store/durable_file.hpp"
#include "jobs/store/results.hpp"

// The library is as slow to read many small tables as to write them. So such a file has their answers again,
// as journal frames between HDF5's end of the file and the seal, for a run that resumes. They vanish with the
// seal.
namespace gamesweep::jobs {

void append_answer_copies(const std::filesystem::path& path, const std::vector<const SweepResults*>& sweeps);

// Of a file whose seal is sound, by the sweeps' names. They have the jobs that were tried, and their arrays.
std::map<std::string, SweepResults> read_answer_copies(const File& file);

}  // namespace gamesweep::jobs
