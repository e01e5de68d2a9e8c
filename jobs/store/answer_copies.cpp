#include "jobs/store/answer_copies.hpp"

#include <fcntl.h>

#include <array>
#include <utility>

#include "jobs/store/journal/frame.hpp"
#include "jobs/store/seal.hpp"

namespace gamesweep::jobs {
namespace {

constexpr std::array<char, 8> copies_signature{'G', 'S', 'R', 'O', 'W', 'S', '0', '1'};

struct CopiesTrailer {
  std::uint64_t size;
  std::array<char, 8> signature;
};

}  // namespace

void append_answer_copies(const std::filesystem::path& path, const std::vector<const SweepResults*>& sweeps) {
  File file(path, O_WRONLY | O_APPEND);
  CopiesTrailer trailer{0, copies_signature};
  for (const SweepResults* sweep : sweeps) {
    std::string frame;
    append_frame(encode_tried_rows(*sweep), frame);
    std::string bytes;
    Encoder encoder(bytes);
    encoder.text(sweep->name);
    encoder.text(frame);
    file.write(bytes);
    trailer.size += bytes.size();
  }
  file.write(bytes_of(trailer));
}

std::map<std::string, SweepResults> read_answer_copies(const File& file) {
  std::map<std::string, SweepResults> copies;
  if (file.size() < seal_bytes + sizeof(CopiesTrailer)) return copies;
  const std::size_t end = file.size() - seal_bytes - sizeof(CopiesTrailer);
  const auto trailer = file.get<CopiesTrailer>(end);
  if (trailer.signature != copies_signature || trailer.size > end) return copies;
  const std::string bytes = file.text(end - trailer.size, trailer.size);
  for (Decoder decoder(bytes); !decoder.at_end();) {
    const std::string name = decoder.text();
    decode_journal(decoder.text(),
                   [&](SweepResults&& sweep) { (copies[name] = std::move(sweep)).name = name; });
  }
  return copies;
}

}  // namespace gamesweep::jobs
