#include "solver/impartial/loop_board.hpp"

#include <algorithm>
#include <charconv>
#include <stdexcept>

namespace gamesweep::impartial {

LoopBoard::LoopBoard(std::string_view text) : regions_(1) {
  std::size_t open = 0;
  for (std::size_t place = 0; place < text.size(); ++place) {
    const auto refuse = [&](const std::string& cause) {
      throw std::invalid_argument("character " + std::to_string(place + 1) + " of the position " + cause);
    };
    const char letter = text[place];
    Heap small = letter == 'o' ? 1 : 0;
    if (letter >= '0' && letter <= '9') {
      const auto [end, error] = std::from_chars(text.data() + place, text.data() + text.size(), small);
      if (error != std::errc{} || small > most_loops) refuse("starts a number that is too large");
      place = static_cast<std::size_t>(end - text.data()) - 1;
    } else if (letter == '(') {
      ++regions_[open].loops;
      regions_.push_back({open});
      open = regions_.size() - 1;
    } else if (letter == ')') {
      if (open == 0) refuse("closes no loop");
      open = regions_[open].parent;
    } else if (std::string_view("o \t\r\n").find(letter) == std::string_view::npos) {
      refuse("is not a digit, an o or a round bracket");
    }
    regions_[open].small += small;
    regions_[open].loops += small;
    if (regions_[open].loops > most_loops) refuse("makes a region too large");
  }
  if (open != 0) throw std::invalid_argument("the position lacks a closing bracket");
}

Heap LoopBoard::largest_region() const { return std::ranges::max(regions_, {}, &Region::loops).loops; }

std::string LoopBoard::text() const {
  std::string text;
  std::size_t open = 0;
  for (std::size_t region = 0; region < regions_.size(); ++region) {
    for (; open != regions_[region].parent; open = regions_[open].parent) text += ')';
    if (region > 0) text += '(';
    if (regions_[region].small > 0 || regions_.size() == 1) text += std::to_string(regions_[region].small);
    open = region;
  }
  for (; open != 0; open = regions_[open].parent) text += ')';
  return text;
}

// The new region comes right after the one that it is drawn in, and adopts that one's first children.
LoopBoard LoopBoard::circled(std::size_t region, Heap count) const {
  if (region >= regions_.size() || count < 3 || count > most_circled(Circle::any, regions_[region].loops)) {
    throw std::invalid_argument("a move circles at least three, but not all, of the loops in one region");
  }
  const Heap small = std::min(count, regions_[region].small);
  Heap to_adopt = count - small;
  LoopBoard after = *this;
  for (std::size_t later = region + 1; later < regions_.size(); ++later) {
    std::size_t& parent = after.regions_[later].parent;
    const bool adopted = parent == region && to_adopt > 0;
    if (adopted) --to_adopt;
    if (adopted || parent > region) ++parent;
  }
  after.regions_[region].small -= small;
  after.regions_[region].loops -= count - 1;
  after.regions_.insert(after.regions_.begin() + static_cast<std::ptrdiff_t>(region) + 1,
                        {region, small, count});
  return after;
}

std::uint64_t LoopBoard::move_count(Circle circle) const {
  std::uint64_t moves = 0;
  for (const Region& region : regions_) moves += std::max<Heap>(most_circled(circle, region.loops), 2) - 2;
  return moves;
}

// A move lowers the sum of the regions' excesses over 3 by two, or by one if it circles all loops but one.
// Circling three always lowers a region by two, and makes a region without moves.
std::uint64_t LoopBoard::longest_game(Circle circle) const {
  std::uint64_t moves = 0;
  for (const Region& region : regions_) {
    if (region.loops >= 4) moves += circle == Circle::any ? region.loops - 3 : (region.loops - 2) / 2;
  }
  return moves;
}

}  // namespace gamesweep::impartial
