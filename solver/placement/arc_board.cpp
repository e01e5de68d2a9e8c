#include "solver/placement/arc_board.hpp"

#include <algorithm>
#include <bit>
#include <span>
#include <stdexcept>

namespace gamesweep::placement {
namespace {

// Those that some move takes, ascending.
std::vector<Cell> cells_in_play(const MoveGraph& game) {
  std::vector<Cell> cells;
  for (std::size_t move = 0; move < game.size(); ++move)
    cells.insert(cells.end(), game[move].cells.begin(), game[move].cells.end());
  std::ranges::sort(cells);
  cells.erase(std::ranges::unique(cells).begin(), cells.end());
  return cells;
}

}  // namespace

bool ArcBoard::suits(const MoveGraph& game) {
  return game.is_arc_kayles() && cells_in_play(game).size() <= most_cells;
}

ArcBoard::ArcBoard(const MoveGraph& game, SharedTables<1>& tables, const SearchOptions& options)
    : graphs_(tables.graphs()), prunes_(options.prunes), cells_(game.size()) {
  if (!suits(game)) throw std::length_error("the board does not suit this engine");
  const std::vector<Cell> cells = cells_in_play(game);
  const auto number_of = [&](Cell cell) {
    return static_cast<std::size_t>(std::ranges::lower_bound(cells, cell) - cells.begin());
  };
  const auto join = [&](std::size_t move, Neighbours& neighbours) {
    cells_[move].for_each([&](std::size_t cell) { neighbours[cell] |= cells_[move] - Set::single(cell); });
  };
  for (std::size_t move = 0; move < game.size(); ++move) {
    for (const Cell cell : game[move].cells) cells_[move].set(number_of(cell));
    join(move, neighbours_);
  }
  for (std::size_t byte = 0; 8 * byte < cells.size(); ++byte) {
    for (unsigned bits = 1; bits < 256; ++bits) {
      beside_[byte][bits] = beside_[byte][bits & (bits - 1)] |
                            neighbours_[8 * byte + static_cast<std::size_t>(std::countr_zero(bits))];
    }
  }

  const Set all = position_of(game.all());
  std::vector<std::uint64_t> record;
  all.for_each([&](std::size_t cell) { record.push_back((neighbours_[cell] | Set::single(cell)).words[0]); });
  record.insert(record.end(), 2, all.words[0]);
  graph_ = &tables.add(record);
  all.for_each([&](std::size_t cell) {
    remoteness_[cell] = options.whim(cell) + 2 * graph_->mean_distance(cell, all);
  });

  for (const MoveGraph::Mirror& given : game.mirrors()) {
    Mirror& mirror = mirrors_.emplace_back();
    // A cell whose image is out of play gets one that no position has.
    for (std::size_t cell = 0; cell < cells.size(); ++cell) {
      const Cell image = given.images[index(cells[cell])];
      mirror.images[cell] =
          static_cast<std::uint8_t>(std::ranges::binary_search(cells, image) ? number_of(image) : most_cells);
    }
    given.unpaired.for_each([&](std::size_t move) { join(move, mirror.unpaired); });
  }
}

auto ArcBoard::position_of(const MoveSet& moves) const -> Set {
  Set position;
  moves.for_each([&](std::size_t move) { position |= cells_[move]; });
  return position;
}

auto ArcBoard::moves(const Set& position, Player /*player*/) const -> Moves {
  Moves moves;
  for (Set rest = position; rest.any(); rest.take_lowest()) {
    const std::size_t first = rest.lowest();
    (neighbours_[first] & rest).for_each([&](std::size_t second) { moves.push_back(64 * first + second); });
  }
  return moves;
}

bool ArcBoard::is_mirrored(const Set& position) const {
  return prunes_ && std::ranges::any_of(mirrors_, [&](const Mirror& mirror) {
           for (Set rest = position; rest.any(); rest.take_lowest()) {
             const std::size_t cell = rest.lowest();
             if (!position.test(mirror.images[cell]) || (mirror.unpaired[cell] & position).any())
               return false;
           }
           return true;
         });
}

auto ArcBoard::beside(const Set& cells) const -> Set {
  Set all;
#pragma GCC unroll 6
  for (std::size_t byte = 0; byte < beside_.size(); ++byte)
    all |= beside_[byte][cells.words[0] >> 8 * byte & 255U];
  return all;
}

auto ArcBoard::take_component(Set& position) const -> Set {
  const Set whole = position;
  for (Set front = position.take_lowest(); front.any() && position.any(); position -= front)
    front = beside(front) & position;
  return whole - position;
}

// Those are twin leaves and idle cells.
auto ArcBoard::without_spare_cells(Set cells, const Set& leaves, const Set& stems) const -> Set {
  if (stems.count() < leaves.count()) {
    cells -= leaves;
    stems.for_each([&](std::size_t stem) { cells |= (neighbours_[stem] & leaves).lowest_alone(); });
  }
  const Set inner = cells - leaves - stems;
  return cells - (inner - beside(inner));
}

// `corners` have two neighbours. Of two that have the same, each becomes the leaf of one of those.
void ArcBoard::add_parts(Set cells, Set corners, std::uint32_t lane, std::vector<Part<Set>>& parts) const {
  std::array<std::array<std::uint8_t, 2>, most_cells> hung;  // A stem, and its new leaf.
  std::size_t count = 0;
  for (const Set all = cells; corners.any();) {
    const Set corner = corners.take_lowest();
    Set sides = neighbours_[corner.lowest()] & all;
    const std::size_t one = sides.take_lowest().lowest();
    const std::size_t another = sides.lowest();
    const Set opposite = (corners & neighbours_[one] & neighbours_[another]).lowest_alone();
    if (opposite.none()) continue;
    hung[count++] = {static_cast<std::uint8_t>(one), static_cast<std::uint8_t>(corner.lowest())};
    hung[count++] = {static_cast<std::uint8_t>(another), static_cast<std::uint8_t>(opposite.lowest())};
    cells -= corner | opposite;
    corners -= opposite | neighbours_[corner.lowest()];
  }
  while (cells.any()) {
    Set component = take_component(cells);
    for (const auto& [stem, leaf] : std::span(hung.data(), count))
      component |= component.test(stem) ? Set::single(leaf) : Set();
    if (!is_mirrored(component)) parts.push_back({component, key(component), lane});
  }
}

unsigned ArcBoard::split_after(const Set& position, Batch moves, std::vector<Part<Set>>& parts) const {
  return with_bit_instructions(level_, [&] {
    std::array<Set, 5> over{};  // The cells that have more than so many neighbours.
    position.for_each([&](std::size_t cell) {
#pragma GCC unroll 4
      for (std::size_t many = over.size() - 1; many > 0; --many)
        over[many] |= over[many - 1] & neighbours_[cell];
      over[0] |= neighbours_[cell];
    });
    unsigned odd = 0;
    for (std::uint32_t lane = 0; lane < moves.size(); ++lane) {
      const std::size_t first = moves[lane] / 64;
      const std::size_t second = moves[lane] % 64;
      const auto still_over = [&](std::size_t many) {
        return over[many + 2] | (over[many + 1] - (neighbours_[first] & neighbours_[second])) |
               (over[many] - neighbours_[first] - neighbours_[second]);
      };
      Set cells = (position - Set::single(first) - Set::single(second)) & still_over(0);
      Set corners;
      if (prunes_) {
        const Set leaves = cells - still_over(1);
        const Set stems = beside(leaves) & cells;
        const Set couples = leaves & stems;
        odd |= static_cast<unsigned>(couples.count()) / 2 % 2 << lane;
        cells = without_spare_cells(cells, leaves, stems) - couples;
        corners = cells - leaves - stems - still_over(2);
      }
      add_parts(cells, corners, lane, parts);
    }
    return odd;
  });
}

}  // namespace gamesweep::placement
