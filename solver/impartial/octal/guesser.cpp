#include "solver/impartial/octal/guesser.hpp"

#include <tbb/blocked_range.h>
#include <tbb/parallel_reduce.h>
#include <tbb/task_arena.h>

#include <algorithm>
#include <bit>
#include <stdexcept>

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
  // Without a split of the values, every smaller part of a heap counts.
  const std::size_t parts = space.mask == 0 ? known.size() * 3 / 4 + 1 : known.size();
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
  using Range = tbb::blocked_range<std::size_t>;
  using Words = std::vector<RankWord>;
  const auto mark = [&](const Range& range, Words words) {
    mark_options(level_, anchors.subspan(range.begin(), range.size()),
                 {marking.block, marking.classes, 0, words});
    return words;
  };
  const auto join = [](Words words, const Words& others) {
    for (std::size_t word = 0; word < words.size(); ++word) {
      for (std::size_t lane = 0; lane < block_heaps; ++lane) words[word][lane] |= others[word][lane];
    }
    return words;
  };
  const Words all = tbb::this_task_arena::isolate([&] {
    return tbb::parallel_reduce(Range(0, anchors.size(), grain), Words(marking.words.size()), mark, join);
  });
  std::ranges::copy(all, marking.words.begin());
}

// False if some heap's value lies beyond the words.
bool Guesser::guess_block(Cell* cells, std::size_t first) {
  const auto from = [&](std::size_t offset) {
    return std::ranges::lower_bound(anchors_, offset, {}, &Anchor::offset);
  };
  // Without a split, the anchors past half of the heap only repeat options.
  const std::size_t reach = first + block_heaps;
  const Anchor* end = from(space_.mask == 0 ? reach / 2 + code_.largest_take() + 1 : reach);
  const std::span<const Anchor> near(anchors_.begin(), from(block_heaps));
  const std::span<const Anchor> far(from(block_heaps), std::min<const Anchor*>(from(first), end));
  const std::span<const Anchor> newest(far.data() + far.size(), end);

  std::ranges::fill(words_, RankWord{});
  mark_far(far, {cells + first, {space_.common[first % 2], space_.common[1 - first % 2]}, 0, words_});

  // Near anchors read cells of this very block, and the newest are not yet moves of all its heaps.
  const std::size_t ranks = words_.size() * word_ranks;
  for (std::size_t lane = 0; lane < block_heaps; ++lane) {
    const std::size_t heap = first + lane;
    const Cell common = space_.common[heap % 2];
    const auto mark = [&](const Anchor& anchor) {
      const std::size_t rank = cells[heap - anchor.offset] ^ anchor.cell ^ common;
      if (rank < ranks) words_[rank / word_ranks][lane] |= 1U << rank % word_ranks;
    };
    for (const Anchor& anchor : near) mark(anchor);
    for (const Anchor& anchor : newest) {
      if (anchor.offset < heap) mark(anchor);
    }
    std::size_t word = 0;
    while (word < words_.size() && words_[word][lane] == ~0U) ++word;
    if (word == words_.size()) return false;
    cells[heap] = static_cast<Cell>(common | (word * word_ranks + std::countr_one(words_[word][lane])));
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
