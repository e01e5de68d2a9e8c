#pragma once

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <optional>
#include <random>
#include <unordered_map>
#include <utility>
#include <vector>

#include "bench/fit/risk_learner.hpp"
#include "solver/zigzag/bipartite/decompositions.hpp"
#include "solver/zigzag/bipartite/look.hpp"

namespace gamesweep::bench {

// Teaches a `RiskLearner` from one game, on a board of any size. At each move it follows the line that the
// risks call best until that is decided, backs the risks up, and does so again. Every task on those lines
// then learns its backed-up risk. This is Quentin Cohen-Solal's Descent (2020).
template <typename Geometry>
class Descent {
 public:
  using Set = typename Geometry::Set;

  Descent(const zigzag::bipartite::Terrain<Geometry>& terrain, RiskLearner& learner, std::mt19937_64& random)
      : terrain_(terrain), learner_(learner), random_(random) {}

  // The attacker is to move. Returns the number of examples.
  std::size_t teach(const zigzag::bipartite::Region<Geometry>& region, const Set& token) {
    if (!expander_.open(region, token)) return 0;
    std::optional<std::uint32_t> task = 0;
    for (std::size_t tried = 0;
         const auto way = zigzag::bipartite::Decompositions(expander_, *task).next(tried);)
      task = way->heir();
    // The first moves recur in many games, so some are played without a lesson.
    auto unheeded = static_cast<int>(random_() % 5);
    for (int moves_left = 3; task && moves_left > 0; task = best_line(expand(*task), noise).task) {
      const std::size_t end = examples_.size() + examples_per_move;
      for (std::size_t line = 0; unheeded <= 0 && line < examples_per_move && examples_.size() < end; ++line)
        descend(*task, line == 0 ? decided : sure);
      --unheeded;
      const auto& [ours, theirs, finishes, spares, matching] = expander_.tasks[*task].region;
      if (!terrain_.geometry().outline(ours, theirs).has_island) --moves_left;
    }
    for (const auto& [features, note] : examples_) learner_.add(features, note->risk);
    return examples_.size();
  }

 private:
  using Choices = std::vector<zigzag::bipartite::Choice>;

  struct Note {
    float risk = 0;
    bool is_example = false;
  };
  struct Line {
    std::optional<std::uint32_t> task;
    float risk = 0;
  };

  // Risks, in doublings. A line mostly ends at a task that is sure.
  static constexpr float sure = 9;
  static constexpr float decided = 30;
  static constexpr float noise = 9;
  static constexpr std::size_t examples_per_move = 150;

  float uniform() { return std::uniform_real_distribution<float>()(random_); }

  RiskFeatures features_of(std::uint32_t task) {
    return with_sketch(terrain_.geometry(), expander_.tasks[task],
                       [&](const auto& sketch) { return terrain_.chart().features(sketch); });
  }

  // By hash: a clash only spoils a lesson.
  Note& note_of(std::uint32_t task) {
    const auto [place, is_new] = notes_.try_emplace(expander_.tasks[task].hash);
    if (is_new) place->second.risk = std::clamp(learner_.risk(features_of(task)), 1 - decided, decided - 1);
    return place->second;
  }

  Choices expand(std::uint32_t task) {
    expander_.choices.truncate(0);
    expander_.expand(task, {});
    return {expander_.choices.view().begin(), expander_.choices.view().end()};
  }

  // The riskiest task of the safest choice, as seen through so much noise.
  Line best_line(const Choices& choices, float spread) {
    const auto blurred = [&](float risk, float least) {
      return spread == 0 ? risk : std::clamp(risk, least, 12.0F) + spread * uniform();
    };
    Line best{.risk = decided};
    float lowest = 2 * decided;
    for (const auto& choice : choices) {
      Line line{.risk = -decided};
      float highest = -2 * decided;
      for (std::uint32_t task = choice.first; task < choice.end; ++task) {
        const float risk = note_of(task).risk;
        line.risk = std::max(line.risk, risk);
        if (const float seen = blurred(risk, -12); seen > highest) {
          highest = seen;
          line.task = task;
        }
      }
      if (const float seen = blurred(line.risk, -4); seen < lowest) {
        lowest = seen;
        best = line;
      }
    }
    return best;
  }

  void descend(std::uint32_t task, float cut) {
    Note& note = note_of(task);
    if (std::abs(note.risk) >= decided) return;
    if (!note.is_example) {
      if (std::abs(note.risk) > cut && uniform() > 0.1F) {
        note.risk = std::copysign(decided, note.risk);
        return;
      }
      note.is_example = true;
      examples_.emplace_back(features_of(task), &note);
    }
    const std::uint32_t first_task = expander_.tasks.size();
    const Choices choices = expand(task);
    if (const Line line = best_line(choices, 0); line.task) descend(*line.task, cut);
    note.risk = best_line(choices, 0).risk;
    expander_.tasks.truncate(first_task);
  }

  const zigzag::bipartite::Terrain<Geometry>& terrain_;
  RiskLearner& learner_;
  std::mt19937_64& random_;
  MemoryPool no_memory_{0};
  ProofTable<Geometry::key_words> no_table_{no_memory_};
  zigzag::bipartite::Expander<Geometry> expander_{terrain_, no_table_, vector_level()};
  std::unordered_map<std::uint64_t, Note> notes_;
  std::vector<std::pair<RiskFeatures, const Note*>> examples_;
};

}  // namespace gamesweep::bench
