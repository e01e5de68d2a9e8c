#include "solver/impartial/octal/sequence.hpp"

#include <algorithm>
#include <bit>
#include <cassert>
#include <limits>
#include <stdexcept>

#include "solver/core/pace.hpp"

namespace gamesweep::impartial {
namespace {

constexpr std::uint32_t octal_layout = 0x4f43'0001;  // "OC", version 1.
// Past these, no heap can be emptied, and every number in the code can be taken.
constexpr std::size_t first_heaps = 2 * OctalCode::most_digits;

std::size_t whole_blocks(std::size_t heaps) { return (heaps + block_heaps - 1) / block_heaps * block_heaps; }

}  // namespace

OctalSequence::OctalSequence(OctalCode code, MemoryPool& memory)
    : code_(std::move(code)), cells_(memory), guesser_(code_, memory), checker_(code_) {
  if (code_.is_octal()) {
    compute_first_heaps();
    return;
  }
  plain_.emplace(code_, memory).extend();
  size_ = 1;
}

void OctalSequence::compute_first_heaps() {
  space_ = {};
  cells_.resize(first_heaps);
  Mex mex;
  for (std::size_t heap = 0; heap < first_heaps; ++heap) {
    mex.start(1 + code_.takes().size() + code_.splits().size() * heap / 2);
    if (code_.may_empty(heap)) mex.add(0);
    for (const std::size_t take : code_.takes()) {
      if (take < heap) mex.add(cells_[heap - take]);
    }
    for (const std::size_t take : code_.splits()) {
      for (std::size_t part = 1; 2 * part + take + (code_.is_unequal(take) ? 1 : 0) <= heap; ++part)
        mex.add(cells_[part] ^ cells_[heap - take - part]);
    }
    cells_[heap] = static_cast<Cell>(mex.least_missing());
  }
  size_ = first_heaps;
}

void OctalSequence::change_space(const SparseSpace& space) {
  if (space.mask != space_.mask) {
    for (std::size_t heap = 0; heap < size_; ++heap) cells_[heap] = space.encode(space_.decode(cells_[heap]));
  }
  space_ = space;
}

void OctalSequence::begin_stage(Budget& budget) {
  for (Pace pace(budget); counted_ < size_; ++counted_) {
    pace.step();
    const std::size_t entry = 2 * number(at(counted_)) + counted_ % 2;
    if (entry >= counts_.size()) counts_.resize(std::bit_ceil(entry + 2));
    ++counts_[entry];
  }
  change_space(best_space(code_, counts_));
  guesser_.prepare(space_, cells_.view().first(size_));
  checker_.prepare(space_, cells_.view().first(size_));
  stage_end_ = size_ + size_ / 3;
}

// About a millisecond of work, but little while rare heaps keep turning up, since each wastes the guesses
// that follow it.
std::size_t OctalSequence::batch_size() const {
  const std::size_t blocks = (std::size_t{1} << 22) / guesser_.work_per_block();
  const std::size_t calm_blocks = space_.mask == 0 ? blocks : (size_ - last_correction_) / (8 * block_heaps);
  return std::clamp<std::size_t>(std::min(blocks, calm_blocks), 1, 2048) * block_heaps;
}

// Guessing is sequential and checking is not, so one batch is checked while the next is guessed.
void OctalSequence::extend(std::size_t count, Budget& budget) {
  constexpr std::size_t least_to_overlap = 512;
  assert(size_ >= first_heaps && count <= stage_end_);  // What the guesser was prepared for.
  cells_.resize(std::max(cells_.size(), count + block_heaps));
  Cell* cells = cells_.begin();
  Pace pace(budget);
  for (std::size_t guessed = size_; size_ < count;) {
    const std::size_t batch = batch_size();
    const std::size_t next = guessed + std::min(batch, whole_blocks(count - std::min(count, guessed)));
    const std::size_t work = (next - guessed) / block_heaps * guesser_.work_per_block();
    std::optional<Correction> wrong;
    std::size_t checked = next;
    if (space_.mask != 0 && batch >= least_to_overlap) {
      checked = guessed;
      wrong = checker_.check(cells, size_, guessed, [&] { guesser_.guess(cells, guessed, next); });
    } else {
      guesser_.guess(cells, guessed, next);
      if (space_.mask != 0) wrong = checker_.check(cells, size_, next);
    }
    if (wrong) {
      cells[wrong->heap] = wrong->cell;
      guesser_.add_rare_heap(wrong->heap, wrong->cell);
    }
    size_ = wrong ? wrong->heap + 1 : checked;
    guessed = wrong ? size_ : next;
    if (wrong) last_correction_ = size_;
    pace.step(work);
  }
}

// The theorem of Guy and Smith: if G(n + p) = G(n) for all n with s <= n < 2 s + p + t, where s >= 1 and t is
// the most that a move takes, then it holds for all n >= s. For the larger part of any later split lies in
// the periodic stretch, and can be made p smaller or larger.
//
// With splits in three, the largest part needs n >= 3 s + 2 p + t (Austin). With unequal splits, a and a + p
// cannot become a and a, but a - p and a + p have the same value, which needs n >= 2 s + 2 p + t.
std::size_t OctalSequence::proof_length(Period period) const {
  const std::size_t parts = code_.triple_splits().empty() ? 2 : 3;
  return parts * std::max<std::size_t>(period.start, 1) + (code_.is_unequal(0) ? 3 : parts) * period.length +
         code_.largest_take();
}

// No theorem here covers a code that repeats.
void OctalSequence::seek_period() {
  if (code_.repeating() > 0) return;
  std::vector<Cell> narrowed;
  if (plain_) {
    if (std::ranges::max(plain_->values()) > std::numeric_limits<Cell>::max()) return;
    narrowed.assign(plain_->values().begin(), plain_->values().end());
  }
  const auto repeat =
      find_repeat(plain_ ? narrowed : cells_.view().first(size_), (size_ + code_.largest_take() + 1) / 2);
  if (repeat && proof_length(*repeat) <= size_) period_ = repeat;
}

void OctalSequence::reach_plainly(Heap heap, Budget& budget) {
  Pace pace(budget);
  while (!period_ && size_ <= heap) {
    if (size_ >= most_heaps) throw std::length_error("no period in the first 4,000,000,000 heaps");
    const std::size_t work = plain_->extend();
    if (++size_ >= stage_end_) {
      seek_period();
      stage_end_ = size_ + size_ / 3;
    }
    pace.step(work);
  }
}

void OctalSequence::reach(Heap heap, Budget& budget) {
  if (plain_) return reach_plainly(heap, budget);
  while (!period_ && size_ <= heap) {
    if (size_ >= most_heaps) throw std::length_error("no period in the first 4,000,000,000 heaps");
    if (size_ >= stage_end_) {
      seek_period();
      if (period_) return;
      begin_stage(budget);
    }
    extend(std::min<Heap>({stage_end_, heap + 1, most_heaps}), budget);
  }
}

std::optional<Period> OctalSequence::prove_period(Heap max_heap, Budget& budget) {
  reach(max_heap, budget);
  if (!period_) seek_period();
  return period_ && proof_length(*period_) <= max_heap + 1 ? period_ : std::nullopt;
}

void OctalSequence::save(ProgressWriter& writer) const {
  if (plain_) return plain_->save(writer);
  writer.put(octal_layout);
  writer.put(space_.mask);
  cells_.save(writer, size_);
}

void OctalSequence::restore(ProgressReader& reader) {
  if (plain_) {
    plain_->restore(reader);
    size_ = plain_->values().size();
  } else if (reader.take_layout(octal_layout)) {
    space_ = {reader.take<std::uint16_t>()};
    cells_.restore(reader);
    size_ = cells_.size();
  }
  period_.reset();
  counts_.clear();
  stage_end_ = counted_ = last_correction_ = 0;
}

}  // namespace gamesweep::impartial
