#include "solver/impartial/partisan_subtraction.hpp"

#include <algorithm>
#include <cassert>
#include <stdexcept>
#include <string>
#include <utility>
#include <vector>

namespace gamesweep::impartial {
namespace {

constexpr std::uint32_t partisan_subtraction_layout = 0x5053'0001;  // "PS", version 1.

std::optional<std::uint32_t> window_of(const SubtractionSet& left, const SubtractionSet& right) {
  if (!left.is_finite() || !right.is_finite()) return std::nullopt;
  return std::max(left.moves.back(), right.moves.back());
}

class PartisanHeap final : public Position {
 public:
  PartisanHeap(std::shared_ptr<PartisanSubtraction> game, Heap heap, Player mover)
      : game_(std::move(game)), heap_(heap), mover_(mover) {}

  [[nodiscard]] std::string text() const override {
    return "heap " + std::to_string(heap_) + ", Left takes " + game_->set(Player::left).text() +
           ", Right takes " + game_->set(Player::right).text();
  }
  [[nodiscard]] Convention convention() const override { return game_->convention(); }
  [[nodiscard]] std::optional<Nimber> grundy() const override { return std::nullopt; }
  [[nodiscard]] std::optional<Player> mover() const override { return mover_; }
  [[nodiscard]] PositionPtr passed() const override {
    return partisan_subtraction_position(game_, heap_, other(mover_));
  }

  [[nodiscard]] Outcome solve(Budget& /*budget*/) const override {
    return game_->wins_moving_first(heap_, mover_) ? Outcome::first : Outcome::second;
  }
  [[nodiscard]] values::ShortGame value(values::CanonicalForms& forms, Budget& budget) const override {
    Pace pace(budget);
    return forms.adopt(game_->value(heap_, budget), pace);
  }

  [[nodiscard]] std::vector<Move> find_moves(const MoveQuery& query) const override {
    assert(!query.value);
    return moves_where(query.limit, [](Heap /*left*/) { return true; });
  }
  [[nodiscard]] std::vector<Move> find_wins(std::size_t limit, Budget& /*budget*/) const override {
    if (!game_->wins_moving_first(heap_, mover_)) return {};
    return moves_where(limit, [&](Heap left) { return !game_->wins_moving_first(left, other(mover_)); });
  }
  [[nodiscard]] std::optional<Move> find_move(std::string_view name) const override {
    const std::vector<Heap> numbers = numbers_in(name);
    if (numbers.empty() || !std::ranges::binary_search(game_->moves_from(heap_, mover_), numbers[0]))
      return std::nullopt;
    return if_named(taking(numbers[0]), name);
  }

 private:
  template <typename Wanted>
  [[nodiscard]] std::vector<Move> moves_where(std::size_t limit, Wanted wanted) const {
    std::vector<Move> found;
    for (const std::uint32_t take : game_->moves_from(heap_, mover_)) {
      if (found.size() == limit) break;
      if (wanted(heap_ - take)) found.push_back(taking(take));
    }
    return found;
  }

  [[nodiscard]] Move taking(Heap take) const {
    return {std::to_string(take), [game = game_, left = heap_ - take, next = other(mover_)] {
              return partisan_subtraction_position(game, left, next);
            }};
  }

  std::shared_ptr<PartisanSubtraction> game_;
  Heap heap_;
  Player mover_;
};

}  // namespace

PartisanSubtraction::PartisanSubtraction(const SubtractionPair& sets, MemoryPool& memory,
                                         Convention convention)
    : convention_(convention),
      moves_{MoveList(sets[0], memory), MoveList(sets[1], memory)},
      winners_(window_of(sets[0], sets[1]), memory),
      finder_(convention, memory),
      values_(memory) {}

void PartisanSubtraction::reach(Heap heap, Budget& budget) {
  Pace pace(budget);
  winners_.reach(heap, [&](Storage<std::uint16_t>& winners, std::size_t count) {
    finder_.extend(winners, count, moves_, pace);
  });
}

Period PartisanSubtraction::prove_period(Budget& budget) {
  reach(winners_.heap_past_period(), budget);
  return winners_.period();
}

values::StoredGame PartisanSubtraction::value(Heap heap, Budget& budget) {
  if (heap > largest_valued_heap)
    throw std::length_error("a partisan heap has a value only up to " + std::to_string(largest_valued_heap));
  reach(heap, budget);
  if (!forms_) forms_.emplace(values_.pool());
  Pace pace(budget);
  for (Heap next = values_.size(); next <= heap; ++next) {
    values::CanonicalForms::Options options;
    for (const Player player : values::both_players) {
      std::vector<values::ShortGame>& own = options[index(player)];
      for (const std::uint32_t take : moves_from(next, player)) own.push_back(values_[next - take]);
      pace.step(8 * own.size());
    }
    values_.push_back(forms_->with_options(std::move(options), pace));
  }
  return {forms_->store(), values_[heap]};
}

void PartisanSubtraction::save(ProgressWriter& writer) const {
  writer.put(partisan_subtraction_layout);
  winners_.save(writer);
  values_.save(writer);
  if (forms_ && !values_.empty()) forms_->save(writer);
}

void PartisanSubtraction::restore(ProgressReader& reader) {
  if (!reader.take_layout(partisan_subtraction_layout)) return;
  winners_.restore(reader);
  for (MoveList& moves : moves_) moves.list_below(winners_.size());
  values_.restore(reader);
  if (!values_.empty() && !forms_.emplace(values_.pool()).restore(reader))
    throw std::runtime_error("the saved progress lacks the values of the heaps");
}

PositionPtr partisan_subtraction_position(std::shared_ptr<PartisanSubtraction> game, Heap heap,
                                          Player mover) {
  if (!game || !game->has_reached(heap)) throw std::out_of_range("the heap has not been reached");
  return std::make_shared<PartisanHeap>(std::move(game), heap, mover);
}

}  // namespace gamesweep::impartial
