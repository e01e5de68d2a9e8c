#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cassert>
#include <cstddef>
#include <cstdint>
#include <new>
#include <optional>
#include <span>
#include <utility>

#include "solver/core/budget.hpp"
#include "solver/core/in_parallel.hpp"
#include "solver/core/memory_pool.hpp"
#include "solver/core/page_buffer.hpp"
#include "solver/core/progress.hpp"
#include "solver/core/proof_bucket.hpp"
#include "solver/core/wide.hpp"

namespace gamesweep {

// A transposition table of yes-or-no results, or of some words of *detail* for each key. It starts small,
// grows within a memory pool, and once full gives up its cheapest results.
//
// A hit is exact. The table keeps every word of a key but the first, and in its place the hash, which is a
// one-to-one function of that word once the others are given. So equal entries mean equal keys.
//
// `probe`, `store` and `prefetch` are safe from any number of threads and never wait; their `key_hash` must
// be `hash(key)`. The rest needs the table to be at rest.
template <std::size_t KeyWords, std::size_t DetailWords = 0>
class ProofTable {
 public:
  using Key = std::array<std::uint64_t, KeyWords>;
  using Detail = std::array<std::uint64_t, DetailWords>;

  explicit ProofTable(MemoryPool& memory) : memory_(memory), reservation_(memory) {
    // The first buckets are too few to account for, so that a search can run however little is left.
    if (!pages_.grow(bucket_count_ * sizeof(Bucket))) throw std::bad_alloc();
  }

  static std::uint64_t hash(const Key& key) {
    std::uint64_t state = 0x243f6a8885a308d3;
    for (std::size_t i = 1; i < KeyWords; ++i) {
      const Uint128 product = static_cast<Uint128>(state ^ key[i]) * 0x9e3779b97f4a7c15;
      state = static_cast<std::uint64_t>(product) ^ static_cast<std::uint64_t>(product >> 64U);
    }
    // Each of these steps can be undone: the factors are odd.
    state = (state ^ key[0]) * 0xbf58476d1ce4e5b9;
    return (state ^ state >> 32U) * 0xd6e8feb86659fd93;
  }

  void prefetch(std::uint64_t key_hash) const {
    const char* start = reinterpret_cast<const char*>(&bucket_of(key_hash));
    for (std::size_t offset = 0; offset < std::min<std::size_t>(sizeof(Bucket), 256); offset += 64) {
      __builtin_prefetch(start + offset);
    }
  }

  [[nodiscard]] std::optional<bool> probe(const Key& key, std::uint64_t key_hash) const {
    Detail unused;
    return bucket_of(key_hash).find(sealed(key, key_hash), unused);
  }
  [[nodiscard]] std::optional<Detail> probe_detail(const Key& key, std::uint64_t key_hash) const {
    Detail detail{};
    return bucket_of(key_hash).find(sealed(key, key_hash), detail) ? std::optional(detail) : std::nullopt;
  }

  // `work` is what the result took, in nodes. The result is dropped if another thread holds the bucket.
  void store(const Key& key, std::uint64_t key_hash, bool result, std::uint64_t work,
             const Detail& detail = {}) {
    const unsigned cost =
        std::clamp(static_cast<unsigned>(std::bit_width(work)), 1U, ProofNote::highest_cost);
    Entry entry{{}, {result, cost}};
    std::ranges::copy(detail, std::ranges::copy(sealed(key, key_hash), entry.key.begin()).out);
    bucket_of(key_hash).insert(entry);
  }

  // A result, for `adopt` in a table whose keys mean the same.
  static std::array<std::uint64_t, KeyWords + 1> packed(const Key& key, std::uint64_t key_hash, bool result,
                                                        std::uint64_t work) {
    std::array<std::uint64_t, KeyWords + 1> words{};
    *std::ranges::copy(sealed(key, key_hash), words.begin()).out = 2 * work + (result ? 1 : 0);
    return words;
  }
  // Stores a run of those, and returns how many. As safe as `store`.
  std::size_t adopt(std::span<const std::uint64_t> words) {
    assert(words.size() % (KeyWords + 1) == 0);
    for (std::size_t at = 0; at < words.size(); at += KeyWords + 1) prefetch(words[at]);
    for (std::size_t at = 0; at < words.size(); at += KeyWords + 1) {
      Key key;
      std::ranges::copy(words.subspan(at, KeyWords), key.begin());
      store(key, key[0], words[at + KeyWords] % 2 != 0, words[at + KeyWords] / 2);
    }
    return words.size() / (KeyWords + 1);
  }

