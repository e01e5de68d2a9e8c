#pragma once

#include <algorithm>
#include <array>
#include <atomic>
#include <functional>
#include <map>
#include <memory>
#include <mutex>
#include <optional>
#include <span>
#include <utility>
#include <vector>

#include "solver/core/forecaster.hpp"
#include "solver/zigzag/bipartite/region_tasks.hpp"
#include "solver/zigzag/bipartite/region_writer.hpp"
#include "solver/zigzag/bipartite/saved_results.hpp"
#include "solver/zigzag/bipartite/search.hpp"
#include "solver/zigzag/bipartite/survey.hpp"
#include "solver/zigzag/prover.hpp"
#include "solver/zigzag/symmetry.hpp"

namespace gamesweep::zigzag::bipartite {

// Answers questions about real positions by compiling them to regions. All questions share one table.
template <typename Geometry>
class RegionProver final : public Prover {
 public:
  using Set = typename Geometry::Set;

  RegionProver(const Rules& rules, Layouts layouts, MemoryPool& memory, std::size_t plain_threads)
      : RegionProver(rules, std::move(layouts), memory, SearchTeam(plain_threads)) {}
  RegionProver(const Rules& rules, Layouts layouts, MemoryPool& memory, SearchTeam team)
      : rules_(rules), layouts_(std::move(layouts)), table_(memory), team_(std::move(team)) {}

  Finding can_win(Side attacker, const Position& position, Budget& budget) override {
    const Side mover = position.to_move();
    const std::vector<Cell>& neighbours = rules_.board.neighbours(position.token());
    if (std::ranges::find(neighbours, rules_.goal(mover)) != neighbours.end()) {
      return {mover == attacker ? Verdict::yes : Verdict::no, rules_.goal(mover)};
    }
    if (neighbours.empty()) return {Verdict::no};
    const Terrain<Geometry>& terrain = terrain_for(attacker, position);
    return mover == attacker ? attack(terrain, position, budget) : defend(terrain, position, budget);
  }

  bool log_win(Side attacker, const Position& position, certificate::ProofLog& log) override {
    const Terrain<Geometry>& terrain = terrain_for(attacker, position);
    Recovered recovered;
    log.walk([&](certificate::ProofLog& lane) {
      const auto find_move = [&](const Task<Geometry>& task) {
        return recover_move(terrain, task, lane, recovered);
      };
      certificate::RegionWriter<Geometry>(rules_, terrain, table_, find_move, lane).write(attacker, position);
    });
    return true;
  }

  std::shared_ptr<TaskGraph> tasks(Side attacker, const Position& position) override {
    const Terrain<Geometry>& terrain = terrain_for(attacker, position);
    const auto decide = [this, &terrain](const Task<Geometry>& task, Budget& budget) {
      return search(terrain, budget, [&](Search<Geometry>& each) { return find_move(each, task); }).verdict;
    };
    return std::make_shared<RegionTasks<Geometry>>(terrain, table_, key_layout, decide);
  }

  [[nodiscard]] bool allows_glances() const override { return true; }
  [[nodiscard]] SearchStatistics statistics() const override { return {team_.nodes(), team_.table_hits()}; }

  void save(ProgressWriter& writer) const override { save_results<Geometry>(writer, effort_, table_); }

  void restore(ProgressReader& reader) override {
    team_.count_restored(restore_results<Geometry>(reader, effort_, table_));
  }

 private:
  using Root = std::function<Finding(Search<Geometry>&)>;

  // The top byte is the version of what a key means.
  static constexpr std::uint32_t key_layout = 0x0100'0000 | Geometry::bits;

  // The moves that were found while the lanes of a certificate paused.
  using Recovered = std::map<typename Geometry::Key, std::optional<std::size_t>>;

  // The bit of the move stands in for its cell.
  static Finding find_move(Search<Geometry>& search, const Task<Geometry>& task) {
    search.expander().tasks.reserve_more(1);
    search.expander().tasks.push() = task;
    return {search.find_move(0, {}), cell_at(search.winning_move())};
  }

  static std::optional<std::size_t> move_of(const Finding& found) {
    if (found.verdict == Verdict::unknown) throw Interrupted();
    return found.verdict == Verdict::yes ? std::optional(index(*found.move)) : std::nullopt;
  }

  // Beside other lanes, only a glance is made at once. A longer search waits until it has the table and all
  // threads to itself.
  std::optional<std::size_t> recover_move(const Terrain<Geometry>& terrain, const Task<Geometry>& task,
                                          certificate::ProofLog& lane, Recovered& recovered) {
    const auto search_within = [this, &terrain, task](Budget& budget) {
      return search(terrain, budget, [&](Search<Geometry>& each) { return find_move(each, task); });
    };
    Budget& whole = lane.budget();
    if (lane.alone()) return move_of(search_within(whole));
    if (const auto found = recovered.find(task.key); found != recovered.end()) return found->second;
    Budget glance = Budget::glance(whole, 1U << 18U);
    if (const Finding found = search_within(glance); found.verdict != Verdict::unknown) return move_of(found);
    lane.pause_for([&recovered, &whole, search_within, key = task.key] {
      recovered[key] = move_of(search_within(whole));
    });
  }

