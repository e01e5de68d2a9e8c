#include "jobs/games/impartial/partisan_subtraction.hpp"

#include <algorithm>
#include <cmath>

#include "jobs/games/impartial/subtraction_routes.hpp"
#include "jobs/games/impartial/subtraction_sets.hpp"
#include "jobs/positions/sweeps.hpp"
#include "solver/impartial/partisan_subtraction.hpp"

namespace gamesweep::jobs {
namespace {

using impartial::Heap;
using impartial::PartisanSubtraction;
using impartial::SubtractionPair;

std::vector<Column> pair_keys(Column last) {
  return {key_column("left", ColumnType::text, "The numbers that Left may take"),
          key_column("right", ColumnType::text, "The numbers that Right may take"), std::move(last)};
}

std::vector<Column> class_period_columns() {
  return joined_columns(
      {pair_keys(key_column("largest_move", ColumnType::integer, "The greatest move of either player")),
       route_columns()});
}

PositionColumns partisan_heap_columns(Detail detail) {
  return {.keys = pair_keys(heap_column()),
          .answers = Answers::class_and_moves,
          .move_help = "The number to take",
          .detail = detail};
}

JobEstimate pair_estimate(const SubtractionPair& pair, double heaps) {
  if (pair[0].is_finite() && pair[1].is_finite())
    heaps = std::min(heaps, 30.0 * std::max(pair[0].moves.back(), pair[1].moves.back()));
  const double moves = moves_below(pair[0], heaps) + moves_below(pair[1], heaps);
  return {"left " + pair[0].text() + " right " + pair[1].text(), 1e-6 + 1e-9 * heaps * (moves / 32 + 8)};
}

std::unique_ptr<Workspace> pair_workspace(const SubtractionPair& pair, values::Convention convention,
                                          MemoryPool& memory) {
  return workspace_with(std::make_shared<PartisanSubtraction>(pair, memory, convention), convention, memory);
}

class ClassPeriods final : public ConventionSweep {
 public:
  ClassPeriods(SubtractionPairs pairs, values::Convention convention)
      : ConventionSweep(class_period_columns(), convention), pairs_(std::move(pairs)) {}

  [[nodiscard]] std::size_t size() const override { return pairs_.pairs.size(); }
  [[nodiscard]] std::size_t skipped() const override { return pairs_.skipped; }
  [[nodiscard]] Row own_key(std::size_t job) const override {
    const auto& [left, right] = pairs_.pairs[job];
    return {left.text(), right.text(), integer(std::max(left.moves.back(), right.moves.back()))};
  }
  [[nodiscard]] JobEstimate own_estimate(std::size_t job) const override {
    return pair_estimate(pairs_.pairs[job], HUGE_VAL);
  }
  [[nodiscard]] std::unique_ptr<Workspace> open_workspace(std::size_t job,
                                                          MemoryPool& memory) const override {
    return pair_workspace(pairs_.pairs[job], convention(), memory);
  }

 private:
  void fill(std::size_t job, JobContext& context, Answer& answer) const override {
    PartisanSubtraction& game = *solver_of<PartisanSubtraction>(context);
    const auto& [left, right] = pairs_.pairs[job];
    const ProvedRoute route{
        .period = game.prove_period(context.budget),
        .at = [&](Heap heap) { return static_cast<std::size_t>(game.class_of(heap)) - 1; },
        .letters = "LRNP"};
    answer.values = route.entries();
    if (route.is_cut())
      answer.arrays.push_back(route.whole(left.text() + " against " + right.text(), {"L", "R", "N", "P"}));
  }

  SubtractionPairs pairs_;
};

class PartisanHeaps final : public PositionSweep {
 public:
  PartisanHeaps(SubtractionPairs pairs, Integers heaps, Detail detail, values::Convention convention)
      : PositionSweep(partisan_heap_columns(detail), convention),
        pairs_(std::move(pairs)),
        heaps_(std::move(heaps)) {}

  [[nodiscard]] std::size_t size() const override { return pairs_.pairs.size() * heaps_.size(); }
  [[nodiscard]] std::size_t skipped() const override { return pairs_.skipped * heaps_.size(); }
  [[nodiscard]] Row own_key(std::size_t job) const override {
    return {pair(job)[0].text(), pair(job)[1].text(), integer(heap(job))};
  }
  // The heaps of a sweep share the cost of the largest, but each writes out its own value.
  [[nodiscard]] JobEstimate own_estimate(std::size_t job) const override {
    const auto objects = static_cast<double>(heap(job));
    JobEstimate estimate = pair_estimate(pair(job), objects);
    estimate.seconds = 1e-6 + estimate.seconds / static_cast<double>(heaps_.size());
    if (detail() == Detail::canonical) estimate.seconds += 1e-5 * objects;
    return estimate;
  }
  [[nodiscard]] std::unique_ptr<Workspace> open_workspace(std::size_t job,
                                                          MemoryPool& memory) const override {
    return pair_workspace(pair(job), convention(), memory);
  }
  [[nodiscard]] positions::PositionPtr position(std::size_t job, JobContext& context) const override {
    const auto& game = solver_of<PartisanSubtraction>(context);
    game->reach(heap(job), context.budget);
    return partisan_subtraction_position(game, heap(job));
  }

 private:
  [[nodiscard]] const SubtractionPair& pair(std::size_t job) const {
    return pairs_.pairs[job / heaps_.size()];
  }
  [[nodiscard]] Heap heap(std::size_t job) const { return static_cast<Heap>(heaps_[job % heaps_.size()]); }

  SubtractionPairs pairs_;
  Integers heaps_;
};

}  // namespace

std::vector<Column> partisan_subtraction_columns() {
  return joined_columns({class_period_columns(), partisan_heap_columns(Detail::outcome).list()});
}

std::unique_ptr<Sweep> plan_partisan_subtraction(const Parameters& parameters) {
  SubtractionPairs pairs = read_subtraction_pairs(parameters);
  const Detail detail = read_detail(parameters, true);
  if (!parameters.has("heap")) {
    require_period(parameters, "left", pairs.last_kinds[0], detail);
    require_period(parameters, "right", pairs.last_kinds[1], detail);
    return std::make_unique<ClassPeriods>(std::move(pairs), read_convention(parameters));
  }
  Integers heaps = read_heaps(parameters, std::ranges::max(pairs.last_kinds));
  if (detail == Detail::canonical && std::cmp_greater(heaps.back(), PartisanSubtraction::largest_valued_heap))
    parameters["heap"].fail("a partisan heap has a value, alone or in a sum, only up to 10,000");
  parameters.count_jobs({pairs.pairs.size(), heaps.size()});
  return std::make_unique<PartisanHeaps>(std::move(pairs), std::move(heaps), detail,
                                         read_convention(parameters));
}

}  // namespace gamesweep::jobs
