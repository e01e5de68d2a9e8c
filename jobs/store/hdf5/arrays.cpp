#include "jobs/store/hdf5/arrays.hpp"

#include <algorithm>
#include <functional>
#include <map>
#include <numeric>

#include "jobs/store/hdf5/tables.hpp"

namespace gamesweep::jobs::h5 {
namespace {

constexpr int deepest_array_group = 16;

// An array among the columns would spoil the table for pandas and xarray, and a group cannot share a
// column's name. Such arrays go below `arrays/`, and keep their own name in an attribute.
std::string path_of(const Array& array, const Table& table) {
  const std::size_t slash = array.name.find('/');
  const bool fits = slash != std::string::npos && !table.find(array.name.substr(0, slash));
  return fits ? array.name : "arrays/" + array.name;
}

Node& require_group(Node& parent, const std::string& path) {
  const std::size_t slash = path.find('/');
  const std::string name = path.substr(0, slash);
  const auto found = std::ranges::find(parent.members, name, &Node::name);
  Node& group = found == parent.members.end() ? parent.members.emplace_back(Node{name}) : *found;
  return slash == std::string::npos ? group : require_group(group, path.substr(slash + 1));
}

std::size_t entries_in(const std::vector<std::size_t>& shape) {
  return std::accumulate(shape.begin(), shape.end(), std::size_t{1}, std::multiplies());
}

Node array_node(const std::string& name, const Array& array) {
  check_array(array);
  const void* data =
      std::visit([](const auto& values) -> const void* { return values.data(); }, array.values);
  // The types of an array's values are in the order of NumberType.
  Node dataset{name, Numbers{data, static_cast<NumberType>(array.values.index())}, array.shape};
  dataset.attributes.push_back({"axes", joined_words(array.dimensions)});
  if (!array.labels.empty()) add_labels(dataset, array.labels);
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
  if (depth > deepest_array_group) throw Error("its groups are nested too deeply");
  for (const std::string& name : members_of(group)) {
    const Handle member = open_object(group, name);
    if (H5Iget_type(member) == H5I_GROUP) {
      get_arrays_below(member, prefix + name + "/", depth + 1, sweep);
    } else if (has_attribute(member, "axes")) {
      sweep.arrays.push_back(get_array(member, prefix + name));
      if (has_attribute(member, "job"))
        sweep.array_rows[sweep.arrays.back().name] = get_integer(member, "job");
    }
  }
}

}  // namespace

void add_arrays(Node& group, const SweepResults& sweep) {
  std::map<std::pair<std::string, std::string>, std::size_t> scales;  // By folder and name.
  for (const Array& array : sweep.arrays) {
    const std::string path = path_of(array, sweep.table());
    const std::size_t slash = path.rfind('/');
    Node& folder = require_group(group, path.substr(0, slash));
    Node dataset = array_node(path.substr(slash + 1), array);
    // Arrays of different sizes share a group, so a scale's name has its size.
    for (std::size_t axis = 0; axis < array.shape.size(); ++axis) {
      const std::string name = array.dimensions[axis] + "_" + std::to_string(array.shape[axis]);
      const auto [scale, is_new] = scales.try_emplace({path.substr(0, slash), name}, folder.members.size());
      if (is_new) folder.members.push_back(scale_without_values(name, array.shape[axis]));
      dataset.scales.push_back(scale->second);
    }
    if (path != array.name) dataset.attributes.push_back({"array", array.name});
    if (const auto row = sweep.array_rows.find(array.name); row != sweep.array_rows.end())
      dataset.attributes.push_back({"job", static_cast<std::int64_t>(row->second)});
    folder.members.push_back(std::move(dataset));
  }
}

void get_arrays(hid_t group, SweepResults& sweep) { get_arrays_below(group, "", 0, sweep); }

}  // namespace gamesweep::jobs::h5