  [[nodiscard]] std::size_t capacity() const { return bucket_count_ * Bucket::slots; }

  // The share that is taken of the entries that it could grow to, from a sample. Safe beside `store`.
  [[nodiscard]] double fill() const {
    const std::size_t sample = std::min<std::size_t>(bucket_count_, 512);
    std::size_t taken = 0;
    for (std::size_t number = 0; number < sample; ++number)
      buckets()[number].for_each(1, [&](const Entry&) { ++taken; });
    const std::size_t most = next_bucket_count() == bucket_count_ ? bucket_count_ : affordable_buckets();
    return static_cast<double>(taken) / static_cast<double>(sample * Bucket::slots) *
           static_cast<double>(bucket_count_) / static_cast<double>(most);
  }

  // How many more stores the table can take before `grow` would pay, given those made so far.
  [[nodiscard]] std::uint64_t room(std::uint64_t stores) const {
    if (unmoved_ > 0) return 0;
    if (next_bucket_count() == bucket_count_) return UINT64_MAX;
    // Beyond the caches, clearing and missing more pages costs more than the cheap results that they would
    // keep.
    const std::uint64_t crowded = bucket_count_ < cached_buckets ? capacity() * 3 / 5 : capacity() * 9 / 10;
    return crowded - std::min(stores, crowded);
  }

  // Returns early if the budget ends, and the next call goes on. Until then a probe may miss, but never errs.
  void grow(const Budget& budget = Budget()) {
    if (unmoved_ == 0) enlarge();
    while (unmoved_ > 0 && !budget.exhausted()) {
      // An entry moves up by the ratio of the sizes. So those from `lowest` on all land above the unmoved
      // buckets, and can move in any order.
      const auto lowest =
          static_cast<std::size_t>(static_cast<Uint128>(unmoved_) * old_bucket_count_ / bucket_count_) + 1;
      const std::size_t count = std::clamp<std::size_t>(unmoved_ - lowest, 1, std::size_t{1} << 19U);
      in_parallel(unmoved_ - count, unmoved_, 256,
                  [this](std::size_t first, std::size_t end) { move_entries(first, end); });
      unmoved_ -= count;
    }
  }

  // Writes the costliest results, as many as can be written in a fraction of a second.
  void save(ProgressWriter& writer) const {
    const Census census = take_census(writer.most_bytes());
    writer.put(layout);
    writer.put(census.results);
    for (std::size_t number = 0; number < bucket_count_; ++number) {
      buckets()[number].for_each(census.least_cost, [&](const Entry& entry) {
        writer.put(entry.note.bits());
        writer.put(entry.key);
      });
    }
    writer.put(std::uint8_t{0});
  }

  // Returns the number of results read.
  std::uint64_t restore(ProgressReader& reader) {
    std::uint32_t saved_layout = 0;
    std::uint64_t expected = 0;
    if (!reader.get(saved_layout) || saved_layout != layout || !reader.get(expected)) return 0;
    // They come in the order of their hashes, and would crowd the first buckets of a table that grew later.
    for (std::size_t before = 0; room(expected) == 0 && before != bucket_count_;) {
      before = bucket_count_;
      grow();
    }
    std::uint64_t count = 0;
    typename Bucket::Words key{};
    for (std::uint8_t bits = 0; reader.get(bits) && bits != 0 && reader.get(key); ++count) {
      bucket_of(key[0]).insert({key, ProofNote::from_bits(bits)});
    }
    return count;
  }

  // Calls `visit(key, result, work)` for each result that `save` wrote, so that a search with other keys can
  // take them in.
  template <typename Visit>
  static void read_saved(ProgressReader& reader, Visit visit) {
    static_assert(DetailWords == 0);
    std::uint32_t saved_layout = 0;
    std::uint64_t expected = 0;
    if (!reader.get(saved_layout) || saved_layout != layout || !reader.get(expected)) return;
    Key key{};
    for (std::uint8_t bits = 0; reader.get(bits) && bits != 0 && reader.get(key);) {
      const ProofNote note = ProofNote::from_bits(bits);
      visit(unsealed(key), note.result, std::uint64_t{1} << (note.cost - 1));
    }
  }

 private:
  using Bucket = ProofBucket<KeyWords, DetailWords>;
  using Entry = typename Bucket::Entry;
  static_assert(KeyWords == 1 || sizeof(Bucket) == 8 * (1 + Bucket::slots * (KeyWords + DetailWords)));

