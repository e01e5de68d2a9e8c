#include "jobs/store/hdf5/small_groups.hpp"

#include <fcntl.h>

#include <algorithm>
#include <array>
#include <cassert>
#include <map>
#include <span>
#include <vector>

#include "jobs/store/hdf5/encoding.hpp"
#include "jobs/store/hdf5/handles.hpp"

namespace gamesweep::jobs::h5 {
namespace {

constexpr std::size_t text_entry_bytes = 16;
constexpr std::size_t largest_in_header = 16'384;
// Of a superblock of version 3.
constexpr std::size_t end_address_at = 28;
constexpr std::size_t superblock_checksum_at = 44;

template <typename Plain>
std::string_view plain_bytes(std::span<const Plain> values) {
  return {reinterpret_cast<const char*>(values.data()), values.size_bytes()};
}

std::string counting_bytes(const Counting& counting) {
  std::string bytes;
  for (std::size_t number = 0; number < counting.count; ++number)
    encoding::append(bytes, number, width_of(counting.type));
  return bytes;
}

std::string stored_bytes(const Numbers& numbers, std::size_t count) {
  const std::string_view held(static_cast<const char*>(numbers.data), count * width_of(numbers.held));
  if (numbers.held == numbers.stored) return std::string(held);
  std::string bytes;
  for (std::size_t at = 0; at < held.size(); at += width_of(numbers.held))
    bytes += held.substr(at, width_of(numbers.stored));
  return bytes;
}

// Roughly what the node takes in its headers and the heap, or more than any limit if it fits no header.
std::size_t encoded_size(const Node& node) {
  constexpr std::size_t unfit = std::size_t{1} << 40;
  if (std::max(node.members.size(), node.attributes.size() + 2) > encoding::most_in_header) return unfit;
  std::size_t size = 256 * (1 + node.attributes.size());
  for (const Attribute& attribute : node.attributes) {
    const auto* counting = std::get_if<Counting>(&attribute.value);
    if (counting != nullptr && counting->count * width_of(counting->type) > largest_in_header) return unfit;
  }
  for (const Node& member : node.members) size += std::min(encoded_size(member), unfit);
  if (node.is_group() || std::holds_alternative<NoValues>(node.values)) return size;
  if (node.entries() * text_entry_bytes > largest_in_header) return unfit;
  const auto* texts = std::get_if<TextColumn>(&node.values);
  for (std::size_t row = 0; texts != nullptr && row < node.entries(); ++row)
    size += text_entry_bytes + texts->table->text(row, texts->column).size();
  return size + node.entries() * text_entry_bytes;
}

// Lays out a group: its members' headers, its own messages, and one heap. Scales and their datasets refer to
// each other, so a first pass finds the addresses, on which no size depends, and a second writes them.
class GroupEncoder {
 public:
  GroupEncoder(const Node& group, std::uint64_t start) : start_(start) {
    for (int pass = 0; pass < 2; ++pass) {
      heap_ = encoding::GlobalHeap(start_ + bytes_.size());
      bytes_.clear();
      const std::string messages = messages_of(group, {}).as_continuation();
      header_ = {};
      header_.add_continuation(start_ + bytes_.size(), messages.size());
      bytes_ += messages;
    }
    bytes_ += heap_.finish();
  }

  [[nodiscard]] const std::string& bytes() const { return bytes_; }
  [[nodiscard]] std::string header() const { return header_.as_header(); }

 private:
  encoding::Messages messages_of(const Node& node, const std::vector<std::uint64_t>& siblings) {
    encoding::Messages messages;
    node.is_group() ? add_members(node, messages) : add_values(node, messages);
    for (const Attribute& attribute : node.attributes) add_attribute(attribute, messages);
    std::string axes;
    for (const std::size_t scale : node.scales)
      heap_.add(plain_bytes(std::span(&siblings[scale], 1)), 1, axes);
    if (!axes.empty())
      messages.add_attribute("DIMENSION_LIST", encoding::reference_list_type(),
                             std::array{node.scales.size()}, axes);
    return messages;
  }

