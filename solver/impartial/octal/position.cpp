#include "solver/impartial/octal/position.hpp"

#include <algorithm>
#include <functional>
#include <numeric>
#include <span>
#include <stdexcept>
#include <utility>

namespace gamesweep::impartial {
namespace {

// What a move leaves of a heap: up to three heaps, in ascending order.
using Remainder = std::span<const Heap>;

// Lists the moves in one heap, by the number of heaps that they leave, then by the number taken.
class RemainderWalk {
 public:
  // `visit` is called for each move that leaves the value `wanted`, until it returns false.
  RemainderWalk(const OctalSequence& game, std::optional<Nimber> wanted, std::function<bool(Remainder)> visit)
      : game_(game), period_(game.known_period()), wanted_(wanted), visit_(std::move(visit)) {}

  void walk(Heap heap) {
    const OctalCode& code = game_.code();
    if (code.may_empty(heap)) offer(Nimber::zero, {});
    const Heap takes = code.repeating() > 0 ? heap : std::min<Heap>(heap, code.largest_take() + 1);
    const std::vector<bool> totals = wanted_ ? game_.totals_with(*wanted_, heap) : std::vector<bool>();
    for (std::size_t heaps = 1; heaps <= 3; ++heaps) {
      for (Heap take = 0; take < takes && going_; ++take) {
        if (!code.may_leave(take, heaps)) continue;
        const Heap total = heap - take;
        if (heaps == 1) offer(game_.at(total), {total});
        if (heaps == 2 && (totals.empty() || totals[total]))
          split_in_two(0, total, (total - (code.is_unequal(take) ? 1 : 0)) / 2);
        if (heaps == 3) split_in_three(total);
      }
    }
  }

 private:
  bool offer(Nimber value, std::initializer_list<Heap> left) {
    if (wanted_ && value != *wanted_) return false;
    going_ = visit_({left.begin(), left.size()});
    return true;
  }

  // Past the preperiod, moving a whole period from a part to the largest one keeps the value. So after a
  // period of parts without a hit, there is none.
  template <typename Try>
  bool try_parts(Heap least, Heap most, Try hits) {
    Heap last_hit = std::max(least, period_ ? period_->start : 0);
    bool found = false;
    for (Heap part = least; part <= most && going_ && !(period_ && part > last_hit + period_->length);
         ++part) {
      if (!hits(part)) continue;
      found = true;
      last_hit = std::max(last_hit, part);
    }
    return found;
  }

  // `first` is a third heap that stands beside them and is no larger, or 0.
  bool split_in_two(Heap first, Heap total, Heap most) {
    const Nimber beside = game_.at(first);
    if (wanted_ && !game_.may_split(total, *wanted_ ^ beside)) return false;
    return try_parts(std::max<Heap>(first, 1), most, [&](Heap part) {
      const Nimber value = beside ^ game_.at(part) ^ game_.at(total - part);
      return first == 0 ? offer(value, {part, total - part}) : offer(value, {first, part, total - part});
    });
  }

  void split_in_three(Heap total) {
    try_parts(1, total / 3,
              [&](Heap first) { return split_in_two(first, total - first, (total - first) / 2); });
  }

  const OctalSequence& game_;
  const std::optional<Period>& period_;
  std::optional<Nimber> wanted_;
  std::function<bool(Remainder)> visit_;
  bool going_ = true;
};

bool is_remainder(const OctalCode& code, Heap heap, Remainder left) {
  if (left.size() > 3 || !std::ranges::is_sorted(left) || std::ranges::count(left, 0) > 0) return false;
  const Heap total = std::accumulate(left.begin(), left.end(), Heap{0});
  if (total > heap || !code.may_leave(heap - total, left.size())) return false;
  return left.size() != 2 || left[0] != left[1] || !code.is_unequal(heap - total);
}

// Such as `2+3`, or `0` for none.
std::string heaps_text(std::span<const Heap> heaps) {
  std::string text;
  for (const Heap heap : heaps) text += (text.empty() ? "" : "+") + std::to_string(heap);
  return text.empty() ? "0" : text;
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
    return heaps_text(heaps_) + " in " + game_->code().text();
  }
  [[nodiscard]] std::optional<Nimber> grundy() const override { return value_; }

  [[nodiscard]] std::vector<Component> components() const override {
    const OptionLister options = [game = game_.get()](Heap heap, const OptionVisitor& visit) {
      RemainderWalk(*game, std::nullopt, [&](Remainder left) {
        visit(left);
        return true;
      }).walk(heap);
    };
    // Ferguson's theorem, as for any subtraction game.
    const bool is_nim = game_->code().is_subtraction();
    std::vector<Component> parts;
    parts.reserve(heaps_.size());
    for (const Heap heap : heaps_)
      parts.push_back(is_nim ? nim_component(game_->at(heap)) : Component{heap, game_, options});
    return parts;
  }

  [[nodiscard]] std::vector<Part> parts() const override {
    std::vector<Part> all;
    all.reserve(heaps_.size());
    for (const Heap heap : heaps_) all.push_back({"a heap of " + std::to_string(heap), game_->at(heap)});
    return all;
  }

  [[nodiscard]] std::vector<Move> find_moves(const MoveQuery& query) const override {
    std::vector<Move> found;
    for (std::size_t index = 0; index < heaps_.size() && found.size() < query.limit; ++index) {
      const Heap heap = heaps_[index];
      if (index > 0 && heap == heaps_[index - 1]) continue;
      RemainderWalk(*game_, query.within(value_ ^ game_->at(heap), found.size()).value, [&](Remainder left) {
        found.push_back(leaving(index, left));
        return found.size() < query.limit;
      }).walk(heap);
    }
    return found;
  }

  [[nodiscard]] std::optional<Move> find_move(std::string_view name) const override {
    const std::vector<Heap> numbers = numbers_in(name);
    const std::size_t naming_the_heap = heaps_.size() > 1 ? 1 : 0;
    if (numbers.size() <= naming_the_heap) return std::nullopt;
    const auto heap = naming_the_heap == 1 ? std::ranges::find(heaps_, numbers[0]) : heaps_.begin();
    const Remainder left = numbers.back() == 0 ? Remainder{} : Remainder(numbers).subspan(naming_the_heap);
    if (heap == heaps_.end() || !is_remainder(game_->code(), *heap, left)) return std::nullopt;
    return if_named(leaving(heap - heaps_.begin(), left), name);
  }

 private:
  [[nodiscard]] Move leaving(std::size_t index, Remainder left) const {
    std::vector<Heap> after = heaps_;
    after[index] = 0;
    after.insert(after.end(), left.begin(), left.end());
    return {(heaps_.size() > 1 ? std::to_string(heaps_[index]) + ">" : "") + heaps_text(left),
            [game = game_, after = std::move(after)] { return octal_position(game, after); }};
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
