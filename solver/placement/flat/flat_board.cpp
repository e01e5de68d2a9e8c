#include "solver/placement/flat/flat_board.hpp"

#include <algorithm>

namespace gamesweep::placement {

template <std::size_t Words>
FlatBoard<Words>::FlatBoard(const MoveGraph& graph, const FlatLayout& layout, const SearchOptions& options)
    : frame_(layout.kind().pitch), prunes_(options.prunes), rule_(layout.kind().rule), cells_(graph.size()) {
  for (std::size_t number = 0; number < graph.size(); ++number) {
    const std::size_t first = layout.place(graph[number].cells.front());
    const std::size_t last = layout.place(graph[number].cells.back());
    const std::size_t move = move_on(first, last);
    taken_[move] = cells_[number] = frame_.single(first) | frame_.single(last);
    if (rule_ == FlatGame::Rule::node_kayles) taken_[move] |= frame_.neighbours(cells_[number]);
  }
}

template <std::size_t Words>
auto FlatBoard<Words>::position_of(const MoveSet& moves) const -> Set {
  Set position;
  moves.for_each([&](std::size_t move) { position |= cells_[move]; });
  return position;
}

// In Cram, a *leaf* has one neighbour, its *stem*. Two leaves of a stem give the same move, so one will do. A
// cell is *idle* if all its neighbours are stems with other leaves. It stays so, and a move that takes it may
// as well take the leaf, so the game is the same without it.
template <std::size_t Words>
template <typename Word>
auto FlatBoard<Words>::without_spare_cells(const Cells<Word>& cells) const -> Cells<Word> {
  using enum Axis;
  const Cells<Word> leaves = frame_.leaves(cells);
  Cells<Word> stems = frame_.template on<along>(leaves) & cells;
  Cells<Word> more = frame_.template back<along>(leaves) & cells;
  Cells<Word> spare = frame_.template on<along>(stems & more);
  stems |= more;
  more = frame_.template on<across>(leaves) & cells;
  spare |= frame_.template back<across>(stems & more);
  spare |= frame_.template on<across>((stems | more) & frame_.template back<across>(leaves));
  const Cells<Word> inner = cells - leaves - frame_.neighbours(leaves);
  return cells - spare - (inner - frame_.neighbours(inner));
}

// In Cram, let opposite corners of a square have no neighbours but its other two cells. Each of those can
// always be taken with a corner, and it is all one with which. So the game is the same if each has one corner
// as its leaf. This gives the first cells of the dominoes that are then gone: those along the lines.
template <std::size_t Words>
template <typename Word>
auto FlatBoard<Words>::cut_links(const Cells<Word>& cells) const -> Cells<Word> {
  using enum Axis;
  const Cells<Word> starts = cells - frame_.template on<along>(cells);
  const Cells<Word> ends = frame_.template back<along>(cells - frame_.template back<along>(cells));
  const Cells<Word> tops = cells - frame_.template on<across>(cells);
  const Cells<Word> bottoms = cells - frame_.template back<across>(cells);
  const Cells<Word> falling =
      starts & tops & frame_.template back<across>(ends & frame_.template back<along>(bottoms));
  const Cells<Word> rising =
      ends & frame_.template back<along>(tops) & frame_.template back<across>(starts & bottoms);
  const Cells<Word> squares =
      frame_.template pairs<across>(frame_.template pairs<along>(cells)) & (falling | rising);
  return squares | frame_.template on<across>(squares);
}

template <std::size_t Words>
template <typename Word>
unsigned FlatBoard<Words>::split(Cells<Word> cells, std::size_t first_lane,
                                 std::vector<Part<Set>>& parts) const {
  const Cells<Word> lone = cells - frame_.neighbours(cells);
  cells -= lone;
  unsigned odd = 0;
  const bool simplifies = rule_ == FlatGame::Rule::cram && prunes_;
  if (rule_ != FlatGame::Rule::domineering) {
    if (simplifies) cells = without_spare_cells(cells);
    // Two cells alone last for one move, and so does one cell in Node Kayles.
    const Cells<Word> leaves = frame_.leaves(cells);
    const Cells<Word> couples = leaves & frame_.neighbours(leaves);
    cells -= couples;
    const Word stars =
        (frame_.count(couples) >> 1U) + (rule_ == FlatGame::Rule::cram ? Word{} : frame_.count(lone));
    odd = set_lanes(stars & 1U) << first_lane;
  }
  Cells<Word> links = frame_.template pairs<Axis::along>(cells);
  // A cut that parts nothing is forgotten, since a position is only its cells.
  if (simplifies) links -= cut_links(cells);
  for (unsigned lanes = 0; (lanes = set_lanes(frame_.folded(cells))) != 0;) {
    const Cells<Word> component = frame_.take_component(cells, links);
    const Cells<Word> shape = frame_.shape(component);
    const unsigned lopsided =
        set_lanes(frame_.folded(frame_.slid(component) ^ frame_.slid(frame_.turned(component))));
    for (; lanes != 0; lanes &= lanes - 1) {
      const auto lane = static_cast<std::size_t>(std::countr_zero(lanes));
      Part<Set>& part = parts.emplace_back();
      for (std::size_t i = 0; i < Words; ++i) {
        part.set.words[i] = component.words[i][lane];
        part.key[i] = shape.words[i][lane];
      }
      part.lane = static_cast<std::uint32_t>(first_lane + lane);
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

template class FlatBoard<1>;
template class FlatBoard<2>;

}  // namespace gamesweep::placement
