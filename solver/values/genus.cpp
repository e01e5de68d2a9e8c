#include "solver/values/genus.hpp"

#include <algorithm>
#include <cassert>
#include <utility>

namespace gamesweep::values {

Genus::Genus(Nimber normal, std::vector<Nimber> misere) : normal_(normal), misere_(std::move(misere)) {
  assert(!misere_.empty());
  while (misere_.size() > 1 && misere_.back() == (misere_[misere_.size() - 2] ^ Nimber{2}))
    misere_.pop_back();
}

Genus Genus::of_nim(Nimber normal, Temper temper) {
  assert(temper == Temper::firm || (temper == Temper::fickle && number(normal) <= 1));
  if (temper == Temper::firm) return {normal, {normal}};
  return {normal, {normal ^ Nimber{1}, normal ^ Nimber{2}}};
}

// A heap of one changes every Grundy value by XOR 1, in misère play too.
Genus Genus::plus(std::size_t twos, std::size_t ones) const {
  const Nimber one{ones % 2};
  std::vector<Nimber> values;
  for (std::size_t added = twos; added <= std::max(twos, settled()); ++added)
    values.push_back(misere(added) ^ one);
  return {normal_ ^ Nimber{twos % 2 * 2} ^ one, std::move(values)};
}

std::string Genus::text() const {
  std::string text = std::to_string(number(normal_)) + "^";
  for (std::size_t twos = 0; twos <= misere_.size(); ++twos) {
    const std::string value = std::to_string(number(misere(twos)));
    text += value.size() == 1 ? value : "(" + value + ")";
  }
  return text;
}

}  // namespace gamesweep::values