  void add_members(const Node& group, encoding::Messages& messages) {
    std::vector<std::uint64_t>& addresses = addresses_[&group];
    addresses.resize(group.members.size());
    const auto uses = scale_uses(group, addresses);
    messages.add_group(group.members.size());
    for (std::size_t member = 0; member < group.members.size(); ++member) {
      encoding::Messages own = messages_of(group.members[member], addresses);
      if (const std::span<const ScaleUse> users = uses[member]; !users.empty())
        own.add_attribute("REFERENCE_LIST", encoding::scale_use_type(), std::array{users.size()},
                          plain_bytes(users));
      addresses[member] = start_ + bytes_.size();
      bytes_ += own.as_header();
      messages.add_link(group.members[member].name, member, addresses[member]);
    }
  }

  // As the library stores it: up to its first zero byte.
  void add_text(std::string_view text, std::string& entries) {
    text = text.substr(0, text.find('\0'));
    heap_.add(text, text.size(), entries);
  }

  void add_values(const Node& node, encoding::Messages& messages) {
    std::string_view type = encoding::number_type(NumberType::int8);
    std::string values;
    if (const auto* numbers = std::get_if<Numbers>(&node.values)) {
      type = encoding::number_type(numbers->stored);
      values = stored_bytes(*numbers, node.entries());
    } else if (const auto* counting = std::get_if<Counting>(&node.values)) {
      type = encoding::number_type(counting->type);
      values = counting_bytes(*counting);
    } else if (const auto* texts = std::get_if<TextColumn>(&node.values)) {
      type = encoding::text_type();
      for (std::size_t row = 0; row < texts->table->size(); ++row)
        add_text(texts->table->text(row, texts->column), values);
    }
    messages.add_dataset(type, node.extents, values.empty() ? node.entries() : values.size(), values);
  }

  void add_attribute(const Attribute& attribute, encoding::Messages& messages) {
    const auto& [name, value] = attribute;
    if (const auto* text = std::get_if<std::string>(&value)) {
      std::string entry;
      add_text(*text, entry);
      messages.add_attribute(name, encoding::text_type(), {}, entry);
    } else if (const auto* integer = std::get_if<std::int64_t>(&value)) {
      messages.add_attribute(name, encoding::number_type(NumberType::int64), {},
                             plain_bytes(std::span(integer, 1)));
    } else if (const auto* real = std::get_if<double>(&value)) {
      messages.add_attribute(name, encoding::number_type(NumberType::real), {},
                             plain_bytes(std::span(real, 1)));
    } else if (const auto* fixed = std::get_if<FixedText>(&value)) {
      messages.add_attribute(name, encoding::fixed_text_type(fixed->text.size() + 1), {}, fixed->text + '\0');
    } else {
      const auto& counting = std::get<Counting>(value);
      messages.add_attribute(name, encoding::number_type(counting.type), std::array{counting.count},
                             counting_bytes(counting));
    }
  }

  std::uint64_t start_;
  std::string bytes_;
  encoding::GlobalHeap heap_{0};
  encoding::Messages header_;
  std::map<const Node*, std::vector<std::uint64_t>> addresses_;  // Of each group's members.
};

}  // namespace

// The limit also keeps the heap below its 65,535 objects.
bool is_small(const Node& group) { return encoded_size(group) <= std::size_t{1} << 20; }

SmallGroupWriter::SmallGroupWriter(const std::filesystem::path& path)
    : file_(path, O_RDWR), superblock_(file_.text(0, superblock_checksum_at)), end_(file_.size()) {
  const bool has_known_version = superblock_.starts_with("\211HDF\r\n\032\n\3\x08\x08");
  if (!has_known_version || file_.get<std::uint64_t>(end_address_at) > end_)
    throw Error("this HDF5 library lays out a file in an unknown way");
}

// The new header is shorter than any that the library gives a group.
void SmallGroupWriter::fill(std::uint64_t address, const Node& group) {
  assert(is_small(group));
  if (file_.text(address, 4) != "OHDR") throw Error("this HDF5 library lays out a group in an unknown way");
  const GroupEncoder encoder(group, end_);
  file_.write_at(end_, encoder.bytes());
  file_.write_at(address, encoder.header());
  end_ += encoder.bytes().size();
}

void SmallGroupWriter::finish() {
  std::string end;
  encoding::append(end, end_, 8);
  encoding::append_checksum(superblock_.replace(end_address_at, end.size(), end));
  file_.write_at(0, superblock_);
}

}  // namespace gamesweep::jobs::h5
