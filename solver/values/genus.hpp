#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <vector>

#include "solver/values/nimber.hpp"

namespace gamesweep::values {

// Conway's genus of a game G: its Grundy value in normal play, and the misère Grundy values of G, G + *2,
// G + *2 + *2 and so on, where *2 is a Nim heap of two. From some point on, each is the one before XOR 2.
class Genus {
 public:
  // `misere` is not empty, and reaches that point.
  Genus(Nimber normal, std::vector<Nimber> misere);
  // That of a position of Nim. It is fickle if no heap is above 1.
  static Genus of_nim(Nimber normal, Temper temper);

  [[nodiscard]] Nimber normal() const { return normal_; }
  // The misère Grundy value with so many heaps of two added.
  [[nodiscard]] Nimber misere(std::size_t twos = 0) const {
    if (twos < misere_.size()) return misere_[twos];
    return misere_.back() ^ Nimber { (twos - settled()) % 2 * 2 };
  }
  // The number of heaps of two from which the values alternate.
  [[nodiscard]] std::size_t settled() const { return misere_.size() - 1; }

  // With so many heaps of two, and of one, added.
  [[nodiscard]] Genus plus(std::size_t twos, std::size_t ones) const;

  // As in Winning Ways: `4^146` stands for 4, and 1, 4, 6, 4, 6... A value above 9 is in brackets: `8^8(10)`.
  [[nodiscard]] std::string text() const;
  auto operator<=>(const Genus&) const = default;

 private:
  Nimber normal_;
  std::vector<Nimber> misere_;  // As short as it can be.
};

}  // namespace gamesweep::values
