#include "solver/zigzag/certificate/lemmas.hpp"

#include <algorithm>
#include <array>
#include <atomic>
#include <vector>

#include "solver/verify/reader.hpp"
#include "solver/zigzag/certificate/encoding.hpp"

namespace gamesweep::zigzag::certificate {
namespace {

constexpr std::uint8_t most_uses = 3;
constexpr std::size_t ranks = 256;

// What an unfinished fact awaits comes first, or the writer could go round in circles.
std::size_t rank_of(const FactNote& note) {
  return (note.awaited && note.uses > 0 ? ranks / 2 : 0) +
         std::min<std::size_t>(note.cost + 2U * note.uses, ranks / 2 - 1);
}

std::array<std::size_t, ranks> counts_by_rank(const KeyIndex& index) {
  std::array<std::size_t, ranks> counts{};
  for (std::size_t entry = 0; entry < index.size(); ++entry) ++counts[rank_of(index.note(entry))];
  return counts;
}

}  // namespace

std::size_t least_worth(std::span<const std::size_t> counts, std::size_t wanted) {
  std::size_t least = counts.size();
  while (least > 0 && counts[least - 1] <= wanted) wanted -= counts[--least];
  return least;
}

const FactNote* Lemmas::use(const FactKey& key) const {
  const FactNote* note = index_.find(key);
  if (note != nullptr) {
    const std::atomic_ref uses(note->uses);
    const std::uint8_t before = uses.load(std::memory_order_relaxed);
    if (before < most_uses) uses.store(before + 1, std::memory_order_relaxed);
  }
  return note;
}

void Lemmas::add(const FactKey& key, const FactNote& note) {
  if (use(key) != nullptr) return;  // Two walkers proved it at once.
  if (index_.size() * std::max(checker_bytes_, index_.bytes_per_entry()) > memory_) forget_a_third();
  index_.add(key, note);
}

void Lemmas::forget_a_third() {
  const std::array<std::size_t, ranks> counts = counts_by_rank(index_);
  std::size_t surplus = index_.size() / 3 + 1;
  std::size_t least = 0;
  for (; counts[least] < surplus; ++least) surplus -= counts[least];
  // Of those at the border, the oldest go.
  index_.keep_if([&](FactNote& note) {
    const std::size_t rank = rank_of(note);
    if (note.uses > 0) --note.uses;
    if (rank != least || surplus == 0) return rank >= least;
    --surplus;
    return false;
  });
}

void Lemmas::put(std::string& keys, const FactKey& key, const FactNote& note) {
  put_number(keys, note.fact);
  put_number(keys, 2U * note.cost + (note.awaited ? 1U : 0U));
  put_number(keys, key.hash >> 32U);
  put_number(keys, key.words.size());
  for (const std::uint64_t word : key.words) {
    put_number(keys, word >> 32U);
    put_number(keys, word & UINT32_MAX);
  }
}

void Lemmas::list(const Draft::KeysSink& write) const {
  constexpr std::size_t most_bytes = std::size_t{128} << 20U;
  constexpr std::size_t bytes_at_once = std::size_t{1} << 18U;
  const std::size_t least = least_worth(counts_by_rank(index_), most_bytes / index_.bytes_per_entry());
  std::string keys;
  for (std::size_t entry = 0; entry < index_.size(); ++entry) {
    const FactNote& note = index_.note(entry);
    if (rank_of(note) >= least) put(keys, index_.key(entry), note);
    const bool part_ends = entry + 1 == index_.size() || index_.note(entry + 1).part != note.part;
    if (keys.empty() || (!part_ends && keys.size() < bytes_at_once)) continue;
    write(note.part, keys);
    keys.clear();
  }
}

void Lemmas::add_all(std::size_t part, std::string_view keys) {
  std::vector<std::uint64_t> words;
  for (verify::Reader reader(keys); !reader.at_end();) {
    FactNote note{.part = static_cast<std::uint32_t>(part), .fact = reader.below(UINT32_MAX)};
    const std::uint32_t worth = reader.below(256);
    note.cost = static_cast<std::uint8_t>(worth / 2);
    note.awaited = worth % 2 == 1;
    note.uses = note.awaited ? most_uses : 0;
    const std::uint64_t hash = reader.number() << 32U;
    words.resize(reader.below(keys.size()));
    for (std::uint64_t& word : words) {
      word = reader.number() << 32U;
      word |= reader.number();
    }
    add({words, hash}, note);
  }
}

}  // namespace gamesweep::zigzag::certificate
