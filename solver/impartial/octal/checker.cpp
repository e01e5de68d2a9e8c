#include "solver/impartial/octal/checker.hpp"

#include <algorithm>
#include <atomic>
#include <bit>
#include <cassert>

#include "solver/core/in_parallel.hpp"

namespace gamesweep::impartial {
namespace {

constexpr std::size_t most_witness_parts = 1 << 18;

std::size_t missing_in(const RankWord& word) {
  std::size_t missing = 0;
  for (const std::uint32_t lane : word) missing += lane != ~0U ? 1 : 0;
  return missing;
}

}  // namespace

// A round has one small part of each value. Whatever option is sought, some part of the round then gives it
// with each frequent value of the large part. Parts in their natural order take far longer to find the
// options that need an infrequent value.
void Checker::prepare(const SparseSpace& space, std::span<const Cell> known) {
  constexpr std::size_t most_rounds = 24;
  space_ = space;
  rounds_.assign(most_rounds, {});
  if (space.mask == 0) return;
  for (const std::uint32_t take : code_.takes()) rounds_[0].push_back({take, 0});
  std::vector<std::uint8_t> uses(2 * octal_value_limit);
  const std::size_t parts = std::min(known.size() - code_.largest_take(), most_witness_parts);
  for (std::size_t part = 1; part < parts; ++part) {
    const Cell cell = known[part];
    if (uses[cell] == most_rounds || space.is_rare(part, cell)) continue;
    const std::uint32_t take = code_.splits()[uses[cell] % code_.splits().size()];
    rounds_[uses[cell]++].push_back({static_cast<std::uint32_t>(part + take), cell});
  }
}

// Sizes the words, and sets the bits of the rare values above each heap's guess.
void Checker::mark_needless(const Cell* block, std::vector<RankWord>& words) const {
  std::array<int, block_heaps> needed{};  // Of the values below a guess, its rank counts the common ones.
  for (std::size_t lane = 0; lane < block_heaps; ++lane) {
    needed[lane] = space_.decode(block[lane]) - (block[lane] & ~class_bit);
  }
  words.resize((std::ranges::max(needed) + word_ranks - 1) / word_ranks);
  for (RankWord& word : words) {
    for (std::size_t lane = 0; lane < block_heaps; ++lane) {
      word[lane] =
          static_cast<std::uint32_t>(~std::uint64_t{0} << std::clamp(needed[lane], 0, int{word_ranks}));
      needed[lane] -= word_ranks;
    }
  }
}

// Goes on while a round is cheaper than a search for each option that is still missing.
void Checker::mark_witnesses(Marking marking) const {
  constexpr std::size_t cost_of_search = 128;
  for (const std::vector<Anchor>& round : rounds_) {
    const auto is_worth_it = [&](const RankWord& word) {
      return missing_in(word) * cost_of_search > round.size();
    };
    for (; !marking.words.empty() && !is_worth_it(marking.words.front()); ++marking.first_word) {
      marking.words = marking.words.subspan(1);
    }
    if (marking.words.empty()) return;
    while (!is_worth_it(marking.words.back())) marking.words = marking.words.first(marking.words.size() - 1);
    mark_options(level_, round, marking);
  }
}

bool Checker::is_option(const Cell* cells, std::size_t heap, Cell wanted) const {
  if (wanted == 0 && code_.is_unequal(0)) return has_move_to_zero(code_, cells, heap);
  return std::ranges::any_of(code_.takes(), [&](auto take) { return cells[heap - take] == wanted; }) ||
         std::ranges::any_of(code_.splits(),
                             [&](auto take) { return has_split(level_, cells, heap - take, wanted); });
}

std::optional<Correction> Checker::check_block(const Cell* cells, std::size_t first,
                                               std::vector<RankWord>& words) const {
  const std::array rare{static_cast<Cell>(space_.common[first % 2] ^ class_bit),
                        static_cast<Cell>(space_.common[1 - first % 2] ^ class_bit)};
  mark_needless(cells + first, words);
  mark_witnesses({cells + first, rare, 0, words});
  if (code_.is_unequal(0) && first <= 2 * most_witness_parts) {
    // The witness for 0 may have been a split into equal heaps. 0 is rare for an even heap, and below its
    // guess.
    assert(rare[first % 2] == 0 && !words.empty());
    for (std::size_t lane = first % 2; lane < block_heaps; lane += 2) words[0][lane] &= ~1U;
  }
  for (std::size_t lane = 0; lane < block_heaps; ++lane) {
    for (std::size_t word = 0; word < words.size(); ++word) {
      for (std::uint32_t missing = ~words[word][lane]; missing != 0; missing &= missing - 1) {
        const auto cell = static_cast<Cell>(rare[lane % 2] | (word * word_ranks + std::countr_zero(missing)));
        if (!is_option(cells, first + lane, cell)) return Correction{first + lane, cell};
      }
    }
  }
  return std::nullopt;
}

// Threads take the pieces in order, so each piece before a wrong guess is checked, and few after it.
std::optional<Correction> Checker::check(const Cell* cells, std::size_t first, std::size_t last,
                                         const std::function<void()>& meanwhile) const {
  constexpr std::size_t piece_heaps = 16 * block_heaps;
  std::vector<std::optional<Correction>> found((last - first + piece_heaps - 1) / piece_heaps);
  std::atomic<std::size_t> next = 0;
  in_parallel(0, found.size() + (meanwhile ? 1 : 0), 1, [&](std::size_t share, std::size_t /*end*/) {
    if (share == 0 && meanwhile) meanwhile();
    std::vector<RankWord> words;
    for (std::size_t piece = next++; piece < found.size(); piece = next++) {
      const std::size_t start = first + piece * piece_heaps;
      const std::size_t end = std::min(last, start + piece_heaps);
      for (std::size_t block = start; block + block_heaps <= end && !found[piece]; block += block_heaps)
        found[piece] = check_block(cells, block, words);
      if (found[piece]) next = found.size();
    }
  });
  const auto wrong = std::ranges::find_if(found, [](const auto& each) { return each.has_value(); });
  return wrong == found.end() ? std::nullopt : *wrong;
}

}  // namespace gamesweep::impartial
