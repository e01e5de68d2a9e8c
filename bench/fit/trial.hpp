#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdint>
#include <map>
#include <optional>
#include <random>
#include <span>
#include <utility>
#include <vector>

#include "bench/fit/learner.hpp"
#include "bench/fit/proof_graph.hpp"
#include "solver/zigzag/bipartite/decompositions.hpp"
#include "solver/zigzag/bipartite/move_rater.hpp"
#include "solver/zigzag/certificate/key_index.hpp"
#include "solver/zigzag/prover.hpp"

namespace gamesweep::bench {

// A search like the product's, except that it draws its first move by lot, the cheap ones more often, and
// keeps the whole proof. A move whose proof came out larger than its like is then made rarer. This is
// Williams's REINFORCE (1992), with each task rewarded for its own part of the proof.
template <typename Geometry>
class Trial {
 public:
  using Set = typename Geometry::Set;

  Trial(const zigzag::bipartite::Terrain<Geometry>& terrain, Learner& learner, std::mt19937_64& random,
        std::uint64_t most_nodes)
      : terrain_(terrain), learner_(learner), random_(random), nodes_left_(most_nodes) {}

  // Whether the attacker wins, with the move and the token on one of `tokens`.
  zigzag::Verdict run(const zigzag::bipartite::Region<Geometry>& region, Set tokens) {
    while (tokens.any()) {
      const Set token = tokens.take_lowest();
      auto rest = region;
      rest.theirs -= token;
      if (!expander_.open(rest, token)) return Verdict::no;
    }
    return prove_all({.end = expander_.tasks.size()});
  }

  [[nodiscard]] std::uint64_t nodes() const { return proof_.size(); }

  void teach() {
    const std::vector<float> costs = proof_.costs();
    std::map<Likeness, std::pair<float, float>> sums;
    for (const Draw& draw : draws_) {
      sums[draw.likeness].first += costs[draw.task];
      ++sums[draw.likeness].second;
    }
    for (Draw& draw : draws_) {
      const auto [sum, count] = sums[draw.likeness];
      // Dear tasks count for more, but not in full, or the few at the top would be all that is heard.
      const float weight = std::pow(std::min(sum / count, 300.0F) / 8, 0.75F);
      if (count < 4 || uniform() > weight) continue;
      const float ratio = costs[draw.task] * count / sum;
      const float excess = (ratio > 8 ? 8 + 8 * std::log(ratio / 8) : ratio) - 1;
      for (Slope& slope : draw.lesson) slope.growth *= excess * std::max(weight, 1.0F);
      learner_.add(std::move(draw.lesson));
    }
  }

 private:
  using Choice = zigzag::bipartite::Choice;
  using Task = zigzag::bipartite::Task<Geometry>;
  using Verdict = zigzag::Verdict;
  // Roughly the size, and the open tasks that were to be expected.
  using Likeness = std::pair<int, int>;

  struct Draw {
    ProofGraph::Id task = 0;
    Likeness likeness;
    Lesson lesson;
  };

  // A move that costs twice as much is drawn 2 to this power times less often.
  static constexpr double greed = 4;

  float uniform() { return std::uniform_real_distribution<float>()(random_); }

  // The index serves as a table that forgets nothing: a note's `fact` is the task, and its `part` the result.
  const zigzag::certificate::FactNote* note_of(const Task& task) {
    return index_.find({task.key, task.hash});
  }

  Verdict prove(std::uint32_t task) {
    if (const auto* note = note_of(expander_.tasks[task])) {
      used_.push_back(note->fact);
      return note->part != 0 ? Verdict::yes : Verdict::no;
    }
    if (nodes_left_ == 0) return Verdict::unknown;
    --nodes_left_;
    const std::size_t first_used = used_.size();
    const std::uint32_t first_task = expander_.tasks.size();
    std::optional<Draw> draw;
    const Verdict verdict = decide(task, draw);
    expander_.tasks.truncate(first_task);
    if (verdict == Verdict::unknown) return verdict;
    const ProofGraph::Id id = proof_.add(std::span(used_).subspan(first_used));
    used_.resize(first_used);
    used_.push_back(id);
    index_.add({expander_.tasks[task].key, expander_.tasks[task].hash},
               {.part = verdict == Verdict::yes ? 1U : 0U, .fact = id});
    if (draw && verdict == Verdict::yes) draws_.emplace_back(std::move(*draw)).task = id;
    return verdict;
  }

  Verdict prove_all(const Choice& choice) {
    std::vector<std::pair<int, std::uint32_t>> order;
    order.reserve(choice.end - choice.first);
    for (std::uint32_t task = choice.first; task < choice.end; ++task)
      order.emplace_back(estimate_safety(terrain_, expander_.tasks[task]), task);
    std::ranges::sort(order);
    for (const auto& [safety, task] : order) {
      if (const Verdict verdict = prove(task); verdict != Verdict::yes) return verdict;
    }
    return Verdict::yes;
  }

