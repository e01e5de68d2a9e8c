#pragma once

#include <algorithm>
#include <climits>
#include <cstdint>
#include <optional>

#include "solver/core/search_team.hpp"
#include "solver/core/vector_level.hpp"
#include "solver/zigzag/bipartite/estimate.hpp"
#include "solver/zigzag/bipartite/expander.hpp"
#include "solver/zigzag/prover.hpp"

namespace gamesweep::zigzag::bipartite {

// One thread's depth-first search. A task is won if one of its choices is, and a choice if all of
// its tasks are. `unknown` means that the team told the thread to unwind; nothing unfinished is stored.
template <typename Geometry>
class Search {
 public:
  using Set = typename Geometry::Set;
  using Table = ProofTable<Geometry::key_words>;

  Search(const Terrain<Geometry>& terrain, Table& table, TeamMember& member, VectorLevel level)
      : terrain_(terrain), table_(table), member_(member), level_(level), expander_(terrain, table, level) {}

  Expander<Geometry>& expander() { return expander_; }

  // Whether the attacker wins the task by a move outside `ignored`. If so, `winning_move` is one.
  Verdict find_move(std::uint32_t task, const Set& ignored) {
    TeamMember::BusyMark mark(member_, tasks()[task].hash);
    Verdict verdict = decide(task, &ignored);
    while (verdict == Verdict::unknown && mark.take_news()) verdict = decide(task, &ignored);
    return verdict;
  }
  [[nodiscard]] std::size_t winning_move() const { return winning_move_; }

  // Whether the attacker wins every task of a choice. If not, `lost_task` is one that it loses.
  Verdict prove_all(const Choice& choice) {
    while (const std::optional<std::uint32_t> task = next_task(choice)) {
      const Verdict verdict = prove(*task);
      lost_task_ = *task;
      if (verdict != Verdict::yes) return verdict;
      tasks()[*task].won = true;
    }
    return Verdict::yes;
  }
  [[nodiscard]] std::uint32_t lost_task() const { return lost_task_; }

 private:
  bool is_large(const Task<Geometry>& task) { return 3 * task.size >= 2 * tasks()[0].size; }

  Stack<Task<Geometry>>& tasks() { return expander_.tasks; }
  Stack<Choice>& choices() { return expander_.choices; }

  std::optional<bool> look_up(const Task<Geometry>& task) {
    const std::optional<bool> known = table_.probe(task.key, task.hash);
    if (known) member_.count_hit();
    return known;
  }

  // Of the open tasks that the fewest threads are in, the one that looks likeliest to be lost, since that
  // would make the others needless.
  std::optional<std::uint32_t> next_task(const Choice& choice) {
    constexpr int penalty_for_each_thread = 1 << 18;
    std::optional<std::uint32_t> next;
    int least = INT_MAX;
    for (std::uint32_t number = choice.first; number < choice.end; ++number) {
      const Task<Geometry>& task = tasks()[number];
      if (task.won) continue;
      const int crowd = static_cast<int>(std::min(member_.crowd(task.hash), 4096U));
      const int rank = estimate_safety(terrain_, task) + crowd * penalty_for_each_thread;
      if (rank < least) {
        least = rank;
        next = number;
      }
    }
    return next;
  }

  Verdict prove(std::uint32_t task) {
    if (const std::optional<bool> known = look_up(tasks()[task])) return *known ? Verdict::yes : Verdict::no;
    TeamMember::BusyMark mark(member_, tasks()[task].hash, is_large(tasks()[task]));
    Verdict verdict = decide(task, nullptr);
    // Another thread has decided the task, or refuted one of its choices.
    while (verdict == Verdict::unknown && mark.take_news()) {
      const std::optional<bool> known = look_up(tasks()[task]);
      verdict = !known ? decide(task, nullptr) : *known ? Verdict::yes : Verdict::no;
    }
    if (verdict != Verdict::unknown) {
      table_.store(tasks()[task].key, tasks()[task].hash, verdict == Verdict::yes, mark.pool_work());
      member_.announce();
    }
    return verdict;
  }

