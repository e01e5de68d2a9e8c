#pragma once

#include <cstddef>
#include <cstdint>

#include "solver/core/forecaster.hpp"
#include "solver/core/proof_table.hpp"
#include "solver/zigzag/bipartite/plane.hpp"

// What the bipartite search saves: a word with the version in its top byte and the geometry's bits below,
// from version 2 a `NodeTally`, and then the table.
namespace gamesweep::zigzag::bipartite {

inline constexpr std::uint32_t saved_version_1 = 0x0100'0000;
inline constexpr std::uint32_t saved_version_2 = 0x0200'0000;

// Version 1 knew planes of 41, 64, 189 and 512 bits. This is the one that a geometry's boards had, if
// another.
template <typename Geometry>
inline constexpr std::size_t bits_in_version_1 = 0;
template <>
inline constexpr std::size_t bits_in_version_1<Plane<51>> = 64;
template <>
inline constexpr std::size_t bits_in_version_1<Plane<83>> = 189;
template <>
inline constexpr std::size_t bits_in_version_1<Plane<128>> = 189;

template <typename Geometry>
void save_results(ProgressWriter& writer, const NodeTally& tally,
                  const ProofTable<Geometry::key_words>& table) {
  writer.put(static_cast<std::uint32_t>(saved_version_2 | Geometry::bits));
  writer.put(tally);
  table.save(writer);
}

// Adds to the table, and returns the number of results read.
template <typename Geometry>
std::uint64_t restore_results(ProgressReader& reader, NodeTally& tally,
                              ProofTable<Geometry::key_words>& table) {
  std::uint32_t layout = 0;
  if (!reader.get(layout)) return 0;
  if (layout == (saved_version_1 | Geometry::bits) ||
      (layout == (saved_version_2 | Geometry::bits) && reader.get(tally)))
    return table.restore(reader);
  std::uint64_t count = 0;
  if constexpr (constexpr std::size_t wider = bits_in_version_1<Geometry>; wider != 0) {
    if (layout != (saved_version_1 | wider)) return 0;
    ProofTable<Plane<wider>::key_words>::read_saved(
        reader, [&](const auto& wide_key, bool won, std::uint64_t work) {
          if (table.room(++count) == 0) table.grow();
          const typename Geometry::Key key = Geometry::template narrowed<wider>(wide_key);
          table.store(key, table.hash(key), won, work);
        });
  }
  return count;
}

}  // namespace gamesweep::zigzag::bipartite
