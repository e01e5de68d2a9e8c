#include "solver/zigzag/matching_prover.hpp"

#include <algorithm>
#include <array>
#include <limits>
#include <optional>
#include <span>
#include <vector>

#include "solver/zigzag/boards.hpp"
#include "solver/zigzag/certificate/proof_log.hpp"
#include "solver/zigzag/moves.hpp"

// When being stuck loses, entering the other's goal is no better than being stuck, and nor is entering a cell
// beside it. On a bipartite board each player enters one colour only, so those cells can be deleted outright.
// What is left is undirected vertex geography: the player to move wins exactly when every maximum matching
// covers the token's cell, and wins by moving along the matching (Fraenkel, Scheinerman and Ullman, 1993).
namespace gamesweep::zigzag {
namespace {

constexpr Cell unmatched = cell_at(std::numeric_limits<std::uint32_t>::max());

// A maximum matching among the cells that are present.
class BipartiteMatching {
 public:
  BipartiteMatching(const Board& board, std::vector<bool> present)
      : board_(&board), present_(std::move(present)), mate_(board.size(), unmatched) {}

  [[nodiscard]] Cell mate(Cell cell) const { return mate_[index(cell)]; }
  // For a cell of the side that was last maximised: whether some maximum matching leaves it uncovered.
  [[nodiscard]] bool is_spare(Cell cell) const { return root_[index(cell)] != unmatched; }

  void remove(Cell cell) {
    present_[index(cell)] = false;
    if (mate(cell) != unmatched) mate_[index(mate(cell))] = unmatched;
    mate_[index(cell)] = unmatched;
  }

  // `side` holds all cells of one colour. False if the budget ends first.
  bool maximise(std::span<const Cell> side, const Budget& budget) {
    while (augment(side)) {
      if (budget.exhausted()) return false;
    }
    return true;
  }

 private:
  // Grows an alternating tree from each uncovered cell of `side`, and flips one path of each tree that finds
  // an uncovered cell. If none does, the trees hold exactly the spare cells of the side.
  bool augment(std::span<const Cell> side) {
    root_.assign(mate_.size(), unmatched);
    std::vector<Cell> parent(mate_.size(), unmatched);
    std::vector<Cell> queue;
    for (const Cell cell : side) {
      if (present_[index(cell)] && mate(cell) == unmatched) queue.push_back(root_[index(cell)] = cell);
    }
    bool flipped = false;
    for (std::size_t next = 0; next < queue.size(); ++next) {
      const Cell cell = queue[next];
      const Cell root = root_[index(cell)];
      for (const Cell neighbour : board_->neighbours(cell)) {
        if (mate(root) != unmatched) break;
        if (!present_[index(neighbour)] || parent[index(neighbour)] != unmatched) continue;
        parent[index(neighbour)] = cell;
        if (mate(neighbour) == unmatched) {
          flip(neighbour, parent);
          flipped = true;
        } else {
          root_[index(mate(neighbour))] = root;
          queue.push_back(mate(neighbour));
        }
      }
    }
    return flipped;
  }

  void flip(Cell end, const std::vector<Cell>& parent) {
    while (end != unmatched) {
      const Cell from = parent[index(end)];
      mate_[index(end)] = from;
      end = std::exchange(mate_[index(from)], end);
    }
  }

  const Board* board_;
  std::vector<bool> present_;
  std::vector<Cell> mate_;
  std::vector<Cell> root_;
};

class MatchingProver final : public Prover {
 public:
  MatchingProver(const Rules& rules, MemoryPool& memory)
      : reservation_(memory, bytes_needed(rules.board)), rules_(rules), colour_(*two_colouring(rules.board)) {
    for (std::size_t cell = 0; cell < colour_.size(); ++cell) sides_[colour_[cell]].push_back(cell_at(cell));
  }