  const Terrain<Geometry>& terrain_for(Side attacker, const Position& position) {
    // The token stands on one of their cells exactly when the attacker is to move.
    const Kind token_kind = position.to_move() == attacker ? Kind::theirs : Kind::ours;
    const std::uint8_t colour = layouts_[0].places[index(position.token())].kind == token_kind ? 0 : 1;
    auto& terrain = terrains_[static_cast<std::size_t>(attacker)][colour];
    std::call_once(terrains_made_[static_cast<std::size_t>(attacker)][colour], [&] {
      terrain.emplace(rules_, attacker, layouts_[colour], colour);
      if constexpr (!is_plane<Geometry>)
        std::call_once(mirrors_made_[colour],
                       [&] { mirrors_[colour] = Mirror<Geometry>::all_of(rules_, *terrain); });
    });
    return *terrain;
  }

  // The token's neighbours within `cells`, one of each set of mirror images.
  [[nodiscard]] std::vector<Cell> moves_into(const Set& cells, const Terrain<Geometry>& terrain,
                                             const Position& position) const {
    std::vector<Cell> moves = rules_.board.neighbours(position.token());
    std::erase_if(moves, [&](Cell move) { return !cells.test(terrain.bit(move)); });
    return distinct_moves(rules_, position, std::move(moves));
  }

  // Most questions that the rules settle without a search get an answer even when the budget has ended.
  [[nodiscard]] bool is_plainly_lost(const Terrain<Geometry>& terrain, const Region<Geometry>& region,
                                     const Set& token) const {
    return !Expander<Geometry>(terrain, table_).open(region, token);
  }

  Finding attack(const Terrain<Geometry>& terrain, const Position& position, Budget& budget) {
    Set targets;
    const Region<Geometry> region = terrain.compile(position, targets);
    const Set token = terrain.single(position.token());
    if (is_plainly_lost(terrain, region, token)) return {Verdict::no};
    const std::vector<Cell> moves = moves_into(region.ours, terrain, position);
    Set mirror_moves = region.ours;
    for (const Cell move : moves) mirror_moves -= terrain.single(move);

    const auto open = [&](Expander<Geometry>& expander) { expander.open(region, token); };
    return answer(terrain, position, budget, open, mirror_moves, [&](Search<Geometry>& search) -> Finding {
      open(search.expander());
      const Verdict verdict = search.find_move(0, mirror_moves);
      if (verdict != Verdict::yes) return {verdict};
      return {verdict,
              *std::ranges::find(moves, search.winning_move(), [&](Cell move) { return terrain.bit(move); })};
    });
  }

  Finding defend(const Terrain<Geometry>& terrain, const Position& position, Budget& budget) {
    Set targets;
    const Region<Geometry> region = terrain.compile(position, targets);
    const std::vector<Cell> replies = moves_into(region.theirs, terrain, position);
    if (replies.empty()) {
      const bool forced_in =
          (terrain.geometry().theirs_beside(terrain.single(position.token())) & targets).any();
      return {forced_in ? Verdict::yes : Verdict::no};
    }
    const auto after = [&](Cell reply) {
      Region<Geometry> next = region;
      next.theirs -= terrain.single(reply);
      return next;
    };
    for (const Cell reply : replies) {
      if (is_plainly_lost(terrain, after(reply), terrain.single(reply))) return {Verdict::no, reply};
    }
    const auto open = [&](Expander<Geometry>& expander) {
      for (const Cell reply : replies) expander.open(after(reply), terrain.single(reply));
    };
    return answer(terrain, position, budget, open, {}, [&](Search<Geometry>& search) -> Finding {
      open(search.expander());
      const Verdict verdict = search.prove_all({.end = search.expander().tasks.size()});
      if (verdict != Verdict::no) return {verdict};
      return {verdict, replies[search.lost_task()]};
    });
  }

  // Searches a question about a position, and keeps its forecast up to date. `open` pushes the tasks
  // that `root` decides, without their moves to `ignored`.
  Finding answer(const Terrain<Geometry>& terrain, const Position& position, Budget& budget,
                 const std::function<void(Expander<Geometry>&)>& open, const Set& ignored, const Root& root) {
    if (budget.is_glance()) return search(terrain, budget, root);
    std::uint64_t question = terrain.colour();
    for (const Cell cell : position.path) question = ProofTable<2>::hash({question, index(cell)});
    Forecaster forecaster(question, effort_, budget);
    const Finding finding = search(terrain, budget, root, [&] {
      Survey<Geometry> survey(terrain, table_, level_);
      open(survey.expander());
      forecaster.report(survey.share_done(ignored, forecaster.nodes()));
    });
    forecaster.finish(finding.verdict != Verdict::unknown);
    return finding;
  }

  Finding search(const Terrain<Geometry>& terrain, Budget& budget, const Root& root,
                 const std::function<void()>& survey = {}) {
    Finding result;
    std::atomic_flag finished;
    const std::span<const Mirror<Geometry>> mirrors = mirrors_[terrain.colour()];
    team_.run(
        table_, budget,
        [&](TeamMember& member) -> std::optional<bool> {
          Search<Geometry> search(terrain, table_, member, level_, mirrors);
          const Finding finding = root(search);
          if (finding.verdict == Verdict::unknown) return std::nullopt;
          if (!finished.test_and_set()) result = finding;
          return finding.verdict == Verdict::yes;
        },
        survey);
    return result;
  }

  const Rules& rules_;
  Layouts layouts_;
  std::array<std::array<std::optional<Terrain<Geometry>>, 2>, 2> terrains_;  // By attacker and colour.
  std::array<std::vector<Mirror<Geometry>>, 2> mirrors_;                     // By colour.
  std::array<std::array<std::once_flag, 2>, 2> terrains_made_;
  std::array<std::once_flag, 2> mirrors_made_;
  ProofTable<Geometry::key_words> table_;
  SearchTeam team_;
  Effort effort_;
  VectorLevel level_ = vector_level();
};

}  // namespace gamesweep::zigzag::bipartite
