#include "solver/placement/flat/flat_board.hpp"

#include <algorithm>
#include <cstdlib>

namespace gamesweep::placement {

template <std::size_t Words>
FlatBoard<Words>::FlatBoard(const MoveGraph& graph, const FlatLayout& layout, const SearchOptions& options)
    : frame_(layout.kind().pitch), prunes_(options.prunes), rule_(layout.kind().rule), cells_(graph.size()) {
  const auto off_centre = [](std::size_t doubled, std::size_t size) {
    return std::abs(static_cast<int>(doubled + 1) - static_cast<int>(size));
  };
  const std::size_t pitch = frame_.pitch();
  for (std::size_t number = 0; number < graph.size(); ++number) {
    const std::size_t first = layout.place(graph[number].cells.front());
    const std::size_t last = layout.place(graph[number].cells.back());
    const bool is_across = last - first > 1;
    const std::size_t move = frame_.bit_of(first) + (is_across ? frame_.places : 0);
    taken_[move] = cells_[number] = frame_.single(first) | frame_.single(last);
    if (rule_ == FlatGame::Rule::node_kayles) taken_[move] |= frame_.neighbours(cells_[number]);

    // Dominoes cut a board best in its middle line. A move of Node Kayles takes most in the middle of a line.
    const int lengthwise = off_centre(first / pitch + last / pitch, layout.lines());
    const int sideways = off_centre(first % pitch + last % pitch, layout.line_length());
    remoteness_[move] = options.whim(move) + (rule_ == FlatGame::Rule::cram
                                                  ? 5 * lengthwise + 3 * sideways + (is_across ? 10 : 0)
                                                  : lengthwise + 10 * sideways);
    if (3 * lengthwise <= static_cast<int>(layout.lines())) middle_ |= frame_.single(first);
  }
}

template <std::size_t Words>
auto FlatBoard<Words>::position_of(const MoveSet& moves) const -> Set {
  Set position;
  moves.for_each([&](std::size_t move) { position |= cells_[move]; });
  return position;
}

// In Cram, two cells whose only neighbour is the same cell give the same move, so one of them will do.
template <std::size_t Words>
template <typename Word>
auto FlatBoard<Words>::without_twins(const Cells<Word>& cells) const -> Cells<Word> {
  using enum Axis;
  const Cells<Word> leaves = frame_.leaves(cells);
  Cells<Word> stems = frame_.template on<along>(leaves) & cells;
  Cells<Word> more = frame_.template back<along>(leaves) & cells;
  Cells<Word> spare = frame_.template on<along>(stems & more);
  stems |= more;
  more = frame_.template on<across>(leaves) & cells;
  spare |= frame_.template back<across>(stems & more);
  spare |= frame_.template on<across>((stems | more) & frame_.template back<across>(leaves));
  return cells - spare;
}

// The weights gave the fewest nodes on boards of about 40 cells.
template <std::size_t Words>
template <typename Word>
Word FlatBoard<Words>::cost_of(const Cells<Word>& component) const {
  const Word cells = frame_.count(component);
  const Cells<Word> along = frame_.template pairs<Axis::along>(component);
  const Word across = frame_.count(frame_.template pairs<Axis::across>(component));
  if (rule_ != FlatGame::Rule::cram) return 8 * cells + 2 * (frame_.count(along) + across);
  const Word squares = frame_.count(frame_.template pairs<Axis::across>(along));
  return 4 * (cells + frame_.count(along)) + across - 3 * squares -
         2 * frame_.count(frame_.leaves(component));
}

template <std::size_t Words>
template <typename Word>
unsigned FlatBoard<Words>::split(Cells<Word> cells, std::size_t first_lane,
                                 std::vector<Part<Set>>& parts) const {
  const Cells<Word> lone = cells - frame_.neighbours(cells);
  cells -= lone;
  unsigned odd = 0;
  if (rule_ != FlatGame::Rule::domineering) {
    if (rule_ == FlatGame::Rule::cram && prunes_) cells = without_twins(cells);
    // Two cells alone last for one move, and so does one cell in Node Kayles.
    const Cells<Word> leaves = frame_.leaves(cells);
    const Cells<Word> couples = leaves & frame_.neighbours(leaves);
    cells -= couples;
    const Word stars =
        (frame_.count(couples) >> 1U) + (rule_ == FlatGame::Rule::cram ? Word{} : frame_.count(lone));
    odd = set_lanes(stars & 1U) << first_lane;
  }
  while (set_lanes(frame_.folded(cells)) != 0) {
    const Cells<Word> component = frame_.take_component(cells);
    const Cells<Word> shape = frame_.shape(component);
    const Word cost = cost_of(component);
    const unsigned lopsided =
        set_lanes(frame_.folded(frame_.slid(component) ^ frame_.slid(frame_.turned(component))));
    for (unsigned lanes = set_lanes(cost); lanes != 0; lanes &= lanes - 1) {
      const auto lane = static_cast<std::size_t>(std::countr_zero(lanes));
      Part<Set>& part = parts.emplace_back();
      for (std::size_t i = 0; i < Words; ++i) {
        part.set.words[i] = component.words[i][lane];
        part.key[i] = shape.words[i][lane];
      }
      part.lane = static_cast<std::uint32_t>(first_lane + lane);
      part.cost = static_cast<int>(cost[lane]);
      if ((lopsided >> lane & 1U) == 0 && is_mirrored(part.set)) parts.pop_back();
    }
  }
  return odd;
}

template <std::size_t Words>
unsigned FlatBoard<Words>::split_after(const Set& position, Batch moves,
                                       std::vector<Part<Set>>& parts) const {
  unsigned odd = 0;
  in_lanes(level_, [&]<typename Word>(std::type_identity<Word>) {
    for (std::size_t first = 0; first < moves.size(); first += lane_count<Word>)
      odd |= split(after_each<Word>(position, moves, first), first, parts);
  });
  return odd;
}

// A half turn pairs the moves. None rules out its pair, unless a cell is its own image or that one's
// neighbour.
template <std::size_t Words>
bool FlatBoard<Words>::is_mirrored(const Set& position) const {
  const Set cells = frame_.slid(position);
  if (!prunes_ || rule_ == FlatGame::Rule::domineering || cells != frame_.slid(frame_.turned(cells)))
    return false;
  std::size_t last = 0;
  cells.for_each([&](std::size_t bit) { last = std::max(last, frame_.place_of(bit)); });
  return std::ranges::none_of(std::array{0U, 1U, frame_.pitch()}, [&](std::size_t apart) {
    return last >= apart && (last - apart) % 2 == 0 && cells.test(frame_.bit_of((last - apart) / 2));
  });
}

template <std::size_t Words>
auto FlatBoard<Words>::moves(const Set& position, Player /*player*/) const -> Moves {
  Moves moves;
  // The tables know most about the moves that are tried first.
  for (const Set& zone : {position & middle_, position - middle_}) {
    if (rule_ == FlatGame::Rule::node_kayles) {
      zone.for_each([&](std::size_t bit) { moves.push_back(bit); });
    } else {
      add_dominoes<Axis::along>(zone & frame_.template pairs<Axis::along>(position), moves);
      add_dominoes<Axis::across>(zone & frame_.template pairs<Axis::across>(position), moves);
    }
  }
  return moves;
}

template class FlatBoard<1>;
template class FlatBoard<2>;

}  // namespace gamesweep::placement
