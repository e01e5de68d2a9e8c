#pragma once

#include <cassert>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <limits>
#include <memory>
#include <span>
#include <stdexcept>
#include <string>
#include <vector>

#include "solver/core/budget.hpp"
#include "solver/core/huge_vector.hpp"
#include "solver/core/storage.hpp"
#include "solver/impartial/position.hpp"

// A token moves along the arrows of a directed graph.
namespace gamesweep::impartial {

using Vertex = std::uint32_t;

class CycleError : public std::invalid_argument {
 public:
  explicit CycleError(std::vector<Vertex> vertices)
      : std::invalid_argument("the graph has a cycle"), cycle(std::move(vertices)) {}

  std::vector<Vertex> cycle;  // Each has an arrow to the next, and the last to the first.
};

// What becomes of a graph with a cycle. With `draw`, play that neither player need end is a draw.
enum class Cycles : std::uint8_t { refuse, draw };

class OneWayGraph {
 public:
  // `arrows` is an array of anything with `from` and `to`. Repeated arrows count once. Throws CycleError.
  template <typename Arrows>
  OneWayGraph(std::size_t vertices, const Arrows& arrows, Cycles cycles = Cycles::refuse)
      : starts_(vertices + 2), targets_(std::size(arrows)) {
    for (const auto& arrow : arrows) {
      if (arrow.from >= vertices || arrow.to >= vertices)
        throw std::invalid_argument("an arrow has no vertex");
      ++starts_[arrow.from + 2];
    }
    for (std::size_t vertex = 2; vertex < starts_.size(); ++vertex) starts_[vertex] += starts_[vertex - 1];
    for (std::size_t index = 0; index < targets_.size(); ++index) {
      if (index + 32 < targets_.size()) {
        prefetch(arrows[index + 32].from + 1);
        __builtin_prefetch(targets_.data() + starts_[arrows[index + 16].from + 1], 1);
      }
      targets_[starts_[arrows[index].from + 1]++] = arrows[index].to;
    }
    starts_.pop_back();
    drop_repeats();
    sort_vertices(cycles);
  }

  [[nodiscard]] std::size_t size() const { return starts_.size() - 1; }
  [[nodiscard]] bool has_cycle() const { return order_.size() < size(); }
  [[nodiscard]] std::size_t arrows() const { return targets_.size(); }
  // Ascending.
  [[nodiscard]] std::span<const Vertex> successors(Vertex vertex) const {
    assert(vertex + std::size_t{1} < starts_.size());
    return std::span(targets_).subspan(starts_[vertex], starts_[vertex + 1] - starts_[vertex]);
  }
  void prefetch(Vertex vertex) const { __builtin_prefetch(&starts_[vertex]); }
  // Every vertex comes after its successors. Empty if the graph has a cycle.
  [[nodiscard]] std::span<const Vertex> order() const { return order_; }

 private:
  void drop_repeats();
  void sort_vertices(Cycles cycles);
  [[nodiscard]] std::vector<Vertex> find_cycle(std::span<const std::uint32_t> arrivals) const;

  HugeVector<std::uint32_t> starts_;
  HugeVector<Vertex> targets_;
  std::vector<Vertex> order_;
};

// The value of every vertex.
class OneWayLabels {
 public:
  static constexpr std::size_t most_ends = 64;

  // Where a game can finish if the winner never gives the win away. Bit i stands for `ends[i]`.
  struct Endings {
    std::uint64_t possible = 0;
    std::uint64_t forced = 0;  // The loser can steer there, whatever winning moves the winner picks.
  };

  // `ends` are the end points that `endings` reports on.
  OneWayLabels(std::shared_ptr<const OneWayGraph> graph, std::span<const Vertex> ends, MemoryPool& memory,
               Budget& budget, Convention convention = Convention::normal);
  // The same in two steps, of which the second can be stopped and saved. Until it is done, what asks about a
  // vertex throws std::out_of_range.
  OneWayLabels(std::shared_ptr<const OneWayGraph> graph, std::span<const Vertex> ends, MemoryPool& memory,
               Convention convention);
  void label(Budget& budget);

  void save(ProgressWriter& writer) const;
  void restore(ProgressReader& reader);

  [[nodiscard]] const OneWayGraph& graph() const { return *graph_; }
  [[nodiscard]] Convention convention() const { return convention_; }
  // These two are as in `Position`.
  [[nodiscard]] bool is_infinite(Vertex vertex) const { return grundy_[checked(vertex)] == infinite; }
  [[nodiscard]] std::uint32_t lateness(Vertex vertex) const {
    return lateness_.empty() ? 0 : lateness_[checked(vertex)];
  }
  // Of a vertex whose value is not infinite.
  [[nodiscard]] Nimber grundy(Vertex vertex) const { return Nimber{grundy_[checked(vertex)]}; }
  [[nodiscard]] Endings endings(Vertex vertex) const {
    return endings_.empty() ? Endings{} : endings_[checked(vertex)];
  }

 private:
  class Predecessors;
  class CycleLabeller;
  enum class Stage : std::uint8_t { values, endings, done };
  static constexpr std::uint32_t infinite = std::numeric_limits<std::uint32_t>::max();

  [[nodiscard]] Vertex checked(Vertex vertex) const {
    if (vertex >= grundy_.size()) throw std::out_of_range("the graph has no such vertex");
    if (stage_ != Stage::done) throw std::out_of_range("the graph is not yet labelled");
    return vertex;
  }
  [[nodiscard]] Endings endings_after(Vertex vertex) const;
  void label_in_order(Budget& budget);
  void label_with_cycles(Budget& budget);

  std::shared_ptr<const OneWayGraph> graph_;
  Convention convention_;
  Storage<std::uint32_t> grundy_;
  // The order in which the vertices of a graph with cycles got their values.
  Storage<std::uint32_t> lateness_;
  Storage<Endings> endings_;

  Stage stage_ = Stage::values;
  std::uint32_t next_ = 0;  // Without cycles, a place in the graph's order. With them, the value being given.
  Storage<Vertex> waiting_;  // With cycles: those that may get that value, or whose endings have changed.
};

using VertexNamer = std::function<std::string(Vertex)>;

// A move is named by the vertex that it goes to.
PositionPtr one_way_position(std::shared_ptr<const OneWayLabels> labels, VertexNamer name, Vertex vertex);

}  // namespace gamesweep::impartial
