#pragma once

#include <algorithm>
#include <atomic>
#include <cstddef>
#include <cstdint>

#include "solver/core/proof_table.hpp"

namespace gamesweep::placement {

// A `ProofTable` that counts its own results, for a search whose nodes feed several tables at rates that
// nobody knows beforehand. To a `SearchTeam` it gives its room in nodes.
template <std::size_t KeyWords, std::size_t DetailWords = 0>
class GrowingTable : private ProofTable<KeyWords, DetailWords> {
  using Table = ProofTable<KeyWords, DetailWords>;

 public:
  using Table::hash, Table::prefetch, Table::probe, Table::probe_detail, Table::save, Table::Table;
  using typename Table::Detail, typename Table::Key;

  void store(const Key& key, std::uint64_t key_hash, bool result, std::uint64_t work,
             const Detail& detail = {}) {
    Table::store(key, key_hash, result, work, detail);
    count(key_hash, 1);
  }
  // For a result that one node finds again, and that is seldom needed for long. Few of them make it grow.
  void store_in_passing(const Key& key, std::uint64_t key_hash, const Detail& detail) {
    Table::store(key, key_hash, true, 1, detail);
    count(key_hash, 8);
  }

  [[nodiscard]] std::uint64_t room(std::uint64_t nodes) const {
    const std::uint64_t results = Table::room(stores_);
    if (results == UINT64_MAX) return results;
    return results * std::clamp<std::uint64_t>(nodes / (stores_ - restored_ + sample), 1, 1024);
  }
  void grow(const Budget& budget) {
    if (Table::room(stores_) == 0) Table::grow(budget);
  }
  void restore(ProgressReader& reader) {
    const std::uint64_t results = Table::restore(reader);
    restored_ += results;
    stores_ += results;
  }

 private:
  static constexpr std::uint64_t sample = 16;

  // A sample, so that threads seldom meet here.
  void count(std::uint64_t key_hash, std::uint64_t one_in) {
    if (key_hash % (sample * one_in) == 0) stores_.fetch_add(sample, std::memory_order_relaxed);
  }

  alignas(64) std::atomic<std::uint64_t> stores_ = 0;
  std::uint64_t restored_ = 0;
};

}  // namespace gamesweep::placement
