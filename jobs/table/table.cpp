#include "jobs/table/table.hpp"

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>
#include <stdexcept>
#include <utility>

#include "jobs/table/game_values.hpp"

namespace gamesweep::jobs {
namespace {

constexpr double empty_real = std::numeric_limits<double>::quiet_NaN();

// NaN if the text is no decimal.
double nearest_real(const std::string& text) {
  double real = empty_real;
  const auto read = std::from_chars(text.data(), text.data() + text.size(), real, std::chars_format::fixed);
  return read.ptr == text.data() + text.size() ? real : empty_real;
}

bool fits_column(const Column& column, const Value& value) {
  if (std::holds_alternative<std::monostate>(value)) return true;
  if (column.type == ColumnType::integer) return std::holds_alternative<std::int64_t>(value);
  const auto* text = std::get_if<std::string>(&value);
  if (is_exact_real(column) && text != nullptr) return text->empty() || std::isfinite(nearest_real(*text));
  if (column.type == ColumnType::real) return std::holds_alternative<double>(value);
  return text != nullptr && (column.type == ColumnType::text || text->empty() ||
                             std::ranges::find(column.labels, *text) != column.labels.end());
}

template <typename Entry>
Entry entry_or(const Value& value, Entry empty) {
  const auto* entry = std::get_if<Entry>(&value);
  return entry != nullptr ? *entry : empty;
}

template <typename Entry>
std::vector<Entry> pick_entries(const std::vector<Entry>& entries, std::span<const std::size_t> rows) {
  std::vector<Entry> picked;
  if (entries.empty()) return picked;
  picked.reserve(rows.size());
  for (const std::size_t row : rows) picked.push_back(entries[row]);
  return picked;
}

}  // namespace

std::string to_text(const Value& value) {
  if (const auto* text = std::get_if<std::string>(&value)) return *text;
  if (const auto* integer = std::get_if<std::int64_t>(&value)) return std::to_string(*integer);
  const auto* real = std::get_if<double>(&value);
  if (real == nullptr) return {};
  std::array<char, 32> digits{};
  return {digits.data(),
          std::to_chars(digits.data(), digits.data() + digits.size(), *real, std::chars_format::general).ptr};
}

void check_entry(const Column& column, const Value& value) {
  if (fits_column(column, value)) return;
  throw std::invalid_argument("column `" + column.name + "` cannot hold `" + to_text(value) + "`");
}

void check_array(const Array& array) {
  std::size_t entries = 1;
  for (const std::size_t extent : array.shape) entries *= extent;
  const std::size_t values = std::visit([](const auto& vector) { return vector.size(); }, array.values);
  if (entries == values && array.dimensions.size() == array.shape.size()) return;
  throw std::invalid_argument("the array `" + array.name + "` does not fit its shape");
}

Table::Table(std::vector<Column> columns) : columns_(std::move(columns)), entries_(columns_.size()) {
  for (std::size_t column = 0; column < columns_.size(); ++column) {
    for (const std::string& label : columns_[column].labels) entries_[column].dictionary.add(label);
  }
}

std::optional<std::size_t> Table::find(std::string_view column_name) const {
  for (std::size_t column = 0; column < columns_.size(); ++column) {
    if (columns_[column].name == column_name) return column;
  }
  return std::nullopt;
}

std::size_t Table::index(std::string_view column_name) const {
  if (const auto column = find(column_name)) return *column;
  throw std::out_of_range("the table has no column `" + std::string(column_name) + "`");
}

Value Table::at(std::size_t row, std::size_t column) const {
  const Entries& entries = entries_[column];
  if (columns_[column].type == ColumnType::integer) {
    return entries.integers[row] == empty_integer ? Value() : Value(entries.integers[row]);
  }
  if (columns_[column].type == ColumnType::real &&
      (entries.codes.empty() || entries.codes[row] == empty_code)) {
    return std::isnan(entries.reals[row]) ? Value() : Value(entries.reals[row]);
  }
  return entries.codes[row] == empty_code ? Value() : Value(std::string(text(row, column)));
}

Value Table::at(std::size_t row, std::string_view column_name) const { return at(row, index(column_name)); }

Row Table::row(std::size_t row) const {
  Row values;
  values.reserve(columns_.size());
  for (std::size_t column = 0; column < columns_.size(); ++column) values.push_back(at(row, column));
  return values;
}

std::span<const std::int64_t> Table::integers(std::size_t column) const { return entries_[column].integers; }
std::span<const double> Table::reals(std::size_t column) const { return entries_[column].reals; }
std::span<const std::int32_t> Table::codes(std::size_t column) const { return entries_[column].codes; }

const std::vector<std::string>& Table::dictionary(std::size_t column) const {
  return entries_[column].dictionary.texts();
}

std::string_view Table::text(std::size_t row, std::size_t column) const {
  const std::int32_t code = entries_[column].codes[row];
  return code == empty_code ? std::string_view() : dictionary(column)[code];
}

void Table::append(const Row& row) {
  if (row.size() != columns_.size()) {
    throw std::invalid_argument("a row has " + std::to_string(row.size()) + " entries for " +
                                std::to_string(columns_.size()) + " columns");
  }
  resize(size_ + 1);
  for (std::size_t column = 0; column < row.size(); ++column) set(size_ - 1, column, row[column]);
}

void Table::set(std::size_t row, std::size_t column, const Value& value) {
  const Column& described = columns_[column];
  Entries& entries = entries_[column];
  if (is_exact_real(described)) {
    check_entry(described, value);
    const auto* digits = std::get_if<std::string>(&value);
    const double real = entries.reals[row] =
        digits != nullptr ? nearest_real(*digits) : entry_or(value, empty_real);
    const bool is_long = digits != nullptr && !digits->empty() && entry_text(described, real) != *digits;
    entries.codes[row] = is_long ? entries.dictionary.add(*digits) : empty_code;
    return;
  }
  // Most text repeats the row above, and then needs neither a check nor a look-up.
  if (const auto* text = std::get_if<std::string>(&value);
      text != nullptr && row > 0 && !entries.codes.empty() && *text == this->text(row - 1, column)) {
    entries.codes[row] = entries.codes[row - 1];
    return;
  }
  check_entry(described, value);
  if (described.type == ColumnType::integer) {
    entries.integers[row] = entry_or(value, empty_integer);
  } else if (described.type == ColumnType::real) {
    entries.reals[row] = entry_or(value, empty_real);
  } else {
    const auto* text = std::get_if<std::string>(&value);
    entries.codes[row] = text == nullptr || text->empty() ? empty_code : entries.dictionary.add(*text);
  }
}

void Table::fill(std::size_t column, const Value& value) {
  if (size_ == 0) return;
  set(0, column, value);
  const auto spread_first = [](auto& entries) {
    if (!entries.empty()) std::fill(entries.begin() + 1, entries.end(), entries.front());
  };
  spread_first(entries_[column].integers);
  spread_first(entries_[column].reals);
  spread_first(entries_[column].codes);
}

void Table::resize(std::size_t rows) {
  for (std::size_t column = 0; column < columns_.size(); ++column) {
    if (columns_[column].type == ColumnType::integer) {
      entries_[column].integers.resize(rows, empty_integer);
    } else if (columns_[column].type == ColumnType::real) {
      entries_[column].reals.resize(rows, empty_real);
      if (is_exact_real(columns_[column])) entries_[column].codes.resize(rows, empty_code);
    } else {
      entries_[column].codes.resize(rows, empty_code);
    }
  }
  size_ = rows;
}

Table Table::select(std::span<const std::size_t> rows) const {
  Table selected;
  selected.columns_ = columns_;
  selected.size_ = rows.size();
  for (const Entries& entries : entries_) {
    selected.entries_.push_back({pick_entries(entries.integers, rows), pick_entries(entries.reals, rows),
                                 pick_entries(entries.codes, rows), entries.dictionary});
  }
  return selected;
}

}  // namespace gamesweep::jobs
