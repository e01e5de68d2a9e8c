#include "jobs/store/hdf5/encoding.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <cassert>
#include <cstring>
#include <utility>

namespace gamesweep::jobs::h5::encoding {
namespace {

using namespace std::string_view_literals;

static_assert(std::endian::native == std::endian::little);

enum MessageType : std::uint8_t {
  dataspace_message = 0x01,
  link_info_message = 0x02,
  datatype_message = 0x03,
  fill_value_message = 0x05,
  link_message = 0x06,
  layout_message = 0x08,
  group_info_message = 0x0a,
  attribute_message = 0x0c,
  continuation_message = 0x10,
  attribute_info_message = 0x15,
};

constexpr std::size_t fewest_in_index = 6;

// Bob Jenkins's lookup3, from the seed 0.
std::uint32_t lookup3(std::string_view bytes) {
  std::array<std::uint32_t, 3> state{};
  state.fill(0xdeadbeef + static_cast<std::uint32_t>(bytes.size()));
  while (!bytes.empty()) {
    std::array<std::uint32_t, 3> words{};
    const std::size_t size = std::min(bytes.size(), sizeof words);
    std::memcpy(words.data(), bytes.data(), size);
    bytes.remove_prefix(size);
    for (std::size_t word = 0; word < 3; ++word) state[word] += words[word];
    auto& [a, b, c] = state;
    if (bytes.empty()) {
      const auto finish = [](std::uint32_t& x, std::uint32_t y, int turn) {
        x = (x ^ y) - std::rotl(y, turn);
      };
      finish(c, b, 14), finish(a, c, 11), finish(b, a, 25), finish(c, b, 16);
      finish(a, c, 4), finish(b, a, 14), finish(c, b, 24);
    } else {
      const auto mix = [](std::uint32_t& x, std::uint32_t y, std::uint32_t& z, int turn) {
        x = (x - z) ^ std::rotl(z, turn);
        z += y;
      };
      mix(a, b, c, 4), mix(b, c, a, 6), mix(c, a, b, 8), mix(a, b, c, 16), mix(b, c, a, 19), mix(c, a, b, 4);
    }
  }
  return state[2];
}

}  // namespace

void append(std::string& bytes, std::uint64_t number, std::size_t width) {
  bytes.append(reinterpret_cast<const char*>(&number), width);
}

void append_checksum(std::string& bytes) { append(bytes, lookup3(bytes), 4); }

// Each type starts with its version and class, three bytes of flags, and its size.
std::string_view number_type(NumberType type) {
  constexpr std::array types{
      "\x10\x08\0\0\1\0\0\0"
      "\0\0\x08\0"sv,  // Signed; then the first bit, and the number of bits.
      "\x10\0\0\0\2\0\0\0"
      "\0\0\x10\0"sv,
      "\x10\x08\0\0\4\0\0\0"
      "\0\0\x20\0"sv,
      "\x10\x08\0\0\x08\0\0\0"
      "\0\0\x40\0"sv,
      // IEEE: the sign at 63, 11 bits of exponent at 52, 52 of mantissa at 0, and the bias 1023.
      "\x11\x20\x3f\0\x08\0\0\0"
      "\0\0\x40\0\x34\x0b\0\x34\xff\3\0\0"sv};
  return types[static_cast<std::size_t>(type)];
}

std::string_view text_type() {
  return "\x19\1\1\0\x10\0\0\0"             // A UTF-8 string of variable length,
         "\x10\0\0\0\1\0\0\0\0\0\x08\0"sv;  // of bytes.
}

std::string fixed_text_type(std::size_t size) {
  std::string type("\x13\0\0\0"sv);
  append(type, size, 4);
  return type;
}

std::string_view reference_list_type() {
  return "\x19\0\0\0\x10\0\0\0"     // A sequence
         "\x17\0\0\0\x08\0\0\0"sv;  // of references to objects.
}

std::string_view scale_use_type() {
  return "\x36\2\0\0\x10\0\0\0"             // Two members, each a name, an offset and a type:
         "dataset\0\0\x17\0\0\0\x08\0\0\0"  // a reference,
         "dimension\0\x08\x10\x08\0\0\4\0\0\0\0\0\x20\0"sv;  // and an int32.
}

std::string dataspace(std::span<const std::size_t> extents) {
  std::string space{2, static_cast<char>(extents.size()), 0, static_cast<char>(extents.empty() ? 0 : 1)};
  for (const std::size_t extent : extents) append(space, extent, 8);
  return space;
}

void GlobalHeap::add(std::string_view value, std::size_t length, std::string& entries) {
  assert(count_ < UINT16_MAX);
  append(objects_, ++count_, 8);  // With a count of references and reserved bytes, all 0.
  append(objects_, value.size(), 8);
  objects_ += value;
  objects_.resize((objects_.size() + 7) / 8 * 8);
  append(entries, length, 4);
  append(entries, address_, 8);
  append(entries, count_, 4);
}

std::string GlobalHeap::finish() const {
  constexpr std::size_t least_size = 4096;
  constexpr std::size_t heading_size = 16;  // Of the collection, and of each object.
  const std::size_t size = std::max(least_size, objects_.size() + 2 * heading_size);
  std::string bytes("GCOL\1\0\0\0"sv);
  append(bytes, size, 8);
  bytes += objects_;
  const std::size_t free = size - bytes.size();
  append(bytes, 0, 8);  // Object 0 is the free space.
  append(bytes, free, 8);
  bytes.resize(size);
  return bytes;
}

void Messages::add(std::uint8_t type, std::string_view body) {
  assert(body.size() <= UINT16_MAX);
  append(bytes_, type, 1);
  append(bytes_, body.size(), 2);
  append(bytes_, 0, 1);
  bytes_ += body;
}

void Messages::add_group(std::size_t links) {
  std::string link_info("\0\3"sv);  // The order of creation is tracked and indexed.
  append(link_info, links, 8);
  for (int index = 0; index < 3; ++index) append(link_info, no_address, 8);
  add(link_info_message, link_info);
  std::string group_info("\0\1"sv);
  append(group_info, most_in_header, 2);
  append(group_info, fewest_in_index, 2);
  add(group_info_message, group_info);
}

void Messages::add_link(std::string_view name, std::size_t order, std::uint64_t address) {
  std::string link("\1\5"sv);  // It has an order, and two bytes for the length of its name.
  append(link, order, 8);
  append(link, name.size(), 2);
  link += name;
  append(link, address, 8);
  add(link_message, link);
}

void Messages::add_dataset(std::string_view type, std::span<const std::size_t> extents, std::size_t size,
                           std::string_view values) {
  const bool is_compact = !values.empty();
  add(dataspace_message, dataspace(extents));
  add(datatype_message, type);
  add(fill_value_message, is_compact ? "\3\x09"sv : "\3\x0a"sv);  // Allocated early, or late.
  std::string layout(is_compact ? "\3\0"sv : "\3\1"sv);
  if (!is_compact) append(layout, no_address, 8);
  append(layout, size, is_compact ? 2 : 8);
  add(layout_message, layout += values);
}

void Messages::add_attribute(std::string_view name, std::string_view type,
                             std::span<const std::size_t> extents, std::string_view values) {
  if (!std::exchange(has_attributes_, true))
    add(attribute_info_message, std::string(2, '\0') + std::string(16, '\xff'));  // They have no index.
  const std::string space = dataspace(extents);
  std::string attribute("\3\0"sv);
  for (const std::size_t size : {name.size() + 1, type.size(), space.size()}) append(attribute, size, 2);
  attribute.append(1, '\0').append(name).append(1, '\0').append(type).append(space).append(values);
  add(attribute_message, attribute);
}

void Messages::add_continuation(std::uint64_t address, std::size_t size) {
  std::string continuation;
  append(continuation, address, 8);
  append(continuation, size, 8);
  add(continuation_message, continuation);
}

std::string Messages::as_header() const {
  std::string header("OHDR\2\x12"sv);  // Limits for attributes follow, and then four bytes of size.
  append(header, most_in_header, 2);
  append(header, fewest_in_index, 2);
  append(header, bytes_.size(), 4);
  append_checksum(header += bytes_);
  return header;
}

std::string Messages::as_continuation() const {
  std::string block = "OCHK" + bytes_;
  append_checksum(block);
  return block;
}

}  // namespace gamesweep::jobs::h5::encoding
