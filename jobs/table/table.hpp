#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

namespace gamesweep::jobs {

// One entry of a table. std::monostate is an empty entry: something that was not computed, or does not apply.
using Value = std::variant<std::monostate, std::int64_t, double, std::string>;
using Row = std::vector<Value>;

// As in CSV: empty, digits, or the text itself.
std::string to_text(const Value& value);

enum class ColumnType : std::uint8_t {
  integer,
  real,
  text,
  category,  // Text from a fixed list of labels. Its values are strings; files store the label's number.
};

enum class ColumnRole : std::uint8_t {
  key,        // Names the position. A job's identity is its game, its rules version and its key entries.
  answer,     // The same from every correct run: a difference is a conflict.
  witness,    // One of several right entries, such as a best move, or what an unfinished job did prove.
  statistic,  // Depends on the run: time, nodes, status.
};

struct Column {
  std::string name;
  ColumnType type = ColumnType::integer;
  ColumnRole role = ColumnRole::answer;
  std::string help;
  std::vector<std::string> labels;  // Of a category. A job that has not run shows the first.

  bool operator==(const Column&) const = default;
};

// Rows stored by column, at about eight bytes an entry.
class Table {
 public:
  Table() = default;
  explicit Table(std::vector<Column> columns);

  [[nodiscard]] const std::vector<Column>& columns() const;
  [[nodiscard]] std::optional<std::size_t> find(std::string_view column_name) const;
  [[nodiscard]] std::size_t size() const;

  [[nodiscard]] Value at(std::size_t row, std::size_t column) const;
  [[nodiscard]] Value at(std::size_t row, std::string_view column_name) const;
  [[nodiscard]] Row row(std::size_t row) const;

  void append(const Row& row);
  void set(std::size_t row, std::size_t column, const Value& value);
};

// A dense block of integers that stands beside a table: an outcome map, a Grundy table, a histogram.
struct Array {
  std::string name;                     // A path below the sweep's group, such as `maps/8x8`.
  std::vector<std::string> dimensions;  // Such as `row` and `col`.
  std::vector<std::size_t> shape;
  std::variant<std::vector<std::int8_t>, std::vector<std::uint16_t>, std::vector<std::int32_t>,
               std::vector<std::int64_t>>
      values;                       // The last dimension runs fastest.
  std::vector<std::string> labels;  // What 0, 1, 2... mean, if the values are codes.
};

}  // namespace gamesweep::jobs
