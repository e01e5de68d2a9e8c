#include "jobs/store/hdf5/arrays.hpp"

#include <algorithm>
#include <functional>
#include <numeric>

#include "jobs/store/hdf5/scales.hpp"
#include "jobs/store/hdf5/tables.hpp"

namespace gamesweep::jobs::h5 {
namespace {

// An array among the columns would spoil the table for pandas and xarray, and a group cannot share a
// column's name. Such arrays go below `arrays/`, and keep their own name in an attribute.
std::string path_of(const Array& array, const Table& table) {
  const std::size_t slash = array.name.find('/');
  const bool fits = slash != std::string::npos && !table.find(array.name.substr(0, slash));
  return fits ? array.name : "arrays/" + array.name;
}

void make_groups_above(hid_t group, const std::string& path) {
  for (std::size_t slash = path.find('/'); slash != std::string::npos; slash = path.find('/', slash + 1)) {
    if (const std::string folder = path.substr(0, slash); !has_member(group, folder))
      create_group(group, folder).close();
  }
}

std::size_t entries_in(const std::vector<std::size_t>& shape) {
  return std::accumulate(shape.begin(), shape.end(), std::size_t{1}, std::multiplies());
}

// In pieces of whole chunks along the first axis.
template <typename Number>
void write_pieces(hid_t dataset, std::vector<hsize_t> extents, std::span<const Number> values,
                  const PieceWatcher& watch) {
  const hsize_t row_entries = values.size() / (extents.empty() ? 1 : extents[0]);
  const hsize_t most_rows = 8 * std::max<hsize_t>(chunk_entries / row_entries, 1);
  const Handle space(H5Dget_space(dataset));
  std::vector<hsize_t> start(extents.size());
  for (hsize_t row = 0, rows = values.size() / row_entries; row < rows; row += most_rows) {
    const hsize_t count = std::min(most_rows, rows - row);
    watch(count * row_entries * sizeof(Number));
    if (count < rows) {
      start[0] = row;
      extents[0] = count;
      checked(H5Sselect_hyperslab(space, H5S_SELECT_SET, start.data(), nullptr, extents.data(), nullptr));
    }
    const Handle piece(H5Screate_simple(static_cast<int>(extents.size()), extents.data(), nullptr));
    checked(H5Dwrite(dataset, type_of<Number>(), piece, space, H5P_DEFAULT, &values[row * row_entries]));
  }
}

Handle put_array(hid_t group, const std::string& path, const Array& array, const PieceWatcher& watch) {
  const std::vector<hsize_t> extents(array.shape.begin(), array.shape.end());
  const auto write = [&]<typename Number>(const std::vector<Number>& values) {
    Handle dataset = create_dataset(group, path, type_of<Number>(), extents);
    if (!values.empty()) write_pieces<Number>(dataset, extents, values, watch);
    return dataset;
  };
  Handle dataset = std::visit(write, array.values);
  put_text(dataset, "axes", joined_words(array.dimensions));
  if (!array.labels.empty()) put_labels(dataset, array.labels);
  if (path != array.name) put_text(dataset, "array", array.name);
  return dataset;
}

Array get_array(hid_t dataset, const std::string& path) {
  const std::vector<hsize_t> extents = extents_of(dataset);
  Array array{.name = has_attribute(dataset, "array") ? get_text(dataset, "array") : path,
              .dimensions = get_words(dataset, "axes"),
              .shape = {extents.begin(), extents.end()},
              .labels = get_labels(dataset)};
  if (array.dimensions.size() != extents.size()) throw Error("the array `" + path + "` has the wrong axes");
  const std::size_t width = H5Tget_size(Handle(H5Dget_type(dataset)));
  if (width == 2) array.values = std::vector<std::uint16_t>();
  if (width == 4) array.values = std::vector<std::int32_t>();
  if (width == 8) array.values = std::vector<std::int64_t>();
  const auto read = [&]<typename Number>(std::vector<Number>& values) {
    values.resize(entries_in(array.shape));
    if (!values.empty())
      checked(H5Dread(dataset, type_of<Number>(), H5S_ALL, H5S_ALL, H5P_DEFAULT, values.data()));
  };
  std::visit(read, array.values);
  return array;
}

void get_arrays_below(hid_t group, const std::string& prefix, int depth, SweepResults& sweep) {
  if (depth > deepest_group) return;
  for (const std::string& name : members_of(group)) {
    const Handle member = open_object(group, name);
    if (H5Iget_type(member) == H5I_GROUP) {
      get_arrays_below(member, prefix + name + "/", depth + 1, sweep);
    } else if (depth > 0 && is_array(member)) {
      sweep.arrays.push_back(get_array(member, prefix + name));
      if (has_attribute(member, "job"))
        sweep.array_rows[sweep.arrays.back().name] = get_integer(member, "job");
    }
  }
}

}  // namespace

bool is_array(hid_t object) {
  return H5Iget_type(object) == H5I_DATASET && has_attribute(object, "axes") &&
         (has_attribute(object, "DIMENSION_LIST") || extents_of(object).empty());
}

bool holds_arrays(hid_t object, int depth) {
  if (H5Iget_type(object) != H5I_GROUP || depth > deepest_group) return false;
  return std::ranges::any_of(members_of(object), [&](const std::string& name) {
    const Handle member = open_object(object, name);
    return is_array(member) || holds_arrays(member, depth + 1);
  });
}

void put_arrays(hid_t group, const SweepResults& sweep, const PieceWatcher& watch) {
  Scales scales(group);
  for (const Array& array : sweep.arrays) {
    check_array(array);
    const std::string path = path_of(array, sweep.table());
    make_groups_above(group, path);
    std::vector<std::string> axes;
    for (std::size_t axis = 0; axis < array.shape.size(); ++axis) {
      // Arrays of different sizes share a group, so a scale's name has its size.
      axes.push_back(path.substr(0, path.rfind('/') + 1) + array.dimensions[axis] + "_" +
                     std::to_string(array.shape[axis]));
      scales.require(axes.back(), array.shape[axis]);
    }
    Handle dataset = put_array(group, path, array, watch);
    if (const auto row = sweep.array_rows.find(array.name); row != sweep.array_rows.end())
      put_integer(dataset, "job", static_cast<std::int64_t>(row->second));
    scales.attach(dataset, axes);
    dataset.close();
  }
  scales.finish();
}

void get_arrays(hid_t group, SweepResults& sweep) { get_arrays_below(group, "", 0, sweep); }

}  // namespace gamesweep::jobs::h5
