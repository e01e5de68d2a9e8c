#pragma once

#include <algorithm>
#include <cstdint>
#include <optional>
#include <span>
#include <type_traits>

#include "solver/core/search_team.hpp"
#include "solver/core/vector_level.hpp"
#include "solver/zigzag/bipartite/branch.hpp"
#include "solver/zigzag/bipartite/decompositions.hpp"
#include "solver/zigzag/bipartite/mirror.hpp"
#include "solver/zigzag/bipartite/move_rater.hpp"
#include "solver/zigzag/prover.hpp"

namespace gamesweep::zigzag::bipartite {

// One thread's depth-first search. A task is won if one of its choices is, and a choice if all of
// its tasks are. `unknown` means that the team told the thread to unwind; nothing unfinished is stored.
template <typename Geometry>
class Search {
 public:
  using Set = typename Geometry::Set;
  using Table = ProofTable<Geometry::key_words>;

  Search(const Terrain<Geometry>& terrain, Table& table, TeamMember& member, VectorLevel level,
         std::span<const Mirror<Geometry>> mirrors = {})
      : terrain_(terrain),
        table_(table),
        member_(member),
        level_(level),
        mirrors_(mirrors),
        expander_(terrain, table, level) {}

  Expander<Geometry>& expander() { return expander_; }

  // Whether the attacker wins the task by a move outside `ignored`. If so, `winning_move` is one.
  [[gnu::noinline]] Verdict find_move(std::uint32_t task, const Set& ignored) {
    TeamMember::BusyMark mark(member_, tasks()[task].hash);
    Verdict verdict = decide(task, &ignored);
    while (verdict == Verdict::unknown && mark.take_news()) verdict = decide(task, &ignored);
    return verdict;
  }
  [[nodiscard]] std::size_t winning_move() const { return winning_move_; }

