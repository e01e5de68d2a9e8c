#include "solver/impartial/octal/guesser.hpp"

#include <algorithm>
#include <bit>
#include <mutex>
#include <stdexcept>

#include "solver/core/in_parallel.hpp"

namespace gamesweep::impartial {

void Guesser::add_splits(std::size_t part, Cell cell) {
  std::size_t place = anchors_.size();
  anchors_.resize(place + code_.splits().size());  // All or none, should memory run out.
  for (const std::uint32_t take : code_.splits())
    anchors_[place++] = {static_cast<std::uint32_t>(part + take), cell};
}

void Guesser::prepare(const SparseSpace& space, std::span<const Cell> known) {
  if (space != space_) words_.resize(1);
  space_ = space;
  anchors_.resize(0);
  for (const std::uint32_t take : code_.takes()) anchors_.push_back({take, 0});
  known_ = known.size();
  const std::size_t parts = space.mask == 0 ? std::min(known_ * 3 / 4, most_sample_parts) + 1 : known.size();
  for (std::size_t part = 1; part < parts; ++part) {
    if (space.mask == 0 || space.is_rare(part, known[part])) add_splits(part, known[part]);
  }
  std::ranges::sort(anchors_, {}, &Anchor::offset);
}

void Guesser::add_rare_heap(std::size_t heap, Cell cell) {
  const std::size_t later = std::ranges::lower_bound(anchors_, heap, {}, &Anchor::offset) - anchors_.begin();
  add_splits(heap, cell);
  std::ranges::sort(anchors_.begin() + later, anchors_.end(), {}, &Anchor::offset);
}

// Threads share the anchors of one block only when they are many, as in a game without a sparse space.
void Guesser::mark_far(std::span<const Anchor> anchors, const Marking& marking) const {
  const std::size_t grain = std::max<std::size_t>(32'768 / marking.words.size(), 2048);
  if (anchors.size() < 2 * grain) return mark_options(level_, anchors, marking);
  std::mutex joining;
  in_parallel(0, anchors.size(), grain, [&](std::size_t first, std::size_t end) {
    std::vector<RankWord> words(marking.words.size());
    mark_options(level_, anchors.subspan(first, end - first), {marking.block, marking.classes, 0, words});
    const std::scoped_lock lock(joining);
    for (std::size_t word = 0; word < words.size(); ++word) {
      for (std::size_t lane = 0; lane < block_heaps; ++lane) marking.words[word][lane] |= words[word][lane];
    }
  });
}

// The number of ranks if all are marked.
std::size_t Guesser::first_unmarked(std::size_t lane) const {
  std::size_t word = 0;
  while (word < words_.size() && words_[word][lane] == ~0U) ++word;
  return word * word_ranks + (word < words_.size() ? std::countr_one(words_[word][lane]) : 0);
}

// Marks values until one is no option through the moves beyond the sample either, and returns that one.
// Those moves leave only heaps before the block.
std::size_t Guesser::search_unsampled(const Cell* cells, std::size_t heap, std::size_t lane) {
  while (true) {
    const std::size_t value = first_unmarked(lane);
    const auto reaches = [&](std::uint32_t take) {
      return has_split(level_, cells, heap - take, static_cast<Cell>(value), sample_parts() + 1);
    };
    if (value == words_.size() * word_ranks || std::ranges::none_of(code_.splits(), reaches)) return value;
    words_[value / word_ranks][lane] |= 1U << value % word_ranks;
  }
}

// False if some heap's value lies beyond the words.
bool Guesser::guess_block(Cell* cells, std::size_t first) {
  const auto from = [&](std::size_t offset) {
    return std::ranges::lower_bound(anchors_, offset, {}, &Anchor::offset);
  };
  // Without a split, the anchors past half of the heap only repeat options.
  const std::size_t reach = first + block_heaps;
  const Anchor* end =
      from(space_.mask == 0 ? std::min(reach / 2, sample_parts()) + code_.largest_take() + 1 : reach);
  const std::span<const Anchor> near(anchors_.begin(), from(block_heaps));
  const std::span<const Anchor> far(from(block_heaps), std::min<const Anchor*>(from(first), end));
  const std::span<const Anchor> newest(far.data() + far.size(), end);

  std::ranges::fill(words_, RankWord{});
  mark_far(far, {cells + first, {space_.common[first % 2], space_.common[1 - first % 2]}, 0, words_});

  const bool is_sampled = space_.mask == 0 && reach / 2 > sample_parts();
  std::array<std::size_t, block_heaps> searched{};
  if (is_sampled) {
    in_parallel(0, block_heaps, 1, [&](std::size_t lane, std::size_t end_lane) {
      for (; lane < end_lane; ++lane) searched[lane] = search_unsampled(cells, first + lane, lane);
    });
  }

  // Near anchors read cells of this very block, and the newest are not yet moves of all its heaps.
  const std::size_t ranks = words_.size() * word_ranks;
  for (std::size_t lane = 0; lane < block_heaps; ++lane) {
    const std::size_t heap = first + lane;
    const Cell common = space_.common[heap % 2];
    const auto mark = [&](const Anchor& anchor) {
      const std::size_t option = cells[heap - anchor.offset] ^ anchor.cell ^ common;
      if (option < ranks) words_[option / word_ranks][lane] |= 1U << option % word_ranks;
    };
    for (const Anchor& anchor : near) mark(anchor);
    for (const Anchor& anchor : newest) {
      if (anchor.offset < heap) mark(anchor);
    }
    // With a split, 0 is rare for a heap that has equal halves, and so the checker's concern.
    if (space_.mask == 0 && code_.is_unequal(0) && heap % 2 == 0 && !has_move_to_zero(code_, cells, heap)) {
      cells[heap] = 0;
      continue;
    }
    std::size_t rank = first_unmarked(lane);
    if (is_sampled && rank != searched[lane]) rank = search_unsampled(cells, heap, lane);
    if (rank == ranks) return false;
    cells[heap] = static_cast<Cell>(common | rank);
  }
  return true;
}

void Guesser::guess(Cell* cells, std::size_t first, std::size_t last) {
  for (; first < last; first += block_heaps) {
    while (!guess_block(cells, first)) {
      if (words_.size() * word_ranks >= space_.ranks())
        throw std::overflow_error("a Grundy value is above 32767");
      words_.emplace_back();
    }
  }
}

}  // namespace gamesweep::impartial
