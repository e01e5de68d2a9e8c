#include "solver/placement/misere_states.hpp"

#include <algorithm>
#include <array>
#include <stdexcept>

#include "solver/placement/conflicts.hpp"

namespace gamesweep::placement {
namespace {

constexpr std::uint32_t misere_states_layout = 0x424d'0001;  // "BM", version 1.
constexpr std::size_t wide_words = MoveSet::capacity / 64;
using WideConflicts = Conflicts<wide_words>;

std::size_t words_for(std::size_t moves) { return (moves + 63) / 64; }

std::vector<std::uint64_t> renumbered(const WideConflicts& board, const MoveSet& component) {
  std::array<std::uint16_t, most_moves> places{};
  std::uint16_t count = 0;
  component.for_each([&](std::size_t move) { places[move] = count++; });
  std::vector<std::uint64_t> record{count};
  component.for_each([&](std::size_t move) {
    MoveSet rivals;
    (board.cleared_by(move) & component).for_each([&](std::size_t rival) { rivals.set(places[rival]); });
    record.insert(record.end(), rivals.words.begin(), rivals.words.begin() + words_for(count));
  });
  return record;
}

// Its moves belong to nobody, which is all the same in an impartial game.
WideConflicts widened(std::span<const std::uint64_t> record) {
  const std::size_t width = words_for(record[0]);
  std::vector<std::uint64_t> words((record[0] + 2) * wide_words);
  for (std::size_t move = 0; move < record[0]; ++move)
    std::ranges::copy(record.subspan(1 + move * width, width), &words[move * wide_words]);
  return {words, 0};
}

std::vector<std::uint64_t> numbered_parts(const WideConflicts& board, MoveSet position,
                                          Interner<std::uint64_t>& graphs) {
  std::vector<std::uint64_t> states;
  while (position.any()) states.push_back(graphs.intern(renumbered(board, board.take_component(position))));
  return states;
}

}  // namespace

// Twins leave the same position, so dropping one changes no set of options, in misère play either.
std::vector<std::uint64_t> MisereStates::states_of(const MoveGraph& graph, const MoveSet& position) {
  const WideConflicts board(WideConflicts::record(graph), 0);
  return numbered_parts(board, board.without_twins(position, position), graphs_);
}

void MisereStates::for_each_option(std::uint64_t state, const positions::OptionVisitor& visit) {
  const std::span<const std::uint64_t> record = graphs_[static_cast<std::uint32_t>(state)];
  const WideConflicts board = widened(record);
  MoveSet all;
  for (std::size_t move = 0; move < record[0]; ++move) all.set(move);
  all.for_each([&](std::size_t move) { visit(numbered_parts(board, board.after(all, move), graphs_)); });
}

void MisereStates::save(ProgressWriter& writer) const {
  writer.put(misere_states_layout);
  graphs_.save(writer);
}

void MisereStates::restore(ProgressReader& reader) {
  if (reader.take_layout(misere_states_layout) && !graphs_.restore(reader))
    throw std::runtime_error("the saved progress ends early");
}

}  // namespace gamesweep::placement
