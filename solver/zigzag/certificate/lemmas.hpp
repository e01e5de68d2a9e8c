#pragma once

#include <cstddef>
#include <span>
#include <string>
#include <string_view>

#include "solver/zigzag/certificate/draft.hpp"
#include "solver/zigzag/certificate/key_index.hpp"

namespace gamesweep::zigzag::certificate {

// The least worth that at most `wanted` facts reach, given how many have each.
std::size_t least_worth(std::span<const std::size_t> counts, std::size_t wanted);

// The facts of earlier parts that a new part may cite. When its memory is full, it forgets the cheapest and
// the least used, which are then proved again. So it also bounds what the checker must hold.
class Lemmas {
 public:
  // Each lemma counts for at least `checker_bytes`.
  Lemmas(std::size_t memory, std::size_t checker_bytes) : memory_(memory), checker_bytes_(checker_bytes) {}

  // These two are safe from several threads, while nothing is added.
  [[nodiscard]] bool has(const FactKey& key) const { return index_.find(key) != nullptr; }
  [[nodiscard]] const FactNote* use(const FactKey& key) const;

  void add(const FactKey& key, const FactNote& note);

  // The form of `Part::keys`.
  static void put(std::string& keys, const FactKey& key, const FactNote& note);
  void add_all(std::size_t part, std::string_view keys);
  // The best of them, as many as can be written in a fraction of a second.
  void list(const Draft::KeysSink& write) const;

 private:
  void forget_a_third();

  std::size_t memory_;
  std::size_t checker_bytes_;
  KeyIndex index_;
};

}  // namespace gamesweep::zigzag::certificate
