// Any change to a search's rules, its order of moves or its table changes a number here; a refactoring must
// not.
#include <gtest/gtest.h>
#include <oneapi/tbb/task_arena.h>

#include "solver/core/outlook.hpp"
#include "solver/zigzag/analysis.hpp"
#include "solver/zigzag/certificate/certify.hpp"
#include "solver/zigzag/solver.hpp"

namespace gamesweep::zigzag {
namespace {

constexpr std::size_t signature_memory = std::size_t{64} << 20U;

template <typename Work>
auto on_one_thread(const Work& work) {
  return tbb::task_arena(1).execute(work);
}

std::uint64_t nodes_from(const Shape& shape, const Coordinates& start, Stuck stuck = Stuck::draw) {
  MemoryPool memory(signature_memory);
  Budget unlimited;
  Solver solver(diagonal_rules(shape, Grid::square, stuck), memory);
  on_one_thread([&] { solver.solve({{cell_at(shape, start)}}, unlimited); });
  return solver.statistics().nodes;
}

TEST(Signature, OfEachBipartiteGeometry) {
  EXPECT_EQ(nodes_from({9, 9}, {4, 4}), 2085U);
  EXPECT_EQ(nodes_from({5, 31}, {2, 14}), 1063U);
  EXPECT_EQ(nodes_from({5, 39}, {2, 18}), 1788U);
  EXPECT_EQ(nodes_from({5, 47}, {2, 22}), 2692U);
  EXPECT_EQ(nodes_from({4, 80}, {2, 40}), 537U);
  EXPECT_EQ(nodes_from({4, 100}, {2, 50}), 682U);
  EXPECT_EQ(nodes_from({3, 201}, {1, 99}), 253U);
  EXPECT_EQ(nodes_from({3, 3, 5}, {1, 1, 2}), 710U);
  EXPECT_EQ(nodes_from({2, 2, 40}, {0, 0, 6}), 96U);
  EXPECT_EQ(nodes_from({2, 2, 100}, {0, 0, 4}), 165U);
}

TEST(Signature, OfTheRisksRoundAnIsland) {
  EXPECT_EQ(nodes_from({9, 11}, {6, 8}), 15187U);
  EXPECT_EQ(nodes_from({8, 10}, {3, 3}), 1253U);
}

TEST(Signature, OfTheSearchByTheLetterOfTheRules) {
  EXPECT_EQ(nodes_from({8, 8}, {3, 3}, Stuck::wins), 55018U);

  MemoryPool memory(signature_memory);
  Budget unlimited;
  const auto referee = make_referee({make_lattice({6, 6}), {cell_at(0), cell_at(35), cell_at(5)}}, memory);
  on_one_thread([&] { find_winner(*referee, {{cell_at(14)}}, unlimited); });
  EXPECT_EQ(referee->statistics().nodes, 86U);
}

TEST(Signature, OfAForecast) {
  MemoryPool memory(signature_memory);
  Budget unlimited;
  Budget slice(unlimited, 70'000);
  const OutlookWatch watch(slice);
  Solver solver(diagonal_rules({13, 13}), memory);
  on_one_thread([&] { solver.solve({{cell_at(84)}}, slice); });
  EXPECT_NEAR(watch.outlook().forecast.value_or(Outlook::Forecast{}).share_done, 0.229888, 1e-6);
}

std::size_t certificate_bytes(const Lattice& lattice, Stuck stuck, const Coordinates& start) {
  MemoryPool memory(signature_memory);
  Budget unlimited;
  Solver solver(diagonal_rules(lattice.shape, lattice.grid, stuck), memory);
  const Position position{{cell_at(lattice.shape, start)}};
  std::size_t bytes = 0;
  on_one_thread([&] {
    const Outcome outcome = solver.solve(position, unlimited).outcome;
    certificate::ProofLog log(solver.rules().board.size(), {}, memory, unlimited);
    certificate::log_proof(solver, position, outcome, log);
    log.encode(certificate::claim_on(lattice, solver.rules(), position, outcome),
               [&](std::string_view piece) { bytes += piece.size(); });
  });
  return bytes;
}

TEST(Signature, OfTheWritersOfCertificates) {
  EXPECT_EQ(certificate_bytes({{9, 9}}, Stuck::draw, {4, 4}), 24928U);
  EXPECT_EQ(certificate_bytes({{8, 8}}, Stuck::draw, {3, 3}), 10150U);
  EXPECT_EQ(certificate_bytes({{6, 6}, Grid::king}, Stuck::loses, {3, 3}), 8611U);
}

}  // namespace
}  // namespace gamesweep::zigzag
