#include "solver/zigzag/bipartite/region_tasks.hpp"

#include <algorithm>
#include <string>
#include <utility>
#include <vector>

#include "solver/core/interner.hpp"

namespace gamesweep::zigzag::bipartite {
namespace {

// Every task stays on the stack, and an id stands for the first with its key.
class RegionTasks final : public TaskGraph {
 public:
  RegionTasks(std::unique_ptr<TaskSpace> space, std::uint32_t key_layout)
      : space_(std::move(space)), key_layout_(key_layout) {}

  std::optional<Id> open(const Position& position) override {
    if (!space_->open(position)) return std::nullopt;
    return ids_of(space_->size() - 1, space_->size()).front();
  }

  std::vector<Option> options(Id id) override {
    const std::uint32_t task = space_->size();
    space_->push_copy(tasks_[id]);  // Decomposing may change its matching.
    std::vector<Option> found;
    for (std::size_t tried = 0; const std::optional<Decomposition> way = space_->decompose(task, tried);) {
      Option& option = found.emplace_back(Option{ids_of(way->first, way->end)});
      option.settles = way->decisive <= std::min(way->first + 1, way->heir());
      if (way->decisive == way->first) return found;
      if (!option.settles) option.costs.resize(option.tasks.size());  // So it is tried before any move.
    }
    for (const Choice& choice : space_->expand(task, {})) {
      Option& option = found.emplace_back(Option{ids_of(choice.first, choice.end)});
      std::ranges::stable_sort(option.tasks, {}, [&](Id each) { return space_->safety(tasks_[each]); });
      for (const Id each : option.tasks)
        option.costs.push_back(space_->cost_within(task, choice, tasks_[each]));
    }
    return found;
  }

  [[nodiscard]] std::string name(Id id) const override {
    std::string text = std::to_string(key_layout_);
    for (std::uint64_t word : keys_[id]) {
      for (text += '.'; word != 0; word /= 32) text += "0123456789abcdefghijklmnopqrstuv"[word % 32];
    }
    return text;
  }
  [[nodiscard]] double cost(Id id) const override { return space_->cost(tasks_[id]); }

  [[nodiscard]] std::optional<bool> look_up(Id id) const override { return space_->look_up(tasks_[id]); }
  void learn(Id id, bool won, std::uint64_t work) override { space_->learn(tasks_[id], won, work); }
  Verdict prove(Id id, Budget& budget) override { return space_->search({tasks_[id]}, budget, {}).verdict; }

 private:
  std::vector<Id> ids_of(std::uint32_t first, std::uint32_t end) {
    std::vector<Id> ids;
    for (std::uint32_t task = first; task < end; ++task) {
      ids.push_back(keys_.intern(space_->summary(task).key));
      if (ids.back() == tasks_.size()) tasks_.push_back(task);
    }
    return ids;
  }

  std::unique_ptr<TaskSpace> space_;
  std::uint32_t key_layout_;
  Interner<std::uint64_t> keys_;      // Their numbers are the ids.
  std::vector<std::uint32_t> tasks_;  // By id.
};

}  // namespace

std::shared_ptr<TaskGraph> make_region_tasks(std::unique_ptr<TaskSpace> space, std::uint32_t key_layout) {
  return std::make_shared<RegionTasks>(std::move(space), key_layout);
}

}  // namespace gamesweep::zigzag::bipartite
