#include "solver/zigzag/general/general_prover.hpp"

#include <algorithm>

#include "solver/core/replayed_progress.hpp"
#include "solver/zigzag/general/geography_game.hpp"
#include "solver/zigzag/general/literal_game.hpp"
#include "solver/zigzag/general/pursuit_game.hpp"
#include "solver/zigzag/general/race_game.hpp"
#include "solver/zigzag/general/referee.hpp"
#include "solver/zigzag/moves.hpp"
#include "solver/zigzag/symmetry.hpp"

namespace gamesweep::zigzag {
namespace {

class RefereeProver final : public Prover {
 public:
  RefereeProver(const Rules& rules, MemoryPool& memory)
      : referee_(make_referee({rules.board, {rules.goals[0], rules.goals[1]}, rules.stuck}, memory)) {}

  Finding can_win(Side attacker, const Position& position, Budget& budget) override {
    return referee_->ask({.player = player_of(attacker)}, position, budget);
  }

  [[nodiscard]] bool allows_glances() const override { return true; }
  [[nodiscard]] SearchStatistics statistics() const override { return referee_->statistics(); }
  void save(ProgressWriter& writer) const override { referee_->save(writer); }
  void restore(ProgressReader& reader) override { referee_->restore(reader); }

 private:
  std::unique_ptr<Referee> referee_;
};

// For a game without draws, where one search answers the questions about both players.
template <template <std::size_t> typename Game, std::size_t Words>
class DuelProver final : public Prover {
 public:
  DuelProver(const Rules& rules, MemoryPool& memory) : rules_(rules), game_(rules), search_(memory) {}

  Finding can_win(Side attacker, const Position& position, Budget& budget) override {
    const std::vector<Cell> moves = legal_moves(rules_, position);
    const bool attacker_moves = attacker == position.to_move();
    if (moves.empty()) return {verdict_of(rules_.stuck == Stuck::loses && !attacker_moves)};
    const Finding found = mover_wins(position, moves, budget);
    if (found.verdict == Verdict::unknown) return {};
    return {verdict_of((found.verdict == Verdict::yes) == attacker_moves), found.move};
  }

  [[nodiscard]] bool allows_glances() const override { return true; }
  [[nodiscard]] SearchStatistics statistics() const override { return search_.statistics(); }
  void save(ProgressWriter& writer) const override { search_.save(writer); }
  void restore(ProgressReader& reader) override { search_.restore(reader); }

 private:
  Finding mover_wins(const Position& position, const std::vector<Cell>& moves, Budget& budget) {
    const Side mover = position.to_move();
    if (std::ranges::count(moves, rules_.goal(mover)) != 0) return {Verdict::yes, rules_.goal(mover)};
    const Cell fatal = rules_.goal(other(mover));
    auto root = game_.cells_after(position);
    root.token = static_cast<std::uint16_t>(index(position.token()));
    root.turn = static_cast<std::uint8_t>(mover);
    root.moves = BitGraph<Words>::bits_of(distinct_moves(rules_, position, moves)) -
                 BitGraph<Words>::bits_of(rules_.board.neighbours(fatal)) -
                 Bitboard<Words>::single(index(fatal));
    const Finding found = search_.run(game_, root, budget);
    return found.verdict == Verdict::unknown ? found
                                             : Finding{verdict_of(found.move.has_value()), found.move};
  }

  Rules rules_;
  Game<Words> game_;
  AndOrSearch<Game<Words>> search_;
};

template <std::size_t Words>
class PursuitProver final : public Prover {
 public:
  PursuitProver(const Rules& rules, MemoryPool& memory) : rules_(rules), game_(rules), search_(memory) {}

  Finding can_win(Side attacker, const Position& position, Budget& budget) override {
    const Side mover = position.to_move();
    const std::vector<Cell> moves = legal_moves(rules_, position);
    if (std::ranges::count(moves, rules_.goal(mover)) != 0)
      return {verdict_of(mover == attacker), rules_.goal(mover)};
    auto root = game_.cells_among(game_.free_cells(position), static_cast<std::size_t>(attacker));
    root.token = static_cast<std::uint16_t>(index(position.token()));
    root.turn = static_cast<std::uint8_t>(mover);
    root.moves = BitGraph<Words>::bits_of(distinct_moves(rules_, position, moves)) &
                 (mover == attacker ? root.ours : root.theirs);
    if (root.moves.none()) return {verdict_of(mover != attacker && !moves.empty())};
    return search_.run(game_, root, budget);
  }

  [[nodiscard]] bool allows_glances() const override { return true; }
  [[nodiscard]] SearchStatistics statistics() const override { return search_.statistics(); }
  void save(ProgressWriter& writer) const override { search_.save(writer); }
  void restore(ProgressReader& reader) override {
    ReplayedProgress replayed(reader);
    if (replayed.layout() != LiteralGame<Words>::layout) return search_.restore(replayed);
    ProofTable<std::tuple_size_v<TaggedKey<Words>>>::read_saved(
        reader,
        [this](const TaggedKey<Words>& key, bool result, std::uint64_t work) { adopt(key, result, work); });
  }

 private:
  // Progress from a search by the letter of the rules: each position is reduced, by making its last move
  // again.
  void adopt(const TaggedKey<Words>& key, bool result, std::uint64_t work) {
    const auto [literal, question] = LiteralGame<Words>::unpack(key);
    if (question.kind != Question::Kind::forced_win || question.moves != no_move_limit) return;
    auto parent = game_.cells_among(literal.free, static_cast<std::size_t>(question.player));
    parent.turn = static_cast<std::uint8_t>(1 - literal.turn);
    typename PursuitGame<Words>::Node reduced;
    if (game_.play(parent, literal.token, reduced) == Verdict::unknown)
      search_.adopt(game_.key(reduced), result, work);
  }

  Rules rules_;
  PursuitGame<Words> game_;
  AndOrSearch<PursuitGame<Words>> search_;
};

template <template <std::size_t> typename Game>
std::unique_ptr<Prover> make_duel_prover(const Rules& rules, MemoryPool& memory) {
  return with_width(rules.board, [&]<std::size_t Words>() -> std::unique_ptr<Prover> {
    return std::make_unique<DuelProver<Game, Words>>(rules, memory);
  });
}

}  // namespace

std::unique_ptr<Prover> make_general_prover(const Rules& rules, MemoryPool& memory) {
  if (rules.stuck == Stuck::loses) return make_duel_prover<GeographyGame>(rules, memory);
  if (rules.stuck == Stuck::keep_reachable) return make_duel_prover<RaceGame>(rules, memory);
  if (rules.stuck == Stuck::wins) return std::make_unique<RefereeProver>(rules, memory);
  return with_width(rules.board, [&]<std::size_t Words>() -> std::unique_ptr<Prover> {
    return std::make_unique<PursuitProver<Words>>(rules, memory);
  });
}

}  // namespace gamesweep::zigzag
