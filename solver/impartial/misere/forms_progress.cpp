// The saved form of a misère search.
#include <unordered_map>
#include <utility>
#include <vector>

#include "solver/impartial/misere/forms.hpp"

namespace gamesweep::impartial {
namespace {

constexpr std::uint32_t misere_layout = 0x4d49'0001;     // "MI", version 1.
constexpr std::uint32_t nim_heaps_layout = 0x4d4e'0001;  // "MN", version 1.

}  // namespace

// The lists, the atoms, the distinct genera, and each list's genus by its number from 1. The forms of
// the Nim heaps may follow.
void Forms::save(ProgressWriter& writer) const {
  writer.put(misere_layout);
  lists_.save(writer);
  atom_options_.save(writer);
  writer.put(std::uint64_t{atoms_.size()});
  for (const Atom& atom : atoms_) {
    writer.put(atom.height);
    writer.put(atom.normal);
    writer.put(atom.temper);
  }
  std::unordered_map<const Genus*, std::uint32_t> numbers{{nullptr, 0}};
  writer.put(std::uint64_t{genera_.size()});
  for (const Genus& genus : genera_) {
    numbers.emplace(&genus, static_cast<std::uint32_t>(numbers.size()));
    writer.put(genus.normal());
    writer.put(std::uint64_t{genus.settled()});
    for (std::size_t twos = 0; twos <= genus.settled(); ++twos) writer.put(genus.misere(twos));
  }
  writer.put(std::uint64_t{genus_of_list_.size()});
  for (const Genus* genus : genus_of_list_) writer.put(numbers.at(genus));
  writer.put(nim_heaps_layout);
  writer.put(std::uint64_t{nim_heaps_.size()});
  writer.write(std::as_bytes(std::span(nim_heaps_)));
}

bool Forms::restore(ProgressReader& reader) {
  if (!reader.take_layout(misere_layout)) return false;
  bool whole = lists_.restore(reader) && atom_options_.restore(reader);
  const auto read = [&]<typename Plain>(Plain value) {
    whole = whole && reader.get(value);
    return whole ? value : Plain{};
  };
  atoms_.resize(read(std::uint64_t{}));
  for (Atom& atom : atoms_) atom = {read(atom.height), read(atom.normal), read(atom.temper)};
  std::vector<const Genus*> numbered{nullptr};
  for (std::uint64_t count = read(std::uint64_t{}); count > 0; --count) {
    const Nimber normal = read(Nimber{});
    std::vector<Nimber> misere(read(std::uint64_t{}) + 1);
    for (Nimber& value : misere) value = read(value);
    numbered.push_back(&*genera_.emplace(normal, std::move(misere)).first);
  }
  genus_of_list_.resize(read(std::uint64_t{}));
  for (const Genus*& genus : genus_of_list_) genus = numbered.at(read(std::uint32_t{}));
  if (whole && reader.take_layout(nim_heaps_layout)) {
    nim_heaps_.resize(reader.take<std::uint64_t>());
    reader.take_all(std::span(nim_heaps_));
  }
  return whole;
}

}  // namespace gamesweep::impartial
