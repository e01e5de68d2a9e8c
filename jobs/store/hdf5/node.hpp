#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <variant>
#include <vector>

#include "jobs/table/table.hpp"

// What is to be written, as a tree of groups and datasets. It refers to the values, and does not copy them.
namespace gamesweep::jobs::h5 {

enum class NumberType : std::uint8_t { int8, uint16, int32, int64, real };

constexpr std::size_t width_of(NumberType type) {
  return type == NumberType::real ? 8 : std::size_t{1} << static_cast<unsigned>(type);
}

struct Numbers {
  const void* data;
  NumberType held;
  NumberType stored = held;  // May be a narrower integer, if every value fits.
};

struct TextColumn {
  const Table* table;
  std::size_t column;
};

// 0, 1, 2...
struct Counting {
  NumberType type;
  std::size_t count;
};

// A dataset of bytes that takes no room.
struct NoValues {};

// ASCII of a fixed length, which the specification of dimension scales asks for.
struct FixedText {
  std::string text;
};

struct Attribute {
  std::string name;
  std::variant<std::string, std::int64_t, double, FixedText, Counting> value;
};

struct Node {
  std::string name;
  std::variant<std::monostate, Numbers, TextColumn, Counting, NoValues> values;  // Nothing for a group.
  std::vector<std::size_t> extents;
  std::vector<Attribute> attributes;
  // For each axis, the place of its dimension scale among the earlier members of the same group. Without
  // scales xarray cannot name the axes.
  std::vector<std::size_t> scales;
  std::vector<Node> members;

  [[nodiscard]] bool is_group() const { return values.index() == 0; }
  // Of a dataset.
  [[nodiscard]] std::size_t entries() const;
};

// A scale that holds 0, 1, 2...
Node index_scale(const std::string& name, std::size_t size);
Node scale_without_values(const std::string& name, std::size_t size);

// An entry of a scale's `REFERENCE_LIST`, as it lies in a file.
struct ScaleUse {
  std::uint64_t dataset;  // Its address.
  std::int32_t axis;
  std::int32_t padding = 0;
};

// For each member of the group, the datasets that have it as a scale. `addresses` are the members'.
std::vector<std::vector<ScaleUse>> scale_uses(const Node& group, const std::vector<std::uint64_t>& addresses);

}  // namespace gamesweep::jobs::h5
