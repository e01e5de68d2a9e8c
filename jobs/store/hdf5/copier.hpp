#pragma once

#include <functional>
#include <string>
#include <utility>

#include "jobs/store/hdf5/handles.hpp"

namespace gamesweep::jobs::h5 {

// Copies things of any type from one file to another. Paths start with `/`. What cannot be copied throws
// Error.
class Copier {
 public:
  // The path in the second file of what has this path in the first.
  using NewPath = std::function<std::string(const std::string&)>;

  Copier(hid_t from, hid_t to, NewPath new_path) : from_(from), to_(to), new_path_(std::move(new_path)) {}

  // A link, a dataset or a type, without attributes; or a group, without members too.
  void copy_member(const std::string& path) const;
  // References are made to point into the second file, so their targets must be there already.
  void copy_attribute(const std::string& path, const std::string& name) const;

 private:
  void copy_link(const std::string& path, const H5L_info_t& link) const;
  void redirect_references(hid_t type, void* values, std::size_t count) const;

  hid_t from_;
  hid_t to_;
  NewPath new_path_;
};

}  // namespace gamesweep::jobs::h5
