#pragma once

#include <map>
#include <string>
#include <vector>

#include "jobs/store/hdf5/handles.hpp"

namespace gamesweep::jobs::h5 {

// The dimension scales of one group, without which xarray cannot name a dataset's axes. They are written
// as HDF5's specification of scales lays down. H5DSattach_scale would rewrite a scale's list of users at
// each call, which is quadratic in the number of maps.
class Scales {
 public:
  explicit Scales(hid_t group) : group_(group) {}

  // Adds a scale that holds 0, 1, 2...
  void add_index(const std::string& name, hsize_t size);
  // Adds a scale without values, unless it is there.
  void add_axis(const std::string& name, hsize_t size);
  void attach(hid_t dataset, const std::vector<std::string>& scale_names);
  // Call after the last `attach`.
  void finish();

 private:
  struct Use {
    hobj_ref_t dataset;
    std::int32_t axis;
    std::int32_t padding = 0;  // Written to the file, so not left to chance.
  };
  struct Scale {
    Handle dataset;
    hobj_ref_t reference;
    std::vector<Use> uses;
  };

  void add(const std::string& name, Handle dataset, const std::string& label);

  hid_t group_;
  std::map<std::string, Scale> scales_;
};

}  // namespace gamesweep::jobs::h5
