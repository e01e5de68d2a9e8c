#include "solver/impartial/one_way.hpp"

#include <algorithm>
#include <array>
#include <limits>
#include <numeric>
#include <utility>

#include "solver/core/pace.hpp"

namespace gamesweep::impartial {
namespace {

constexpr std::uint32_t one_way_layout = 0x4f57'0001;  // "OW", version 1.

// On a large graph the time goes to cache misses. A visit reads where a vertex's arrows start, then the
// arrows, then their targets' labels, so each of the three is fetched some visits before the next.
template <typename Label>
[[gnu::always_inline]] inline void prefetch_ahead(const OneWayGraph& graph, std::size_t index,
                                                  const Label* labels) {
  constexpr std::size_t ahead = 8;
  const std::span<const Vertex> order = graph.order();
  if (index + 3 * ahead >= order.size()) return;
  graph.prefetch(order[index + 3 * ahead]);
  __builtin_prefetch(labels + order[index + 3 * ahead]);
  __builtin_prefetch(graph.successors(order[index + 2 * ahead]).data());
  for (const Vertex to : graph.successors(order[index + ahead])) __builtin_prefetch(labels + to);
}

template <typename Label, typename Visit>
void visit_in_order(const OneWayGraph& graph, const Storage<Label>& labels, std::uint32_t& next,
                    Budget& budget, Visit visit) {
  const std::span<const Vertex> order = graph.order();
  Pace pace(budget);
  while (next < order.size()) {
    const std::size_t index = next;
    prefetch_ahead(graph, index, labels.begin());
    const std::span<const Vertex> successors = graph.successors(order[index]);
    visit(order[index], successors);
    ++next;
    pace.step(8 + 4 * successors.size());
  }
}

class Token final : public Position {
 public:
  Token(std::shared_ptr<const OneWayLabels> labels, VertexNamer name, Vertex vertex)
      : labels_(std::move(labels)), name_(std::move(name)), vertex_(vertex) {}

  [[nodiscard]] std::string text() const override { return "token on " + name_(vertex_); }
  [[nodiscard]] std::optional<Nimber> grundy() const override {
    return is_infinite() ? std::nullopt : std::optional(labels_->grundy(vertex_));
  }
  [[nodiscard]] Convention convention() const override { return labels_->convention(); }
  [[nodiscard]] bool is_infinite() const override { return labels_->is_infinite(vertex_); }
  [[nodiscard]] std::uint64_t lateness() const override { return labels_->lateness(vertex_); }

  [[nodiscard]] std::vector<Move> candidate_moves(std::optional<Nimber> value) const override {
    return find_moves({value, labels_->graph().size()});
  }

  [[nodiscard]] std::vector<Component> components() const override {
    if (labels_->graph().has_cycle())
      throw std::invalid_argument("a sum in misère play takes no graph with a cycle");
    return {{vertex_, labels_, [graph = &labels_->graph()](std::uint64_t from, const OptionVisitor& visit) {
               for (const std::uint64_t to : graph->successors(static_cast<Vertex>(from)))
                 visit(std::array{to});
             }}};
  }

  [[nodiscard]] std::vector<Move> find_moves(const MoveQuery& query) const override {
    std::vector<Move> found;
    for (const Vertex to : labels_->graph().successors(vertex_)) {
      if (found.size() == query.limit) break;
      if (query.value && (labels_->is_infinite(to) || labels_->grundy(to) != query.value)) continue;
      found.push_back(
          {name_(to), [labels = labels_, name = name_, to] { return one_way_position(labels, name, to); }});
    }
    return found;
  }

