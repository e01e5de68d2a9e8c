#pragma once

#include <cstddef>
#include <cstdint>
#include <limits>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include "jobs/table/dictionary.hpp"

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

// Throws std::invalid_argument if the column cannot hold the value.
void check_entry(const Column& column, const Value& value);

// Rows stored by column, at eight bytes or fewer an entry. Empty text and an empty entry are the same thing.
// A value of the wrong type, or a label that a category does not have, throws std::invalid_argument.
class Table {
 public:
  // How `integers` and `codes` show an empty entry. In `reals` it is NaN.
  static constexpr std::int64_t empty_integer = std::numeric_limits<std::int64_t>::min();
  static constexpr std::int32_t empty_code = -1;

  Table() = default;
  explicit Table(std::vector<Column> columns);

  [[nodiscard]] const std::vector<Column>& columns() const { return columns_; }
  [[nodiscard]] std::optional<std::size_t> find(std::string_view column_name) const;
  // As `find`, but throws std::out_of_range.
  [[nodiscard]] std::size_t index(std::string_view column_name) const;
  [[nodiscard]] std::size_t size() const { return size_; }

  [[nodiscard]] Value at(std::size_t row, std::size_t column) const;
  [[nodiscard]] Value at(std::size_t row, std::string_view column_name) const;
  [[nodiscard]] Row row(std::size_t row) const;

  // Fast access, for a column of the right type. Views last until the table changes.
  [[nodiscard]] std::span<const std::int64_t> integers(std::size_t column) const;
  [[nodiscard]] std::span<const double> reals(std::size_t column) const;
  // Of text or a category: each entry's place in `dictionary`. Equal texts have equal codes.
  [[nodiscard]] std::span<const std::int32_t> codes(std::size_t column) const;
  [[nodiscard]] const std::vector<std::string>& dictionary(std::size_t column) const;
  [[nodiscard]] std::string_view text(std::size_t row, std::size_t column) const;

  void append(const Row& row);
  void set(std::size_t row, std::size_t column, const Value& value);
  void fill(std::size_t column, const Value& value);
  // New rows are empty.
  void resize(std::size_t rows);
  // The given rows, in that order.
  [[nodiscard]] Table select(std::span<const std::size_t> rows) const;

 private:
  // A column uses the one vector that suits its type.
  struct Entries {
    std::vector<std::int64_t> integers;
    std::vector<double> reals;
    std::vector<std::int32_t> codes;
    Dictionary dictionary;
  };

  std::vector<Column> columns_;
  std::vector<Entries> entries_;
  std::size_t size_ = 0;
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

  bool operator==(const Array&) const = default;
};

// Throws std::invalid_argument unless the dimensions, the shape and the number of values agree.
void check_array(const Array& array);

}  // namespace gamesweep::jobs
