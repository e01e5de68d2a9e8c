// Partisan sums, against play by the definition.
#include <gmock/gmock.h>

#include <random>

#include "jobs/games/boards/games.hpp"
#include "jobs/positions/sweeps.hpp"
#include "solver/impartial/nim.hpp"
#include "solver/positions/value_positions.hpp"
#include "tests/positions/conformance.hpp"
#include "tests/support/progress_buffer.hpp"
#include "tests/values/plain_games.hpp"

namespace gamesweep::positions {
namespace {

// Stands for a board: it says that its value is dear, and counts how often that is asked for.
class DearPosition final : public Position {
 public:
  DearPosition(PositionPtr inner, int& valued) : inner_(std::move(inner)), valued_(valued) {}

  [[nodiscard]] std::string text() const override { return inner_->text(); }
  [[nodiscard]] std::optional<Nimber> grundy() const override { return std::nullopt; }
  [[nodiscard]] std::optional<Player> mover() const override { return inner_->mover(); }
  [[nodiscard]] PositionPtr passed() const override {
    return std::make_shared<DearPosition>(inner_->passed(), valued_);
  }
  [[nodiscard]] std::vector<Move> find_moves(const MoveQuery& query) const override {
    return inner_->find_moves(query);
  }
  [[nodiscard]] std::size_t dearness() const override { return 1; }
  [[nodiscard]] values::ShortGame value(values::CanonicalForms& forms, Budget& budget) const override {
    ++valued_;
    return inner_->value(forms, budget);
  }
  [[nodiscard]] bool wins_beside(const values::StoredGame& beside, Player first,
                                 Budget& budget) const override {
    return inner_->wins_beside(beside, first, budget);
  }

 private:
  PositionPtr inner_;
  int& valued_;
};

// Stands for an impartial board: a heap whose value only a search finds. A move takes one.
class SearchedHeap final : public Position {
 public:
  explicit SearchedHeap(unsigned size) : size_(size) {}

  [[nodiscard]] std::string text() const override { return std::to_string(size_); }
  [[nodiscard]] Outcome solve(Budget& budget) const override {
    if (!is_solved_) Pace(budget).poll();
    is_solved_ = true;
    return Position::solve(budget);
  }
  [[nodiscard]] std::optional<Nimber> grundy() const override {
    EXPECT_TRUE(is_solved_) << "searched without a budget";
    return Nimber{size_ % 2};
  }
  [[nodiscard]] std::vector<Move> find_moves(const MoveQuery& query) const override {
    EXPECT_TRUE(!query.value || query.budget != nullptr) << "searched without a budget";
    if (size_ == 0 || !query.wants(Nimber{(size_ - 1) % 2})) return {};
    return {{"1", [left = size_ - 1] { return std::make_shared<SearchedHeap>(left); }}};
  }

 private:
  unsigned size_;
  mutable bool is_solved_ = false;
};

class PartisanSums : public testing::Test {
 protected:
  PositionPtr typed(const std::string& text) {
    return value_position(values::read_value(text, forms, pace), tables);
  }
  PositionPtr position_of(int game) { return value_position(plain.value_of(game, forms, pace), tables); }
  std::string value_text(const PositionPtr& position) {
    return text_of(position->value(forms, endless()), *forms.store(), pace);
  }
  static std::multiset<std::string> wins_of(const PositionPtr& position, std::size_t limit) {
    return BruteForce<int>::names_of(position->winning_moves(limit));
  }

  static void expect_every_win_found(const PositionPtr& position) {
    std::multiset<std::string> expected;
    for (const Move& move : position->moves(1000)) {
      ASSERT_EQ(position->find_move(move.name).value().play()->text(), move.play()->text());
      if (move.play()->outcome() == Outcome::second) expected.insert(move.name);
    }
    ASSERT_EQ(wins_of(position, 1000), expected) << position->text();
    ASSERT_EQ(expected.empty(), position->outcome() == Outcome::second);
  }

  PositionPtr domineering(const std::string& shape) {
    static const jobs::Games games = jobs::board_games();
    const jobs::Game& game = *find_game("domineering", games);
    const auto sweep = plan_positions(game, jobs::Parameters::from_words({"shape=" + shape}, game.keys));
    workspaces.push_back(sweep->open_workspace(0, test_memory()));
    jobs::JobContext context{workspaces.back().get(), endless(), test_memory()};
    return sweep->played_position(0, context);
  }

