#pragma once

#include <algorithm>
#include <functional>
#include <map>
#include <string>
#include <utility>
#include <vector>

#include "solver/zigzag/bipartite/expander.hpp"
#include "solver/zigzag/bipartite/move_rater.hpp"
#include "solver/zigzag/task_graph.hpp"

namespace gamesweep::zigzag::bipartite {

// The tasks of the bipartite search, with the options that `Search` would try.
template <typename Geometry>
class RegionTasks final : public TaskGraph {
 public:
  using Table = ProofTable<Geometry::key_words>;
  using Decide = std::function<Verdict(const Task<Geometry>&, Budget&)>;

  // `key_layout` tells what the keys mean.
  RegionTasks(const Terrain<Geometry>& terrain, Table& table, std::uint32_t key_layout, Decide decide)
      : terrain_(terrain),
        table_(table),
        key_layout_(key_layout),
        decide_(std::move(decide)),
        expander_(terrain, table) {}

  std::optional<Id> open(const Position& position) override {
    typename Geometry::Set targets;
    expander_.tasks.truncate(0);
    if (!expander_.open(terrain_.compile(position, targets), terrain_.single(position.token())))
      return std::nullopt;
    return ids_of(0, 1).front();
  }

  std::vector<Option> options(Id task) override {
    expander_.choices.truncate(0);
    expander_.tasks.truncate(0);
    expander_.tasks.reserve_more(1);
    expander_.tasks.push() = tasks_[task];
    std::vector<Option> found;
    if (expander_.add_lean(0)) found.push_back({.tasks = ids_of(1, 2), .costs = {0}});
    expander_.tasks.truncate(1);
    if (tasks_[task].part == Part::whole && expander_.split(0)) {
      found.push_back({ids_of(1, expander_.tasks.size()), true});
      if (found.back().tasks.size() == 1 || Reducer<Geometry>::needs_every_cell(tasks_[task].region))
        return found;
    }
    expander_.expand(0, {});
    const MoveRater rater(terrain_, expander_.tasks[0]);
    for (std::uint32_t number = 0; number < expander_.choices.size(); ++number) {
      const Choice choice = expander_.choices[number];
      Option& option = found.emplace_back(Option{ids_of(choice.first, choice.end)});
      std::ranges::stable_sort(option.tasks, {},
                               [&](Id each) { return estimate_safety(terrain_, tasks_[each]); });
      for (const Id each : option.tasks) option.costs.push_back(rater.cost(choice, tasks_[each]));
    }
    return found;
  }

  [[nodiscard]] std::string name(Id task) const override {
    std::string text = std::to_string(key_layout_);
    for (std::uint64_t word : tasks_[task].key) {
      for (text += '.'; word != 0; word /= 32) text += "0123456789abcdefghijklmnopqrstuv"[word % 32];
    }
    return text;
  }
  [[nodiscard]] double cost(Id task) const override { return estimate_cost(terrain_, tasks_[task]); }

  [[nodiscard]] std::optional<bool> look_up(Id task) const override {
    return table_.probe(tasks_[task].key, tasks_[task].hash);
  }
  void learn(Id task, bool won, std::uint64_t work) override {
    table_.store(tasks_[task].key, tasks_[task].hash, won, work);
  }
  Verdict prove(Id task, Budget& budget) override { return decide_(tasks_[task], budget); }

 private:
  // Of the expander's tasks from `first` up to `end`.
  std::vector<Id> ids_of(std::uint32_t first, std::uint32_t end) {
    std::vector<Id> ids;
    for (std::uint32_t number = first; number < end; ++number) {
      const auto [place, is_new] = ids_.emplace(expander_.tasks[number].key, static_cast<Id>(tasks_.size()));
      if (is_new) tasks_.push_back(expander_.tasks[number]);
      ids.push_back(place->second);
    }
    return ids;
  }

  const Terrain<Geometry>& terrain_;
  Table& table_;
  std::uint32_t key_layout_;
  Decide decide_;
  Expander<Geometry> expander_;
  std::vector<Task<Geometry>> tasks_;
  std::map<typename Geometry::Key, Id> ids_;
};

}  // namespace gamesweep::zigzag::bipartite
