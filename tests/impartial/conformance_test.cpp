// Every game against a brute force from its rules, through the view that sums and play use.
#include "solver/impartial/loop_game.hpp"
#include "solver/impartial/octal/position.hpp"
#include "solver/impartial/one_way.hpp"
#include "solver/impartial/piece_position.hpp"
#include "solver/impartial/pruning.hpp"
#include "solver/impartial/subtraction.hpp"
#include "tests/impartial/rules.hpp"

namespace gamesweep::impartial {
namespace {

using rules::pick;

PositionPtr solved_heap(const SubtractionSet& set, Heap heap) {
  const auto game = std::make_shared<SubtractionSequence>(set, ValueKind::grundy, test_memory());
  game->reach(heap, endless());
  return subtraction_position(game, heap);
}

std::shared_ptr<OctalSequence> solved_octal(const OctalCode& code, Heap heap) {
  auto game = std::make_shared<OctalSequence>(code, test_memory());
  game->reach(heap, endless());
  return game;
}

void expect_piece_conforms(const Piece& piece, BruteForce<Square> brute, Square last) {
  const auto shared = std::make_shared<const Piece>(piece);
  const auto table = std::make_shared<const PieceTable>(piece, last, test_memory(), endless());
  for (Heap row = 0; row <= last.row; ++row) {
    for (Heap col = 0; col <= last.col; ++col)
      ASSERT_EQ(number(table->at({row, col})), brute.grundy({row, col})) << piece.text();
  }
  brute.expect_same(*piece_position(shared, table, last), last);
}

TEST(Conformance, Subtraction) {
  rules::Random random(1);
  for (int round = 0; round < 100; ++round) {
    std::set<std::uint32_t> moves;
    for (int count = pick(random, 1, 6); count > 0; --count) moves.insert(pick(random, 1, 14));
    const SubtractionSet set{SubtractionSet::Kind::finite, {moves.begin(), moves.end()}};
    const Heap heap = pick(random, 0, 400);
    rules::subtraction(set.moves).expect_same(*solved_heap(set, heap), heap);
  }
}

TEST(Conformance, SquaresAndPrimes) {
  auto squares = rules::subtraction({1, 4, 9, 16, 25, 36, 49});
  auto primes = rules::subtraction({2, 3, 5, 7, 11, 13, 17, 19, 23, 29, 31, 37, 41, 43, 47});
  for (Heap heap = 0; heap <= 50; ++heap) {
    squares.expect_same(*solved_heap({SubtractionSet::Kind::squares}, heap), heap, 0);
    primes.expect_same(*solved_heap({SubtractionSet::Kind::primes}, heap), heap, 0);
  }
}

TEST(Conformance, ChessPiecesByTableAndByTheorem) {
  const std::vector<Step> straight{{-1, 0}, {0, -1}};
  const std::vector<Step> all{{-1, 0}, {0, -1}, {-1, -1}};
  std::map<Piece::Kind, BruteForce<Square>> games{
      {Piece::Kind::king, rules::piece(all, {})},
      {Piece::Kind::knight, rules::piece({{-2, 1}, {-2, -1}, {-1, -2}, {1, -2}}, {})},
      {Piece::Kind::rook, rules::piece({}, straight)},
      {Piece::Kind::queen, rules::piece({}, all)}};
  for (auto& [kind, brute] : games) {
    const auto piece = std::make_shared<const Piece>(kind);
    for (Heap index = 0; index < 900; ++index) {
      const Square square{index / 30, index % 30};
      std::multiset<std::string> wins;
      for (const auto& [name, to] : brute.moves(square)) {
        if (brute.grundy(to) == 0) wins.insert(name);
      }
      const PositionPtr by_theorem = piece_position(piece, nullptr, square);
      ASSERT_EQ(brute.names_of(by_theorem->winning_moves(9)), wins) << by_theorem->text();
      const bool has_value = kind == Piece::Kind::rook || wins.empty();
      ASSERT_EQ(by_theorem->grundy(), has_value ? std::optional(Nimber{brute.grundy(square)}) : std::nullopt);
    }
    expect_piece_conforms(*piece, brute, {9, 70});
  }
}

TEST(Conformance, CustomPieces) {
  rules::Random random(2);
  for (int accepted = 0; accepted < 60;) {
    std::array<std::vector<Step>, 2> moves;
    for (int count = pick(random, 1, 6); count > 0; --count)
      moves[random() % 2].push_back({pick(random, -4, 1), pick(random, -4, 1)});
    std::optional<Piece> piece;
    try {
      piece.emplace(moves[0], moves[1]);
    } catch (const std::invalid_argument&) {
      continue;
    }
    ++accepted;
    const Square last{static_cast<Heap>(pick(random, 0, 9)), static_cast<Heap>(pick(random, 0, 9))};
    expect_piece_conforms(*piece, rules::piece(moves[0], moves[1]), last);
  }
}

TEST(Conformance, OneWayGraphs) {
  struct Arrow {
    Vertex from;
    Vertex to;
  };
  rules::Random random(3);
  for (int round = 0; round < 40; ++round) {
    std::vector<Arrow> arrows;
    for (int count = pick(random, 0, 90); count > 0; --count) {
      const int from = pick(random, 1, 22);
      arrows.push_back(
          {static_cast<Vertex>(from * 7 % 23), static_cast<Vertex>(pick(random, 0, from - 1) * 7 % 23)});
    }
    BruteForce<Vertex> brute([&](Vertex from) {
      std::map<std::string, Vertex> moves;
      for (const Arrow arrow : arrows) {
        if (arrow.from == from) moves[std::to_string(arrow.to)] = arrow.to;
      }
      return moves;
    });
    const auto labels = std::make_shared<const OneWayLabels>(
        std::make_shared<const OneWayGraph>(23, arrows), std::span<const Vertex>{}, test_memory(), endless());
    for (Vertex start = 0; start < 23; ++start) {
      brute.expect_same(
          *one_way_position(labels, [](Vertex vertex) { return std::to_string(vertex); }, start), start);
    }
  }
}

TEST(Conformance, EveryGardenOfUpToSevenTwigs) {
  auto brute = rules::pruning();
  for (std::size_t twigs = 0; twigs <= 7; ++twigs) {
    for (const PackedGarden garden : all_gardens(twigs))
      brute.expect_same(*garden_position(unpack_garden(garden)), unpack_garden(garden));
  }
}

TEST(Conformance, LoopTheLoop) {
  for (const Circle circle : {Circle::any, Circle::three}) {
    auto brute = rules::loops(circle == Circle::three);
    const auto values = solved_octal(loop_code(circle), 20);
    for (Heap loops = 0; loops <= 10; ++loops) {
      brute.expect_same(*loop_position(values, circle, LoopBoard(loops)), std::string(loops, 'o'), 3);
    }
    for (const char* board : {"o(ooooo)o(oooo)o", "(ooo)(o(oooo)oo)()(o)oo", "((ooooooo))"}) {
      brute.expect_same(*loop_position(values, circle, LoopBoard(board)), board, 2);
    }
  }
}

TEST(Conformance, OctalGames) {
  rules::Random random(4);
  for (int round = 0; round < 60; ++round) {
    std::vector<int> digits{round % 5 == 0 ? 4 : 0};
    std::string code = std::to_string(digits[0]) + ".";
    for (int count = pick(random, 1, 4); count > 0; --count)
      code += std::to_string(digits.emplace_back(pick(random, 0, 7)));
    const Heap heap = pick(random, 1, 13);
    rules::octal(digits).expect_same(*octal_position(solved_octal(OctalCode(code), heap), {heap}), {heap}, 2);
  }
}

TEST(Conformance, SumsOfDifferentGames) {
  using State = std::tuple<Heap, std::string, Square>;
  const auto heaps = rules::subtraction({1, 3, 4});
  const auto gardens = rules::pruning();
  const auto rooks = rules::piece({}, {{-1, 0}, {0, -1}});
  BruteForce<State> brute([&](const State& state) {
    const auto& [heap, garden, square] = state;
    std::map<std::string, State> moves;
    for (const auto& [name, next] : heaps.moves(heap)) moves["1:" + name] = {next, garden, square};
    for (const auto& [name, next] : gardens.moves(garden)) moves["2:" + name] = {heap, next, square};
    for (const auto& [name, next] : rooks.moves(square)) moves["3:" + name] = {heap, garden, next};
    return moves;
  });
  const PositionPtr sum =
      sum_of({solved_heap({SubtractionSet::Kind::finite, {1, 3, 4}}, 6), garden_position("(()())()"),
              piece_position(std::make_shared<const Piece>(Piece::Kind::rook), nullptr, {2, 5})});
  brute.expect_same(*sum, {6, "(()())()", {2, 5}}, 2);
}

TEST(Sum, RefusesAPartWithoutAValue) {
  const PositionPtr king = piece_position(std::make_shared<const Piece>(Piece::Kind::king), nullptr, {1, 1});
  EXPECT_THROW(sum_of({king}), std::invalid_argument);
}

}  // namespace
}  // namespace gamesweep::impartial
