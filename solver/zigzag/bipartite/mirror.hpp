#pragma once

#include <cstdint>
#include <vector>

#include "solver/zigzag/bipartite/task.hpp"
#include "solver/zigzag/bipartite/terrain.hpp"
#include "solver/zigzag/symmetry.hpp"

namespace gamesweep::zigzag::bipartite {

// A symmetry of the board that keeps each cell's colour, as a map of bits. A task's verdict depends only on
// the graph of its cells, so its mirror image has the same one.
template <typename Geometry>
class Mirror {
 public:
  using Set = typename Geometry::Set;

  [[gnu::cold]] static std::vector<Mirror> all_of(const Rules& rules, const Terrain<Geometry>& terrain) {
    std::vector<Mirror> mirrors;
    for (const std::vector<Cell>& images : symmetries_of(rules)) {
      Mirror mirror;
      bool keeps_colours = true;
      for (std::size_t number = 0; number < images.size(); ++number) {
        const Cell cell = cell_at(number);
        if (terrain.single(cell).none()) continue;
        keeps_colours &= terrain.is_ours(cell) == terrain.is_ours(images[number]);
        (terrain.is_ours(cell) ? mirror.ours_ : mirror.theirs_)[terrain.bit(cell)] =
            static_cast<std::uint16_t>(terrain.bit(images[number]));
      }
      if (keeps_colours) mirrors.push_back(std::move(mirror));
    }
    return mirrors;
  }

  // It has no matching, and so serves only for a key.
  [[nodiscard]] Region<Geometry> image(const Region<Geometry>& region) const {
    return {.ours = mapped(region.ours, ours_),
            .theirs = mapped(region.theirs, theirs_),
            .finishes = mapped(region.finishes, ours_)};
  }
  [[nodiscard]] Set image_of_theirs(const Set& cells) const { return mapped(cells, theirs_); }

 private:
  static Set mapped(Set cells, const std::vector<std::uint16_t>& images) {
    Set result;
    while (cells.any()) result.set(images[cells.take_lowest().lowest()]);
    return result;
  }

  std::vector<std::uint16_t> ours_ = std::vector<std::uint16_t>(Set::capacity);
  std::vector<std::uint16_t> theirs_ = std::vector<std::uint16_t>(Set::capacity);
};

}  // namespace gamesweep::zigzag::bipartite
