#include "jobs/store/hdf5/handles.hpp"

#include <algorithm>
#include <cstdlib>
#include <functional>
#include <memory>
#include <numeric>
#include <string_view>
#include <system_error>

#include "jobs/budget/memory_account.hpp"

namespace gamesweep::jobs::h5 {
namespace {

constexpr hsize_t largest_compact_bytes = 4096;
constexpr std::size_t metadata_cache_bytes = std::size_t{256} << 10;

Handle file_access() {
  // After a failed close, the library's own clean-up at exit crashes.
  [[maybe_unused]] static const herr_t no_clean_up = H5dont_atexit();
  H5Eset_auto2(H5E_DEFAULT, nullptr, nullptr);
  Handle access(H5Pcreate(H5P_FILE_ACCESS));
  // Files are replaced and never changed, so they need no locks, which some cluster file systems lack.
  checked(H5Pset_file_locking(access, false, true));
  // From this version of the format on, all metadata has checksums.
  checked(H5Pset_libver_bounds(access, H5F_LIBVER_V110, H5F_LIBVER_LATEST));
  // Left to itself the cache of metadata, which holds all texts, grows to some hundred megabytes of memory.
  H5AC_cache_config_t cache{.version = H5AC__CURR_CACHE_CONFIG_VERSION};
  checked(H5Pget_mdc_config(access, &cache));
  cache.set_initial_size = true;
  cache.initial_size = cache.min_size = cache.max_size = metadata_cache_bytes;
  checked(H5Pset_mdc_config(access, &cache));
  return access;
}

Handle creation_properties(hid_t kind) {
  Handle properties(H5Pcreate(kind));
  checked(H5Pset_obj_track_times(properties, false));
  if (kind != H5P_DATASET_CREATE) {
    checked(H5Pset_link_creation_order(properties, H5P_CRT_ORDER_TRACKED | H5P_CRT_ORDER_INDEXED));
  }
  return properties;
}

// Whole runs of the last dimensions, so that a chunk is one stretch of memory.
std::vector<hsize_t> chunk_of(std::span<const hsize_t> extents) {
  std::vector<hsize_t> chunk(extents.size());
  hsize_t room = chunk_entries;
  for (std::size_t axis = extents.size(); axis-- > 0;) {
    chunk[axis] = std::min(extents[axis], room);
    room /= chunk[axis];
  }
  return chunk;
}

Handle select_rows(hid_t dataset, hsize_t first, hsize_t count) {
  Handle space(H5Dget_space(dataset));
  checked(H5Sselect_hyperslab(space, H5S_SELECT_SET, &first, nullptr, &count, nullptr));
  return space;
}

template <typename Info>
herr_t add_name(hid_t /*owner*/, const char* name, const Info* /*info*/, void* list) {
  const Unwatched unwatched;
  static_cast<std::vector<std::string>*>(list)->emplace_back(name);
  return 0;
}

void get_scalar(hid_t object, const char* name, hid_t type, void* value) {
  const Handle attribute(H5Aopen(object, name, H5P_DEFAULT));
  if (H5Sget_simple_extent_npoints(Handle(H5Aget_space(attribute))) != 1) {
    throw Error(std::string("the attribute `") + name + "` is not a single value");
  }
  checked(H5Aread(attribute, type, value));
}

}  // namespace

void throw_last_error() {
  std::string cause;
  const auto keep_first = [](unsigned depth, const H5E_error2_t* error, void* text) -> herr_t {
    const Unwatched unwatched;
    if (depth == 0 && error->desc != nullptr) *static_cast<std::string*>(text) = error->desc;
    return 0;
  };
  H5Ewalk2(H5E_DEFAULT, H5E_WALK_UPWARD, keep_first, &cause);
  // A failed system call is described at length, around the one number that matters.
  constexpr std::string_view opening = "errno = ";
  if (const std::size_t start = cause.rfind(opening); start != std::string::npos) {
    const auto code = static_cast<int>(std::strtol(cause.c_str() + start + opening.size(), nullptr, 10));
    throw std::system_error(code, std::generic_category());
  }
  throw Error(cause);
}

Handle text_type() {
  Handle type(H5Tcopy(H5T_C_S1));
  checked(H5Tset_size(type, H5T_VARIABLE));
  checked(H5Tset_cset(type, H5T_CSET_UTF8));
  return type;
}

Handle make_space(std::span<const hsize_t> extents) {
  if (extents.empty()) return Handle(H5Screate(H5S_SCALAR));
  return Handle(H5Screate_simple(static_cast<int>(extents.size()), extents.data(), nullptr));
}

std::vector<hsize_t> extents_of(hid_t object) {
  const Handle space(H5Iget_type(object) == H5I_ATTR ? H5Aget_space(object) : H5Dget_space(object));
  std::vector<hsize_t> extents(checked(H5Sget_simple_extent_ndims(space)));
  checked(H5Sget_simple_extent_dims(space, extents.data(), nullptr));
  return extents;
}

void write_rows(hid_t dataset, hid_t type, hsize_t first, hsize_t count, const void* values) {
  checked(H5Dwrite(dataset, type, make_space({&count, 1}), select_rows(dataset, first, count), H5P_DEFAULT,
                   values));
}

void RowChoice::read(hid_t dataset, hid_t type, hsize_t first, hsize_t entries, void* values) const {
  if (entries == 0) return;
  if (listed == nullptr && entries == count) {
    checked(H5Dread(dataset, type, H5S_ALL, H5S_ALL, H5P_DEFAULT, values));
    return;
  }
  const hsize_t* rows = listed == nullptr ? nullptr : listed->data() + first;
  const Handle space = select_rows(dataset, rows == nullptr ? first : rows[0], entries);
  if (rows != nullptr && rows[entries - 1] - rows[0] >= entries)
    checked(H5Sselect_elements(space, H5S_SELECT_SET, entries, rows));
  checked(H5Dread(dataset, type, make_space({&entries, 1}), space, H5P_DEFAULT, values));
}

Handle create_file(const std::filesystem::path& path) {
  const Handle access = file_access();
  return Handle(H5Fcreate(path.c_str(), H5F_ACC_TRUNC, creation_properties(H5P_FILE_CREATE), access));
}

Handle open_file(const std::filesystem::path& path) {
  const Handle access = file_access();
  try {
    return Handle(H5Fopen(path.c_str(), H5F_ACC_RDONLY, access));
  } catch (const Error&) {
    // h5py may have the file open in this process, with locks. Under another driver it is not the same file.
    checked(H5Pset_fapl_stdio(access));
    return Handle(H5Fopen(path.c_str(), H5F_ACC_RDONLY, access));
  }
}

Handle create_group(hid_t parent, const std::string& name) {
  return Handle(
      H5Gcreate2(parent, name.c_str(), H5P_DEFAULT, creation_properties(H5P_GROUP_CREATE), H5P_DEFAULT));
}

Handle create_dataset(hid_t group, const std::string& name, hid_t type, std::span<const hsize_t> extents) {
  const Handle properties = creation_properties(H5P_DATASET_CREATE);
  const hsize_t bytes =
      std::accumulate(extents.begin(), extents.end(), hsize_t{H5Tget_size(type)}, std::multiplies());
  if (bytes > largest_compact_bytes) {
    checked(H5Pset_chunk(properties, static_cast<int>(extents.size()), chunk_of(extents).data()));
    // Text takes only deflate, which has a checksum of its own.
    const bool numbers = H5Tget_class(type) != H5T_STRING;
    if (numbers) checked(H5Pset_shuffle(properties));
    checked(H5Pset_deflate(properties, 1));
    if (numbers) checked(H5Pset_fletcher32(properties));
  } else if (bytes > 0) {
    checked(H5Pset_layout(properties, H5D_COMPACT));
  }
  return Handle(
      H5Dcreate2(group, name.c_str(), type, make_space(extents), H5P_DEFAULT, properties, H5P_DEFAULT));
}

Handle create_plain_dataset(hid_t group, const std::string& name, hid_t type, hsize_t size) {
  return Handle(H5Dcreate2(group, name.c_str(), type, make_space({&size, 1}), H5P_DEFAULT,
                           creation_properties(H5P_DATASET_CREATE), H5P_DEFAULT));
}

Handle open_object(hid_t group, const std::string& name) {
  return Handle(H5Oopen(group, name.c_str(), H5P_DEFAULT));
}

std::vector<std::string> members_of(hid_t group, Links links) {
  std::vector<std::string> names;
  // Other tools may copy a group without its order.
  try {
    checked(H5Literate(group, H5_INDEX_CRT_ORDER, H5_ITER_INC, nullptr, add_name<H5L_info_t>, &names));
  } catch (const Error&) {
    names.clear();
    checked(H5Literate(group, H5_INDEX_NAME, H5_ITER_INC, nullptr, add_name<H5L_info_t>, &names));
  }
  std::erase_if(names,
                [&](const std::string& name) { return is_hard_link(group, name) != (links == Links::hard); });
  return names;
}

bool is_hard_link(hid_t group, const std::string& name) {
  H5L_info_t link{};
  checked(H5Lget_info(group, name.c_str(), &link, H5P_DEFAULT));
  return link.type == H5L_TYPE_HARD;
}

bool has_member(hid_t group, const std::string& name) {
  return checked(H5Lexists(group, name.c_str(), H5P_DEFAULT)) > 0;
}

std::vector<std::string> attributes_of(hid_t object) {
  std::vector<std::string> names;
  checked(H5Aiterate2(object, H5_INDEX_NAME, H5_ITER_INC, nullptr, add_name<H5A_info_t>, &names));
  return names;
}

bool has_attribute(hid_t object, const char* name) { return checked(H5Aexists(object, name)) > 0; }

void put_attribute(hid_t object, const char* name, hid_t type, std::span<const hsize_t> extents,
                   const void* data) {
  Handle attribute(H5Acreate2(object, name, type, make_space(extents), H5P_DEFAULT, H5P_DEFAULT));
  checked(H5Awrite(attribute, type, data));
  attribute.close();
}

void put_text(hid_t object, const char* name, const std::string& text) {
  const char* characters = text.c_str();
  put_attribute(object, name, text_type(), {}, static_cast<const void*>(&characters));
}

void put_integer(hid_t object, const char* name, std::int64_t number) {
  put_attribute(object, name, H5T_NATIVE_INT64, {}, &number);
}

void put_real(hid_t object, const char* name, double number) {
  put_attribute(object, name, H5T_NATIVE_DOUBLE, {}, &number);
}

std::string get_text(hid_t object, const char* name) {
  char* characters = nullptr;
  get_scalar(object, name, text_type(), static_cast<void*>(&characters));
  const std::unique_ptr<char, herr_t (*)(void*)> owner(characters, H5free_memory);
  return characters == nullptr ? "" : characters;
}

std::int64_t get_integer(hid_t object, const char* name) {
  std::int64_t number = 0;
  get_scalar(object, name, H5T_NATIVE_INT64, &number);
  return number;
}

double get_real(hid_t object, const char* name) {
  double number = 0;
  get_scalar(object, name, H5T_NATIVE_DOUBLE, &number);
  return number;
}

}  // namespace gamesweep::jobs::h5
