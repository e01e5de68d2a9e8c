#include "solver/zigzag/bipartite/bipartite_prover.hpp"

#include <algorithm>
#include <utility>
#include <vector>

#include "solver/core/proof_table.hpp"
#include "solver/zigzag/bipartite/refutation_writer.hpp"
#include "solver/zigzag/bipartite/region_writer.hpp"
#include "solver/zigzag/bipartite/survey.hpp"
#include "solver/zigzag/bipartite/task_space.hpp"
#include "solver/zigzag/boards.hpp"
#include "solver/zigzag/moves.hpp"
#include "solver/zigzag/symmetry.hpp"

namespace gamesweep::zigzag {
namespace bipartite {
namespace {

// Answers questions about real positions by compiling them to regions. All questions share one table. Most
// that the rules settle without a search get an answer even when the budget has ended.
class RegionProver final : public Prover {
 public:
  RegionProver(const Rules& rules, Layouts layouts, bool on_plane, MemoryPool& memory, SearchTeam team)
      : rules_(rules),
        memory_(memory),
        layouts_(std::move(layouts)),
        spaces_(make_spaces(rules, layouts_, on_plane, memory)),
        team_(std::move(team)) {}

  Finding can_win(Side attacker, const Position& position, Budget& budget) override {
    const Side mover = position.to_move();
    const std::vector<Cell>& neighbours = rules_.board.neighbours(position.token());
    if (std::ranges::find(neighbours, rules_.goal(mover)) != neighbours.end()) {
      return {mover == attacker ? Verdict::yes : Verdict::no, rules_.goal(mover)};
    }
    if (neighbours.empty()) return {Verdict::no};
    return mover == attacker ? attack(attacker, position, budget) : defend(attacker, position, budget);
  }

  bool log_win(Side attacker, const Position& position, certificate::ProofLog& log) override {
    log_region_win(rules_, attacker, position, [&] { return space_for(attacker, position); }, log);
    return true;
  }

  bool log_defence(Side attacker, const Position& position, certificate::ProofLog& log) override {
    if (position.to_move() == attacker) {
      log_refutation(rules_, position, [&] { return space_for(attacker, position); }, log);
      return true;
    }
    const std::optional<Cell> move = can_win(attacker, position, log.budget()).move;
    if (!move) throw Interrupted();
    log_defence(attacker, after(position, *move), log);
    log.reply(position.token());
    return true;
  }

  [[nodiscard]] bool allows_glances() const override { return true; }
  [[nodiscard]] SearchStatistics statistics() const override { return {team_.nodes(), team_.table_hits()}; }

  void save(ProgressWriter& writer) const override { spaces_->save(writer, tally_); }
  void restore(ProgressReader& reader) override { team_.count_restored(spaces_->restore(reader, tally_)); }

 private:
  // The token stands on one of their cells exactly when the attacker is to move.
  [[nodiscard]] std::uint8_t colour_of(Side attacker, const Position& position) const {
    const Kind token_kind = position.to_move() == attacker ? Kind::theirs : Kind::ours;
    return layouts_[0].places[index(position.token())].kind == token_kind ? 0 : 1;
  }

  std::unique_ptr<TaskSpace> space_for(Side attacker, const Position& position) {
    const std::uint8_t colour = colour_of(attacker, position);
    return spaces_->make(attacker, colour, layouts_[colour], team_);
  }

  Finding attack(Side attacker, const Position& position, Budget& budget) {
    const std::unique_ptr<TaskSpace> space = space_for(attacker, position);
    if (!space->open(position, nullptr)) return {Verdict::no};
    std::vector<Cell> mirror_moves = space->safe_moves(position);
    for (const Cell move : distinct_moves(rules_, position, mirror_moves)) std::erase(mirror_moves, move);
    return answer(attacker, position, *space, {0, std::move(mirror_moves)}, budget);
  }

  Finding defend(Side attacker, const Position& position, Budget& budget) {
    const std::unique_ptr<TaskSpace> space = space_for(attacker, position);
    const std::vector<Cell> replies = distinct_moves(rules_, position, space->safe_moves(position));
    if (replies.empty()) return {space->has_losing_reply(position) ? Verdict::yes : Verdict::no};
    for (const Cell reply : replies) {
      if (!space->open(after(position, reply), nullptr)) return {Verdict::no, reply};
    }
    return answer(attacker, position, *space, {}, budget);
  }

  // Searches the tasks of a position, and keeps their forecast up to date.
  Finding answer(Side attacker, const Position& position, const TaskSpace& space, const TaskSpace::Root& root,
                 Budget& budget) {
    if (budget.is_glance()) return space.search(root, budget, {});
    std::uint64_t question = colour_of(attacker, position);
    for (const Cell cell : position.path) question = ProofTable<2>::hash({question, index(cell)});
    Forecaster forecaster(question, tally_, budget);
    const Finding finding = space.search(root, budget, [&] {
      // An estimate must make do with what the table has left, or it would end the search for want of memory.
      const std::size_t most_bytes = memory_.available() / 2 + (std::size_t{4} << 20U);
      forecaster.report(
          share_done(*space.set_apart(0, space.size()), root.ignored, forecaster.nodes(), most_bytes));
    });
    forecaster.finish(finding.verdict != Verdict::unknown);
    return finding;
  }

  const Rules& rules_;
  const MemoryPool& memory_;
  Layouts layouts_;
  std::unique_ptr<TaskSpaces> spaces_;
  SearchTeam team_;
  NodeTally tally_;
};

}  // namespace
}  // namespace bipartite

bool suits_bipartite_prover(const Rules& rules) {
  return rules.stuck == Stuck::draw && rules.board.size() <= 1024 && two_colouring(rules.board).has_value();
}

std::unique_ptr<Prover> make_bipartite_prover(const Rules& rules, MemoryPool& memory, SearchTeam team) {
  std::optional<bipartite::Layouts> layouts = bipartite::plane_layouts(rules.board);
  const bool on_plane = layouts.has_value();
  if (!layouts) layouts = bipartite::graph_layouts(two_colouring(rules.board).value());
  return std::make_unique<bipartite::RegionProver>(rules, std::move(*layouts), on_plane, memory,
                                                   std::move(team));
}

std::unique_ptr<Prover> make_bipartite_prover(const Rules& rules, MemoryPool& memory,
                                              std::size_t plain_threads) {
  return make_bipartite_prover(rules, memory, SearchTeam(plain_threads));
}

}  // namespace gamesweep::zigzag