  static constexpr impartial::Heap huge = 1'000'000'000'000'000'000;
  std::vector<std::unique_ptr<jobs::Workspace>> workspaces;
  std::shared_ptr<ValueTables> tables = std::make_shared<ValueTables>(test_memory());
  values::CanonicalForms& forms = tables->forms;
  Pace pace{endless()};
  values::PlainGames plain;
  std::mt19937 lot{1982};
};

TEST_F(PartisanSums, HaveTheWinnerAndTheValueOfPlay) {
  for (int turn = 0; turn < 200; ++turn) {
    const std::array games{plain.random(lot, 3), plain.random(lot, 2)};
    const std::array negated{lot() % 2 == 0, lot() % 2 == 0};
    const auto heap = static_cast<int>(lot() % 4);
    const auto with_sign = [&](int game, bool negates) { return negates ? plain.negative(game) : game; };
    const int whole =
        plain.sum(plain.sum(with_sign(games[0], negated[0]), with_sign(games[1], negated[0] != negated[1])),
                  plain.nimber(heap));
    int valued = 0;
    const PositionPtr second =
        turn % 2 == 0 ? position_of(games[1]) : std::make_shared<DearPosition>(position_of(games[1]), valued);
    const PositionPtr inner = partisan_sum({{position_of(games[0])}, {second, negated[1]}}, tables);
    const PositionPtr left = partisan_sum(
        {{inner, negated[0]}, {impartial::nim_position({static_cast<impartial::Heap>(heap)})}}, tables);
    ASSERT_EQ(left->outcome() == Outcome::first, plain.wins_moving_first(whole, 0)) << left->text();
    ASSERT_EQ(left->passed()->outcome() == Outcome::first, plain.wins_moving_first(whole, 1)) << left->text();
    ASSERT_EQ(valued, 0);
    ASSERT_EQ(left->value(forms, endless()), plain.value_of(whole, forms, pace));
    if (turn % 10 == 0) {  // The moves make the same game.
      ASSERT_EQ(left->Position::value(forms, endless()), plain.value_of(whole, forms, pace));
    }
  }
}

// The moves in heaps of this size are not tried one by one.
TEST_F(PartisanSums, FindEveryWinningMoveInLargeHeaps) {
  for (int turn = 0; turn < 100; ++turn) {
    const impartial::Heap heap = 17 + lot() % 8;
    const PositionPtr star = typed((turn % 8 == 0 ? "1/2*" : "*") + std::to_string(lot() % 24 + 1));
    const PositionPtr left = partisan_sum(
        {{position_of(plain.random(lot, 3))}, {impartial::nim_position({heap})}, {star, turn % 3 == 0}},
        tables);
    const PositionPtr whole = turn % 2 == 0 ? left : left->passed();
    for (const PositionPtr& position : {whole, star, star->passed()}) expect_every_win_found(position);
  }
}

TEST_F(PartisanSums, FindEveryWinningMoveBesideHiddenNimbersAndDeepGames) {
  std::string deep;
  for (int level = 0; level < 330; ++level) deep += "{0|";
  deep += "-1" + std::string(330, '}');
  for (const auto& [one, another] : std::vector<std::array<std::string, 2>>{
           {"{0||0|-2}", "{*33|v*34}"}, {"{1*35|-1*35}", "{1*3|-1*3}"}, {"{0|*,*2}", "v40"}, {deep, "*3"}}) {
    const PositionPtr left = partisan_sum(
        {{typed(one)}, {typed(another)}, {impartial::nim_position({one == deep ? 17U : 40U})}}, tables);
    expect_every_win_found(left);
    expect_every_win_found(left->passed());
  }
}

TEST_F(PartisanSums, HiddenHugeInfinitesimalsStayCheap) {
  const PositionPtr heap = impartial::nim_position({huge});
  // The first two add up to the heap, so the whole is tiny two, which is positive.
  const PositionPtr hiding = typed("+-1 + *1000000000000000000");
  const PositionPtr left = partisan_sum({{hiding}, {typed("+-1")}, {heap}, {typed("{0||0|-2}")}}, tables);
  EXPECT_EQ(left->outcome(), Outcome::first);
  EXPECT_EQ(left->passed()->outcome(), Outcome::second);
  EXPECT_FALSE(wins_of(left, 9).empty());
  const PositionPtr smaller =
      partisan_sum({{typed("+-1 + *999999999999999995")}, {typed("+-1")}, {heap}}, tables);
  EXPECT_THAT(wins_of(smaller, 9), testing::ElementsAre("1:1*999999999999999995", "2:1", "3:5"));
  const PositionPtr ups = partisan_sum(
      {{typed("+-1 + ^1000000000000000000")}, {typed("+-1")}, {typed("{0|*,*2}")}, {heap}}, tables);
  EXPECT_EQ(wins_of(ups, 9).size(), 9U);
  EXPECT_EQ(ups->passed()->outcome(), Outcome::second);
}

TEST_F(PartisanSums, ABoardBesideALargeInfinitesimalWinsAsItsValue) {
  for (const std::string shape : {"2x3", "2x4", "4x4"}) {
    const PositionPtr board = domineering(shape);
    const PositionPtr same = typed(value_text(domineering(shape)));
    for (const std::string rest : {"*9", "*1000000000000000000", "v1000000000000000000", "-2*100", "1/2^99",
                                   "+-1 + *1000000000000000000"}) {
      for (const bool negates : {false, true}) {
        const PositionPtr sum = partisan_sum({{board, negates}, {typed(rest)}}, tables);
        const PositionPtr by_value = partisan_sum({{same, negates}, {typed(rest)}}, tables);
        EXPECT_EQ(sum->outcome(), by_value->outcome()) << sum->text();
        EXPECT_EQ(sum->passed()->outcome(), by_value->passed()->outcome()) << sum->text();
        EXPECT_EQ(wins_of(sum, 1).empty(), by_value->outcome() == Outcome::second) << sum->text();
      }
    }
  }
}

TEST_F(PartisanSums, ADearPartIsValuedOnlyIfTheInfinitesimalDecides) {
  int valued = 0;
  const auto outcome_with = [&](const std::string& text) {
    const PositionPtr dear = std::make_shared<DearPosition>(typed(text), valued);
    return partisan_sum({{dear}, {impartial::nim_position({huge})}}, tables)->outcome();
  };
  EXPECT_EQ(outcome_with("+-1"), Outcome::first);
  EXPECT_EQ(outcome_with("{-1|-2}"), Outcome::second);
  EXPECT_EQ(valued, 0);
  EXPECT_EQ(outcome_with("{0||0|-2}"), Outcome::first);
  EXPECT_EQ(valued, 1);
}

TEST_F(PartisanSums, HugeHeapsStayCheap) {
  const PositionPtr left =
      partisan_sum({{typed("*999999999999999999")}, {impartial::nim_position({huge})}, {typed("^")}}, tables);
  EXPECT_EQ(left->winning_moves(5).size(), 5U);
  const std::vector<Move> wins = left->passed()->winning_moves(5);
  EXPECT_TRUE(wins.empty()) << "up plus a large nimber is positive";
  const PositionPtr even =
      partisan_sum({{typed("*999999999999999999")}, {impartial::nim_position({huge})}}, tables);
  ASSERT_EQ(even->winning_moves(5).size(), 1U);
  EXPECT_EQ(value_text(even->best_move().value().play()), "0");
  EXPECT_TRUE(even->find_move("1:*123456789012"));
  EXPECT_FALSE(even->find_move("1:*999999999999999999"));
}

TEST_F(PartisanSums, AMoveInAPartThatSearchesKeepsToTheBudget) {
  const auto heap = std::make_shared<SearchedHeap>(5);
  ASSERT_EQ(heap->outcome(), Outcome::first);
  const PositionPtr impartial_sum = sum_of({heap, impartial::nim_position({0})});
  Budget spent(nullptr, Budget::Clock::now());
  for (const PositionPtr& sum : {impartial_sum, partisan_sum({{impartial_sum}}, tables)}) {
    const PositionPtr after = sum->best_move(endless()).value().play();
    EXPECT_THROW(std::ignore = after->solve(spent), Interrupted);
    EXPECT_EQ(after->solve(endless()), Outcome::second);
  }
}

TEST_F(PartisanSums, AnyPartisanPositionHasAValueByItsMoves) {
  const PositionPtr board = domineering("2x3");
  for (const PositionPtr& side : {board, board->passed()})
    EXPECT_EQ(text_of(side->Position::value(forms, endless()), *forms.store(), pace), "{2|-1/2}");
  EXPECT_EQ(value_text(partisan_sum({{board}, {board, true}}, tables)), "0");
}

TEST_F(PartisanSums, TakeUpTheSampleOfTheirFormat) {
  // Saved after reading this text.
  ProgressBuffer saved = sample_progress("values-progress-1.bin");
  ASSERT_TRUE(forms.restore(saved));
  const std::size_t free = test_memory().available();
  const values::ShortGame sum = values::read_value("{3|1/4} + {0||0|-2} + ^3*5", forms, pace);
  EXPECT_LT(free - test_memory().available(), 1000U) << "it was worked out anew";
  values::CanonicalForms fresh(test_memory());
  EXPECT_EQ(text_of(sum, *forms.store(), pace),
            text_of(values::read_value("^3*5 + {0||0|-2} + {3|1/4}", fresh, pace), *fresh.store(), pace));
}

}  // namespace
}  // namespace gamesweep::positions
