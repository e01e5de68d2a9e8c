#include "jobs/store/journal/frame.hpp"

#include <algorithm>
#include <cstring>
#include <optional>

#include "jobs/store/answer_collector.hpp"
#include "jobs/store/checksum.hpp"
#include "jobs/store/journal/codec.hpp"
#include "jobs/store/results_file.hpp"

namespace gamesweep::jobs {
namespace {

struct FrameHeader {
  std::array<char, 4> marker;
  std::uint32_t size_check;  // Tells a damaged size from a frame that was cut short.
  std::uint64_t size;
  std::uint64_t checksum;
};
static_assert(sizeof(FrameHeader) == 24);

constexpr std::array<char, 4> frame_marker{'\xf5', 'G', 'S', 'J'};

std::uint32_t check_of_size(std::uint64_t size) {
  return static_cast<std::uint32_t>(checksum_of(bytes_of(size)));
}

std::optional<FrameHeader> header_at(std::string_view bytes) {
  FrameHeader header{};
  if (bytes.size() < sizeof header) return std::nullopt;
  std::memcpy(&header, bytes.data(), sizeof header);
  if (header.marker != frame_marker || header.size_check != check_of_size(header.size)) return std::nullopt;
  return header;
}

std::optional<SweepResults> decode_payload(std::string_view payload) try {
  Decoder decoder(payload);
  if (const std::uint64_t version = decoder.number(); version != journal_format_version) {
    throw ForeignFile("the journal has format version " + std::to_string(version) +
                      ", which needs a newer gamesweep");
  }
  SweepResults sweep{.game = decoder.text(), .rules_version = static_cast<int>(decoder.number())};
  std::vector<Column> columns(decoder.count());
  for (Column& column : columns) column = decoder.column();
  if (!ends_with_status(columns)) return std::nullopt;

  sweep.jobs = Table(columns);
  for (Row row(columns.size()); !decoder.at_end();) {
    for (Value& value : row) value = decoder.value();
    if (to_text(row[row.size() - 2]).empty()) return std::nullopt;
    sweep.jobs.append(row);
    for (std::size_t left = decoder.count(); left > 0; --left)
      keep_array(sweep, sweep.jobs.size() - 1, decoder.array());
  }
  return sweep;
} catch (const std::invalid_argument&) {
  return std::nullopt;
}

// After a power cut, a file may also end in blocks that were allocated but never written.
bool is_torn_tail(std::string_view rest) {
  const auto header = header_at(rest);
  if (header) return header->size > rest.size() - sizeof(FrameHeader);
  return rest.size() < sizeof(FrameHeader) || rest.find_first_not_of('\0') == std::string_view::npos;
}

}  // namespace

std::string encode_heading(const SweepResults& sweep) {
  std::string heading;
  Encoder encoder(heading);
  encoder.number(journal_format_version);
  encoder.text(sweep.game);
  encoder.number(sweep.rules_version);
  encoder.number(sweep.jobs.columns().size());
  for (const Column& column : sweep.jobs.columns()) encoder.column(column);
  return heading;
}

void encode_row(const Table& jobs, std::size_t row, const Attempt& attempt, std::string& payload) {
  Encoder encoder(payload);
  const std::size_t keys = jobs.columns().size() - attempt.values.size() - 2;
  for (std::size_t column = 0; column < keys; ++column) encoder.value(jobs.at(row, column));
  for (const Value& value : attempt.values) encoder.value(value);
  encoder.value(std::string(name(attempt.status)));
  encoder.value(attempt.seconds);
  encoder.number(attempt.arrays.size());
  for (const Array& array : attempt.arrays) encoder.array(array);
}

void append_frame(std::string_view payload, std::string& journal) {
  journal += bytes_of(
      FrameHeader{frame_marker, check_of_size(payload.size()), payload.size(), checksum_of(payload)});
  journal += payload;
}

JournalState decode_journal(std::string_view journal, const std::function<void(const SweepResults&)>& use) {
  JournalState state;
  while (!journal.empty()) {
    const auto header = header_at(journal);
    if (header && header->size <= journal.size() - sizeof(FrameHeader)) {
      const std::string_view payload = journal.substr(sizeof(FrameHeader), header->size);
      if (const auto sweep =
              checksum_of(payload) == header->checksum ? decode_payload(payload) : std::nullopt) {
        use(*sweep);
        state.rows += sweep->jobs.size();
        journal.remove_prefix(sizeof(FrameHeader) + payload.size());
        continue;
      }
    }
    std::size_t next = 0;
    do {
      next = std::min(journal.find(bytes_of(frame_marker), next + 1), journal.size());
    } while (next < journal.size() && !header_at(journal.substr(next)));
    (next == journal.size() && is_torn_tail(journal) ? state.torn_bytes : state.damaged_bytes) += next;
    journal.remove_prefix(next);
  }
  return state;
}

}  // namespace gamesweep::jobs
