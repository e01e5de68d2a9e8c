// Whole searches: the baseline and the real solver on the same positions, each from an empty table.
#include <benchmark/benchmark.h>
#include <oneapi/tbb/task_arena.h>

#include <array>
#include <string>

#include "bench/zigzag/baseline.hpp"
#include "solver/core/vector_level.hpp"
#include "solver/zigzag/boards.hpp"
#include "solver/zigzag/solver.hpp"

namespace gamesweep::bench {
namespace {

struct Instance {
  int rows;
  int cols;
  int start_row;
  int start_col;

  [[nodiscard]] std::string name() const { return std::to_string(rows) + "x" + std::to_string(cols); }
};

constexpr std::array<Instance, 4> speed_suite{{{9, 9, 4, 4}, {9, 11, 4, 5}, {7, 15, 3, 7}, {10, 10, 5, 5}}};

void time_baseline(benchmark::State& state, Instance instance) {
  for ([[maybe_unused]] auto iteration : state) {
    const BaselineResult result =
        solve_baseline(instance.rows, instance.cols, instance.start_row, instance.start_col);
    state.SetIterationTime(result.seconds);
    state.counters["nodes"] = static_cast<double>(result.nodes);
    state.counters["outcome"] = static_cast<double>(result.outcome);
  }
}

void time_solver(benchmark::State& state, Instance instance, VectorLevel level, int threads) {
  limit_vector_level(level);
  const zigzag::Shape shape{instance.rows, instance.cols};
  const zigzag::Position start{{zigzag::cell_at(shape, {instance.start_row, instance.start_col})}};
  tbb::task_arena(threads).execute([&] {
    for ([[maybe_unused]] auto iteration : state) {
      MemoryPool memory(std::size_t{1} << 30);
      zigzag::Solver solver(zigzag::diagonal_rules(shape), memory);
      Budget budget;
      state.counters["outcome"] = static_cast<double>(solver.solve(start, budget).outcome);
      state.counters["nodes"] = static_cast<double>(solver.statistics().nodes);
    }
  });
  limit_vector_level(VectorLevel::avx512);
}

void register_searches() {
  for (const int threads : {1, 2}) {
    benchmark::RegisterBenchmark(("threads/" + std::to_string(threads)).c_str(), time_solver,
                                 Instance{11, 11, 5, 5}, vector_level(), threads)
        ->UseRealTime();
  }
  for (const Instance& instance : speed_suite) {
    benchmark::RegisterBenchmark(("baseline/" + instance.name()).c_str(), time_baseline, instance)
        ->Iterations(1)
        ->UseManualTime();
    benchmark::RegisterBenchmark(("solver/" + instance.name()).c_str(), time_solver, instance, vector_level(),
                                 1)
        ->UseRealTime();
  }
  for (const VectorLevel level : {VectorLevel::portable, VectorLevel::avx2, VectorLevel::avx512}) {
    if (level > vector_level()) continue;
    benchmark::RegisterBenchmark(("level/" + std::string(name(level))).c_str(), time_solver,
                                 speed_suite.back(), level, 1)
        ->UseRealTime();
  }
}

}  // namespace
}  // namespace gamesweep::bench

int main(int argc, char** argv) {
  gamesweep::bench::register_searches();
  benchmark::Initialize(&argc, argv);
  benchmark::RunSpecifiedBenchmarks();
}
