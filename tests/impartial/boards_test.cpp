// Pieces, graphs, gardens and loops: what the conformance suite does not reach.
#include <numeric>

#include "solver/impartial/loop_graph.hpp"
#include "solver/impartial/one_way.hpp"
#include "solver/impartial/piece_table.hpp"
#include "solver/impartial/pruning.hpp"
#include "solver/impartial/wythoff.hpp"
#include "tests/impartial/rules.hpp"
#include "tests/support/progress_buffer.hpp"

namespace gamesweep::impartial {
namespace {

struct Link {
  Vertex from;
  Vertex to;
};

TEST(Piece, IsRefusedExactlyIfSomeMixOfItsMovesLosesNoGround) {
  for (int index = 0; index < 7 * 7 * 7 * 7; ++index) {
    const Step one{index % 7 - 3, index / 7 % 7 - 3};
    const Step other{index / 49 % 7 - 3, index / 343 - 3};
    bool may_go_on = false;
    for (int mix = 1; mix < 49; ++mix) {
      may_go_on |=
          mix / 7 * one.row + mix % 7 * other.row >= 0 && mix / 7 * one.col + mix % 7 * other.col >= 0;
    }
    if (may_go_on) {
      ASSERT_THROW(Piece({one}, {other}), std::invalid_argument);
    } else {
      const Piece piece({one}, {other});
      for (const Step step : {one, other}) ASSERT_LT(piece.height(*step.from({9, 9})), piece.height({9, 9}));
    }
  }
}

TEST(Piece, ATableThatIsRestoredAtEveryStopHasTheSameValues) {
  using rules::pick;
  rules::Random random(3);
  for (int round = 0; round < 12; ++round) {
    const Piece piece(
        {},
        {{pick(random, -3, -1), pick(random, -3, 0)}, {pick(random, -3, 0), pick(random, -3, -1)}, {-1, -1}});
    const Square last{static_cast<Heap>(pick(random, 250, 400)), static_cast<Heap>(pick(random, 300, 400))};
    const PieceTable whole(piece, last, test_memory(), endless());
    std::optional<PieceTable> table(std::in_place, piece, last, test_memory(), Convention::normal);
    int stops = 0;
    for (;; ++stops) {
      try {
        Budget slice(endless(), 1);
        table->fill(slice);
        break;
      } catch (const Interrupted&) {
        ProgressBuffer saved;
        table->save(saved);
        table.emplace(piece, last, test_memory(), Convention::normal).restore(saved);
      }
    }
    EXPECT_GT(stops, 0);
    for (Heap row = 0; row <= last.row; ++row)
      ASSERT_TRUE(std::ranges::equal(table->row(row), whole.row(row))) << round << ' ' << row;
  }
}

// Between Fibonacci numbers the rounding is at its closest: F(n) phi - F(n+1) is -(-1/phi)^n.
TEST(Wythoff, ColdPairsAreExactForHugeIndices) {
  Heap previous = 1;
  Heap current = 1;
  for (int n = 2; current <= largest_heap; ++n, current += std::exchange(previous, current)) {
    const Square pair = cold_pair(current);
    ASSERT_EQ(pair.row, previous + current - (n % 2 == 0 ? 1 : 0));
    if (pair.col > largest_heap) continue;
    ASSERT_EQ(cold_partner(pair.row), pair.col);
    ASSERT_EQ(cold_partner(pair.col), pair.row);
  }
}

TEST(Wythoff, RowPeriodsAreTheLeastThatTheTableShows) {
  constexpr Heap cols = 6000;
  const PieceTable table(Piece(Piece::Kind::queen), {24, cols}, test_memory(), endless());
  for (Heap row = 0; row <= 24; ++row) {
    const auto start_under = [&](Heap shift) {
      Heap start = cols - shift;
      while (start > 0 && table.row(row)[start - 1] + shift == table.row(row)[start - 1 + shift]) --start;
      return start;
    };
    Heap length = 1;
    while (start_under(length) > cols / 3) ++length;
    EXPECT_EQ(RowPeriodSearch(row, test_memory()).prove_period(endless()),
              (Period{start_under(length), length}))
        << row;
  }
}

TEST(OneWay, NamesACycle) {
  try {
    const OneWayGraph graph(6, std::vector<Link>{{0, 4}, {4, 2}, {2, 3}, {3, 4}, {3, 5}, {5, 1}});
    FAIL() << "accepted " << graph.size() << " vertices";
  } catch (const CycleError& error) {
    EXPECT_EQ(error.cycle, (std::vector<Vertex>{2, 3, 4}));
  }
  EXPECT_THROW(OneWayGraph(1, std::vector<Link>{{0, 0}}), CycleError);
}

TEST(OneWay, EndingsAreThoseOfEveryWinningStrategy) {
  constexpr Vertex size = 10;
  const std::vector<Vertex> ends{0, 1, 2};
  rules::Random random(7);
  for (int round = 0; round < 100; ++round) {
    std::vector<Link> links;
    for (Vertex index = 6; index < 2 * size; ++index)
      links.push_back({index / 2, static_cast<Vertex>(random() % (index / 2))});
    const OneWayLabels labels(std::make_shared<const OneWayGraph>(size, links), ends, test_memory(),
                              endless());
    // A strategy picks one of each vertex's two arrows. The loser then reaches some set of ends.
    std::vector<OneWayLabels::Endings> expected(size, {0, 7});
    for (unsigned strategy = 0; strategy < 1U << size; strategy += 8) {
      std::vector<std::uint64_t> reached{1, 2, 4};
      for (Vertex vertex = 3; vertex < size; ++vertex) {
        Vertex chosen = links[2 * vertex - 6].to;
        Vertex other = links[2 * vertex - 5].to;
        if ((strategy >> vertex & 1) != 0) std::swap(chosen, other);
        if (labels.grundy(chosen) != Nimber::zero) std::swap(chosen, other);
        reached.push_back(reached[chosen] | (labels.grundy(vertex) == Nimber::zero ? reached[other] : 0));
      }
      for (Vertex vertex = 0; vertex < size; ++vertex) {
        expected[vertex] = {expected[vertex].possible | reached[vertex],
                            expected[vertex].forced & reached[vertex]};
      }
    }
    for (Vertex vertex = 0; vertex < size; ++vertex) {
      ASSERT_EQ(labels.endings(vertex).possible, expected[vertex].possible);
      ASSERT_EQ(labels.endings(vertex).forced, expected[vertex].forced);
    }
  }
}

TEST(Depth, AMillionDoesNotOverflowTheStack) {
  constexpr Vertex depth = 1'000'000;
  std::vector<Link> path(depth);
  for (Vertex vertex = 0; vertex < depth; ++vertex) path[vertex] = {vertex, vertex + 1};
  const OneWayLabels labels(std::make_shared<const OneWayGraph>(depth + 1, path), std::vector{depth},
                            test_memory(), endless());
  EXPECT_EQ(labels.grundy(1), Nimber{1});
  EXPECT_EQ(labels.endings(0).forced, 1);
  path.back().to = 0;
  EXPECT_THROW(OneWayGraph(depth, path), CycleError);

  const std::string nest = std::string(depth, '(') + std::string(depth, ')');
  const PositionPtr garden = garden_position(nest + "()");
  EXPECT_EQ(garden->grundy(), Nimber{depth ^ 1});
  EXPECT_EQ(garden->winning_moves(1).at(0).play()->text(), "()()");
  EXPECT_EQ(LoopBoard(nest).text(), nest);
}

std::string sorted_garden(const std::string& garden) {
  std::multiset<std::string> trees;
  for (std::size_t place = 0, end = 0; place < garden.size(); place = end) {
    end = rules::after_bracket(garden, place);
    trees.insert("(" + sorted_garden(garden.substr(place + 1, end - place - 2)) + ")");
  }
  return std::accumulate(trees.begin(), trees.end(), std::string());
}

TEST(Pruning, ListsEachGardenOnce) {
  std::set<std::string> grown{""};
  for (std::size_t twigs = 1; twigs <= 8; ++twigs) {
    for (const std::string& garden : std::exchange(grown, {})) {
      for (std::size_t place = 0; place <= garden.size(); ++place)
        grown.insert(sorted_garden(std::string(garden).insert(place, "()")));
    }
    std::multiset<std::string> listed;
    for (const PackedGarden garden : all_gardens(twigs)) listed.insert(sorted_garden(unpack_garden(garden)));
    EXPECT_TRUE(std::ranges::equal(listed, grown));
    EXPECT_EQ(count_gardens(twigs), grown.size());
  }
}

TEST(Loops, CountsAndGraphAgreeWithTheRules) {
  for (const Circle circle : {Circle::any, Circle::three}) {
    auto brute = rules::loops(circle == Circle::three);
    for (Heap loops = 0; loops <= 10; ++loops) {
      const LoopGraph graph = loop_graph(LoopBoard(loops), circle, endless());
      std::vector<std::uint64_t> longest;
      for (const LoopGraph::Node& node : graph.nodes) {
        longest.push_back(0);
        for (const std::size_t next : node.successors)
          longest.back() = std::max(longest.back(), longest[next] + 1);
        ASSERT_EQ(LoopBoard(node.text).longest_game(circle), longest.back());
        std::string drawn;
        for (const char letter : node.text == "10" ? "55" : node.text) {
          drawn += letter >= '0' ? std::string(letter - '0', 'o') : std::string(1, letter);
        }
        ASSERT_EQ(node.next_player_wins, brute.grundy(drawn) != 0) << node.text;
        ASSERT_EQ(LoopBoard(node.text).move_count(circle), brute.moves(drawn).size());
      }
    }
  }
  // 6; 3(3), 2(4), 1(5); 1(2(3)), 1(1(4)), 2(1(3)), (3)(3); 1(1(1(3))).
  EXPECT_EQ(loop_graph(LoopBoard(6), Circle::any, endless()).nodes.size(), 9);
}

}  // namespace
}  // namespace gamesweep::impartial
