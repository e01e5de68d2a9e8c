// Fits the networks that order the moves of the bipartite search, on random starts of random boards.
#include <algorithm>
#include <array>
#include <cmath>
#include <cstdio>
#include <exception>
#include <filesystem>
#include <random>
#include <string>
#include <vector>

#include "bench/fit/trial.hpp"
#include "solver/zigzag/bipartite/graph.hpp"
#include "solver/zigzag/bipartite/plane.hpp"
#include "solver/zigzag/boards.hpp"

namespace gamesweep::bench {
namespace {

using namespace zigzag;
using namespace zigzag::bipartite;

struct Start {
  Rules rules;
  Cell cell{};
};

int between(int least, int most, std::mt19937_64& random) {
  return std::uniform_int_distribution(least, most)(random);
}

// Half of the starts lean to the centre.
Start random_start(const Shape& shape, Grid grid, std::mt19937_64& random) {
  Rules rules = diagonal_rules(shape, grid);
  const std::vector<int> from_a = distances_from(rules.board, rules.goal(Side::a));
  const std::vector<int> from_b = distances_from(rules.board, rules.goal(Side::b));
  while (true) {
    const bool leans = random() % 2 == 0;
    Coordinates point;
    for (const int extent : shape) {
      const int value = between(0, extent - 1, random);
      point.push_back(leans ? (value + extent / 2) / 2 : value);
    }
    const Cell cell = cell_at(shape, point);
    if (std::min(from_a[index(cell)], from_b[index(cell)]) > 2) return {std::move(rules), cell};
  }
}

// Boards of about equal difficulty: the narrower, the more cells. Those that bench/ times are larger.
Start start_on_plane(std::mt19937_64& random) {
  constexpr std::array longest{44, 29, 23, 19, 16, 14, 12};
  const int width = between(0, 8, random) == 0 ? 6 : between(7, 12, random);
  const int most = longest[static_cast<std::size_t>(width - 6)];
  Shape shape{width, between(std::max(width, most * 4 / 5), most, random)};
  if (random() % 2 == 0) std::swap(shape[0], shape[1]);
  return random_start(shape, Grid::square, random);
}

Start start_on_graph(std::mt19937_64& random) {
  if (random() % 8 == 0) return random_start({between(10, 11, random), 11}, Grid::honeycomb, random);
  static const std::vector<Shape> shapes{{3, 3, 5},    {3, 3, 6},    {3, 3, 7},   {3, 4, 4},
                                         {3, 4, 5},    {4, 4, 4},    {2, 5, 7},   {3, 5, 5},
                                         {2, 2, 3, 4}, {2, 3, 3, 3}, {2, 2, 3, 5}};
  return random_start(shapes[random() % shapes.size()], Grid::square, random);
}

// Asks both questions, as far as needed. Returns the nodes.
template <typename Geometry>
std::uint64_t try_out(const Start& start, const Layouts& layouts, Learner& learner, std::mt19937_64& random) {
  std::uint64_t nodes = 0;
  for (const Side attacker : {Side::a, Side::b}) {
    const Kind token_kind = attacker == Side::a ? Kind::theirs : Kind::ours;
    const std::uint8_t colour = layouts[0].places[index(start.cell)].kind == token_kind ? 0 : 1;
    const Terrain<Geometry> terrain(start.rules, attacker, layouts[colour], colour);
    typename Geometry::Set targets;
    const Region<Geometry> region = terrain.compile({{start.cell}}, targets);
    const auto token = terrain.single(start.cell);
    Trial<Geometry> trial(terrain, learner, random, 1'000'000);
    const Verdict verdict = trial.run(
        region, attacker == Side::a ? token : terrain.geometry().theirs_beside(token) & region.theirs);
    trial.teach();
    nodes += trial.nodes();
    if (verdict != Verdict::no) break;
  }
  return nodes;
}

std::uint64_t try_one(bool on_graph, Learner& learner, std::mt19937_64& random) {
  if (on_graph) {
    const Start start = start_on_graph(random);
    return try_out<Graph<1>>(start, graph_layouts(two_colouring(start.rules.board).value()), learner, random);
  }
  const Start start = start_on_plane(random);
  const Layouts layouts = plane_layouts(start.rules.board).value();
  return std::max(layouts[0].bits, layouts[1].bits) <= 64
             ? try_out<Plane<64>>(start, layouts, learner, random)
             : try_out<Plane<128>>(start, layouts, learner, random);
}

void fit(bool on_graph, const std::filesystem::path& file, int rounds, float rate, std::uint64_t seed) {
  std::mt19937_64 random(seed);
  Learner learner(file, random);
  for (int round = 1; round <= rounds; ++round) {
    double logarithms = 0;
    int starts = 0;
    for (std::uint64_t in_all = 0; in_all < 20'000'000; ++starts) {
      const std::uint64_t nodes = try_one(on_graph, learner, random);
      in_all += nodes;
      logarithms += std::log(static_cast<double>(nodes + 1000));
      learner.learn(rate, random);
    }
    learner.save();
    std::printf("Round %d: %d starts, of typically %.0f nodes; %d steps so far\n", round, starts,
                std::exp(logarithms / starts), learner.steps());
    std::fflush(stdout);
  }
}

}  // namespace
}  // namespace gamesweep::bench

int main(int argc, char** argv) try {
  const std::vector<std::string> words(argv, argv + argc);
  if (words.size() != 6 || (words[1] != "plane" && words[1] != "graph")) {
    std::fputs("Usage: bench_fit plane|graph WEIGHTS_FILE ROUNDS RATE SEED\n", stderr);
    return 2;
  }
  gamesweep::bench::fit(words[1] == "graph", words[2], std::stoi(words[3]), std::stof(words[4]),
                        std::stoull(words[5]));
} catch (const std::exception& error) {
  std::fprintf(stderr, "bench_fit: %s\n", error.what());
  return 1;
}
