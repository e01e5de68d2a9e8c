#include "solver/zigzag/certificate/draft.hpp"

#include <cerrno>
#include <fstream>
#include <optional>
#include <stdexcept>
#include <system_error>
#include <utility>

#include "solver/verify/frames.hpp"

namespace gamesweep::zigzag::certificate {
namespace {

constexpr std::string_view draft_line = "gamesweep draft 1\n";
constexpr std::string_view lemmas_line = "gamesweep lemmas 1\n";

[[noreturn]] void fail_on_draft(const char* action, const std::filesystem::path& file) {
  throw std::system_error(errno == 0 ? EIO : errno, std::generic_category(), action + file.string());
}

std::size_t hero_of(const Part& part) { return verify::Reader(part.header).below(4) % 2; }
bool concludes(const Part& part) { return verify::Reader(part.header).below(4) >= 2; }

// The frames of a file that has the expected opening, up to the first that is damaged.
class FrameFile {
 public:
  FrameFile(const std::filesystem::path& file, const std::string& opening, const Budget* budget)
      : budget_(budget) {
    if (!std::filesystem::exists(file)) return;
    stream_.open(file, std::ios::binary);
    source_ = {std::filesystem::file_size(file), [this, file](std::uint64_t offset, std::size_t count) {
                 std::string bytes(count, '\0');
                 stream_.seekg(static_cast<std::streamoff>(offset));
                 if (!stream_.read(bytes.data(), std::ssize(bytes))) fail_on_draft("cannot read ", file);
                 return bytes;
               }};
    if (source_.size >= opening.size() && source_.read(0, opening.size()) == opening) end_ = opening.size();
  }
  FrameFile(const FrameFile&) = delete;
  FrameFile& operator=(const FrameFile&) = delete;

  // Of what has been read. 0 for another file.
  [[nodiscard]] std::uint64_t end() const { return end_; }

  // False if there is no more.
  bool read(std::string& bytes) try {
    if (end_ == 0) return false;
    if (budget_ != nullptr && budget_->exhausted()) throw Interrupted();
    const verify::Frame frame = verify::Frame::at(source_, end_);
    bytes = frame.read(source_);
    end_ = frame.end();
    return true;
  } catch (const verify::Rejected&) {
    return false;
  }

  // As `read`. A run of zeros, as a crash may leave, passes for empty frames, which these never are.
  bool read_filled(std::string& bytes) { return read(bytes) && !bytes.empty(); }

 private:
  const Budget* budget_;
  std::ifstream stream_;
  verify::Source source_;
  std::uint64_t end_ = 0;
};

std::string number_bytes(std::uint64_t number) {
  std::string bytes;
  put_number(bytes, number);
  return bytes;
}

}  // namespace

Draft::Draft(std::filesystem::path file, verify::Claim claim, const Budget* budget)
    : file_(std::move(file)), claim_(std::move(claim)), budget_(budget) {
  const std::uint64_t end = read_parts(file_, [&](const Part& part) {
    note(part);
    ++stored_;
  });
  if (stored_ > 0) std::filesystem::resize_file(file_, end);
  // Lemmas of parts that are lost would be taken for those of the parts that get their numbers.
  for (const Side hero : {Side::a, Side::b}) {
    std::string parts;
    if (FrameFile(lemma_file(hero), opening(lemmas_line), budget_).read_filled(parts) &&
        verify::Reader(parts).number() > stored_)
      drop_lemmas(hero);
  }
}

std::filesystem::path Draft::lemma_file(Side hero) const {
  return std::filesystem::path(file_) += hero == Side::a ? ".lemmas-a" : ".lemmas-b";
}

std::string Draft::opening(std::string_view first_bytes) const {
  std::string bytes(first_bytes);
  encode_frame(claim_bytes(claim_), [&](std::string_view piece) { bytes += piece; });
  return bytes;
}

std::uint64_t Draft::read_parts(const std::filesystem::path& file,
                                const std::function<void(Part)>& visit) const {
  FrameFile frames(file, opening(draft_line), budget_);
  while (true) {
    const std::uint64_t start = frames.end();
    Part part;
    if (!frames.read_filled(part.header) || !frames.read(part.steps) || !frames.read(part.keys)) return start;
    visit(std::move(part));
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
  for (const Side hero : {Side::a, Side::b}) drop_lemmas(hero);
  whole_.clear();
  stored_ = 0;
  concluded_ = {};
}

void Draft::save_lemmas(Side hero, const std::function<void(const KeysSink&)>& list) const {
  std::ofstream stream(lemma_file(hero), std::ios::binary);
  const auto write = [&](std::string_view piece) { stream << piece; };
  write(opening(lemmas_line));
  encode_frame(number_bytes(stored_), write);
  list([&](std::size_t part, std::string_view keys) {
    encode_frame(number_bytes(part), write);
    encode_frame(keys, write);
  });
  stream.close();
  if (!stream) fail_on_draft("cannot write ", lemma_file(hero));
}

void Draft::drop_lemmas(Side hero) const {
  std::error_code absent;
  std::filesystem::remove(lemma_file(hero), absent);
}

void Draft::for_each_keys(Side hero, const KeysSink& visit) const {
  if (stored_ == 0) return;
  std::size_t number = 0;
  read_parts(file_, [&](const Part& part) {
    if (hero_of(part) == static_cast<std::size_t>(hero)) visit(number, part.keys);
    ++number;
  });
  FrameFile lemmas(lemma_file(hero), opening(lemmas_line), budget_);
  std::string part;
  if (!lemmas.read_filled(part)) return;  // How many parts there were.
  for (std::string keys; lemmas.read_filled(part) && lemmas.read(keys);)
    visit(verify::Reader(part).number(), keys);
}

void Draft::encode(const ByteSink& write) const {
  if (stored_ == 0) {
    std::vector<std::string> proofs;
    proofs.reserve(whole_.size());
    for (const Part& part : whole_) proofs.push_back(part.steps);
    return encode_whole(claim_, proofs, write);
  }
  write(opening(std::string(verify::magic) + static_cast<char>(verify::version_for(claim_, true))));
  read_parts(file_, [&](const Part& part) {
    encode_frame(part.header, write);
    encode_frame(part.steps, write);
  });
}

}  // namespace gamesweep::zigzag::certificate
