// The impartial solvers beside their baselines. Each benchmark reports a `check` of its result, which
// bench/suite_impartial.py compares between the two.
#include <benchmark/benchmark.h>
#include <tbb/task_arena.h>

#include <functional>
#include <memory>
#include <numeric>
#include <string>

#include "bench/impartial/baselines.hpp"
#include "solver/core/vector_level.hpp"
#include "solver/impartial/census.hpp"
#include "solver/impartial/misere/position.hpp"
#include "solver/impartial/octal/position.hpp"
#include "solver/impartial/octal/sequence.hpp"
#include "solver/impartial/piece_table.hpp"

namespace gamesweep::impartial {
namespace {

using Work = std::function<std::uint64_t(MemoryPool&, Budget&)>;

void add(const std::string& name, const Work& work, VectorLevel level = VectorLevel::avx512,
         int threads = 1) {
  const auto run = [=](benchmark::State& state) {
    limit_vector_level(level);
    MemoryPool memory(std::size_t{4} << 30);
    Budget budget;
    tbb::task_arena arena(threads);
    std::uint64_t check = 0;
    for ([[maybe_unused]] auto iteration : state) check = arena.execute([&] { return work(memory, budget); });
    state.counters["check"] = static_cast<double>(check);
  };
  benchmark::RegisterBenchmark(name.c_str(), run)->UseRealTime()->Unit(benchmark::kMillisecond)->MinTime(0.2);
}

std::uint64_t total(std::span<const std::uint16_t> values) {
  return std::accumulate(values.begin(), values.end(), std::uint64_t{0});
}

Work octal_values(const std::string& code, Heap count) {
  return [=](MemoryPool& memory, Budget& budget) {
    OctalSequence game(OctalCode(code), memory);
    game.reach(count - 1, budget);
    std::uint64_t sum = 0;
    for (Heap heap = count - 1000; heap < count; ++heap) sum += number(game.at(heap));
    return sum;
  };
}

Work census(unsigned largest_move, ValueKind kind) {
  return [=](MemoryPool&, Budget& budget) {
    return take_census(largest_move, kind, 0, std::uint64_t{1} << (largest_move - 1), budget)
        .longest_period();
  };
}

// Any one changed value changes it.
std::uint64_t fingerprint(std::span<const std::uint16_t> values) {
  return std::accumulate(
      values.begin(), values.end(), std::uint64_t{0},
      [](std::uint64_t sum, std::uint16_t value) { return (sum * 67 + value) % 1'000'000'007; });
}

void add_heap_games() {
  for (const std::string code : {"0.6", "4!.0"}) add("sparse/" + code, octal_values(code, 1 << 21));
  constexpr Heap count = 57;
  for (const std::string code : {"0.77", "0.6"}) {
    add("misere/" + code + "/plain",
        [=](MemoryPool&, Budget&) { return fingerprint(baseline::misere_values(OctalCode(code), count)); });
    add("misere/" + code + "/tuned", [=](MemoryPool& memory, Budget& budget) {
      const auto game = std::make_shared<OctalSequence>(OctalCode(code), memory);
      game->reach(count, budget);
      const auto search = make_misere_search(memory);
      std::vector<std::uint16_t> values(count);
      for (Heap heap = 0; heap < count; ++heap) {
        values[heap] = static_cast<std::uint16_t>(
            MiserePosition(octal_position(game, {heap}), search, budget).genus().misere());
      }
      return fingerprint(values);
    });
  }
}

void add_benchmarks() {
  constexpr Heap side = 2048;
  add("queen/plain", [](MemoryPool&, Budget&) {
    const auto table = baseline::queen_table(side);
    return total(std::span(table).last(side));
  });
  add("queen/tuned", [](MemoryPool& memory, Budget& budget) {
    return total(PieceTable(Piece(Piece::Kind::queen), {side - 1, side - 1}, memory, budget).row(side - 1));
  });
  add("queen-512/plain", [](MemoryPool&, Budget&) {
    const auto table = baseline::queen_table(512);
    return total(std::span(table).last(512));
  });
  add("census/plain", [](MemoryPool&, Budget&) { return baseline::longest_period(26); });
  for (const char* code : {"0.6", "0.007"}) {
    add("octal/" + std::string(code) + "/plain", [=](MemoryPool&, Budget&) {
      const auto values = baseline::octal_values(OctalCode(code), 100'000);
      return total(std::span(values).last(1000));
    });
    add("octal/" + std::string(code) + "/tuned", octal_values(code, 100'000));
  }
  for (const VectorLevel level : {VectorLevel::portable, VectorLevel::avx2, VectorLevel::avx512}) {
    if (level > vector_level()) continue;
    add("census/" + std::string(name(level)), census(26, ValueKind::outcome), level);
    add("grundy-census/" + std::string(name(level)), census(21, ValueKind::grundy), level);
    add("officers/" + std::string(name(level)), octal_values("0.6", 500'000), level);
  }
  for (const int threads : {1, 2}) {
    add("threads/" + std::to_string(threads), octal_values("0.6", 10'000'000), VectorLevel::avx512, threads);
  }
  for (const char* code : {"0.16", "0.56", "0.127", "0.376", "0.354"}) {
    add("period/" + std::string(code), [=](MemoryPool& memory, Budget& budget) {
      return OctalSequence(OctalCode(code), memory).prove_period(100'000'000, budget).value().length;
    });
  }
}

}  // namespace
}  // namespace gamesweep::impartial

int main(int argc, char** argv) {
  benchmark::Initialize(&argc, argv);
  gamesweep::impartial::add_benchmarks();
  gamesweep::impartial::add_heap_games();
  benchmark::RunSpecifiedBenchmarks();
}
