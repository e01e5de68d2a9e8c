#include "solver/zigzag/proof_log.hpp"

#include <cassert>
#include <string>

namespace gamesweep::zigzag::certificate {
namespace {

using verify::Step;
using verify::step_codes;

class Encoder {
 public:
  explicit Encoder(const std::function<void(std::string_view)>& write) : write_(write) {
    number(verify::format_version);
  }

  void number(std::uint64_t value) {
    for (; value >= 128; value /= 128) buffer_ += static_cast<char>(value % 128 + 128);
    buffer_ += static_cast<char>(value);
    if (buffer_.size() >= 1U << 16U) flush();
  }

  void list(std::span<const std::uint32_t> values) {
    number(values.size());
    for (const std::uint32_t value : values) number(value);
  }

  void claim(const verify::Claim& claim) {
    number(static_cast<unsigned>(claim.grid) + claim.wrap * verify::grid_codes);
    if (claim.grid == verify::Grid::graph) {
      graph(claim);
    } else {
      list(claim.shape);
      list(claim.holes);
    }
    number(static_cast<unsigned>(claim.stuck));
    for (const verify::Cell goal : claim.goals) number(goal);
    list(claim.path);
    number(static_cast<unsigned>(claim.outcome));
  }

  void finish() {
    flush();
    for (unsigned shift = 0; shift < 32; shift += 8) buffer_ += static_cast<char>(crc_ >> shift);
    write_(buffer_);
  }

 private:
  void graph(const verify::Claim& claim) {
    number(claim.names.size());
    for (const std::string& name : claim.names) {
      number(name.size());
      for (const char byte : name) number(static_cast<std::uint8_t>(byte));
    }
    number(claim.edges.size());
    for (const auto& [from, to] : claim.edges) {
      number(from);
      number(to);
    }
  }

  void flush() {
    crc_ = verify::crc32(buffer_, crc_);
    write_(buffer_);
    buffer_.clear();
  }

  const std::function<void(std::string_view)>& write_;
  std::string buffer_{verify::magic};
  std::uint32_t crc_ = 0;
};

}  // namespace

ProofLog::ProofLog(std::size_t cells, const Symmetry& symmetry, MemoryPool& memory, Budget& budget)
    : budget_(budget), reservation_(memory), claimed_(cells) {
  for (std::size_t cell = 0; cell < cells; ++cell)
    claimed_[cell] = static_cast<verify::Cell>(index(symmetry.original(cell_at(cell))));
}

void ProofLog::set_writer_bytes(std::size_t bytes) {
  writer_bytes_ = bytes;
  // The words with their deque's overhead, and the numbers that `encode` gives the facts.
  const std::size_t needed = bytes + words_.size() * 9 / 2 + recalled_.size() * 5;
  if (needed > reservation_.bytes()) reservation_.resize(needed);
}

void ProofLog::pairs(std::span<const Edge> entries_and_answers) {
  add(Step::pairs, entries_and_answers.size());
  for (const Edge& pair : entries_and_answers) add_cell(pair.first);
  for (const Edge& pair : entries_and_answers) add_cell(pair.second);
}

void ProofLog::seal(std::span<const Cell> theirs, std::span<const Cell> ours) {
  add(Step::seal, theirs.size());
  for (const Cell cell : theirs) add_cell(cell);
  add(plain_number, ours.size());
  for (const Cell cell : ours) add_cell(cell);
}

void ProofLog::dead_end(Cell cell, Cell way_in) {
  add(Step::dead_end, claimed(cell));
  add_cell(way_in);
}

void ProofLog::detour(Cell one, Cell another) {
  add(Step::detour, claimed(one));
  add_cell(another);
}

void ProofLog::mirror(const Symmetry& symmetry) {
  std::vector<Cell> images(claimed_.size());
  for (std::size_t cell = 0; cell < images.size(); ++cell)
    images[claimed_[cell]] = symmetry.image(cell_at(cell));
  add(Step::mirror);
  for (const Cell image : images) add_cell(image);
}

void ProofLog::end() { add(Step::end); }

FactId ProofLog::keep() {
  constexpr std::size_t facts_between_polls = 1024;
  const std::size_t number = recalled_.size();
  if (number % facts_between_polls == facts_between_polls - 1) {
    if (number >= UINT32_MAX / step_codes) throw std::length_error("the certificate has too many facts");
    if (budget_.exhausted()) throw Interrupted();
    budget_.add_work(facts_between_polls);
    set_writer_bytes(writer_bytes_);
  }
  add(Step::keep);
  recalled_.push_back(false);
  return static_cast<FactId>(number);
}

void ProofLog::recall(FactId fact) {
  assert(static_cast<std::size_t>(fact) < recalled_.size());
  recalled_[static_cast<std::size_t>(fact)] = true;
  add(Step::recall, static_cast<std::size_t>(fact));
}

void ProofLog::encode(const verify::Claim& claim, const std::function<void(std::string_view)>& write) const {
  Encoder encoder(write);
  encoder.claim(claim);
  std::vector<std::uint32_t> kept_up_to;  // For each fact, how many were really kept, itself included.
  kept_up_to.reserve(recalled_.size());
  std::uint32_t kept = 0;
  for (const std::uint32_t word : words_) {
    const auto step = static_cast<Step>(word % step_codes);
    if (step == Step::keep) {
      if (recalled_[kept_up_to.size()]) {
        ++kept;
        encoder.number(word);
      }
      kept_up_to.push_back(kept);
    } else if (step == Step::recall) {
      encoder.number((kept - kept_up_to[word / step_codes]) * step_codes + word % step_codes);
    } else {
      encoder.number(step == plain_number ? word / step_codes : word);
    }
  }
  encoder.finish();
}

}  // namespace gamesweep::zigzag::certificate