  Finding can_win(Side attacker, const Position& position, Budget& budget) override {
    ++statistics_.nodes;
    const Side mover = position.to_move();
    const auto mover_wins_by = [&](Cell move) {
      return Finding{attacker == mover ? Verdict::yes : Verdict::no, move};
    };
    const std::vector<Cell>& neighbours = rules_.board.neighbours(position.token());
    if (std::ranges::find(neighbours, rules_.goal(mover)) != neighbours.end()) {
      return mover_wins_by(rules_.goal(mover));
    }

    const BipartiteMatching* matching = opening_matching(colour_[index(position.path.front())], budget);
    if (matching == nullptr) return {};
    std::optional<BipartiteMatching> later;
    if (position.path.size() > 1) {
      matching = &later.emplace(*matching);
      for (const Cell cell : std::span(position.path).first(position.path.size() - 1)) later->remove(cell);
      if (budget.exhausted() || !later->maximise(sides_[colour_[index(position.token())]], budget)) return {};
    }
    if (!matching->is_spare(position.token())) return mover_wins_by(matching->mate(position.token()));
    return {attacker == mover ? Verdict::no : Verdict::yes};
  }

  // The loser can only enter cells that every maximum matching covers, and the winner goes to their mates.
  bool log_win(Side attacker, const Position& position, certificate::ProofLog& log) override {
    if (position.to_move() == attacker) {
      const std::optional<Cell> move = can_win(attacker, position, log.budget()).move;
      if (!move) throw Interrupted();
      log_win(attacker, after(position, *move), log);
      log.reply(position.token());
      return true;
    }
    std::vector<bool> present = playable_cells(colour_[index(position.path.front())]);
    for (const Cell cell : position.path) present[index(cell)] = false;
    BipartiteMatching matching(rules_.board, present);
    const std::vector<Cell>& side = sides_[1 - colour_[index(position.token())]];
    if (!matching.maximise(side, log.budget())) throw Interrupted();
    std::vector<Edge> pairs;
    for (const Cell cell : side) {
      if (present[index(cell)] && !matching.is_spare(cell)) pairs.emplace_back(cell, matching.mate(cell));
    }
    log.pairs(pairs);
    log.move(position.token());
    return true;
  }

  [[nodiscard]] SearchStatistics statistics() const override { return statistics_; }
  void save(ProgressWriter& /*writer*/) const override {}
  void restore(ProgressReader& /*reader*/) override {}

 private:
  // A copy of the board, and up to three matchings with their trees.
  static std::size_t bytes_needed(const Board& board) {
    std::size_t bytes = 0;
    for (const auto& neighbours : board.adjacent) bytes += 80 + neighbours.size() * sizeof(Cell);
    return bytes;
  }

  // B enters the colour of the start.
  [[nodiscard]] std::vector<bool> playable_cells(std::uint8_t start_colour) const {
    std::vector<bool> present(colour_.size(), true);
    for (const Side owner : {Side::a, Side::b}) {
      const Cell goal = rules_.goal(owner);
      present[index(goal)] = false;
      if ((colour_[index(goal)] == start_colour) != (owner == Side::b)) continue;
      for (const Cell beside : rules_.board.neighbours(goal)) present[index(beside)] = false;
    }
    return present;
  }

  const BipartiteMatching* opening_matching(std::uint8_t start_colour, const Budget& budget) {
    std::optional<BipartiteMatching>& matching = openings_[start_colour];
    if (!matching) {
      matching.emplace(rules_.board, playable_cells(start_colour));
      if (!matching->maximise(sides_[start_colour], budget)) matching.reset();
    }
    return matching ? &*matching : nullptr;
  }

  Reservation reservation_;
  Rules rules_;
  std::vector<std::uint8_t> colour_;
  std::array<std::vector<Cell>, 2> sides_;
  std::array<std::optional<BipartiteMatching>, 2> openings_;
  SearchStatistics statistics_;
};

}  // namespace

bool suits_matching_prover(const Rules& rules) {
  return rules.stuck == Stuck::loses && two_colouring(rules.board).has_value();
}

std::unique_ptr<Prover> make_matching_prover(const Rules& rules, MemoryPool& memory) {
  return std::make_unique<MatchingProver>(rules, memory);
}

}  // namespace gamesweep::zigzag
