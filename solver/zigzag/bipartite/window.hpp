#pragma once

#include <bit>
#include <cstddef>
#include <cstdint>
#include <optional>

#include "solver/zigzag/bipartite/plane.hpp"
#include "solver/zigzag/bipartite/task.hpp"

namespace gamesweep::zigzag::bipartite {

// 64 bits of each bitboard of a plane that has two words for it. Most regions have shrunk enough to fit one,
// and are quicker to work on there. A plane's steps are the same from every bit, so the window may begin
// anywhere.
class Window {
 public:
  using Narrow = Plane<64>;

  // The cells are not none. Nothing if they do not fit.
  static std::optional<Window> around(const VectorSet& cells) {
    const std::uint64_t low = cells.words[0] | cells.words[2];
    const std::uint64_t high = cells.words[1] | cells.words[3];
    const auto start = static_cast<unsigned>(std::bit_width(high));
    if (start > static_cast<unsigned>(std::countr_zero(low)) || start == 64) return std::nullopt;
    return Window(start);
  }

  [[nodiscard]] Narrow::Set narrowed(const VectorSet& set) const {
    const auto half = [&](std::size_t low) {
      return set.words[low] >> start_ | (set.words[low + 1] << 1U) << (63 - start_);
    };
    return {{half(0), half(2)}};
  }
  [[nodiscard]] VectorSet widened(const Narrow::Set& set) const {
    const VectorSet::Words both{set.words[0], set.words[0], set.words[1], set.words[1]};
    return VectorSet((both >> VectorSet::Words{0, 1, 0, 1}) << VectorSet::Words{start_, 0, start_, 0} >>
                     VectorSet::Words{0, 63 - start_, 0, 63 - start_});
  }
  [[nodiscard]] std::size_t widened(std::size_t bit) const { return bit + bit / 64 * 64 + start_; }

  template <typename Wide>
  [[nodiscard]] Region<Narrow> narrowed(const Region<Wide>& region) const {
    return mapped<Narrow>(region, [&](const VectorSet& set) { return narrowed(set); });
  }
  template <typename Wide>
  [[nodiscard]] Region<Wide> widened(const Region<Narrow>& region) const {
    return mapped<Wide>(region, [&](const Narrow::Set& set) { return widened(set); });
  }

 private:
  explicit Window(unsigned start) : start_(start) {}

  template <typename To>
  static Region<To> mapped(const auto& region, const auto& map) {
    return {
        map(region.ours),
        map(region.theirs),
        map(region.finishes),
        map(region.spares),
        {map(region.matching[0]), map(region.matching[1]), map(region.matching[2]), map(region.matching[3])}};
  }

  unsigned start_;
};

}  // namespace gamesweep::zigzag::bipartite
