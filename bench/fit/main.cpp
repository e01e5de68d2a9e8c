// Fits the networks that order the bipartite search, on random starts of random boards.
#include <algorithm>
#include <cmath>
#include <cstdio>
#include <exception>
#include <filesystem>
#include <random>
#include <string>
#include <vector>

#include "bench/fit/descent.hpp"
#include "bench/fit/starts.hpp"
#include "bench/fit/trial.hpp"
#include "solver/zigzag/bipartite/graph.hpp"
#include "solver/zigzag/bipartite/plane.hpp"
#include "solver/zigzag/boards.hpp"

namespace gamesweep::bench {
namespace {

using namespace zigzag;
using namespace zigzag::bipartite;

// Calls `ask(terrain, region, tokens)` for A and then, if that returns true, for B. The attacker is to move,
// with the token on one of `tokens`.
template <typename Geometry>
void ask_in(const Start& start, const Layouts& layouts, const auto& ask) {
  for (const Side attacker : {Side::a, Side::b}) {
    const Kind token_kind = attacker == Side::a ? Kind::theirs : Kind::ours;
    const std::uint8_t colour = layouts[0].places[index(start.cell)].kind == token_kind ? 0 : 1;
    const Terrain<Geometry> terrain(start.rules, attacker, layouts[colour], colour);
    typename Geometry::Set targets;
    const Region<Geometry> region = terrain.compile({{start.cell}}, targets);
    const auto token = terrain.single(start.cell);
    if (!ask(terrain, region,
             attacker == Side::a ? token : terrain.geometry().theirs_beside(token) & region.theirs))
      return;
  }
}

void ask_on_plane(const Start& start, const auto& ask) {
  const Layouts layouts = plane_layouts(start.rules.board).value();
  std::max(layouts[0].bits, layouts[1].bits) <= 64 ? ask_in<Plane<64>>(start, layouts, ask)
                                                   : ask_in<Plane<128>>(start, layouts, ask);
}

// Returns the nodes.
std::uint64_t try_one(bool on_graph, Learner& learner, std::mt19937_64& random) {
  std::uint64_t nodes = 0;
  const auto ask = [&](const auto& terrain, const auto& region, const auto& tokens) {
    Trial trial(terrain, learner, random, 1'000'000);
    const Verdict verdict = trial.run(region, tokens);
    trial.teach();
    nodes += trial.nodes();
    return verdict == Verdict::no;
  };
  if (on_graph) {
    const Start start = start_on_graph(random);
    ask_in<Graph<1>>(start, graph_layouts(two_colouring(start.rules.board).value()), ask);
  } else {
    ask_on_plane(start_on_plane(random), ask);
  }
  return nodes;
}

void fit_order(bool on_graph, const std::filesystem::path& file, int rounds, float rate, std::uint64_t seed) {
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

// The rate falls to nothing over the rounds.
void fit_risks(const std::filesystem::path& file, int rounds, float rate, std::uint64_t seed) {
  constexpr std::size_t examples_per_round = 5'000'000;
  std::mt19937_64 random(seed);
  RiskLearner learner(file, random);
  for (int round = 1; round <= rounds; ++round) {
    for (std::size_t examples = 0; examples < examples_per_round;) {
      const float left =
          static_cast<float>(rounds - round + 1) - static_cast<float>(examples) / examples_per_round;
      ask_on_plane(start_as_island(random), [&](const auto& terrain, auto region, auto tokens) {
        for (auto skipped = random() % static_cast<unsigned>(tokens.count()); skipped > 0; --skipped)
          tokens.take_lowest();
        region.theirs -= tokens.lowest_alone();
        examples += Descent(terrain, learner, random).teach(region, tokens.lowest_alone());
        return true;
      });
      learner.learn(rate * left / static_cast<float>(rounds), random);
    }
    learner.save();
    std::printf("Round %d: an error of %.3f bits\n", round, learner.take_error());
    std::fflush(stdout);
  }
}

}  // namespace
}  // namespace gamesweep::bench

int main(int argc, char** argv) try {
  const std::vector<std::string> words(argv, argv + argc);
  if (words.size() != 6 || (words[1] != "plane" && words[1] != "graph" && words[1] != "risk")) {
    std::fputs("Usage: bench_fit plane|graph|risk WEIGHTS_FILE ROUNDS RATE SEED\n", stderr);
    return 2;
  }
  const int rounds = std::stoi(words[3]);
  const float rate = std::stof(words[4]);
  const std::uint64_t seed = std::stoull(words[5]);
  words[1] == "risk" ? gamesweep::bench::fit_risks(words[2], rounds, rate, seed)
                     : gamesweep::bench::fit_order(words[1] == "graph", words[2], rounds, rate, seed);
} catch (const std::exception& error) {
  std::fprintf(stderr, "bench_fit: %s\n", error.what());
  return 1;
}