  // The top byte is the version of the saved form, which includes the hash function.
  static constexpr std::uint32_t layout = 0x0200'0000 | DetailWords << 8U | KeyWords;

  static constexpr std::size_t cached_buckets = 16384;

  static Key sealed(Key key, std::uint64_t key_hash) {
    key[0] = key_hash;
    return key;
  }

  // The hash is the other words' state XOR the first word, mixed. So a key with 0 there gives that state.
  static Key unsealed(Key key) {
    const auto unmixed = [](std::uint64_t state) {
      state *= 0xcfee444d8b59a89b;  // The factors' inverses modulo 2^64.
      return (state ^ state >> 32U) * 0x96de1b173f119089;
    };
    const std::uint64_t key_hash = std::exchange(key[0], 0);
    key[0] = unmixed(key_hash) ^ unmixed(hash(key));
    assert(hash(key) == key_hash);
    return key;
  }

  [[nodiscard]] Bucket* buckets() const { return static_cast<Bucket*>(pages_.data()); }
  [[nodiscard]] Bucket& bucket_of(std::uint64_t key_hash) const {
    return buckets()[static_cast<std::size_t>(static_cast<Uint128>(key_hash) * bucket_count_ >> 64U)];
  }

  // A sixteenth of what is free is left to the jobs that run beside this one.
  [[nodiscard]] std::size_t affordable_buckets() const {
    return (reservation_.bytes() + memory_.available() / 16 * 15) / sizeof(Bucket);
  }

  // Small steps once the table outgrows the caches, where every spare byte slows the probes.
  [[nodiscard]] std::size_t next_bucket_count() const {
    if (system_exhausted_) return bucket_count_;
    const std::size_t count =
        std::min(bucket_count_ * (bucket_count_ < cached_buckets ? 4 : 2), affordable_buckets());
    return count >= bucket_count_ + bucket_count_ / 4 ? count : bucket_count_;
  }

  void enlarge() {
    const std::size_t count = next_bucket_count();
    if (count == bucket_count_ || !reservation_.try_resize(count * sizeof(Bucket))) return;
    if (pages_.grow(count * sizeof(Bucket))) {
      unmoved_ = old_bucket_count_ = std::exchange(bucket_count_, count);
    } else {
      reservation_.resize(bucket_count_ * sizeof(Bucket));
      system_exhausted_ = true;
    }
  }

  void move_entries(std::size_t first, std::size_t end) {
    std::array<Entry, Bucket::slots> entries;
    for (std::size_t number = first; number < end; ++number) {
      std::size_t count = 0;
      buckets()[number].for_each(1, [&](const Entry& entry) { entries[count++] = entry; });
      buckets()[number].clear();
      // Only entries from the ends of a range can land in a bucket that a neighbouring range writes to.
      const bool shared = number == first || number + 1 == end;
      for (std::size_t i = 0; i < count; ++i) {
        Bucket& bucket = bucket_of(entries[i].key[0]);
        shared ? bucket.insert(entries[i]) : bucket.insert_new(entries[i]);
      }
    }
  }

  struct Census {
    unsigned least_cost = ProofNote::highest_cost + 1;
    std::uint64_t results = 0;  // About how many cost that much or more.
  };

  [[nodiscard]] Census take_census(std::size_t most_bytes) const {
    const std::size_t most_results = most_bytes / (sizeof(Entry::key) + 1);
    const std::size_t step = bucket_count_ / 65536 + 1;  // A sample serves: hashing spreads costs evenly.
    std::array<std::size_t, ProofNote::highest_cost + 1> by_cost{};
    for (std::size_t number = 0; number < bucket_count_; number += step) {
      buckets()[number].for_each(1, [&](const Entry& entry) { by_cost[entry.note.cost] += step; });
    }
    Census census;
    while (census.least_cost > 1 && census.results + by_cost[census.least_cost - 1] <= most_results) {
      census.results += by_cost[--census.least_cost];
    }
    return census;
  }

  MemoryPool& memory_;
  Reservation reservation_;
  PageBuffer pages_;
  std::size_t bucket_count_ = 64;
  std::size_t old_bucket_count_ = 0;
  std::size_t unmoved_ = 0;  // Buckets from the start whose entries still lie as in the smaller table.
  bool system_exhausted_ = false;
};

}  // namespace gamesweep
