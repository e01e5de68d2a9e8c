#pragma once

#include <cstdint>
#include <filesystem>
#include <string>

#include "jobs/store/durable_file.hpp"
#include "jobs/store/hdf5/node.hpp"

// The library takes a millisecond or two for a table, however few its rows. So in a file of many small tables
// it writes only an empty group for each. Once it has closed the file, their contents are encoded here and
// appended, and each empty group's header is made to continue there. Readers see ordinary groups.
namespace gamesweep::jobs::h5 {

// Whether all its datasets and attributes fit into object headers.
bool is_small(const Node& group);

class SmallGroupWriter {
 public:
  // Throws Error unless the file has the superblock that the library is asked for.
  explicit SmallGroupWriter(const std::filesystem::path& path);

  // `address` is that of an empty group.
  void fill(std::uint64_t address, const Node& group);
  void finish();

 private:
  File file_;
  std::string superblock_;
  std::uint64_t end_;
};

}  // namespace gamesweep::jobs::h5
