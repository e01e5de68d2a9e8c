#pragma once

#include <bit>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <string>
#include <string_view>
#include <vector>

#include "jobs/table/table.hpp"

// The items within a frame of the journal.
namespace gamesweep::jobs {

static_assert(std::endian::native == std::endian::little, "journals hold numbers as they lie in memory");

template <typename Plain>
std::string_view bytes_of(const Plain& value) {
  return {reinterpret_cast<const char*>(&value), sizeof value};
}

using ByteSink = std::function<void(std::string_view)>;

class JournalEncoder {
 public:
  // With a sink, a long text or array is not copied: the bytes so far are moved to the sink, and then it.
  explicit JournalEncoder(std::string& bytes, const ByteSink* sink = nullptr) : bytes_(&bytes), sink_(sink) {}

  void number(std::uint64_t number);
  void text(std::string_view text);
  void value(const Value& value);
  void entry(const Table& table, std::size_t row, std::size_t column);
  void column(const Column& column);
  void array(const Array& array);

 private:
  void texts(const std::vector<std::string>& texts);

  std::string* bytes_;
  const ByteSink* sink_;
};

// Throws std::invalid_argument on any bytes that an encoder would not write.
class JournalDecoder {
 public:
  explicit JournalDecoder(std::string_view bytes) : bytes_(bytes) {}

  [[nodiscard]] bool at_end() const { return bytes_.empty(); }
  std::uint64_t number();
  // A number of items to come, which cannot exceed the bytes that are left.
  std::size_t count();
  std::string text();
  Value value();
  Column column();
  Array array();

 private:
  std::string_view take(std::size_t size);
  std::uint64_t number_up_to(std::uint64_t largest);
  std::vector<std::string> texts();

  std::string_view bytes_;
};

}  // namespace gamesweep::jobs
