#include <algorithm>
#include <cmath>
#include <numeric>

#include "jobs/games/impartial/games.hpp"
#include "jobs/games/impartial/partisan_subtraction.hpp"
#include "jobs/games/impartial/subtraction_routes.hpp"
#include "jobs/games/impartial/subtraction_sets.hpp"
#include "jobs/positions/match.hpp"
#include "jobs/positions/sweeps.hpp"
#include "solver/impartial/subtraction.hpp"

namespace gamesweep::jobs {
namespace {

using impartial::Heap;
using impartial::Period;
using impartial::SubtractionSequence;
using impartial::SubtractionSet;
using impartial::ValueKind;

constexpr Heap largest_heap_with_length = 1'000'000;

Column moves_column() { return key_column("moves", ColumnType::text, "The numbers that a move may take"); }

std::vector<Column> subtraction_period_columns() {
  const auto number = [](const char* name, const char* help) {
    return answer_column(name, ColumnType::integer, help);
  };
  return joined_columns(
      {{moves_column(), key_column("smallest_move", ColumnType::integer, "The least of them"),
        key_column("largest_move", ColumnType::integer, "The greatest of them"),
        key_column("move_count", ColumnType::integer, "How many they are")},
       route_columns(),
       {number("longest_wins", "The longest run of wins"),
        number("longest_losses", "The longest run of losses"),
        number("divisor", "The greatest common divisor of the moves"),
        number("reduced_period", "The win/lose period of the set divided by `divisor`"),
        number("grundy_preperiod", "The least heap from which the Grundy values repeat"),
        number("grundy_period", "The least period of the Grundy values")}});
}

PositionColumns subtraction_heap_columns(Detail detail) {
  return {{moves_column(), heap_column()},
          Answers::grundy,
          "The numbers to take",
          {answer_column(
              "game_length", ColumnType::integer,
              "Moves until the end if the winner hurries and the loser delays; for heaps up to 1,000,000")},
          detail};
}

std::uint32_t divisor_of(const SubtractionSet& set) {
  std::uint32_t divisor = 0;
  for (const std::uint32_t move : set.moves) divisor = std::gcd(divisor, move);
  return divisor;
}

// What the periods and the heaps of one set share.
struct SubtractionSequences {
  SubtractionSequences(const SubtractionSet& set, impartial::Convention convention, MemoryPool& memory)
      : route(set, ValueKind::outcome, memory, convention),
        grundy(std::make_shared<SubtractionSequence>(set, ValueKind::grundy, memory, convention)),
        lengths(memory) {
    const std::uint32_t divisor = divisor_of(set);
    if (!set.is_finite() || divisor == 1) return;
    SubtractionSet reduced = set;
    for (std::uint32_t& move : reduced.moves) move /= divisor;
    reduced_route.emplace(std::move(reduced), ValueKind::outcome, memory, convention);
  }

  void save(ProgressWriter& writer) const {
    route.save(writer);
    grundy->save(writer);
    lengths.save(writer);
    if (reduced_route) reduced_route->save(writer);
  }
  void restore(ProgressReader& reader) {
    route.restore(reader);
    grundy->restore(reader);
    // Version 0.1 saved neither, and what follows there belongs to the next part of a sum.
    if (lengths.restore(reader) && reduced_route) reduced_route->restore(reader);
  }

  SubtractionSequence route;
  std::shared_ptr<SubtractionSequence> grundy;
  impartial::SubtractionLengths lengths;
  // Of the set divided by its divisor. It is solved by itself, so that the law of multiples can be put to the
  // test.
  std::optional<SubtractionSequence> reduced_route;
};

std::unique_ptr<Workspace> subtraction_workspace(const SubtractionSet& set, impartial::Convention convention,
                                                 MemoryPool& memory) {
  return workspace_with(std::make_shared<SubtractionSequences>(set, convention, memory), convention, memory);
}

JobEstimate subtraction_estimate(const SubtractionSet& set, double heaps) {
  const double moves = moves_below(set, heaps);
  if (set.is_finite()) heaps = std::min(heaps, 30.0 * set.moves.back());
  return {set.text(), 1e-6 + 1e-9 * heaps * (moves + 8)};
}

class SubtractionPeriods final : public ConventionSweep {
 public:
  SubtractionPeriods(SubtractionSets sets, impartial::Convention convention)
      : ConventionSweep(subtraction_period_columns(), convention), sets_(std::move(sets)) {}

  [[nodiscard]] std::size_t size() const override { return sets_.sets.size(); }
  [[nodiscard]] std::size_t skipped() const override { return sets_.skipped; }
  [[nodiscard]] Row own_key(std::size_t job) const override {
    const SubtractionSet& set = sets_.sets[job];
    return {set.text(), integer(set.moves.front()), integer(set.moves.back()), integer(set.moves.size())};
  }
  [[nodiscard]] JobEstimate own_estimate(std::size_t job) const override {
    return subtraction_estimate(sets_.sets[job], HUGE_VAL);
  }
  [[nodiscard]] std::unique_ptr<Workspace> open_workspace(std::size_t job,
                                                          MemoryPool& memory) const override {
    return subtraction_workspace(sets_.sets[job], convention(), memory);
  }

