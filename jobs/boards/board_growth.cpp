#include "jobs/boards/board_growth.hpp"

#include <algorithm>
#include <cassert>
#include <set>

namespace gamesweep::jobs {

std::uint16_t family_of(const BoardSpec& board, unsigned kind) {
  const unsigned dimensions = board.is_graph() ? 0 : board.extents().size() <= 2 ? 1 : 2;
  const unsigned lattice = static_cast<unsigned>(board.grid()) * 4 + static_cast<unsigned>(board.wrap());
  assert(kind < 256 && lattice < 64);
  return static_cast<std::uint16_t>(kind << 8 | lattice << 2 | dimensions);
}

std::vector<BoardSpec> smaller_boards(const BoardSpec& board, std::int64_t step) {
  constexpr std::size_t most_boards = 400;
  if (!board.board_text().empty()) return {};
  std::vector<Extents> shapes{board.extents()};
  std::set<Extents> seen;
  std::vector<BoardSpec> boards;
  for (std::size_t parent = 0; parent < shapes.size() && boards.size() < most_boards; ++parent) {
    for (std::size_t axis = 0; axis < board.extents().size(); ++axis) {
      Extents shape = shapes[parent];
      const std::int64_t longest = std::ranges::max(shape);
      const bool is_longest = shape[axis] == longest;
      shape[axis] -= step;
      if (shape[axis] < 2 || (!is_longest && longest - shape[axis] > 2 * step)) continue;
      if (!seen.insert(shape).second) continue;
      shapes.push_back(shape);
      BoardSpec smaller(shape, board.grid(), board.wrap(), board.notation());
      if (smaller.exists()) boards.push_back(std::move(smaller));
    }
  }
  return boards;
}

}  // namespace gamesweep::jobs
