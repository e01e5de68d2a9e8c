// Long searches of the square grid: the time for a node, simulated threads, and forecasts.
#include <benchmark/benchmark.h>

#include <algorithm>
#include <chrono>
#include <string>
#include <vector>

#include "bench/square/lock_step_crew.hpp"
#include "solver/core/outlook.hpp"
#include "solver/zigzag/bipartite/bipartite_prover.hpp"
#include "solver/zigzag/boards.hpp"

namespace gamesweep::bench {
namespace {

std::string name_of(const zigzag::Shape& shape) {
  return std::to_string(shape[0]) + "x" + std::to_string(shape[1]);
}

// Returns the nodes that it took.
double solve_centre(const zigzag::Shape& shape, Crew& crew, Budget& budget) {
  const zigzag::Rules rules = zigzag::diagonal_rules(shape);
  const zigzag::Position centre{{zigzag::cell_at(shape, {shape[0] / 2, shape[1] / 2})}};
  MemoryPool memory(std::size_t{8} << 30U);
  const auto prover = zigzag::make_bipartite_prover(rules, memory, SearchTeam(crew));
  if (prover->can_win(zigzag::Side::a, centre, budget).verdict == zigzag::Verdict::no)
    prover->can_win(zigzag::Side::b, centre, budget);
  return static_cast<double>(prover->statistics().nodes);
}

void time_nodes(benchmark::State& state, const zigzag::Shape& shape, std::uint64_t nodes) {
  for ([[maybe_unused]] auto iteration : state) {
    LockStepCrew alone(1);
    Budget whole;
    Budget slice(whole, nodes);
    state.counters["nodes"] = solve_centre(shape, alone, slice);
  }
}

void simulate(benchmark::State& state, const zigzag::Shape& shape, std::size_t threads) {
  for ([[maybe_unused]] auto iteration : state) {
    LockStepCrew crew(threads);
    Budget budget;
    state.counters["nodes"] = solve_centre(shape, crew, budget);
    state.counters["elapsed_nodes"] = static_cast<double>(crew.elapsed_nodes());
  }
}

// One thread, which notes between its turns what a user would have read.
class Onlooker final : public Crew {
 public:
  struct Reading {
    double seconds;
    double seconds_left;
  };

  explicit Onlooker(const Budget& budget) : watch_(budget) {}

  [[nodiscard]] double seconds() const {
    return std::chrono::duration<double>(Budget::Clock::now() - start_).count();
  }
  // The first at or after that time.
  [[nodiscard]] const Reading* reading_at(double seconds) const {
    const auto found = std::ranges::lower_bound(readings_, seconds, {}, &Reading::seconds);
    return found == readings_.end() ? nullptr : &*found;
  }

  [[nodiscard]] std::size_t size() const override { return 1; }
  void start(std::function<void()> /*help*/) override {}
  void wait() override {}
  void pause() override {
    if (++turns_ % 64 != 0) return;
    if (const auto forecast = watch_.outlook().forecast)
      readings_.push_back({seconds(), forecast->seconds_left});
  }

 private:
  OutlookWatch watch_;
  Budget::Clock::time_point start_ = Budget::Clock::now();
  std::uint64_t turns_ = 0;
  std::vector<Reading> readings_;
};

void check_forecast(benchmark::State& state, const zigzag::Shape& shape) {
  for ([[maybe_unused]] auto iteration : state) {
    Budget budget;
    Onlooker onlooker(budget);
    solve_centre(shape, onlooker, budget);
    const double total = onlooker.seconds();
    const Onlooker::Reading* reading = onlooker.reading_at(total / 5);
    if (reading == nullptr) return state.SkipWithError("the search made no forecast");
    state.counters["forecast_seconds"] = reading->seconds_left;
    state.counters["seconds_left"] = total - reading->seconds;
  }
}

template <typename Run, typename... Arguments>
void add(const std::string& name, Run run, const Arguments&... arguments) {
  benchmark::RegisterBenchmark(name.c_str(), run, arguments...)->Iterations(1);
}

void register_all() {
  using zigzag::Shape;
  // Each pair makes equally many nodes, so that its tables are of one size.
  for (const Shape& shape : {Shape{15, 15}, {15, 17}})
    add("node/" + name_of(shape), time_nodes, shape, 2'000'000);
  for (const Shape& shape : {Shape{7, 31}, {7, 35}})
    add("node/" + name_of(shape), time_nodes, shape, 250'000);
  for (const Shape& shape : {Shape{13, 13}, {13, 15}}) {
    for (const std::size_t threads : {1, 64})
      add("lock-step/" + name_of(shape) + "/" + std::to_string(threads), simulate, shape, threads);
  }
  // The estimate was fitted to none of these. Each lasts long enough for a progress line.
  for (const Shape& shape : {Shape{11, 19}, {7, 43}, {9, 29}, {12, 17}, {11, 21}})
    add("forecast/" + name_of(shape), check_forecast, shape);
}

}  // namespace
}  // namespace gamesweep::bench

int main(int argc, char** argv) {
  gamesweep::bench::register_all();
  benchmark::Initialize(&argc, argv);
  benchmark::RunSpecifiedBenchmarks();
}
