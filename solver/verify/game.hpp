#pragma once

#include <algorithm>
#include <cstddef>
#include <optional>
#include <vector>

#include "solver/verify/reader.hpp"

namespace gamesweep::verify {

inline constexpr std::size_t max_cells = std::size_t{1} << 20U;

// A certificate's claim, with the board that it describes. The goals and the path are legal.
class Game {
 public:
  // `memory` is reduced by what the board takes.
  Game(Reader& reader, std::size_t& memory);

  [[nodiscard]] const Claim& claim() const { return claim_; }
  [[nodiscard]] std::size_t size() const { return neighbours_.size(); }
  [[nodiscard]] const Cells& neighbours(Cell cell) const { return neighbours_[cell]; }
  [[nodiscard]] bool adjacent(Cell one, Cell another) const {
    return std::ranges::binary_search(neighbours_[one], another);
  }
  // 0 for A and 1 for B.
  [[nodiscard]] std::size_t mover() const { return (claim_.path.size() - 1) % 2; }

  // The value, if the player to move has no legal move.
  [[nodiscard]] std::optional<Outcome> outcome_if_over() const;

 private:
  void read_lattice(Reader& reader);
  void read_graph(Reader& reader);
  void read_position(Reader& reader);
  void connect(Cell from, Cell to);
  void spend(std::size_t bytes);
  [[nodiscard]] Cells lattice_neighbours(Cell cell) const;
  [[nodiscard]] Cells plane_neighbours(Cell cell) const;
  [[nodiscard]] bool is_goal(Cell cell) const { return cell == claim_.goals[0] || cell == claim_.goals[1]; }
  [[nodiscard]] bool has_move() const;

  Claim claim_;
  std::vector<Cells> neighbours_;
  std::size_t& memory_;
};

}  // namespace gamesweep::verify
