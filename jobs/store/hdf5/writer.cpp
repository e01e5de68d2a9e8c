#include "jobs/store/hdf5/writer.hpp"

#include <algorithm>
#include <array>
#include <cstddef>
#include <numeric>

#include "jobs/store/hdf5/texts.hpp"

// Dimension scales are written as HDF5's specification of them lays down. H5DSattach_scale would rewrite a
// scale's list of users at each call, which is quadratic in the number of maps.
namespace gamesweep::jobs::h5 {
namespace {

static_assert(sizeof(hobj_ref_t) == sizeof(std::uint64_t), "a reference to an object is its address");

hid_t native_type(NumberType type) {
  return std::array{H5T_NATIVE_INT8, H5T_NATIVE_UINT16, H5T_NATIVE_INT32, H5T_NATIVE_INT64,
                    H5T_NATIVE_DOUBLE}[static_cast<std::size_t>(type)];
}

std::vector<std::int64_t> counted_from(std::size_t first, std::size_t count) {
  std::vector<std::int64_t> numbers(count);
  std::iota(numbers.begin(), numbers.end(), static_cast<std::int64_t>(first));
  return numbers;
}

void put_described(hid_t object, const Attribute& attribute) {
  const char* name = attribute.name.c_str();
  if (const auto* text = std::get_if<std::string>(&attribute.value)) put_text(object, name, *text);
  if (const auto* integer = std::get_if<std::int64_t>(&attribute.value)) put_integer(object, name, *integer);
  if (const auto* real = std::get_if<double>(&attribute.value)) put_real(object, name, *real);
  if (const auto* fixed = std::get_if<FixedText>(&attribute.value)) {
    const Handle type(H5Tcopy(H5T_C_S1));
    checked(H5Tset_size(type, fixed->text.size() + 1));
    put_attribute(object, name, type, {}, fixed->text.c_str());
  }
  if (const auto* counting = std::get_if<Counting>(&attribute.value)) {
    const hsize_t count = counting->count;
    Handle values(H5Acreate2(object, name, native_type(counting->type), make_space({&count, 1}), H5P_DEFAULT,
                             H5P_DEFAULT));
    checked(H5Awrite(values, H5T_NATIVE_INT64, counted_from(0, count).data()));
    values.close();
  }
}

Handle put_values(hid_t group, const Node& node) {
  if (const auto* texts = std::get_if<TextColumn>(&node.values))
    return put_texts(group, *texts->table, texts->column);
  if (std::holds_alternative<NoValues>(node.values))
    return create_plain_dataset(group, node.name, H5T_NATIVE_INT8, node.entries());
  const std::vector<hsize_t> extents(node.extents.begin(), node.extents.end());
  if (const auto* numbers = std::get_if<Numbers>(&node.values)) {
    Handle dataset = create_dataset(group, node.name, native_type(numbers->stored), extents);
    if (node.entries() > 0)
      checked(H5Dwrite(dataset, native_type(numbers->held), H5S_ALL, H5S_ALL, H5P_DEFAULT, numbers->data));
    return dataset;
  }
  const auto [type, size] = std::get<Counting>(node.values);
  Handle dataset = create_dataset(group, node.name, native_type(type), extents);
  for (hsize_t first = 0; first < size; first += chunk_entries) {
    const hsize_t count = std::min<hsize_t>(chunk_entries, size - first);
    checked(H5Dwrite(dataset, H5T_NATIVE_INT64, make_space({&count, 1}), select_rows(dataset, first, count),
                     H5P_DEFAULT, counted_from(first, count).data()));
  }
  return dataset;
}

void attach_scales(hid_t dataset, const Node& node, std::vector<std::uint64_t>& addresses) {
  if (node.scales.empty()) return;
  std::vector<hvl_t> axes;
  axes.reserve(node.scales.size());
  for (const std::size_t scale : node.scales) axes.push_back({.len = 1, .p = &addresses.at(scale)});
  const hsize_t rank = axes.size();
  put_attribute(dataset, "DIMENSION_LIST", Handle(H5Tvlen_create(H5T_STD_REF_OBJ)), {&rank, 1}, axes.data());
}

void put_scale_uses(hid_t group, const std::string& name, const std::vector<ScaleUse>& uses) {
  const Handle type(H5Tcreate(H5T_COMPOUND, sizeof(ScaleUse)));
  checked(H5Tinsert(type, "dataset", offsetof(ScaleUse, dataset), H5T_STD_REF_OBJ));
  checked(H5Tinsert(type, "dimension", offsetof(ScaleUse, axis), H5T_NATIVE_INT));
  const hsize_t count = uses.size();
  Handle scale = open_object(group, name);
  put_attribute(scale, "REFERENCE_LIST", type, {&count, 1}, uses.data());
  scale.close();
}

// `siblings` are the addresses of the earlier members of its group.
std::uint64_t put_member(hid_t parent, const Node& node, std::vector<std::uint64_t>& siblings) {
  Handle object = node.is_group() ? create_group(parent, node.name) : put_values(parent, node);
  for (const Attribute& attribute : node.attributes) put_described(object, attribute);
  attach_scales(object, node, siblings);
  std::vector<std::uint64_t> addresses;
  addresses.reserve(node.members.size());
  for (const Node& member : node.members) addresses.push_back(put_member(object, member, addresses));
  const auto uses = scale_uses(node, addresses);
  for (std::size_t member = 0; member < uses.size(); ++member) {
    if (!uses[member].empty()) put_scale_uses(object, node.members[member].name, uses[member]);
  }
  hobj_ref_t address{};
  checked(H5Rcreate(&address, object, ".", H5R_OBJECT, H5I_INVALID_HID));
  object.close();
  return address;
}

}  // namespace

std::uint64_t put_node(hid_t parent, const Node& node) {
  std::vector<std::uint64_t> no_siblings;
  return put_member(parent, node, no_siblings);
}

}  // namespace gamesweep::jobs::h5
