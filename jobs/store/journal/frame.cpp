#include "jobs/store/journal/frame.hpp"

#include <fcntl.h>

#include <algorithm>
#include <cstring>
#include <optional>
#include <utility>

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

std::optional<SweepResults> decode_payload(const FrameHeader& header, std::string_view payload) try {
  if (checksum_of(payload) != header.checksum) return std::nullopt;
  JournalDecoder decoder(payload);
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
  JournalEncoder encoder(heading);
  encoder.number(journal_format_version);
  encoder.text(sweep.game);
  encoder.number(sweep.rules_version);
  encoder.number(sweep.jobs.columns().size());
  for (const Column& column : sweep.jobs.columns()) encoder.column(column);
  return heading;
}

void encode_row(const Table& jobs, std::size_t row, const Attempt& attempt, std::string& payload,
                const ByteSink* sink) {
  JournalEncoder encoder(payload, sink);
  const std::size_t keys = jobs.columns().size() - attempt.values.size() - 2;
  for (std::size_t column = 0; column < keys; ++column) encoder.entry(jobs, row, column);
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

void write_long_frame(std::string_view heading, const Table& jobs, std::size_t row, const Attempt& attempt,
                      File& journal) {
  const auto encode_into = [&](const ByteSink& sink) {
    std::string rest(heading);
    encode_row(jobs, row, attempt, rest, &sink);
    sink(rest);
  };
  Checksum checksum;
  std::uint64_t size = 0;
  encode_into([&](std::string_view bytes) {
    checksum.add(std::as_bytes(std::span(bytes)));
    size += bytes.size();
  });
  journal.write(bytes_of(FrameHeader{frame_marker, check_of_size(size), size, checksum.value()}));
  encode_into([&](std::string_view bytes) { journal.write(bytes); });
}

JournalState decode_journal(std::string_view journal, const FrameUser& use) {
  JournalState state;
  while (!journal.empty()) {
    const auto header = header_at(journal);
    if (header && header->size <= journal.size() - sizeof(FrameHeader)) {
      const std::string_view payload = journal.substr(sizeof(FrameHeader), header->size);
      if (auto sweep = decode_payload(*header, payload)) {
        state.rows += sweep->jobs.size();
        use(*std::move(sweep));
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

JournalState read_journal(const File& journal, const FrameUser& use) {
  const std::size_t size = journal.size();
  std::size_t offset = 0;
  std::size_t rows = 0;
  while (size - offset >= sizeof(FrameHeader)) {
    const auto header = header_at(journal.text(offset, sizeof(FrameHeader)));
    if (!header || header->size > size - offset - sizeof(FrameHeader)) break;
    // The payload goes before `use` copies its arrays, or a resumed run would need more than an unbroken one.
    auto sweep = decode_payload(*header, journal.text(offset + sizeof(FrameHeader), header->size));
    if (!sweep) break;
    rows += sweep->jobs.size();
    use(*std::move(sweep));
    offset += sizeof(FrameHeader) + header->size;
  }
  JournalState state = decode_journal(journal.text(offset, size - offset), use);
  state.rows += rows;
  return state;
}

// Damage may have struck the first marker, and a power cut may have left only zeros.
void check_journal_replaceable(const std::filesystem::path& path) {
  if (std::filesystem::is_regular_file(path)) {
    const File file(path, O_RDONLY);
    const std::string head = file.text(0, std::min<std::size_t>(file.size(), 1 << 16));
    const std::string_view marker = bytes_of(frame_marker);
    if (marker.starts_with(head) || head.find_first_not_of('\0') == std::string::npos) return;
    for (std::size_t at = head.find(marker); at != std::string::npos; at = head.find(marker, at + 1)) {
      if (header_at(std::string_view(head).substr(at))) return;
    }
  }
  check_replaceable(path, {"a journal", bytes_of(frame_marker)});
}

}  // namespace gamesweep::jobs
