#include "solver/placement/move_graph.hpp"

#include <algorithm>
#include <stdexcept>
#include <string>
#include <utility>

namespace gamesweep::placement {

MoveGraph::MoveGraph(std::vector<Placement> moves, const Clash& clash) {
  for (Placement& move : moves) std::ranges::sort(move.cells);
  std::ranges::stable_sort(moves, {}, &Placement::cells);
  for (Placement& move : moves) {
    // Two players' moves on the same cells stay apart, since they may clash with different ones.
    if (std::ranges::find(moves_, move) != moves_.end()) continue;
    if (moves_.size() == most_moves)
      throw std::length_error("the board has more than " + std::to_string(most_moves) + " possible moves");
    moves_.push_back(std::move(move));
  }
  conflicts_.resize(size());
  for (std::size_t move = 0; move < size(); ++move) {
    const Placement& one = moves_[move];
    if (one.owner != Owner::right) owned_[0].set(move);
    if (one.owner != Owner::left) owned_[1].set(move);
    for (std::size_t earlier = 0; earlier <= move; ++earlier) {
      const Placement& another = moves_[earlier];
      if (std::ranges::find_first_of(one.cells, another.cells) == one.cells.end() &&
          !(clash && clash(one, another)))
        continue;
      conflicts_[move].set(earlier);
      conflicts_[earlier].set(move);
    }
  }
}

std::vector<std::uint16_t> MoveGraph::answers_by(const std::vector<Cell>& images) const {
  std::vector<std::uint16_t> answers(size());
  for (std::size_t move = 0; move < size(); ++move) {
    Placement answer = moves_[move];
    if (answer.owner != Owner::both) answer.owner = answer.owner == Owner::left ? Owner::right : Owner::left;
    for (Cell& cell : answer.cells) cell = images[index(cell)];
    std::ranges::sort(answer.cells);
    const auto place = static_cast<std::size_t>(std::ranges::find(moves_, answer) - moves_.begin());
    answers[move] = static_cast<std::uint16_t>(place == size() ? move : place);
  }
  return answers;
}

// And whether they answer each other.
bool MoveGraph::keeps_conflicts(const std::vector<std::uint16_t>& answers, const MoveSet& moves) const {
  bool keeps = true;
  moves.for_each([&](std::size_t move) {
    const std::size_t answer = answers[move];
    keeps &= answer != move && answers[answer] == move;
    (conflicts_[move] & moves).for_each([&](std::size_t rival) {
      keeps &= conflicts_[answer].test(answers[rival]);
    });
  });
  return keeps;
}

void MoveGraph::offer_mirror(const std::vector<Cell>& images) {
  Mirror mirror{images, answers_by(images)};
  for (std::size_t move = 0; move < size(); ++move) {
    if (conflicts_[move].test(mirror.answers[move])) mirror.unpaired.set(move);
  }
  const MoveSet paired = all() - mirror.unpaired;
  if (paired.any() && keeps_conflicts(mirror.answers, paired)) mirrors_.push_back(std::move(mirror));
}

void MoveGraph::offer_swap(const std::vector<Cell>& images) {
  if (std::vector<std::uint16_t> answers = answers_by(images); keeps_conflicts(answers, all()))
    swap_ = std::move(answers);
}

}  // namespace gamesweep::placement