  // Whether the attacker wins every task that has been pushed. If not, `lost_task` is one that it loses.
  Verdict prove_all() {
    choices().reserve_more(1);
    choices().push() = {.end = tasks().size()};
    return prove_any(0);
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

  // Whether the attacker wins by one of the choices from `first` on, which it pops. Refuted ones are
  // moved before `open`.
  Verdict prove_any(std::uint32_t first) {
    Verdict verdict = Verdict::no;
    for (std::uint32_t open = first; open < choices().size() && verdict == Verdict::no;) {
      const std::optional<std::uint32_t> task = next_task(terrain_, tasks(), choices()[open]);
      if (!task) {
        winning_move_ = choices()[open].move;
        verdict = Verdict::yes;
        break;
      }
      Branch branch{open, *task};
      if (member_.is_busy(tasks()[*task].hash)) branch = branch_to_share(expander_, open, member_);
      const Verdict found = prove(branch.task);
      if (found == Verdict::unknown) {
        verdict = found;
      } else if (found == Verdict::yes) {
        tasks()[branch.task].won = true;
        if (branch.choice != open && !next_task(terrain_, tasks(), choices()[branch.choice]))
          open = branch.choice;
      } else {
        lost_task_ = branch.task;
        std::rotate(&choices()[open], &choices()[branch.choice], &choices()[branch.choice] + 1);
        if (++open < choices().size()) member_.announce();
      }
    }
    choices().truncate(first);
    return verdict;
  }

  [[gnu::noinline]] Verdict prove(std::uint32_t task) {
    if (const std::optional<bool> known = look_up(tasks()[task])) return *known ? Verdict::yes : Verdict::no;
    TeamMember::BusyMark mark(member_, tasks()[task].hash, is_large(tasks()[task]));
    Verdict verdict = decide(task, nullptr);
    // Another thread has decided the task, or refuted one of its choices.
    while (verdict == Verdict::unknown && mark.take_news()) {
      const std::optional<bool> known = look_up(tasks()[task]);
      verdict = !known ? decide(task, nullptr) : *known ? Verdict::yes : Verdict::no;
    }
    if (verdict != Verdict::unknown) {
      const std::uint64_t work = mark.pool_work();
      store(tasks()[task], verdict == Verdict::yes, work);
      if constexpr (!is_plane<Geometry>) {
        if (work >= 256) store_images(task, verdict == Verdict::yes, work);
      }
      member_.announce();
    }
    return verdict;
  }

  void store(const Task<Geometry>& task, bool won, std::uint64_t work) {
    table_.store(task.key, task.hash, won, work);
    // Counts of hits show that small tasks and tails are met most often.
    member_.tell<Table>(task.key, task.hash, won, work, task.part == Part::tail ? task.size / 2 : task.size);
  }

  // Paths that are mirror images meet again in the table. A cheap result would not repay the copies, and nor
  // would the single mirror of a square.
  [[gnu::noinline]] void store_images(std::uint32_t task, bool won, std::uint64_t work) {
    const std::uint32_t first = tasks().size();
    for (const Mirror<Geometry>& mirror : mirrors_) {
      expander_.add_rare_task(tasks()[task].part, mirror.image(tasks()[task].region),
                              mirror.image_of_theirs(tasks()[task].heads));
    }
    for (std::uint32_t image = first; image < tasks().size(); ++image) store(tasks()[image], won, work);
    tasks().truncate(first);
  }

  // `ignored` is set at the root, where a move is wanted as well.
  [[gnu::noinline]] Verdict decide(std::uint32_t task, const Set* ignored) {
    if (!member_.step()) return Verdict::unknown;
    const std::uint32_t first_task = tasks().size();
    std::optional<Verdict> verdict =
        Decompositions(expander_, task).decide([&](std::uint32_t part, bool is_heir) {
          return is_heir && ignored != nullptr ? decide(part, ignored) : prove(part);
        });
    if (!verdict) verdict = try_choices(task, ignored != nullptr ? *ignored : Set{});
    tasks().truncate(first_task);
    return *verdict;
  }

  Verdict try_choices(std::uint32_t task, const Set& ignored) {
    const std::uint32_t first = choices().size();
    list_choices(task, ignored);
    return prove_any(first);
  }

  // Pushes the choices that the table does not refute, cheapest first.
  void list_choices_plainly(std::uint32_t task, const Set& ignored) {
    const std::uint32_t first = choices().size();
    expander_.expand(task, ignored);
    std::uint32_t kept = first;
    for (std::uint32_t number = first; number < choices().size(); ++number) {
      const Choice choice = choices()[number];
      const Verdict verdict =
          recall(choice, tasks(), [&](const Task<Geometry>& part) { return look_up(part); });
      if (verdict == Verdict::yes) kept = first;
      if (verdict != Verdict::no) choices()[kept++] = choice;
      if (verdict == Verdict::yes) return choices().truncate(kept);
    }
    choices().truncate(kept);
    if (kept > first) sort_choices(task, first);
  }

  void sort_choices(std::uint32_t task, std::uint32_t first) {
    const MoveRater rater(terrain_, tasks()[task]);
    for (std::uint32_t number = first; number < choices().size(); ++number) {
      Choice choice = choices()[number];
      choice.cost = rater.weigh_risks(choice, tasks());
      if (choices().size() > first + 1) choice.cost *= rater.cost(choice, tasks());
      std::uint32_t place = number;
      for (; place > first && choices()[place - 1].cost > choice.cost; --place)
        choices()[place] = choices()[place - 1];
      choices()[place] = choice;
    }
  }

  void list_choices(std::uint32_t task, const Set& ignored) {
    if constexpr (Set::capacity > 256) {  // Too much code to compile twice.
      list_choices_plainly(task, ignored);
    } else {
#ifdef GAMESWEEP_X86
      if constexpr (std::is_same_v<Set, VectorSet>) {
        if (level_ >= VectorLevel::avx512) return list_choices_avx512(task, ignored);
      }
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
  // Twice the vector registers hold a whole region.
  GAMESWEEP_FLATTEN GAMESWEEP_UNPACKED GAMESWEEP_AVX512 void list_choices_avx512(std::uint32_t task,
                                                                                 const Set& ignored) {
    list_choices_plainly(task, ignored);
  }
#endif

  const Terrain<Geometry>& terrain_;
  Table& table_;
  TeamMember& member_;
  VectorLevel level_;
  std::span<const Mirror<Geometry>> mirrors_;
  Expander<Geometry> expander_;
  std::size_t winning_move_ = 0;
  std::uint32_t lost_task_ = 0;
};

}  // namespace gamesweep::zigzag::bipartite
