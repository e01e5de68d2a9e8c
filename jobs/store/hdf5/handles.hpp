#pragma once

#include <hdf5.h>

#include <cstdint>
#include <filesystem>
#include <span>
#include <stdexcept>
#include <string>
#include <type_traits>
#include <utility>
#include <vector>

// A thin layer over HDF5's C interface: handles that close themselves, and exceptions for errors.
namespace gamesweep::jobs::h5 {

inline constexpr hsize_t chunk_entries = 1 << 16;
// Walks stop here, since a group may hold itself.
inline constexpr int deepest_group = 16;

class Error : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

// Throws the innermost cause of the call that just failed: std::system_error if that is a system call.
[[noreturn]] void throw_last_error();

template <typename Result>
Result checked(Result result) {
  if (result < 0) throw_last_error();
  return result;
}

class Handle {
 public:
  explicit Handle(hid_t id) : id_(checked(id)) {}
  Handle(Handle&& other) noexcept : id_(std::exchange(other.id_, H5I_INVALID_HID)) {}
  Handle& operator=(Handle&&) = delete;
  ~Handle() {
    if (id_ != H5I_INVALID_HID) H5Idec_ref(id_);
  }

  operator hid_t() const { return id_; }
  // For what was written: a full disk often shows only here.
  void close() { checked(H5Idec_ref(std::exchange(id_, H5I_INVALID_HID))); }

 private:
  hid_t id_;
};

template <typename Number>
hid_t type_of() {
  if constexpr (std::is_same_v<Number, std::int8_t>) return H5T_NATIVE_INT8;
  if constexpr (std::is_same_v<Number, std::uint16_t>) return H5T_NATIVE_UINT16;
  if constexpr (std::is_same_v<Number, std::int32_t>) return H5T_NATIVE_INT32;
  if constexpr (std::is_same_v<Number, std::int64_t>) return H5T_NATIVE_INT64;
  if constexpr (std::is_same_v<Number, double>) return H5T_NATIVE_DOUBLE;
  return H5I_INVALID_HID;
}

// UTF-8 of variable length: the only text that h5py and both of xarray's engines read.
Handle text_type();
// No extents give a scalar.
Handle make_space(std::span<const hsize_t> extents);
// Of a dataset or an attribute.
std::vector<hsize_t> extents_of(hid_t object);
// Writes a run of a one-dimensional dataset.
void write_rows(hid_t dataset, hid_t type, hsize_t first, hsize_t count, const void* values);

// Which rows of a table are read: all, or those of an increasing list.
struct RowChoice {
  hsize_t count = 0;
  const std::vector<hsize_t>* listed = nullptr;

  // Reads `entries` of the chosen rows, from the `first` of them on.
  void read(hid_t dataset, hid_t type, hsize_t first, hsize_t entries, void* values) const;
};

Handle create_file(const std::filesystem::path& path);
Handle open_file(const std::filesystem::path& path);
Handle create_group(hid_t parent, const std::string& name);
// Small datasets lie in their checksummed header; large ones are compressed, with a checksum for each chunk.
Handle create_dataset(hid_t group, const std::string& name, hid_t type, std::span<const hsize_t> extents);
// Takes no room until it is written.
Handle create_plain_dataset(hid_t group, const std::string& name, hid_t type, hsize_t size);
Handle open_object(hid_t group, const std::string& name);
enum class Links : std::uint8_t { hard, symbolic };
// In the order of creation.
std::vector<std::string> members_of(hid_t group, Links links = Links::hard);
bool is_hard_link(hid_t group, const std::string& name);
bool has_member(hid_t group, const std::string& name);

std::vector<std::string> attributes_of(hid_t object);
bool has_attribute(hid_t object, const char* name);
void put_attribute(hid_t object, const char* name, hid_t type, std::span<const hsize_t> extents,
                   const void* data);
void put_text(hid_t object, const char* name, const std::string& text);
void put_integer(hid_t object, const char* name, std::int64_t number);
void put_real(hid_t object, const char* name, double number);
std::string get_text(hid_t object, const char* name);
std::int64_t get_integer(hid_t object, const char* name);
double get_real(hid_t object, const char* name);

}  // namespace gamesweep::jobs::h5
