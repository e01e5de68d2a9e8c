#include "jobs/store/journal/codec.hpp"

#include <cstring>
#include <stdexcept>

namespace gamesweep::jobs {
namespace {

[[noreturn]] void refuse_bytes() { throw std::invalid_argument("malformed journal frame"); }

}  // namespace

// Seven bits to a byte, lowest first; the top bit says that more follow.
void JournalEncoder::number(std::uint64_t number) {
  for (; number >= 0x80; number >>= 7) *bytes_ += static_cast<char>(number | 0x80);
  *bytes_ += static_cast<char>(number);
}

void JournalEncoder::text(std::string_view text) {
  constexpr std::size_t long_text = std::size_t{256} << 10;
  number(text.size());
  if (sink_ == nullptr || text.size() < long_text) {
    *bytes_ += text;
    return;
  }
  (*sink_)(*bytes_);
  bytes_->clear();
  (*sink_)(text);
}

void JournalEncoder::texts(const std::vector<std::string>& texts) {
  number(texts.size());
  for (const std::string& one : texts) text(one);
}

void JournalEncoder::value(const Value& value) {
  number(value.index());
  if (const auto* integer = std::get_if<std::int64_t>(&value)) number(static_cast<std::uint64_t>(*integer));
  if (const auto* real = std::get_if<double>(&value)) *bytes_ += bytes_of(*real);
  if (const auto* string = std::get_if<std::string>(&value)) text(*string);
}

void JournalEncoder::entry(const Table& table, std::size_t row, std::size_t column) {
  if (table.columns()[column].type != ColumnType::text || table.text(row, column).empty())
    return value(table.at(row, column));
  number(Value(std::string()).index());
  text(table.text(row, column));
}

void JournalEncoder::column(const Column& column) {
  text(column.name);
  number(static_cast<std::uint64_t>(column.type));
  number(static_cast<std::uint64_t>(column.role));
  texts(column.labels);
}

void JournalEncoder::array(const Array& array) {
  text(array.name);
  texts(array.labels);
  texts(array.dimensions);
  for (const std::size_t extent : array.shape) number(extent);
  number(array.values.index());
  std::visit(
      [&](const auto& values) {
        text({reinterpret_cast<const char*>(values.data()), std::span(values).size_bytes()});
      },
      array.values);
}

std::string_view JournalDecoder::take(std::size_t size) {
  if (size > bytes_.size()) refuse_bytes();
  const std::string_view taken = bytes_.substr(0, size);
  bytes_.remove_prefix(size);
  return taken;
}

std::uint64_t JournalDecoder::number() {
  std::uint64_t number = 0;
  for (int shift = 0; shift < 64; shift += 7) {
    const auto byte = static_cast<std::uint8_t>(take(1)[0]);
    number |= std::uint64_t{byte & 0x7fU} << shift;
    if (byte < 0x80) return number;
  }
  refuse_bytes();
}

std::uint64_t JournalDecoder::number_up_to(std::uint64_t largest) {
  const std::uint64_t read = number();
  if (read > largest) refuse_bytes();
  return read;
}

std::size_t JournalDecoder::count() { return number_up_to(bytes_.size()); }

std::string JournalDecoder::text() { return std::string(take(count())); }

std::vector<std::string> JournalDecoder::texts() {
  std::vector<std::string> read(count());
  for (std::string& one : read) one = text();
  return read;
}

Value JournalDecoder::value() {
  const std::uint64_t kind = number_up_to(std::variant_size_v<Value> - 1);
  if (kind == 0) return {};
  if (kind == 1) return static_cast<std::int64_t>(number());
  if (kind == 3) return text();
  double real = 0;
  std::memcpy(&real, take(sizeof real).data(), sizeof real);
  return real;
}

Column JournalDecoder::column() {
  return {.name = text(),
          .type = static_cast<ColumnType>(number_up_to(static_cast<std::uint64_t>(ColumnType::category))),
          .role = static_cast<ColumnRole>(number_up_to(static_cast<std::uint64_t>(ColumnRole::statistic))),
          .labels = texts()};
}

Array JournalDecoder::array() {
  Array array{.name = text()};
  array.labels = texts();
  array.dimensions = texts();
  array.shape.resize(array.dimensions.size());
  for (std::size_t& extent : array.shape) extent = number();

  const std::uint64_t kind = number_up_to(std::variant_size_v<decltype(array.values)> - 1);
  if (kind == 1) array.values.emplace<1>();
  if (kind == 2) array.values.emplace<2>();
  if (kind == 3) array.values.emplace<3>();
  const auto read = [bytes = take(count())]<typename Number>(std::vector<Number>& values) {
    if (bytes.size() % sizeof(Number) != 0) refuse_bytes();
    values.resize(bytes.size() / sizeof(Number));
    if (!values.empty()) std::memcpy(values.data(), bytes.data(), bytes.size());
  };
  std::visit(read, array.values);
  check_array(array);
  return array;
}

}  // namespace gamesweep::jobs
