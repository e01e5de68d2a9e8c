// Every game against a brute force from its rules, through the view that sums and play use.
#include "solver/impartial/loop_game.hpp"
#include "solver/impartial/nim.hpp"
#include "solver/impartial/octal/position.hpp"
#include "solver/impartial/one_way.hpp"
#include "solver/impartial/piece_position.hpp"
#include "solver/impartial/pruning.hpp"
#include "solver/impartial/subtraction.hpp"
#include "tests/impartial/rules.hpp"
#include "tests/impartial/solved.hpp"

namespace gamesweep::impartial {
namespace {

using rules::pick;

void expect_piece_conforms(const Piece& piece, BruteForce<Square> brute, Square last, Convention convention) {
  if (convention == Convention::misere) brute = brute.in_misere_play();
  const auto shared = std::make_shared<const Piece>(piece);
  const auto table = std::make_shared<const PieceTable>(piece, last, test_memory(), endless(), convention);
  for (Heap row = 0; row <= last.row; ++row) {
    for (Heap col = 0; col <= last.col; ++col)
      ASSERT_EQ(number(table->at({row, col})), brute.grundy({row, col})) << piece.text();
  }
  brute.expect_same(*piece_position(shared, table, last, convention), last);
}

void expect_theorem_holds(Piece::Kind kind, BruteForce<Square> brute, Convention convention) {
  if (convention == Convention::misere) brute = brute.in_misere_play();
  const auto piece = std::make_shared<const Piece>(kind);
  for (Heap index = 0; index < 900; ++index) {
    const Square square{index / 30, index % 30};
    std::multiset<std::string> wins;
    for (const auto& [name, to] : brute.moves(square)) {
      if (brute.grundy(to) == 0) wins.insert(name);
    }
    const PositionPtr by_theorem = piece_position(piece, nullptr, square, convention);
    ASSERT_EQ(brute.names_of(by_theorem->winning_moves(9)), wins) << by_theorem->text();
    const bool has_value = kind == Piece::Kind::rook || brute.grundy(square) == 0;
    ASSERT_EQ(by_theorem->grundy(), has_value ? std::optional(Nimber{brute.grundy(square)}) : std::nullopt);
  }
}

TEST(Conformance, Subtraction) {
  rules::Random random(1);
  for (int round = 0; round < 100; ++round) {
    std::set<std::uint32_t> moves;
    for (int count = pick(random, 1, 6); count > 0; --count) moves.insert(pick(random, 1, 14));
    const SubtractionSet set{SubtractionSet::Kind::finite, {moves.begin(), moves.end()}};
    const Heap heap = pick(random, 0, 400);
    rules::subtraction(set.moves).expect_same(*solved_heap(set, heap), heap);
    auto misere = rules::subtraction(set.moves).in_misere_play();
    misere.expect_same(*solved_heap(set, heap, Convention::misere), heap);
    misere.expect_same(*misere_of(solved_heap(set, heap)), heap);
  }
}

TEST(Conformance, InfiniteSets) {
  auto squares = rules::subtraction({1, 4, 9, 16, 25, 36, 49});
  auto primes = rules::subtraction({2, 3, 5, 7, 11, 13, 17, 19, 23, 29, 31, 37, 41, 43, 47});
  auto fibonacci = rules::subtraction({1, 2, 3, 5, 8, 13, 21, 34});
  auto all_but = rules::subtraction({1, 4, 5, 6, 8, 9, 10, 11, 12, 13, 14, 15, 16, 17, 18, 19, 20});
  for (Heap heap = 0; heap <= 20; ++heap)
    all_but.expect_same(*solved_heap({SubtractionSet::Kind::all_but, {2, 3, 7}}, heap), heap, 0);
  for (Heap heap = 0; heap <= 50; ++heap) {
    fibonacci.expect_same(*solved_heap({SubtractionSet::Kind::fibonacci}, heap), heap, 0);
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
    for (const Convention convention : {Convention::normal, Convention::misere}) {
      expect_theorem_holds(kind, brute, convention);
      expect_piece_conforms(Piece(kind), brute, {9, convention == Convention::normal ? 70U : 12U},
                            convention);
    }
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
    expect_piece_conforms(*piece, rules::piece(moves[0], moves[1]), last, Convention::normal);
    expect_piece_conforms(*piece, rules::piece(moves[0], moves[1]), last, Convention::misere);
  }
}

TEST(Conformance, OneWayGraphs) {
  rules::Random random(3);
  for (int round = 0; round < 40; ++round) {
    const std::vector<rules::Arrow> arrows = rules::random_arrows(random);
    auto brute = rules::one_way(arrows);
    auto misere = brute.in_misere_play();
    for (Vertex start = 0; start < 23; ++start) {
      brute.expect_same(*solved_token(23, arrows, start), start);
      misere.expect_same(*solved_token(23, arrows, start, Convention::misere), start, 0);
    }
  }
}

TEST(Conformance, EveryGardenOfUpToSevenTwigs) {
  auto brute = rules::pruning();
  auto misere = brute.in_misere_play();
  for (std::size_t twigs = 0; twigs <= 7; ++twigs) {
    for (const PackedGarden garden : all_gardens(twigs)) {
      const std::string text = unpack_garden(garden);
      brute.expect_same(*garden_position(text), text);
      misere.expect_same(*misere_of(garden_position(text)), text, 0);
    }
  }
}

TEST(Conformance, LoopTheLoop) {
  for (const Circle circle : {Circle::any, Circle::three}) {
    auto brute = rules::loops(circle == Circle::three);
    auto misere = brute.in_misere_play();
    const auto values = solved_octal(loop_code(circle), 20);
    for (Heap loops = 0; loops <= 10; ++loops) {
      brute.expect_same(*loop_position(values, circle, LoopBoard(loops)), std::string(loops, 'o'), 3);
      misere.expect_same(*misere_of(loop_position(values, circle, LoopBoard(loops))),
                         std::string(loops, 'o'));
    }
    for (const char* board : {"o(ooooo)o(oooo)o", "(ooo)(o(oooo)oo)()(o)oo", "((ooooooo))"}) {
      brute.expect_same(*loop_position(values, circle, LoopBoard(board)), board, 2);
      misere.expect_same(*misere_of(loop_position(values, circle, LoopBoard(board))), board);
    }
  }
}

TEST(Conformance, OctalHexadecimalAndRepeatingCodes) {
  rules::Random random(4);
  for (int round = 0; round < 120; ++round) {
    const rules::Code code = rules::random_code(random, round % 2 == 0 ? 8 : 16, round % 3);
    const Heap heap = pick(random, 1, round % 6 == 0 ? 13 : 9);
    const PositionPtr position = solved_code(code.text, {heap});
    auto brute = rules::octal(code.digits, code.unequal);
    brute.expect_same(*position, {heap}, round % 6 == 0 ? 2 : 1);
    brute.in_misere_play().expect_same(*misere_of(position), {heap});
  }
}

TEST(Conformance, Nim) {
  auto brute = rules::sum(rules::nim_heap(), rules::nim_heap());
  auto misere = brute.in_misere_play();
  for (Heap index = 0; index < 36; ++index) {
    brute.expect_same(*nim_position({index / 6, index % 6}), {index / 6, index % 6});
    misere.expect_same(*misere_of(nim_position({index / 6, index % 6})), {index / 6, index % 6});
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
  brute.in_misere_play().expect_same(*misere_of(sum), {6, "(()())()", {2, 5}});
}

TEST(Sum, RefusesAPartWithoutAValue) {
  const PositionPtr king = piece_position(std::make_shared<const Piece>(Piece::Kind::king), nullptr, {1, 1});
  EXPECT_THROW(sum_of({king}), std::invalid_argument);
}

}  // namespace
}  // namespace gamesweep::impartial
