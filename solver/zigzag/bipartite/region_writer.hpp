#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <optional>
#include <stdexcept>
#include <utility>
#include <vector>

#include "solver/zigzag/bipartite/expander.hpp"
#include "solver/zigzag/fact_index.hpp"
#include "solver/zigzag/opening.hpp"

namespace gamesweep::zigzag::certificate {

// Retraces a win of the bipartite search through its table. Each task becomes one fact, whose zone lies in
// the task's region and whose finishes are among the task's; so tasks with equal keys share their fact. The
// cells that the search prunes need no step, since the attacker is free to give them up.
template <typename Geometry>
class RegionWriter {
 public:
  using Set = typename Geometry::Set;
  using Task = bipartite::Task<Geometry>;
  using Table = ProofTable<Geometry::key_words>;
  // Searches a task that the table has forgotten. Nothing if it is lost.
  using FindMove = std::function<std::optional<std::size_t>(const Task&)>;

  RegionWriter(const Rules& rules, const bipartite::Terrain<Geometry>& terrain, const Table& table,
               FindMove find_move, ProofLog& log)
      : rules_(rules),
        terrain_(terrain),
        geometry_(terrain.geometry()),
        table_(table),
        find_move_(std::move(find_move)),
        log_(log),
        expander_(terrain, table, vector_level()),
        reducer_(geometry_) {
    for (std::size_t number = 0; number < rules.board.size(); ++number) {
      const Cell cell = cell_at(number);
      if (terrain.single(cell).any())
        (terrain.is_ours(cell) ? our_cells_ : their_cells_)[terrain.bit(cell)] = cell;
    }
  }

  void write(Side attacker, const Position& position) {
    Set targets;
    const Region region = terrain_.compile(position, targets);
    const auto answer = [&](Cell token) {
      Region rest = region;
      rest.theirs -= terrain_.single(token);
      expect(expander_.open(rest, terrain_.single(token)));
      write_task(tasks().size() - 1);
    };
    if (position.to_move() == attacker) return answer(position.token());
    std::vector<Cell> replies = rules_.board.neighbours(position.token());
    std::erase_if(replies, [&](Cell reply) { return !region.theirs.test(terrain_.bit(reply)); });
    log_replies(rules_, position, replies, answer, log_);
  }

 private:
  using Region = bipartite::Region<Geometry>;
  using Part = bipartite::Part;

  static void expect(bool won) {
    if (!won) throw std::logic_error("the search and the certificate disagree on a position");
  }

  bipartite::Stack<Task>& tasks() { return expander_.tasks; }

  [[nodiscard]] bool known(const Task& task) const { return log_.knows({task.key, task.hash}); }

  // Leaves the task's fact on the log's stack.
  void write_task(std::uint32_t task) {
    // The search looks up only the parts of a region with a single spare.
    const bool whole = tasks()[task].part == Part::whole;
    const bool divides_exactly = whole && reducer_.needs_every_cell(tasks()[task].region);
    const std::uint32_t first = tasks().size();
    if (divides_exactly && expander_.split(task)) {
      write_parts(first);
    } else if (tasks()[task].region.theirs.none() && tasks()[task].part != Part::tail) {
      write_choice(task);  // A last move is no longer than its recall.
    } else {
      const typename Geometry::Key key = tasks()[task].key;  // The tasks may move.
      const auto size = static_cast<std::size_t>(tasks()[task].region.ours.count());
      log_.once({key, tasks()[task].hash}, size, [&] {
        if (expander_.add_lean(task) && is_won(first)) return write_task(first);
        tasks().truncate(first);
        if (whole && !divides_exactly && expander_.split(task) &&
            (tasks()[first].part != Part::tail || is_won(first))) {
          write_parts(first);
        } else {
          write_choice(task);
        }
      });
    }
    tasks().truncate(first);
  }

  // `Expander::split` has pushed a tail, if there is an exit, and a core.
  void write_parts(std::uint32_t first) {
    const std::uint32_t core = tasks().size() - 1;
    write_task(core);
    if (core == first) return;
    write_task(first);
    log_.shield();
  }

  bool is_won(std::uint32_t number) {
    const Task& task = tasks()[number];
    if (known(task)) return true;
    const std::optional<bool> stored = table_.probe(task.key, task.hash);
    return stored ? *stored : find_move_(task).has_value();
  }

  void write_choice(std::uint32_t task) {
    const bool is_tail = tasks()[task].part == Part::tail;
    const std::size_t move = is_tail ? 0 : choose_move(task);
    const std::uint32_t first = tasks().size();
    is_tail ? push_replies(Region(tasks()[task].region), Set(tasks()[task].heads)) : push_move(task, move);
    const std::uint32_t end = tasks().size();
    for (std::uint32_t reply = first; reply < end; ++reply) write_task(reply);
    log_.join(end - first);
    if (is_tail) return;
    log_.move(our_cells_[move]);
    log_.reply(their_cells_[tasks()[task].heads.lowest()]);
  }

  // Of the moves that are known to win, the one that leaves the fewest new tasks.
  [[gnu::noinline]] std::size_t choose_move(std::uint32_t task) {
    const Set moves = geometry_.ours_beside(tasks()[task].heads) & tasks()[task].region.ours;
    if (moves.count() == 1) return moves.lowest();
    const std::uint32_t first_task = tasks().size();
    expander_.choices.truncate(0);
    expander_.expand(task, {});
    std::optional<std::size_t> best;
    std::size_t fewest = SIZE_MAX;
    for (std::uint32_t number = 0; number < expander_.choices.size() && fewest > 0; ++number) {
      const bipartite::Choice choice = expander_.choices[number];
      const std::size_t count = expander_.choices.size() == 1 ? 0 : new_tasks(choice);
      if (count < fewest) best = choice.move;
      fewest = std::min(fewest, count);
    }
    tasks().truncate(first_task);
    if (!best) best = find_move_(tasks()[task]);
    expect(best.has_value());
    return *best;
  }

  // SIZE_MAX unless every task is known to be won.
  std::size_t new_tasks(const bipartite::Choice& choice) {
    std::size_t count = 0;
    for (std::uint32_t number = choice.first; number < choice.end; ++number) {
      const Task& task = tasks()[number];
      if (known(task)) continue;
      if (!table_.probe(task.key, task.hash).value_or(false)) return SIZE_MAX;
      ++count;
    }
    return count;
  }

  [[gnu::noinline]] void push_move(std::uint32_t task, std::size_t move) {
    Region region = tasks()[task].region;
    reducer_.matcher().enter(region, Set::single(move));
    push_replies(region, geometry_.theirs_beside(Set::single(move)) & region.theirs);
  }

  // One whole task for each reply. The search's own run of tasks does not say which belong to which.
  [[gnu::noinline]] void push_replies(const Region& region, const Set& replies) {
    expect(expander_.add_whole_replies(region, replies));
  }

  const Rules& rules_;
  const bipartite::Terrain<Geometry>& terrain_;
  const Geometry& geometry_;
  const Table& table_;
  FindMove find_move_;
  ProofLog& log_;
  bipartite::Expander<Geometry> expander_;
  bipartite::Reducer<Geometry> reducer_;
  std::vector<Cell> our_cells_ = std::vector<Cell>(Set::capacity);  // By bit.
  std::vector<Cell> their_cells_ = std::vector<Cell>(Set::capacity);
};

}  // namespace gamesweep::zigzag::certificate
