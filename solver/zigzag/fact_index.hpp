#pragma once

#include <cstdint>
#include <optional>

#include "solver/zigzag/key_index.hpp"

namespace gamesweep::zigzag::certificate {

// The facts logged so far, for a writer that keeps and recalls them itself, and not through `ProofLog::once`.
// A key is an array of words.
template <typename Key>
class FactIndex {
 public:
  explicit FactIndex(ProofLog& log) : log_(log) {}

  [[nodiscard]] std::optional<FactId> find(const Key& key, std::uint64_t hash) const {
    const FactNote* note = index_.find({key, hash});
    return note != nullptr ? std::optional(FactId{note->fact}) : std::nullopt;
  }

  // Throws OutOfBudget.
  void add(const Key& key, std::uint64_t hash, FactId fact) {
    if (index_.find({key, hash}) == nullptr)
      index_.add({key, hash}, {.fact = static_cast<std::uint32_t>(fact)});
    log_.set_writer_bytes(index_.bytes());
  }

 private:
  ProofLog& log_;
  KeyIndex index_;
};

}  // namespace gamesweep::zigzag::certificate
