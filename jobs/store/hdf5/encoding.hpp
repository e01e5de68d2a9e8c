#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <string>
#include <string_view>

#include "jobs/store/hdf5/node.hpp"

// Pieces of the HDF5 File Format Specification, version 3, for addresses and lengths of eight bytes.
namespace gamesweep::jobs::h5::encoding {

inline constexpr std::uint64_t no_address = UINT64_MAX;

// The lowest `width` bytes, little-endian.
void append(std::string& bytes, std::uint64_t number, std::size_t width);
// The checksum of all of `bytes`, with which each block of metadata ends.
void append_checksum(std::string& bytes);

// The bodies of datatype messages.
std::string_view number_type(NumberType type);
std::string_view text_type();
std::string fixed_text_type(std::size_t size);
std::string_view reference_list_type();  // Of variable length.
std::string_view scale_use_type();
// No extents give a scalar.
std::string dataspace(std::span<const std::size_t> extents);

// A collection of the global heap, which holds values of variable length.
class GlobalHeap {
 public:
  explicit GlobalHeap(std::uint64_t address) : address_(address) {}

  // Stores a value of `length` items, and appends to `entries` how a dataset or an attribute refers to it.
  void add(std::string_view value, std::size_t length, std::string& entries);
  [[nodiscard]] std::string finish() const;

 private:
  std::uint64_t address_;
  std::string objects_;
  std::uint64_t count_ = 0;
};

// The messages of an object header.
class Messages {
 public:
  void add_group(std::size_t links);
  void add_link(std::string_view name, std::size_t order, std::uint64_t address);
  // The values lie in the header. Without any, the dataset has no storage yet.
  void add_dataset(std::string_view type, std::span<const std::size_t> extents, std::size_t size,
                   std::string_view values);
  void add_attribute(std::string_view name, std::string_view type, std::span<const std::size_t> extents,
                     std::string_view values);
  void add_continuation(std::uint64_t address, std::size_t size);

  [[nodiscard]] std::string as_header() const;
  [[nodiscard]] std::string as_continuation() const;

 private:
  void add(std::uint8_t type, std::string_view body);

  std::string bytes_;
  bool has_attributes_ = false;
};

// How many links and attributes a header may hold before the library moves them into an index.
inline constexpr std::size_t most_in_header = 128;

}  // namespace gamesweep::jobs::h5::encoding
