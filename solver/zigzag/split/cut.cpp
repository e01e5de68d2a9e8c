#include "solver/zigzag/split/cut.hpp"

#include <algorithm>
#include <cassert>
#include <cmath>
#include <utility>

#include "solver/zigzag/moves.hpp"
#include "solver/zigzag/symmetry.hpp"

namespace gamesweep::zigzag::split {
namespace {

bool is_decided(Mark mark) { return mark == Mark::won || mark == Mark::lost; }

// Without the prover's help: it grows with the cells in reach, and with the way to the attacker's goal.
double guessed_cost(const Rules& rules, Side attacker, const Position& position) {
  const std::span visited(position.path.begin(), position.path.end() - 1);
  std::vector<int> distances = distances_from(rules.board, position.token(), visited);
  for (const Cell cell : visited) distances[index(cell)] = unreachable;
  const auto in_reach = static_cast<int>(std::ssize(distances) - std::ranges::count(distances, unreachable));
  const int to_goal = distances[index(rules.goal(attacker))];
  const int quarter_doublings = in_reach + (to_goal == unreachable ? in_reach : to_goal);
  return std::ldexp(4 + quarter_doublings % 4, quarter_doublings / 4);
}

}  // namespace

Cut::Cut(const Rules& rules, Prover& prover, Side attacker, const Position& position, Marks& marks)
    : rules_(rules),
      prover_(prover),
      attacker_(attacker),
      marks_(marks),
      tasks_(prover.tasks(attacker, position)) {
  assert(!final_outcome(rules, position));
  nodes_.push_back({.mark = Mark::won});
  nodes_.push_back({.mark = Mark::lost});
  nodes_.push_back({.position = position, .mark = Mark::cut});
}

Cut::Id Cut::add(Node node) {
  node.name.insert(0, attacker_ == Side::a ? "a" : "b");
  const auto [place, is_new] = ids_.emplace(node.name, static_cast<Id>(nodes_.size()));
  if (is_new) nodes_.push_back(std::move(node));
  return place->second;
}

Cut::Id Cut::node_of(TaskGraph::Id task) {
  return add({.name = "t" + tasks_->name(task), .cost = tasks_->cost(task), .task = task});
}

// The attacker is to move, unless the game is over. The order of the visited cells makes no difference.
Cut::Id Cut::node_of(const Position& position) {
  if (const std::optional<Id> end = ended(position)) return *end;
  if (std::ranges::count(rules_.board.neighbours(position.token()), rules_.goal(attacker_)) != 0)
    return won_node;
  if (tasks_) {
    const std::optional<TaskGraph::Id> task = tasks_->open(position);
    return task ? node_of(*task) : lost_node;
  }
  std::vector<Cell> cells = position.path;
  std::sort(cells.begin(), cells.end() - 1);
  std::string name = "p";
  for (const Cell cell : cells) name += '.' + std::to_string(index(cell));
  return add(
      {.name = std::move(name), .cost = guessed_cost(rules_, attacker_, position), .position = position});
}

std::optional<Cut::Id> Cut::ended(const Position& position) const {
  const std::optional<Outcome> outcome = final_outcome(rules_, position);
  if (!outcome) return std::nullopt;
  return *outcome == (position.to_move() == attacker_ ? Outcome::first : Outcome::second) ? won_node
                                                                                          : lost_node;
}

std::vector<Cell> Cut::moves_from(const Position& position) const {
  return distinct_moves(rules_, position, legal_moves(rules_, position));
}

// In the order of `moves_from`.
Cut::Option Cut::replies_to(const Position& position) {
  if (const std::optional<Id> end = ended(position)) return {{*end}};
  Option option;
  for (const Cell reply : moves_from(position)) option.tasks.push_back(node_of(after(position, reply)));
  return option;
}

std::vector<Cut::Option> Cut::options_of(const Node& node) {
  std::vector<Option> options;
  if (node.task) {
    options = tasks_->options(*node.task);
    for (Option& option : options) {
      for (Id& task : option.tasks) task = node_of(task);
    }
  } else if (node.position.to_move() != attacker_) {
    options.push_back(replies_to(node.position));
  } else {
    for (const Cell move : moves_from(node.position)) {
      options.push_back(replies_to(after(node.position, move)));
      options.back().move = move;
    }
  }
  return options;
}

Mark Cut::judge(Id id) {
  Node& node = nodes_[id];
  if (is_decided(node.mark) || std::exchange(node.visit, visit_) == visit_) return node.mark;
  if (const auto marked = marks_.find(node.name); marked != marks_.end()) node.mark = marked->second;
  if (consults_table_ && node.task && !is_decided(node.mark)) {
    if (const std::optional<bool> won = tasks_->look_up(*node.task))
      node.mark = *won ? Mark::won : Mark::lost;
  }
  if (node.mark == Mark::cut) node.mark = judge_options(node);
  if (id != root_node && node.mark != Mark::open) marks_[node.name] = node.mark;
  return node.mark;
}

// An option is as promising as its undecided tasks are cheap. So one that has made headway stays the best.
Mark Cut::judge_options(Node& node) {
  if (!node.options) node.options = options_of(node);
  std::optional<double> least;
  node.refuted = 0;
  for (std::size_t number = 0; number < node.options->size(); ++number) {
    const Option& option = (*node.options)[number];
    double cost = 0;
    bool is_won = true;
    bool is_lost = false;
    for (std::size_t place = 0; place < option.tasks.size(); ++place) {
      const Id task = option.tasks[place];
      const Mark mark = judge(task);
      is_won &= mark == Mark::won;
      is_lost |= mark == Mark::lost;
      if (mark != Mark::won && !option.settles)
        cost += option.costs.empty() ? nodes_[task].cost : option.costs[place];
    }
    if (is_won) {
      node.best = number;
      return Mark::won;
    }
    if (is_lost && !option.settles && std::ranges::count(option.tasks, lost_node) == 0) ++node.refuted;
    if (!is_lost && (!least || cost < *least)) {
      least = cost;
      node.best = number;
    }
    if (option.settles && nodes_[option.tasks.front()].mark == Mark::won) break;
  }
  return least ? Mark::cut : Mark::lost;
}

Finding Cut::evaluate() {
  ++visit_;
  const Mark mark = judge(root_node);
  const Node& root = nodes_[root_node];
  if (mark == Mark::cut) return {};
  if (mark == Mark::won) return {Verdict::yes, root.options.value()[root.best].move};
  if (root.position.to_move() == attacker_) return {Verdict::no};
  const std::vector<Id>& replies = root.options.value().front().tasks;
  const auto saving = std::ranges::find(replies, Mark::lost, [&](Id reply) { return nodes_[reply].mark; });
  return {Verdict::no, moves_from(root.position)[static_cast<std::size_t>(saving - replies.begin())]};
}

bool Cut::is_refuted(const Option& option) const {
  return std::ranges::any_of(option.tasks, [&](Id task) { return nodes_[task].mark == Mark::lost; });
}

// The first move that the search tries nearly always wins, and after one slip the second does. But a node is
// suspect if another option has been refuted too, at it, its parent or the root. Its other options are then
// tried side by side, each by its likeliest loss.
void Cut::collect(Id id, std::vector<bool>& seen, std::vector<Id>& found) {
  const Node& node = nodes_[id];
  seen[id] = true;
  if (node.mark == Mark::open) return found.push_back(id);
  const std::vector<Option>& options = node.options.value();
  const std::size_t above = id == root_node ? 0 : nodes_[node.parent].refuted + nodes_[root_node].refuted;
  const bool is_suspect = node.refuted > 0 && node.refuted + above > 1 && !options[node.best].settles;
  for (std::size_t number = 0; number < options.size(); ++number) {
    if (number != node.best && (!is_suspect || is_refuted(options[number]))) continue;
    std::vector<Id> open = options[number].tasks;
    std::erase_if(open, [&](Id task) { return is_decided(nodes_[task].mark); });
    if (number != node.best) open.resize(1);
    for (const Id task : open) {
      if (seen[task]) continue;
      nodes_[task].parent = id;
      nodes_[task].parent_option = number;
      collect(task, seen, found);
    }
  }
}

std::vector<Cut::Id> Cut::leaves() {
  std::vector<bool> seen(nodes_.size());
  std::vector<Id> found;
  collect(root_node, seen, found);
  return found;
}

std::optional<Cut::Id> Cut::parent(Id node) const {
  return nodes_[node].parent == root_node ? std::nullopt : std::optional(nodes_[node].parent);
}

bool Cut::is_moot(Id node) const {
  for (; node != root_node; node = nodes_[node].parent) {
    const Node& each = nodes_[node];
    if (is_decided(each.mark) || is_refuted(nodes_[each.parent].options.value()[each.parent_option]))
      return true;
  }
  return false;
}

// A small game may have fewer leaves than are wanted at every depth. Then this search is what decides it.
void Cut::refine(std::size_t wanted) {
  for (std::size_t cuts = 0; evaluate().verdict == Verdict::unknown && cuts < 8 * wanted;) {
    std::vector<Id> open = leaves();
    if (open.size() >= wanted) return;
    std::ranges::stable_sort(open, std::greater(), [&](Id leaf) { return nodes_[leaf].cost; });
    open.resize(std::min(open.size(), wanted - open.size()) / 8 + 1);
    for (const Id leaf : open) marks_[nodes_[leaf].name] = Mark::cut;
    cuts += open.size();
  }
}

void Cut::teach_table() {
  constexpr std::uint64_t costly = std::uint64_t{1} << 24U;
  for (const Node& node : nodes_) {
    if (!node.task) continue;
    const auto marked = marks_.find(node.name);
    if (marked != marks_.end() && is_decided(marked->second))
      tasks_->learn(*node.task, marked->second == Mark::won, costly);
  }
}

Verdict Cut::prove(Id node, Budget& budget) {
  const std::optional<TaskGraph::Id> task = nodes_[node].task;
  if (!task) return prover_.can_win(attacker_, nodes_[node].position, budget).verdict;
  if (const std::optional<bool> won = tasks_->look_up(*task)) return *won ? Verdict::yes : Verdict::no;
  const std::uint64_t work_before = budget.work();
  const Verdict verdict = tasks_->prove(*task, budget);
  if (verdict != Verdict::unknown) tasks_->learn(*task, verdict == Verdict::yes, budget.work() - work_before);
  return verdict;
}

}  // namespace gamesweep::zigzag::split
