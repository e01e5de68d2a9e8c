#include "solver/zigzag/certificate/draft.hpp"

#include <cerrno>
#include <fstream>
#include <stdexcept>
#include <system_error>
#include <utility>

#include "solver/verify/frames.hpp"

namespace gamesweep::zigzag::certificate {
namespace {

constexpr std::string_view draft_line = "gamesweep draft 1\n";

[[noreturn]] void fail_on_draft(const char* action, const std::filesystem::path& file) {
  throw std::system_error(errno == 0 ? EIO : errno, std::generic_category(), action + file.string());
}

std::size_t hero_of(const Part& part) { return verify::Reader(part.header).below(4) % 2; }
bool concludes(const Part& part) { return verify::Reader(part.header).below(4) >= 2; }

}  // namespace

Draft::Draft(std::filesystem::path file, verify::Claim claim)
    : file_(std::move(file)), claim_(std::move(claim)) {
  const std::uint64_t end = read_parts(file_, [&](const Part& part) {
    note(part);
    ++stored_;
  });
  if (stored_ > 0) std::filesystem::resize_file(file_, end);
}

std::string Draft::opening(std::string_view first_bytes) const {
  std::string bytes(first_bytes);
  encode_frame(claim_bytes(claim_), [&](std::string_view piece) { bytes += piece; });
  return bytes;
}

std::uint64_t Draft::read_parts(const std::filesystem::path& file,
                                const std::function<void(Part)>& visit) const {
  if (!std::filesystem::exists(file)) return 0;
  std::ifstream stream(file, std::ios::binary);
  const verify::Source source{std::filesystem::file_size(file), [&](std::uint64_t offset, std::size_t count) {
                                std::string bytes(count, '\0');
                                stream.seekg(static_cast<std::streamoff>(offset));
                                if (!stream.read(bytes.data(), std::ssize(bytes)))
                                  fail_on_draft("cannot read ", file);
                                return bytes;
                              }};
  const std::string expected = opening(draft_line);
  if (source.size < expected.size() || source.read(0, expected.size()) != expected) return 0;
  for (std::uint64_t start = expected.size();;) {
    Part part;
    std::uint64_t end = start;
    try {
      for (std::string* bytes : {&part.header, &part.steps, &part.keys}) {
        const verify::Frame frame = verify::Frame::at(source, end);
        *bytes = frame.read(source);
        end = frame.end();
      }
      hero_of(part);  // A run of zeros, as a crash may leave, passes for empty frames.
    } catch (const verify::Rejected&) {
      return start;
    }
    visit(std::move(part));
    start = end;
  }
}

void Draft::note(const Part& part) {
  if (concludes(part)) concluded_[hero_of(part)] = true;
}

void Draft::append(const Part& part) {
  if (stored_ == 0 && file_.has_parent_path()) std::filesystem::create_directories(file_.parent_path());
  std::ofstream stream(file_, std::ios::binary | (stored_ == 0 ? std::ios::trunc : std::ios::app));
  if (stored_ == 0) stream << opening(draft_line);
  for (const std::string* bytes : {&part.header, &part.steps, &part.keys})
    encode_frame(*bytes, [&](std::string_view piece) { stream << piece; });
  stream.close();
  if (!stream) fail_on_draft("cannot write ", file_);
  ++stored_;
}

void Draft::add(Part part) {
  note(part);
  if (stored_ == 0 && concludes(part)) return whole_.push_back(std::move(part));
  store();
  append(part);
}

void Draft::adopt(const std::filesystem::path& other) {
  store();
  read_parts(other, [&](const Part& part) {
    note(part);
    append(part);
  });
}

void Draft::store() {
  for (const Part& part : std::exchange(whole_, {})) append(part);
}

void Draft::discard() {
  std::error_code absent;
  std::filesystem::remove(file_, absent);
  whole_.clear();
  stored_ = 0;
  concluded_ = {};
}

void Draft::for_each_keys(Side hero, const std::function<void(std::size_t, std::string_view)>& visit) const {
  if (stored_ == 0) return;
  std::size_t number = 0;
  read_parts(file_, [&](const Part& part) {
    if (hero_of(part) == static_cast<std::size_t>(hero)) visit(number, part.keys);
    ++number;
  });
}

void Draft::encode(const ByteSink& write) const {
  if (stored_ == 0) {
    std::vector<std::string> proofs;
    proofs.reserve(whole_.size());
    for (const Part& part : whole_) proofs.push_back(part.steps);
    return encode_whole(claim_, proofs, write);
  }
  write(opening(std::string(verify::magic) + static_cast<char>(verify::parts_version)));
  read_parts(file_, [&](const Part& part) {
    encode_frame(part.header, write);
    encode_frame(part.steps, write);
  });
}

}  // namespace gamesweep::zigzag::certificate
