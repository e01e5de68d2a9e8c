#include "jobs/store/hdf5/scales.hpp"

#include <cstddef>
#include <numeric>

namespace gamesweep::jobs::h5 {
namespace {

hobj_ref_t reference_to(hid_t object) {
  hobj_ref_t reference{};
  checked(H5Rcreate(&reference, object, ".", H5R_OBJECT, H5I_INVALID_HID));
  return reference;
}

void put_fixed_text(hid_t object, const char* name, const std::string& text) {
  const Handle type(H5Tcopy(H5T_C_S1));
  checked(H5Tset_size(type, text.size() + 1));
  put_attribute(object, name, type, {}, text.c_str());
}

}  // namespace

void Scales::add(const std::string& name, Handle dataset, const std::string& label) {
  put_fixed_text(dataset, "CLASS", "DIMENSION_SCALE");
  put_fixed_text(dataset, "NAME", label);
  const hobj_ref_t reference = reference_to(dataset);
  scales_.emplace(name, Scale{std::move(dataset), reference, {}});
}

void Scales::add_index(const std::string& name, hsize_t size) {
  std::vector<std::int64_t> numbers(size);
  std::iota(numbers.begin(), numbers.end(), 0);
  Handle dataset = create_dataset(group_, name, H5T_NATIVE_INT64, {&size, 1});
  if (size > 0) checked(H5Dwrite(dataset, H5T_NATIVE_INT64, H5S_ALL, H5S_ALL, H5P_DEFAULT, numbers.data()));
  add(name, std::move(dataset), name);
}

void Scales::add_axis(const std::string& name, hsize_t size) {
  if (scales_.contains(name)) return;
  // netCDF readers know a scale without values by these words.
  add(name, create_plain_dataset(group_, name, H5T_NATIVE_INT8, size),
      "This is a netCDF dimension but not a netCDF variable. " + std::to_string(size));
}

void Scales::attach(hid_t dataset, const std::vector<std::string>& scale_names) {
  if (scale_names.empty()) return;
  const hobj_ref_t user = reference_to(dataset);
  std::vector<hvl_t> axes;
  for (const std::string& name : scale_names) {
    Scale& scale = scales_.at(name);
    scale.uses.push_back({user, static_cast<int>(axes.size())});
    axes.push_back({.len = 1, .p = &scale.reference});
  }
  const hsize_t rank = axes.size();
  put_attribute(dataset, "DIMENSION_LIST", Handle(H5Tvlen_create(H5T_STD_REF_OBJ)), {&rank, 1}, axes.data());
}

void Scales::finish() {
  const Handle type(H5Tcreate(H5T_COMPOUND, sizeof(Use)));
  checked(H5Tinsert(type, "dataset", offsetof(Use, dataset), H5T_STD_REF_OBJ));
  checked(H5Tinsert(type, "dimension", offsetof(Use, axis), H5T_NATIVE_INT));
  for (auto& [name, scale] : scales_) {
    const hsize_t count = scale.uses.size();
    put_attribute(scale.dataset, "REFERENCE_LIST", type, {&count, 1}, scale.uses.data());
    scale.dataset.close();
  }
}

}  // namespace gamesweep::jobs::h5
