#pragma once

#include <map>
#include <string>
#include <vector>

#include "jobs/store/hdf5/handles.hpp"

namespace gamesweep::jobs::h5 {

// The dimension scales below one group, by their paths. Without scales xarray cannot name the axes. They are
// written as HDF5's specification of them lays down: H5DSattach_scale would rewrite a scale's list of users
// at each call, which is quadratic in the number of maps.
class Scales {
 public:
  explicit Scales(hid_t group) : group_(group) {}

  // One that holds 0, 1, 2...
  void put_index(const std::string& path, hsize_t size);
  // One without values, unless it is there already.
  void require(const std::string& path, hsize_t size);
  // A scale for each axis.
  void attach(hid_t dataset, const std::vector<std::string>& paths);
  // Gives each scale the list of its users.
  void finish() const;

 private:
  struct User {
    hobj_ref_t dataset;
    int axis;
    int padding = 0;
  };
  struct Scale {
    hobj_ref_t dataset;
    std::vector<User> users;
  };

  void declare(const std::string& path, Handle dataset, const std::string& label);

  hid_t group_;
  std::map<std::string, Scale> scales_;
};

}  // namespace gamesweep::jobs::h5
