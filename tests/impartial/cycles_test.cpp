// One-way graphs on which play need not end.
#include "tests/impartial/solved.hpp"
#include "tests/support/progress_buffer.hpp"

namespace gamesweep::impartial {
namespace {

constexpr Vertex loopy_vertices = 7;
using TokenPair = std::pair<Vertex, Vertex>;

std::vector<rules::Arrow> loopy_arrows(rules::Random& random) {
  std::vector<rules::Arrow> arrows;
  for (int count = rules::pick(random, 4, 16); count > 0; --count) {
    const int from = rules::pick(random, 1, loopy_vertices - 1);
    const int to =
        rules::pick(random, 0, rules::pick(random, 0, 3) == 0 ? int{loopy_vertices} - 1 : from - 1);
    arrows.push_back({static_cast<Vertex>(from), static_cast<Vertex>(to)});
  }
  return arrows;
}

// A state is a draw until its moves show otherwise.
template <typename State>
std::map<State, Outcome> settled_outcomes(const BruteForce<State>& game, const std::vector<State>& states,
                                          Outcome at_the_end) {
  std::map<State, Outcome> outcomes;
  for (const State& state : states) outcomes[state] = Outcome::draw;
  for (bool changed = true; std::exchange(changed, false);) {
    for (auto& [state, outcome] : outcomes) {
      std::set<Outcome> after;
      for (const auto& [name, next] : game.moves(state)) after.insert(outcomes.at(next));
      Outcome now = after.contains(Outcome::draw) ? Outcome::draw
                    : after.empty()               ? at_the_end
                                                  : Outcome::second;
      if (after.contains(Outcome::second)) now = Outcome::first;
      changed |= std::exchange(outcome, now) != now;
    }
  }
  return outcomes;
}

// Whatever the loser does, the winner's best moves never lead back to a position.
void expect_progress(const Position& won, std::set<std::string>& line, std::set<std::string>& done) {
  const std::optional<Move> best = won.best_move();
  if (!best || done.contains(won.text())) return;
  ASSERT_TRUE(line.insert(won.text()).second) << won.text();
  for (const Move& reply : best->play()->moves(100)) expect_progress(*reply.play(), line, done);
  line.erase(won.text());
  done.insert(won.text());
}

template <typename State, typename Solve>
void expect_loopy_outcomes(const BruteForce<State>& game, const std::map<State, Outcome>& outcomes,
                           Solve solve) {
  std::set<std::string> line;
  std::set<std::string> done;
  for (const auto& [state, outcome] : outcomes) {
    const PositionPtr position = solve(state);
    ASSERT_EQ(position->outcome(), outcome) << position->text();
    std::multiset<std::string> wins;
    for (const auto& [name, next] : game.moves(state)) {
      if (outcomes.at(next) == Outcome::second) wins.insert(name);
    }
    ASSERT_EQ(game.names_of(position->winning_moves(100)), wins) << position->text();
    if (game.moves(state).empty()) continue;
    ASSERT_EQ(before_move(position->best_move().value().play()->outcome()), outcome) << position->text();
    if (outcome == Outcome::first) expect_progress(*position, line, done);
  }
}

TEST(Cycles, OneTokenInNormalAndMiserePlay) {
  rules::Random random(9);
  int draws = 0;
  for (int round = 0; round < 200; ++round) {
    const std::vector<rules::Arrow> arrows = loopy_arrows(random);
    const Convention convention = round % 2 == 0 ? Convention::normal : Convention::misere;
    const auto game = rules::one_way(arrows);
    const auto outcomes = settled_outcomes(game, {0, 1, 2, 3, 4, 5, 6}, outcome_of(final_value(convention)));
    expect_loopy_outcomes(game, outcomes, [&](Vertex start) {
      return solved_token(loopy_vertices, arrows, start, convention);
    });
    draws += outcomes.at(6) == Outcome::draw ? 1 : 0;
  }
  EXPECT_GT(draws, 10);
}

TEST(Cycles, SumsOfTwoTokens) {
  rules::Random random(10);
  std::vector<TokenPair> states;
  states.reserve(std::size_t{loopy_vertices} * loopy_vertices);
  for (Vertex index = 0; index < loopy_vertices * loopy_vertices; ++index)
    states.emplace_back(index / loopy_vertices, index % loopy_vertices);
  for (int round = 0; round < 60; ++round) {
    const std::array arrows{loopy_arrows(random), loopy_arrows(random)};
    const auto game = rules::sum(rules::one_way(arrows[0]), rules::one_way(arrows[1]));
    expect_loopy_outcomes(game, settled_outcomes(game, states, Outcome::second), [&](TokenPair start) {
      return sum_of({solved_token(loopy_vertices, arrows[0], start.first),
                     solved_token(loopy_vertices, arrows[1], start.second)});
    });
  }
}

TEST(Cycles, AnEndIsNotForcedIfTheWinnerMayGoRound) {
  // The loser moves from 2 to 1. The winner goes to the end 0, or back to 2. From 3 and 4 nobody need leave.
  const std::vector<rules::Arrow> arrows{{2, 1}, {1, 0}, {1, 2}, {3, 4}, {4, 3}, {3, 1}, {5, 0}};
  const auto graph = std::make_shared<const OneWayGraph>(6, arrows, Cycles::draw);
  const OneWayLabels labels(graph, std::vector<Vertex>{0}, test_memory(), endless());
  const std::vector<std::pair<int, int>> possible_and_forced{{1, 1}, {1, 0}, {1, 0}, {0, 0}, {0, 0}, {1, 1}};
  for (Vertex vertex = 0; vertex < 6; ++vertex) {
    EXPECT_EQ(labels.endings(vertex).possible, possible_and_forced[vertex].first) << vertex;
    EXPECT_EQ(labels.endings(vertex).forced, possible_and_forced[vertex].second) << vertex;
  }
}

TEST(Cycles, LabellingGoesOnFromEachStopWithOrWithoutThem) {
  constexpr Vertex vertices = 40'000;
  for (const bool has_cycles : {false, true}) {
    rules::Random random(7);
    std::vector<rules::Arrow> arrows;
    for (Vertex from = 64; from < vertices; ++from) {
      for (int arrow = 0; arrow < 6; ++arrow) arrows.push_back({from, static_cast<Vertex>(random() % from)});
      if (has_cycles && from % 5000 == 0) arrows.push_back({from, from});
    }
    const auto graph = std::make_shared<const OneWayGraph>(vertices, arrows, Cycles::draw);
    const std::vector<Vertex> ends{0, 5, 63};
    ProgressBuffer saved;
    for (int stops = 0;; ++stops) {
      OneWayLabels labels(graph, ends, test_memory(), Convention::misere);
      labels.restore(saved);
      // One value of a graph with cycles takes more than the work before the first poll.
      Budget unlimited;
      Budget slice(unlimited, has_cycles ? 3'000'000 : 1);
      try {
        labels.label(slice);
      } catch (const Interrupted&) {
        ASSERT_LT(stops, 100);
        EXPECT_THROW(std::ignore = labels.grundy(0), std::out_of_range);
        labels.save(saved);
        continue;
      }
      EXPECT_GE(stops, 2);
      const OneWayLabels whole(graph, ends, test_memory(), endless(), Convention::misere);
      const auto facts = [](const OneWayLabels& of, Vertex vertex) {
        return std::tuple(of.grundy(vertex), of.lateness(vertex), of.endings(vertex).possible,
                          of.endings(vertex).forced);
      };
      for (Vertex vertex = 0; vertex < vertices; ++vertex)
        ASSERT_EQ(facts(labels, vertex), facts(whole, vertex));
      break;
    }
  }
}

}  // namespace
}  // namespace gamesweep::impartial
