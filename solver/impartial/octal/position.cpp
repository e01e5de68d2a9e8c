#include "solver/impartial/octal/position.hpp"

#include <algorithm>
#include <stdexcept>
#include <utility>

namespace gamesweep::impartial {
namespace {

// What a move leaves of a heap. 0 stands for no heap.
struct Remainder {
  Heap small = 0;
  Heap large = 0;
};

void find_splits(const OctalSequence& game, Heap total, const MoveQuery& query,
                 std::vector<Remainder>& found) {
  const std::optional<Period>& period = game.known_period();
  Heap last_hit = period ? period->start : 0;
  for (Heap part = 1; 2 * part <= total && found.size() < query.limit; ++part) {
    // Past the preperiod both parts repeat, so after a whole period without a hit there is none.
    if (period && part > last_hit + period->length) return;
    if (!query.wants(game.at(part) ^ game.at(total - part))) continue;
    found.push_back({part, total - part});
    last_hit = std::max(last_hit, part);
  }
}

std::vector<Remainder> find_remainders(const OctalSequence& game, Heap heap, const MoveQuery& query) {
  std::vector<Remainder> found;
  if (game.code().may_empty(heap) && query.wants(Nimber::zero)) found.emplace_back();
  for (const Heap take : game.code().takes()) {
    if (take < heap && query.wants(game.at(heap - take))) found.push_back({0, heap - take});
  }
  for (const Heap take : game.code().splits()) {
    if (take < heap) find_splits(game, heap - take, query, found);
  }
  found.resize(std::min(found.size(), query.limit));
  return found;
}

bool may_leave(const OctalCode& code, Heap heap, Remainder left) {
  if (left.small > left.large || left.small + left.large > heap) return false;
  if (left.large == 0) return code.may_empty(heap);
  return std::ranges::binary_search(left.small == 0 ? code.takes() : code.splits(),
                                    heap - left.small - left.large);
}

class OctalHeaps final : public Position {
 public:
  OctalHeaps(std::shared_ptr<const OctalSequence> game, std::vector<Heap> heaps)
      : game_(std::move(game)), heaps_(std::move(heaps)) {
    std::erase(heaps_, 0);
    std::ranges::sort(heaps_);
    for (const Heap heap : heaps_) value_ = value_ ^ game_->at(heap);
  }

  [[nodiscard]] std::string text() const override {
    std::string heaps;
    for (const Heap heap : heaps_) heaps += (heaps.empty() ? "" : "+") + std::to_string(heap);
    return (heaps.empty() ? "0" : heaps) + " in " + game_->code().text();
  }
  [[nodiscard]] std::optional<Nimber> grundy() const override { return value_; }

  [[nodiscard]] std::vector<Move> find_moves(const MoveQuery& query) const override {
    std::vector<Move> found;
    for (std::size_t index = 0; index < heaps_.size(); ++index) {
      const Heap heap = heaps_[index];
      if (index > 0 && heap == heaps_[index - 1]) continue;
      for (const Remainder left :
           find_remainders(*game_, heap, query.within(value_ ^ game_->at(heap), found.size()))) {
        found.push_back(leaving(index, left));
      }
    }
    return found;
  }

  [[nodiscard]] std::optional<Move> find_move(std::string_view name) const override {
    const std::vector<Heap> numbers = numbers_in(name);
    const std::size_t naming_the_heap = heaps_.size() > 1 ? 1 : 0;
    if (numbers.size() <= naming_the_heap) return std::nullopt;
    const auto heap = naming_the_heap == 1 ? std::ranges::find(heaps_, numbers[0]) : heaps_.begin();
    const Remainder left{numbers.size() > naming_the_heap + 1 ? numbers[naming_the_heap] : 0, numbers.back()};
    if (heap == heaps_.end() || !may_leave(game_->code(), *heap, left)) return std::nullopt;
    return if_named(leaving(heap - heaps_.begin(), left), name);
  }

 private:
  [[nodiscard]] Move leaving(std::size_t index, Remainder left) const {
    std::string name = heaps_.size() > 1 ? std::to_string(heaps_[index]) + ">" : "";
    if (left.small != 0) name += std::to_string(left.small) + "+";
    auto play = [game = game_, heaps = heaps_, index, left] {
      std::vector<Heap> after = heaps;
      after[index] = left.small;
      after.push_back(left.large);
      return octal_position(game, std::move(after));
    };
    return {name + std::to_string(left.large), std::move(play)};
  }

  std::shared_ptr<const OctalSequence> game_;
  std::vector<Heap> heaps_;
  Nimber value_ = Nimber::zero;
};

}  // namespace

PositionPtr octal_position(std::shared_ptr<const OctalSequence> game, std::vector<Heap> heaps) {
  if (!game) throw std::invalid_argument("heaps need the values of their game");
  return std::make_shared<OctalHeaps>(std::move(game), std::move(heaps));
}

}  // namespace gamesweep::impartial
