// The labels of a one-way graph on which play need not end.
#include <algorithm>
#include <numeric>
#include <utility>

#include "solver/core/pace.hpp"
#include "solver/impartial/one_way.hpp"

namespace gamesweep::impartial {

class OneWayLabels::Predecessors {
 public:
  Predecessors(const OneWayGraph& graph, MemoryPool& memory)
      : starts_(memory, graph.size() + 2), sources_(memory, graph.arrows()) {
    for (Vertex from = 0; from < graph.size(); ++from) {
      for (const Vertex to : graph.successors(from)) ++starts_[to + 2];
    }
    std::partial_sum(starts_.begin(), starts_.end(), starts_.begin());
    for (Vertex from = 0; from < graph.size(); ++from) {
      for (const Vertex to : graph.successors(from)) sources_[starts_[to + 1]++] = from;
    }
  }

  [[nodiscard]] std::span<const Vertex> of(Vertex vertex) const {
    return sources_.view().subspan(starts_[vertex], starts_[vertex + 1] - starts_[vertex]);
  }

 private:
  Storage<std::uint32_t> starts_;
  Storage<Vertex> sources_;
};

// Smith's extension of the Grundy values, one value after another. A vertex gets the value m if it has moves
// to all smaller values and none to m, and if each of its moves to a vertex without a value can be answered
// by a move to m. The vertices that are left have infinite values.
class OneWayLabels::CycleLabeller {
 public:
  CycleLabeller(OneWayLabels& labels, const Predecessors& before, MemoryPool& memory, Budget& budget)
      : labels_(labels),
        graph_(labels.graph()),
        before_(before),
        pace_(budget),
        open_(labels.waiting_),
        ready_(memory),
        last_reached_(memory, graph_.size()),
        unanswered_(memory, graph_.size()) {
    for (Vertex vertex = 0; vertex < graph_.size(); ++vertex) {
      // A value that was only partly given at a stop is given anew.
      if (labels_.grundy_[vertex] >= labels_.next_) labels_.grundy_[vertex] = infinite;
      if (labels_.grundy_[vertex] != infinite) ++labelled_;
      // Misère play is normal play with one more move, from each end point to a vertex of value 0.
      const bool reaches_zero =
          labels_.convention_ == Convention::misere && graph_.successors(vertex).empty();
      last_reached_[vertex] = reaches_zero ? 0 : infinite;
    }
  }

  void label() {
    for (; !open_.empty(); ++labels_.next_) {
      const std::uint32_t value = labels_.next_;
      for (const Vertex vertex : open_) count_unanswered(vertex, value);
      // NOLINTNEXTLINE(modernize-loop-convert): the list grows.
      for (std::size_t next = 0; next < ready_.size(); ++next) give(ready_[next], value);
      ready_.resize(0);
      std::size_t kept = 0;
      for (const Vertex vertex : open_) {
        unanswered_[vertex] = 0;
        if (last_reached_[vertex] == value) open_[kept++] = vertex;
      }
      open_.resize(kept);
    }
  }

 private:
  [[nodiscard]] bool lacks(Vertex vertex, std::uint32_t value) const {
    return labels_.grundy_[vertex] == infinite && last_reached_[vertex] != value;
  }

  void count_unanswered(Vertex vertex, std::uint32_t value) {
    const std::span<const Vertex> moves = graph_.successors(vertex);
    unanswered_[vertex] =
        static_cast<std::uint32_t>(std::ranges::count_if(moves, [&](Vertex to) { return lacks(to, value); }));
    if (unanswered_[vertex] == 0 && lacks(vertex, value)) ready_.push_back(vertex);
    pace_.step(8 + 4 * moves.size());
  }

  // A move to `vertex` itself stays unanswered, so no vertex with such a move gets the same value.
  void give(Vertex vertex, std::uint32_t value) {
    labels_.grundy_[vertex] = value;
    labels_.lateness_[vertex] = labelled_++;
    for (const Vertex answered : before_.of(vertex)) {
      if (!lacks(answered, value)) continue;
      last_reached_[answered] = value;
      for (const Vertex earlier : before_.of(answered)) {
        if (unanswered_[earlier] == 0) continue;
        if (--unanswered_[earlier] == 0) ready_.push_back(earlier);
      }
      pace_.step(8 + 4 * before_.of(answered).size());
    }
  }

  OneWayLabels& labels_;
  const OneWayGraph& graph_;
  const Predecessors& before_;
  Pace pace_;
  Storage<Vertex>& open_;  // Those without a value that have a move to each value so far.
  Storage<Vertex> ready_;
  Storage<std::uint32_t> last_reached_;  // The value being given, if the vertex has a move to it.
  Storage<std::uint32_t> unanswered_;    // 0 for a vertex that is not open.
  std::uint32_t labelled_ = 0;
};

void OneWayLabels::label_with_cycles(Budget& budget) {
  MemoryPool& memory = grundy_.pool();
  const Predecessors before(*graph_, memory);
  if (stage_ == Stage::values) {
    CycleLabeller(*this, before, memory, budget).label();
    Storage<Vertex> ends(memory);
    for (Vertex vertex = 0; vertex < endings_.size(); ++vertex) {
      if (endings_[vertex].possible != 0) ends.push_back(vertex);
    }
    waiting_ = std::move(ends);
    stage_ = Stage::endings;
  }

  // The least sets that obey the rule, since a game that goes round for ever reaches no end point. A vertex
  // waits from before it changes until all before it have been told, so that a stop loses no change.
  Pace pace(budget);
  while (!waiting_.empty()) {
    const std::size_t place = waiting_.size() - 1;
    for (const Vertex vertex : before.of(waiting_[place])) {
      const Endings here = endings_after(vertex);
      if (here.possible != endings_[vertex].possible || here.forced != endings_[vertex].forced) {
        waiting_.push_back(vertex);
        endings_[vertex] = here;
      }
      pace.step(8 + 4 * graph_->successors(vertex).size());
    }
    waiting_[place] = waiting_.back();
    waiting_.pop_back();
  }
}

}  // namespace gamesweep::impartial