 private:
  void fill(std::size_t job, JobContext& context, Answer& answer) const override {
    SubtractionSequences& sequences = *solver_of<SubtractionSequences>(context);
    SubtractionSequence& route = sequences.route;
    const Period period = route.prove_period(context.budget);
    const ProvedRoute proved{period, [&](Heap heap) { return route.at(heap); }, "01"};
    answer.values = proved.entries();
    const Period reduced =
        sequences.reduced_route ? sequences.reduced_route->prove_period(context.budget) : period;
    const Period grundy = sequences.grundy->prove_period(context.budget);

    // These walk the whole route, so they wait until no stop can make them do it again.
    const impartial::Blocks blocks = longest_blocks(route, period);
    if (proved.is_cut()) answer.arrays.push_back(proved.whole(route.set().text(), {"loss", "win"}));
    answer.values.insert(answer.values.end(),
                         {integer(blocks.wins), integer(blocks.losses), integer(divisor_of(sets_.sets[job])),
                          integer(reduced.length), integer(grundy.start), integer(grundy.length)});
  }

  SubtractionSets sets_;
};

class SubtractionHeaps final : public PositionSweep {
 public:
  SubtractionHeaps(SubtractionSets sets, Integers heaps, Detail detail, impartial::Convention convention)
      : PositionSweep(subtraction_heap_columns(detail), convention),
        sets_(std::move(sets)),
        heaps_(std::move(heaps)) {}

  [[nodiscard]] std::size_t size() const override { return sets_.sets.size() * heaps_.size(); }
  [[nodiscard]] std::size_t skipped() const override { return sets_.skipped * heaps_.size(); }
  [[nodiscard]] Row own_key(std::size_t job) const override { return {set(job).text(), integer(heap(job))}; }
  // The heaps of a sweep share the cost of the largest.
  [[nodiscard]] JobEstimate own_estimate(std::size_t job) const override {
    JobEstimate estimate = subtraction_estimate(set(job), static_cast<double>(heap(job)));
    estimate.seconds = 1e-6 + estimate.seconds / static_cast<double>(heaps_.size());
    return estimate;
  }
  [[nodiscard]] std::unique_ptr<Workspace> open_workspace(std::size_t job,
                                                          MemoryPool& memory) const override {
    return subtraction_workspace(set(job), convention(), memory);
  }
  [[nodiscard]] positions::PositionPtr position(std::size_t job, JobContext& context) const override {
    const auto& grundy = solver_of<SubtractionSequences>(context)->grundy;
    grundy->reach(heap(job), context.budget);
    return subtraction_position(grundy, heap(job));
  }

 private:
  [[nodiscard]] const SubtractionSet& set(std::size_t job) const { return sets_.sets[job / heaps_.size()]; }
  [[nodiscard]] Heap heap(std::size_t job) const { return static_cast<Heap>(heaps_[job % heaps_.size()]); }

  void fill_extras(std::size_t job, const positions::Position& /*position*/, JobContext& context,
                   Row& values) const override {
    SubtractionSequences& sequences = *solver_of<SubtractionSequences>(context);
    const bool has_length = heap(job) <= largest_heap_with_length;
    values.push_back(has_length ? integer(sequences.lengths.of(*sequences.grundy, heap(job), context.budget))
                                : Value{});
  }

  SubtractionSets sets_;
  Integers heaps_;
};

std::unique_ptr<Sweep> plan_subtraction(const Parameters& parameters) {
  if (parameters.has("left") || parameters.has("right")) return plan_partisan_subtraction(parameters);
  SubtractionSets sets = read_subtraction_sets(parameters);
  const Detail detail = read_detail(parameters, false);
  if (!parameters.has("heap")) {
    require_period(parameters, "moves", sets.last_kind(), detail);
    return std::make_unique<SubtractionPeriods>(std::move(sets), read_convention(parameters));
  }
  Integers heaps = read_heaps(parameters, sets.last_kind());
  parameters.count_jobs({sets.sets.size(), heaps.size()});
  return std::make_unique<SubtractionHeaps>(std::move(sets), std::move(heaps), detail,
                                            read_convention(parameters));
}

}  // namespace

Game subtraction_game() {
  return with_misere_play(with_values(
      {.name = "subtraction",
       .summary = "Take from one heap a number that is in a fixed set",
       .rules = "A move takes from the heap a number of objects that is in the set `moves`, or in a partisan "
                "game in "
                "the mover's own set, `left` or `right`. Whoever cannot move loses. Without `heap`, a row "
                "gives the "
                "winning route and its proved periods.",
       .keys = {{"moves", "",
                 "A set [1, 3, 4], a list of sets, {all: 1..10}, a family [1, 2..20], "
                 "{subsets: 1..8} with an optional `size`, {allbut: [2, 3]}, squares, primes or fibonacci"},
                {"left", "", "Left's moves in a partisan game, in the forms of `moves`"},
                {"right", "", "Right's moves in a partisan game, in the forms of `moves`"},
                {"multiple", "1", "Multiplies every move of each set"},
                {"heap", "",
                 "The number of objects, up to 10^18 (10^9 for an infinite set, 65535 for allbut, 10000 for "
                 "a partisan value)"},
                to_move_key()},
       .columns =
           joined_columns({subtraction_period_columns(), subtraction_heap_columns(Detail::grundy).list(),
                           partisan_subtraction_columns()}),
       .plan = plan_subtraction}));
}

}  // namespace gamesweep::jobs
