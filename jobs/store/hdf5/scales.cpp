#include "jobs/store/hdf5/scales.hpp"

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <numeric>
#include <utility>

namespace gamesweep::jobs::h5 {
namespace {

hobj_ref_t reference_to(hid_t object) {
  hobj_ref_t reference{};
  checked(H5Rcreate(&reference, object, ".", H5R_OBJECT, H5I_INVALID_HID));
  return reference;
}

// The specification asks for ASCII of a fixed length.
void put_fixed_text(hid_t object, const char* name, const std::string& text) {
  const Handle type(H5Tcopy(H5T_C_S1));
  checked(H5Tset_size(type, text.size() + 1));
  put_attribute(object, name, type, {}, text.c_str());
}

}  // namespace

void Scales::declare(const std::string& path, Handle dataset, const std::string& label) {
  put_fixed_text(dataset, "CLASS", "DIMENSION_SCALE");
  put_fixed_text(dataset, "NAME", label);
  scales_[path].dataset = reference_to(dataset);
  dataset.close();
}

void Scales::put_index(const std::string& path, hsize_t size) {
  Handle dataset = create_dataset(group_, path, H5T_NATIVE_INT64, {&size, 1});
  for (hsize_t first = 0; first < size; first += chunk_entries) {
    std::vector<std::int64_t> numbers(std::min(chunk_entries, size - first));
    std::iota(numbers.begin(), numbers.end(), static_cast<std::int64_t>(first));
    write_rows(dataset, H5T_NATIVE_INT64, first, numbers.size(), numbers.data());
  }
  declare(path, std::move(dataset), path);
}

// netCDF readers know such a scale by these words.
void Scales::require(const std::string& path, hsize_t size) {
  if (scales_.contains(path)) return;
  declare(path, create_plain_dataset(group_, path, H5T_NATIVE_INT8, size),
          "This is a netCDF dimension but not a netCDF variable. " + std::to_string(size));
}

void Scales::attach(hid_t dataset, const std::vector<std::string>& paths) {
  if (paths.empty()) return;
  std::vector<hvl_t> axes;
  for (const std::string& path : paths) {
    Scale& scale = scales_.at(path);
    scale.users.push_back({reference_to(dataset), static_cast<int>(axes.size())});
    axes.push_back({.len = 1, .p = &scale.dataset});
  }
  const hsize_t rank = axes.size();
  put_attribute(dataset, "DIMENSION_LIST", Handle(H5Tvlen_create(H5T_STD_REF_OBJ)), {&rank, 1}, axes.data());
}

void Scales::finish() const {
  const Handle type(H5Tcreate(H5T_COMPOUND, sizeof(User)));
  checked(H5Tinsert(type, "dataset", offsetof(User, dataset), H5T_STD_REF_OBJ));
  checked(H5Tinsert(type, "dimension", offsetof(User, axis), H5T_NATIVE_INT));
  for (const auto& [path, scale] : scales_) {
    const hsize_t count = scale.users.size();
    Handle dataset = open_object(group_, path);
    put_attribute(dataset, "REFERENCE_LIST", type, {&count, 1}, scale.users.data());
    dataset.close();
  }
}

}  // namespace gamesweep::jobs::h5
