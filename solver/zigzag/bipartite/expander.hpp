#pragma once

#include <cstdint>
#include <type_traits>

#include "solver/core/proof_table.hpp"
#include "solver/zigzag/bipartite/brancher.hpp"
#include "solver/zigzag/bipartite/terrain.hpp"
#include "solver/zigzag/bipartite/window.hpp"

namespace gamesweep::zigzag::bipartite {

// Turns a task into the choices that could prove it, and those into reduced tasks.
template <typename Geometry>
class Expander {
 public:
  using Set = typename Geometry::Set;
  using Cells = Region<Geometry>;
  using Table = ProofTable<Geometry::key_words>;

  [[gnu::noinline]] Expander(const Terrain<Geometry>& terrain, const Table& table,
                             VectorLevel level = VectorLevel::portable)
      : terrain_(terrain),
        geometry_(terrain.geometry()),
        brancher_(geometry_, level),
        windows_(geometry_, level),
        table_(table) {}
  [[gnu::noinline]] ~Expander() = default;

  [[nodiscard]] const Terrain<Geometry>& terrain() const { return terrain_; }
  Reducer<Geometry>& reducer() { return brancher_.reducer(); }

  Stack<Task<Geometry>> tasks;
  Stack<Choice> choices;

  // Pushes the task of a region that has no matching yet. False, with none pushed, if it is plainly lost.
  [[gnu::noinline]] bool open(Cells region, const Set& token) {
    const Set live = match_anew(region);
    return add_reduced(region, live, token);
  }
  // Gives such a region a maximum matching, and returns its live cells.
  Set match_anew(Cells& region) {
    region.spares = region.ours;
    return reducer().matcher().match(region, region.theirs);
  }
  // As `open`, for a region that has one.
  [[gnu::noinline]] bool add_reduced(Cells& region, const Set& live, const Set& token) {
    reducer().keep_live(region, live);
    if (!reducer().prune(region, token)) return false;
    add_rare_task(Part::whole, region, token);
    return true;
  }

  // Pushes a task's choices, apart from those that are plainly lost and moves to `ignored`. A whole task with
  // a single spare must be all core.
  void expand(std::uint32_t number, const Set& ignored) {
    const Task<Geometry>& task = tasks[number];
    if constexpr (has_windows) {
      if (const auto window = Window::around(task.region.ours | task.region.theirs | task.heads)) {
        Widener out{*this, *window};
        return windows_.brancher.add_choices(task.part, window->narrowed(task.region),
                                             window->narrowed(task.heads), window->narrowed(ignored), out);
      }
    }
    // Copies, since the tasks may move.
    brancher_.add_choices(task.part, Cells(task.region), Set(task.heads), ignored, *this);
  }

  // Pushes one whole task for each of the defender's `replies`, from the lowest up. False if one of them is
  // plainly lost.
  bool add_whole_replies(const Cells& region, const Set& replies) {
    return brancher_.add_whole_replies(region, replies, *this);
  }

  // The key holds the cells, the finishes and the token, which is all that decides the game.
  //
  // A tail has a set of exits in place of a token, and the key has no room for a fourth set. But finishes lie
  // inside the region, so the same set can also mark cells outside it: those of ours that touch the tail at
  // exits only. The exits are then the tail's cells beside such a mark. None is missed, since each is beside
  // a cell of the core, and the core touches the tail at exits only.
  void add_task(Part part, const Cells& region, const Set& heads) {
    tasks.reserve_more(1);
    Task<Geometry>& task = tasks.push();
    task.region = region;
    task.heads = heads;
    task.size = static_cast<std::uint16_t>(region.ours.count());
    task.head = static_cast<std::uint16_t>(heads.lowest());
    task.risk = usual_risk;
    task.part = part;
    task.won = false;
    Set marks = region.finishes;
    if (part == Part::tail) {
      marks |= (geometry_.ours_beside(heads) & terrain_.ours()) - region.ours -
               geometry_.ours_beside(region.theirs - heads);
    }
    const std::uint64_t token_code = part == Part::tail ? 0 : task.head + 1U;
    task.key = Geometry::pack({region.ours, region.theirs, marks}, 2 * token_code + terrain_.colour());
    task.hash = Table::hash(task.key);
    table_.prefetch(task.hash);
  }
  // The same, in one copy for all callers outside the search's inner loop.
  [[gnu::noinline]] void add_rare_task(Part part, const Cells& region, const Set& heads) {
    add_task(part, region, heads);
  }

 private:
  friend Brancher<Geometry>;
  static constexpr bool has_windows = std::is_same_v<Set, VectorSet>;

  // Takes what a `Brancher` makes within a window.
  struct Widener {
    Expander& wide;
    Window window;

    void add_choice(std::size_t move, const auto& add_tasks) {
      wide.add_choice(window.widened(move), add_tasks);
    }
    void add_task(Part part, const Region<Window::Narrow>& region, const Window::Narrow::Set& heads) {
      wide.add_task(part, window.widened<Geometry>(region), window.widened(heads));
    }
  };

  struct InWindows {
    InWindows(const Geometry& wide, VectorLevel level) : plane(wide.stride()), brancher(plane, level) {}
    InWindows(const InWindows&) = delete;

    Window::Narrow plane;
    Brancher<Window::Narrow> brancher;
  };
  struct NoWindows {
    NoWindows(const Geometry& /*wide*/, VectorLevel /*level*/) {}
  };

  void add_choice(std::size_t move, const auto& add_tasks) {
    const std::uint32_t first = tasks.size();
    if (!add_tasks()) return tasks.truncate(first);
    choices.reserve_more(1);
    choices.push() = {static_cast<std::uint32_t>(move), first, tasks.size()};
  }

  const Terrain<Geometry>& terrain_;
  const Geometry& geometry_;
  Brancher<Geometry> brancher_;
  std::conditional_t<has_windows, InWindows, NoWindows> windows_;
  const Table& table_;
};

}  // namespace gamesweep::zigzag::bipartite
