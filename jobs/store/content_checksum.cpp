#include "jobs/store/content_checksum.hpp"

#include <bit>
#include <cmath>
#include <span>

#include "jobs/input/text_file.hpp"
#include "jobs/store/checksum.hpp"

namespace gamesweep::jobs {
namespace {

// A file holds a text up to its first zero byte.
std::uint64_t stored_text_word(const std::string& text) { return checksum_of(text.c_str()); }

class WordChecksum {
 public:
  void add(std::uint64_t word) {
    words_.push_back(word);
    if (words_.size() == 1024) flush();
  }
  void add(const std::string& text) { add(stored_text_word(text)); }
  void add_bytes(std::span<const std::byte> bytes) {
    flush();
    checksum_.add(bytes);
  }
  std::uint64_t finish() {
    flush();
    return checksum_.value();
  }

 private:
  void flush() {
    if (!words_.empty()) checksum_.add(std::as_bytes(std::span(words_)));
    words_.clear();
  }

  Checksum checksum_;
  std::vector<std::uint64_t> words_;
};

void add_table_contents(const Table& table, WordChecksum& sum) {
  for (std::size_t column = 0; column < table.columns().size(); ++column) {
    sum.add(table.columns()[column].name);
    sum.add(static_cast<std::uint64_t>(table.columns()[column].role));
    for (const std::int64_t integer : table.integers(column)) sum.add(static_cast<std::uint64_t>(integer));
    for (const double real : table.reals(column))
      sum.add(std::isnan(real) ? UINT64_MAX : std::bit_cast<std::uint64_t>(real));
    std::vector<std::uint64_t> by_code{stored_text_word("")};
    for (const std::string& text : table.dictionary(column)) by_code.push_back(stored_text_word(text));
    for (const std::int32_t code : table.codes(column)) sum.add(by_code[code + 1]);
  }
}

std::uint64_t array_checksum(const Array& array) {
  WordChecksum sum;
  sum.add(array.name);
  for (const std::size_t extent : array.shape) sum.add(extent);
  for (const std::string& label : array.labels) sum.add(label);
  std::visit([&](const auto& values) { sum.add_bytes(std::as_bytes(std::span(values))); }, array.values);
  return sum.finish();
}

std::uint64_t sweep_checksum(const SweepResults& sweep, const std::string& name) {
  WordChecksum sum;
  sum.add(name);
  sum.add(sweep.game);
  sum.add(static_cast<std::uint64_t>(sweep.rules_version));
  add_table_contents(sweep.jobs, sum);
  if (sweep.summary) add_table_contents(*sweep.summary, sum);
  std::uint64_t total = sum.finish();
  for (const Array& array : sweep.arrays) total += array_checksum(array);
  return total;
}

}  // namespace

// Sums, since a tool that copies a file may change the order of its groups.
std::uint64_t content_checksum(const Results& results) {
  WordChecksum sum;
  sum.add(as_utf8(results.provenance.config_text));
  sum.add(std::string());  // For the attribute `edits`, so that a file which had it never matches.
  std::uint64_t total = sum.finish();
  for (const SweepResults& sweep : results.sweeps) total += sweep_checksum(sweep, sweep.name);
  for (const SweepResults& sweep : results.retained) total += sweep_checksum(sweep, "");
  return total;
}

}  // namespace gamesweep::jobs
