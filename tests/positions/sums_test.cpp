// Partisan sums, against play by the definition.
#include <gmock/gmock.h>

#include <random>

#include "solver/impartial/nim.hpp"
#include "solver/positions/value_positions.hpp"
#include "tests/positions/conformance.hpp"
#include "tests/positions/domineering.hpp"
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

// Heaps of this size take the short cut by remote nimbers.
TEST_F(PartisanSums, FindEveryWinningMoveInLargeHeaps) {
  for (int turn = 0; turn < 100; ++turn) {
    const impartial::Heap heap = 17 + lot() % 8;
    const PositionPtr star = typed((turn % 8 == 0 ? "1/2*" : "*") + std::to_string(lot() % 24 + 1));
    const PositionPtr left = partisan_sum(
        {{position_of(plain.random(lot, 3))}, {impartial::nim_position({heap})}, {star, turn % 3 == 0}},
        tables);
    const PositionPtr whole = turn % 2 == 0 ? left : left->passed();
    for (const PositionPtr& position : {whole, star, star->passed()}) {
      std::multiset<std::string> expected;
      for (const Move& move : position->moves(1000)) {
        ASSERT_EQ(position->find_move(move.name).value().play()->text(), move.play()->text());
        if (move.play()->outcome() == Outcome::second) expected.insert(move.name);
      }
      ASSERT_EQ(wins_of(position, 1000), expected) << position->text();
      ASSERT_EQ(expected.empty(), position->outcome() == Outcome::second);
    }
  }
}

TEST_F(PartisanSums, HugeHeapsStayCheap) {
  constexpr impartial::Heap huge = 1'000'000'000'000'000'000;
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
  const auto search = std::make_shared<PartisanSearch>(std::make_shared<Domineering>(2, 3),
                                                       Convention::normal, test_memory());
  const PositionPtr board = partisan_position(search, {0});
  EXPECT_EQ(value_text(board), "{2|-1/2}");
  EXPECT_EQ(value_text(board->passed()), "{2|-1/2}");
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
