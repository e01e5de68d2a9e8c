#pragma once

#include <cassert>
#include <cstddef>
#include <cstdint>
#include <optional>

#include "solver/zigzag/bipartite/expander.hpp"
#include "solver/zigzag/prover.hpp"

namespace gamesweep::zigzag::bipartite {

// The decompositions of one task, in the order in which they are tried. Its moves come after them all. The
// search, its forecast, its certificates and the fitting of its order all walk this list, so a new
// rule is one function here, and its case in `next`.
template <typename Geometry>
class Decompositions {
 public:
  Decompositions(Expander<Geometry>& expander, std::uint32_t task) : expander_(expander), task_(task) {}

  // Pushes the tasks of the next one. Nothing once the task is ready for `Expander::expand`. `tried`
  // counts the rules, from 0.
  std::optional<Decomposition> next(std::size_t& tried) {
    std::optional<Decomposition> found;
    while (!found) {
      switch (tried++) {
        case 0:
          if (task().part != Part::tail && !Reducer<Geometry>::needs_every_cell(task().region))
            found = lean();
          break;
        case 1:
          if (task().part == Part::whole) found = split();
          break;
        default:
          return std::nullopt;
      }
    }
    return found;
  }

  // The task's verdict, from those that `prove(task, is_heir)` gives. Nothing if its moves must be tried.
  std::optional<Verdict> decide(const auto& prove) {
    for (std::size_t tried = 0; const std::optional<Decomposition> way = next(tried);) {
      for (std::uint32_t task = way->first;; ++task) {
        const Verdict verdict = prove(task, task == way->heir());
        if (verdict == Verdict::no && task < way->decisive) break;
        if (verdict != Verdict::yes || task == way->heir()) return verdict;
      }
    }
    return std::nullopt;
  }

  // Lean rule: the attacker may give up any cell, so it wins a task if it wins the same one with fewer of
  // ours. It gives up the cells farthest from its goal until a single spare remains, which makes the other
  // rules far stronger. Nothing if what is left is plainly lost.
  [[gnu::noinline]] std::optional<Decomposition> lean() {
    assert(task().part != Part::tail && task().region.spares.count() > 1);
    Reducer<Geometry>& reducer = expander_.reducer();
    Region<Geometry> region = task().region;
    const Set token = task().heads;
    while (!reducer.needs_every_cell(region)) {
      const Set farthest = expander_.terrain().farthest_of_ours(region.ours);
      reducer.keep_live(region, reducer.matcher().remove(region, farthest));
      if (!reducer.prune(region, token)) return std::nullopt;
    }
    const std::uint32_t first = expander_.tasks.size();
    expander_.add_rare_task(Part::whole, region, token);
    return Decomposition{.first = first, .end = first + 1, .decisive = first + 1};
  }

  // The tail rule of `Reducer::split`: a whole task's tail, if it has an exit, and its core. Nothing if the
  // task is all core. A lost tail decides nothing while the core has spares to get round it.
  [[gnu::noinline]] std::optional<Decomposition> split() {
    assert(task().part == Part::whole);
    Reducer<Geometry>& reducer = expander_.reducer();
    Region<Geometry> region = task().region;
    const Set token = task().heads;
    const Set core = reducer.core_of(region, token, region.ours);
    if (core == region.ours) {
      task().region = region;  // Spares beside the token make its moves cheaper to enter.
      return std::nullopt;
    }
    const std::uint32_t first = expander_.tasks.size();
    Region<Geometry> tail;
    if (const Set exits = reducer.split(region, core, tail); exits.any())
      expander_.add_rare_task(Part::tail, tail, exits);
    expander_.add_rare_task(Part::core, region, token);
    const std::uint32_t end = expander_.tasks.size();
    return Decomposition{
        .first = first, .end = end, .decisive = reducer.needs_every_cell(region) ? first : end - 1};
  }

 private:
  using Set = typename Geometry::Set;

  Task<Geometry>& task() { return expander_.tasks[task_]; }

  Expander<Geometry>& expander_;
  std::uint32_t task_;
};

}  // namespace gamesweep::zigzag::bipartite