  // `ignored` is set at the root, where a move is wanted as well.
  Verdict decide(std::uint32_t task, const Set* ignored) {
    if (!member_.step()) return Verdict::unknown;
    const std::uint32_t first_task = tasks().size();
    std::optional<Verdict> verdict;
    if (tasks()[task].part == Part::whole) verdict = decide_by_parts(task, ignored);
    if (!verdict) verdict = try_choices(task, ignored != nullptr ? *ignored : Set{});
    tasks().truncate(first_task);
    return *verdict;
  }

  // Nothing if the task has no tail, or if its tail is lost and spares remain to get round it.
  std::optional<Verdict> decide_by_parts(std::uint32_t task, const Set* ignored) {
    const std::uint32_t first = tasks().size();
    if (!expander_.split(task)) return std::nullopt;
    const std::uint32_t core = tasks().size() - 1;
    const Verdict tail = core == first ? Verdict::yes : prove(first);
    if (tail == Verdict::yes) return ignored != nullptr ? decide(core, ignored) : prove(core);
    if (tail == Verdict::no && !Reducer<Geometry>::needs_every_cell(tasks()[core].region))
      return std::nullopt;
    return tail;
  }

  Verdict try_choices(std::uint32_t task, const Set& ignored) {
    const std::uint32_t first = choices().size();
    list_choices(task, ignored);
    Verdict verdict = Verdict::no;
    for (std::uint32_t number = first; number < choices().size() && verdict == Verdict::no; ++number) {
      const Choice choice = choices()[number];
      verdict = prove_all(choice);
      winning_move_ = choice.move;
      if (verdict == Verdict::no && number + 1 < choices().size()) member_.announce();
    }
    choices().truncate(first);
    return verdict;
  }

  // Pushes the choices that the table does not refute, cheapest first.
  void list_choices_plainly(std::uint32_t task, const Set& ignored) {
    const std::uint32_t first = choices().size();
    expander_.expand(task, ignored);
    const bool has_rivals = choices().size() > first + 1;
    std::uint32_t kept = first;
    for (std::uint32_t number = first; number < choices().size(); ++number) {
      Choice choice = choices()[number];
      if (!appraise(choice, has_rivals)) continue;
      std::uint32_t place = kept++;
      for (; place > first && choices()[place - 1].cost > choice.cost; --place)
        choices()[place] = choices()[place - 1];
      choices()[place] = choice;
      if (choice.cost == 0) break;
    }
    choices().truncate(kept);
  }

  // False if the table has one of the choice's tasks as lost.
  bool appraise(Choice& choice, bool has_rivals) {
    for (std::uint32_t number = choice.first; number < choice.end; ++number) {
      Task<Geometry>& task = tasks()[number];
      const std::optional<bool> known = look_up(task);
      if (known == false) return false;
      task.won = known.has_value();
      if (!known) choice.cost += has_rivals ? estimate_cost(terrain_, task) : 1;
    }
    return true;
  }

  void list_choices(std::uint32_t task, const Set& ignored) {
    if constexpr (Set::capacity > 256) {  // Too much code to compile twice.
      list_choices_plainly(task, ignored);
    } else {
#ifdef GAMESWEEP_X86
      if (level_ >= VectorLevel::avx2) return list_choices_avx2(task, ignored);
#endif
      list_choices_plainly(task, ignored);
    }
  }

#ifdef GAMESWEEP_X86
  GAMESWEEP_FLATTEN GAMESWEEP_UNPACKED GAMESWEEP_AVX2 void list_choices_avx2(std::uint32_t task,
                                                                             const Set& ignored) {
    list_choices_plainly(task, ignored);
  }
#endif

  const Terrain<Geometry>& terrain_;
  Table& table_;
  TeamMember& member_;
  VectorLevel level_;
  Expander<Geometry> expander_;
  std::size_t winning_move_ = 0;
  std::uint32_t lost_task_ = 0;
};

}  // namespace gamesweep::zigzag::bipartite