 private:
  std::shared_ptr<const OneWayLabels> labels_;
  VertexNamer name_;
  Vertex vertex_;
};

}  // namespace

void OneWayGraph::drop_repeats() {
  if (targets_.size() > std::numeric_limits<std::uint32_t>::max()) throw std::length_error("too many arrows");
  auto kept = targets_.begin();
  auto first = targets_.begin();
  for (std::size_t vertex = 1; vertex < starts_.size(); ++vertex) {
    const auto last = targets_.begin() + starts_[vertex];
    if (!std::is_sorted(first, last)) std::sort(first, last);
    for (auto end = std::unique(first, last); first != end; ++first) *kept++ = *first;
    first = last;
    starts_[vertex] = static_cast<std::uint32_t>(kept - targets_.begin());
  }
  targets_.erase(kept, targets_.end());
}

// Kahn's algorithm. Its queue tells in advance which vertices come next, which a depth-first search cannot.
void OneWayGraph::sort_vertices(Cycles cycles) {
  const std::size_t vertices = starts_.size() - 1;
  HugeVector<std::uint32_t> arrivals(vertices);
  for (const Vertex to : targets_) ++arrivals[to];
  order_.reserve(vertices);
  for (Vertex vertex = 0; vertex < vertices; ++vertex) {
    if (arrivals[vertex] == 0) order_.push_back(vertex);
  }
  for (std::size_t next = 0; next < order_.size(); ++next) {
    prefetch_ahead(*this, next, arrivals.data());
    for (const Vertex to : successors(order_[next])) {
      if (--arrivals[to] == 0) order_.push_back(to);
    }
  }
  if (has_cycle() && cycles == Cycles::refuse) throw CycleError(find_cycle(arrivals));
  if (has_cycle()) order_.clear();
  std::ranges::reverse(order_);
}

// Each vertex that Kahn's algorithm left has an arrow from another such, so a walk against the arrows
// must meet itself.
std::vector<Vertex> OneWayGraph::find_cycle(std::span<const std::uint32_t> arrivals) const {
  std::vector<Vertex> before(arrivals.size());
  Vertex walker = 0;
  for (Vertex vertex = 0; vertex < arrivals.size(); ++vertex) {
    if (arrivals[vertex] == 0) continue;
    walker = vertex;
    for (const Vertex to : successors(vertex)) before[to] = vertex;
  }
  for (std::size_t steps = 0; steps < arrivals.size(); ++steps) walker = before[walker];
  std::vector<Vertex> cycle{walker};
  while (before[cycle.back()] != walker) cycle.push_back(before[cycle.back()]);
  std::ranges::reverse(cycle);
  std::ranges::rotate(cycle, std::ranges::min_element(cycle));
  return cycle;
}

OneWayLabels::OneWayLabels(std::shared_ptr<const OneWayGraph> graph, std::span<const Vertex> ends,
                           MemoryPool& memory, Budget& budget, Convention convention)
    : OneWayLabels(std::move(graph), ends, memory, convention) {
  label(budget);
}

OneWayLabels::OneWayLabels(std::shared_ptr<const OneWayGraph> graph, std::span<const Vertex> ends,
                           MemoryPool& memory, Convention convention)
    : graph_(std::move(graph)),
      convention_(convention),
      grundy_(memory, graph_->size()),
      lateness_(memory, graph_->has_cycle() ? graph_->size() : 0),
      endings_(memory, ends.empty() ? 0 : graph_->size()),
      waiting_(memory, lateness_.size()) {
  if (ends.size() > most_ends) throw std::invalid_argument("too many end points");
  for (std::size_t end = 0; end < ends.size(); ++end) {
    if (ends[end] >= graph_->size()) throw std::out_of_range("the graph has no such vertex");
    endings_[ends[end]] = {1ULL << end, 1ULL << end};
  }
  std::iota(waiting_.begin(), waiting_.end(), 0);
}

void OneWayLabels::label(Budget& budget) {
  if (stage_ == Stage::done) return;
  graph_->has_cycle() ? label_with_cycles(budget) : label_in_order(budget);
  stage_ = Stage::done;
}

void OneWayLabels::label_in_order(Budget& budget) {
  if (stage_ == Stage::values) {
    Mex mex;
    visit_in_order(*graph_, grundy_, next_, budget, [&](Vertex vertex, std::span<const Vertex> successors) {
      mex.start(successors.size());
      for (const Vertex to : successors) mex.add(grundy_[to]);
      grundy_[vertex] = static_cast<std::uint32_t>(successors.empty() ? number(final_value(convention_))
                                                                      : mex.least_missing());
    });
    stage_ = Stage::endings;
    next_ = 0;
  }
  if (endings_.empty()) return;
  visit_in_order(*graph_, endings_, next_, budget, [&](Vertex vertex, std::span<const Vertex> successors) {
    if (!successors.empty()) endings_[vertex] = endings_after(vertex);
  });
}

void OneWayLabels::save(ProgressWriter& writer) const {
  writer.put(one_way_layout);
  writer.put(stage_);
  writer.put(next_);
  for (const auto* numbers : {&grundy_, &lateness_, &waiting_}) numbers->save(writer);
  endings_.save(writer);
}

void OneWayLabels::restore(ProgressReader& reader) {
  if (!reader.take_layout(one_way_layout)) return;
  stage_ = reader.take<Stage>();
  next_ = reader.take<std::uint32_t>();
  for (auto* numbers : {&grundy_, &lateness_, &waiting_}) numbers->restore(reader);
  endings_.restore(reader);
}

// The loser chooses among all moves, and the winner among the winning ones. A drawn vertex has neither.
OneWayLabels::Endings OneWayLabels::endings_after(Vertex vertex) const {
  const bool loser_moves = grundy_[vertex] == 0;
  Endings here{0, loser_moves ? 0 : ~0ULL};
  for (const Vertex to : graph_->successors(vertex)) {
    if (!loser_moves && grundy_[to] != 0) continue;
    here.possible |= endings_[to].possible;
    here.forced = loser_moves ? here.forced | endings_[to].forced : here.forced & endings_[to].forced;
  }
  here.forced &= here.possible;
  return here;
}

PositionPtr one_way_position(std::shared_ptr<const OneWayLabels> labels, VertexNamer name, Vertex vertex) {
  if (!labels || vertex >= labels->graph().size()) throw std::out_of_range("the graph has no such vertex");
  return std::make_shared<Token>(std::move(labels), std::move(name), vertex);
}

}  // namespace gamesweep::impartial
