#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "solver/impartial/vocabulary.hpp"

// One piece on a board that has a top and a left edge, and no others.
namespace gamesweep::impartial {

struct Square {
  Heap row = 0;
  Heap col = 0;

  [[nodiscard]] std::string text() const { return std::to_string(row) + "," + std::to_string(col); }
  auto operator<=>(const Square&) const = default;
};

struct Step {
  static constexpr int longest = 100;

  int row = 0;
  int col = 0;

  // Empty if the step leaves the board.
  [[nodiscard]] std::optional<Square> from(Square square) const;
  auto operator<=>(const Step&) const = default;
};

class Piece {
 public:
  enum class Kind : std::uint8_t { king, knight, rook, queen, custom };

  explicit Piece(Kind kind);
  // A step is made once, a slide any number of times. Throws std::invalid_argument if play may not end.
  Piece(std::vector<Step> steps, std::vector<Step> slides);

  [[nodiscard]] Kind kind() const { return kind_; }
  // `king`, or `steps -1,0 0,-1; slides -1,-1`.
  [[nodiscard]] std::string text() const;
  [[nodiscard]] const std::vector<Step>& steps() const { return steps_; }
  [[nodiscard]] const std::vector<Step>& slides() const { return slides_; }

  // Positive weights under which every move lowers `height`: the proof that play ends.
  [[nodiscard]] Square weights() const { return weights_; }
  [[nodiscard]] Heap height(Square square) const {
    return weights_.row * square.row + weights_.col * square.col;
  }
  [[nodiscard]] bool moves_down() const { return moves_down_; }
  [[nodiscard]] bool moves_right() const { return moves_right_; }

 private:
  Kind kind_ = Kind::custom;
  std::vector<Step> steps_;
  std::vector<Step> slides_;
  Square weights_;
  bool moves_down_ = false;
  bool moves_right_ = false;
};

}  // namespace gamesweep::impartial
