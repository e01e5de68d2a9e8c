#pragma once

#include <cstddef>
#include <cstdint>
#include <deque>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "solver/zigzag/task_graph.hpp"

namespace gamesweep::zigzag::split {

// What is known of a subproblem.
enum class Mark : std::uint8_t {
  open,
  cut,  // Its options stand in for it.
  won,
  lost,
};
using Marks = std::map<std::string, Mark, std::less<>>;  // By the subproblem's name.

// The top of the proof that one attacker wins a position, as an AND/OR graph whose leaves are subproblems.
// They are the prover's own tasks if it has such, so that transposed paths meet, and otherwise paths.
//
// It follows from the marks alone, so all who have the same marks see the same leaves.
class Cut {
 public:
  using Id = std::uint32_t;

  // The position has a legal move. `marks` must outlive the cut.
  Cut(const Rules& rules, Prover& prover, Side attacker, const Position& position, Marks& marks);

  // The root's verdict, from the marks. Also marks every subproblem that its options decide.
  Finding evaluate();
  // After `evaluate`: the open leaves that are likely to be needed, from left to right.
  std::vector<Id> leaves();
  // After `leaves`: the node that this one is wanted for, unless that is the root.
  [[nodiscard]] std::optional<Id> parent(Id node) const;
  // Whether the marks have decided the node, or made it needless.
  [[nodiscard]] bool is_moot(Id node) const;
  // Cuts the costliest leaves until there are so many, or the root is decided.
  void refine(std::size_t wanted);

  // From now on `evaluate` also takes the verdicts that the prover's table has.
  void consult_table() { consults_table_ = true; }
  // Puts the verdicts that `evaluate` has met into the table.
  void teach_table();

  [[nodiscard]] const std::string& name(Id node) const { return nodes_[node].name; }
  [[nodiscard]] double cost(Id node) const { return nodes_[node].cost; }
  Verdict prove(Id node, Budget& budget);

 private:
  using Option = TaskGraph::Option;  // But of nodes, not of tasks.

  static constexpr Id won_node = 0;
  static constexpr Id lost_node = 1;
  static constexpr Id root_node = 2;

  struct Node {
    std::string name;
    double cost = 0;
    std::optional<TaskGraph::Id> task;
    Position position;  // If it is no task.
    std::optional<std::vector<Option>> options;
    Mark mark = Mark::open;
    std::size_t best = 0;     // An option that wins, or else the most promising.
    std::size_t refuted = 0;  // Options.
    Id parent = root_node;
    std::size_t parent_option = 0;
    std::size_t visit = 0;
  };

  Id add(Node node);
  Id node_of(TaskGraph::Id task);
  Id node_of(const Position& position);
  [[nodiscard]] std::vector<Cell> moves_from(const Position& position) const;
  [[nodiscard]] std::optional<Id> ended(const Position& position) const;
  Option replies_to(const Position& position);
  std::vector<Option> options_of(const Node& node);
  Mark judge(Id id);
  Mark judge_options(Node& node);
  [[nodiscard]] bool is_refuted(const Option& option) const;
  void collect(Id id, std::vector<bool>& seen, std::vector<Id>& found);

  const Rules& rules_;
  Prover& prover_;
  Side attacker_;
  Marks& marks_;
  std::shared_ptr<TaskGraph> tasks_;
  std::deque<Node> nodes_;
  std::map<std::string, Id> ids_;
  std::size_t visit_ = 0;
  bool consults_table_ = false;
};

}  // namespace gamesweep::zigzag::split