  Verdict decide(std::uint32_t task, std::optional<Draw>& draw) {
    const auto prove_part = [&](std::uint32_t part, bool /*is_heir*/) { return prove(part); };
    if (const auto verdict = zigzag::bipartite::Decompositions(expander_, task).decide(prove_part))
      return *verdict;
    std::vector<Choice> choices = open_choices(task);
    draw = draw_move(task, choices);
    for (const Choice& choice : choices) {
      if (const Verdict verdict = prove_all(choice); verdict != Verdict::no) return verdict;
    }
    return Verdict::no;
  }

  // Those that the index does not refute, or only one that it proves.
  std::vector<Choice> open_choices(std::uint32_t task) {
    expander_.choices.truncate(0);
    expander_.expand(task, {});
    std::vector<Choice> open;
    for (std::uint32_t number = 0; number < expander_.choices.size(); ++number) {
      const Choice choice = expander_.choices[number];
      const Verdict verdict = recall(choice, expander_.tasks, [&](const Task& part) -> std::optional<bool> {
        const auto* note = note_of(part);
        if (note == nullptr) return std::nullopt;
        if (note->part == 0) used_.push_back(note->fact);
        return note->part != 0;
      });
      if (verdict == Verdict::yes) return {choice};
      if (verdict == Verdict::unknown) open.push_back(choice);
    }
    return open;
  }

  // Sorts the choices, and moves one to the front. Nothing if the cheapest was all but sure.
  std::optional<Draw> draw_move(std::uint32_t task, std::vector<Choice>& choices) {
    const zigzag::bipartite::MoveRater rater(terrain_, expander_.tasks[task]);
    for (Choice& choice : choices) choice.cost = rater.weigh_risks(choice, expander_.tasks);
    if (choices.size() < 2) return std::nullopt;
    rated_.resize(expander_.tasks.size());
    for (Choice& choice : choices) {
      choice.cost *= open_cost(choice, expander_.tasks, [&](std::uint32_t part) {
        const auto look = look_at(terrain_, expander_.tasks[part]);
        auto& [features, cost] = rated_[part];
        features = rater.features(choice, expander_.tasks[part], look);
        cost = std::exp2(zigzag::bipartite::score_of<Geometry>(look) / 64.0 +
                         (rater.corrects() ? learner_.correction(features) : 0));
        return cost;
      });
    }
    std::ranges::sort(choices, {}, &Choice::cost);
    if (!rater.corrects()) return std::nullopt;
    std::vector<double> odds;
    odds.reserve(choices.size());
    for (const Choice& choice : choices) odds.push_back(std::pow(choices[0].cost / choice.cost, greed));
    std::discrete_distribution<std::size_t> lot(odds.begin(), odds.end());
    const std::vector<double> chances = lot.probabilities();
    if (chances[0] > 0.97) return std::nullopt;

    const std::size_t drawn = lot(random_);
    Lesson lesson;
    double open_tasks = 0;
    for (std::size_t number = 0; number < choices.size(); ++number) {
      if (number != drawn && chances[number] < 0.005) continue;
      const double sum = open_cost(choices[number], expander_.tasks,
                                   [&](std::uint32_t part) { return rated_[part].second; });
      for (std::uint32_t part = choices[number].first; part < choices[number].end; ++part) {
        if (expander_.tasks[part].won) continue;
        const double share = rated_[part].second / sum;
        lesson.push_back(
            {rated_[part].first, static_cast<float>((chances[number] - (number == drawn)) * share)});
        open_tasks += chances[number];
      }
    }
    std::ranges::rotate(std::span(choices).first(drawn + 1),
                        std::span(choices).begin() + static_cast<long>(drawn));
    const int size = 20 * expander_.tasks[task].size / expander_.tasks[0].size;
    return Draw{.likeness = {size, static_cast<int>(1.5 * open_tasks + 0.3)}, .lesson = std::move(lesson)};
  }

  const zigzag::bipartite::Terrain<Geometry>& terrain_;
  Learner& learner_;
  std::mt19937_64& random_;
  std::uint64_t nodes_left_;
  MemoryPool no_memory_{0};
  ProofTable<Geometry::key_words> no_table_{no_memory_};
  zigzag::bipartite::Expander<Geometry> expander_{terrain_, no_table_, vector_level()};
  zigzag::certificate::KeyIndex index_;
  ProofGraph proof_;
  std::vector<ProofGraph::Id> used_;                // By the tasks that are under way.
  std::vector<std::pair<Features, double>> rated_;  // By task, with the cost.
  std::vector<Draw> draws_;
};

}  // namespace gamesweep::bench
