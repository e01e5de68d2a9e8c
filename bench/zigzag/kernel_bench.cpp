// The kernels of the search, on the open 11x11 board after the first move from the centre.
#include <benchmark/benchmark.h>

#include <random>

#include "solver/zigzag/bipartite/decompositions.hpp"
#include "solver/zigzag/bipartite/plane.hpp"
#include "solver/zigzag/boards.hpp"

namespace gamesweep::bench {
namespace {

using namespace zigzag;
using namespace zigzag::bipartite;
using Narrow = Plane<41>;
using NarrowTable = ProofTable<Narrow::key_words>;

struct OpenBoard {
  Rules rules = diagonal_rules({11, 11});
  Position position{{cell_at({11, 11}, {5, 5}), cell_at({11, 11}, {4, 5})}};
  Terrain<Narrow> terrain{rules, Side::b, plane_layouts(rules.board).value()[0], 0};
  Narrow::Set targets;
  Region<Narrow> region = terrain.compile(position, targets);
  Narrow::Set token = terrain.single(position.token());
};

void flood_fill(benchmark::State& state) {
  OpenBoard board;
  const Reducer<Narrow> reducer(board.terrain.geometry());
  for ([[maybe_unused]] auto iteration : state) {
    benchmark::DoNotOptimize(board.region);
    benchmark::DoNotOptimize(reducer.cut_off(board.region));
  }
}
BENCHMARK(flood_fill)->Name("kernel/flood fill");

void matching_from_nothing(benchmark::State& state) {
  const OpenBoard board;
  Matcher<Narrow> matcher(board.terrain.geometry());
  for ([[maybe_unused]] auto iteration : state) {
    Region<Narrow> region = board.region;
    region.spares = region.ours;
    benchmark::DoNotOptimize(matcher.match(region, region.theirs));
  }
}
BENCHMARK(matching_from_nothing)->Name("kernel/matching from nothing");

// Three moves with three replies each: repairing the matching, and every reduction.
void expansion(benchmark::State& state, VectorLevel level) {
  const OpenBoard board;
  MemoryPool memory(0);
  const NarrowTable table(memory);
  Expander<Narrow> expander(board.terrain, table, std::min(level, vector_level()));
  expander.open(board.region, board.token);
  Decompositions(expander, 0).split();
  for ([[maybe_unused]] auto iteration : state) {
    expander.tasks.truncate(1);
    expander.choices.truncate(0);
    expander.expand(0, {});
    benchmark::ClobberMemory();
  }
}
BENCHMARK_CAPTURE(expansion, scalar, VectorLevel::portable)->Name("kernel/reductions of a node, scalar");
BENCHMARK_CAPTURE(expansion, vector, VectorLevel::avx512)->Name("kernel/reductions of a node, in lanes");

void table_probe_and_store(benchmark::State& state) {
  MemoryPool memory(static_cast<std::size_t>(state.range(0)) << 20U);
  NarrowTable table(memory);
  while (table.room(UINT64_MAX) == 0) table.grow();
  std::mt19937_64 random(1);
  for ([[maybe_unused]] auto iteration : state) {
    const NarrowTable::Key key{random() % (2 * table.capacity())};
    const std::uint64_t hash = NarrowTable::hash(key);
    if (!table.probe(key, hash)) table.store(key, hash, true, key[0] % 64);
  }
}
BENCHMARK(table_probe_and_store)->Name("kernel/table probe and store, MiB")->Arg(1)->Arg(256);

}  // namespace
}  // namespace gamesweep::bench
