#include "solver/impartial/loop_game.hpp"

#include <stdexcept>
#include <utility>

#include "solver/impartial/octal/position.hpp"

namespace gamesweep::impartial {
namespace {

class Loops final : public Position {
 public:
  Loops(std::shared_ptr<const OctalSequence> values, Circle circle, LoopBoard board)
      : values_(std::move(values)),
        circle_(circle),
        board_(std::make_shared<const LoopBoard>(std::move(board))) {
    for (const LoopBoard::Region& region : board_->regions()) value_ = value_ ^ value_of(region.loops);
  }

  [[nodiscard]] std::string text() const override { return board_->text(); }
  [[nodiscard]] std::optional<Nimber> grundy() const override { return value_; }

  [[nodiscard]] std::vector<Component> components() const override {
    std::vector<Heap> heaps;
    for (const LoopBoard::Region& region : board_->regions()) heaps.push_back(region_heap(region.loops));
    return octal_position(values_, std::move(heaps))->components();
  }

  [[nodiscard]] std::vector<Part> parts() const override {
    std::vector<Part> all;
    for (const LoopBoard::Region& region : board_->regions())
      all.push_back({"a region of " + std::to_string(region.loops) + " loops", value_of(region.loops)});
    return all;
  }

  [[nodiscard]] std::vector<Move> find_moves(const MoveQuery& query) const override {
    const auto& regions = board_->regions();
    std::vector<Move> found;
    for (std::size_t region = 0; region < regions.size(); ++region) {
      const Heap loops = regions[region].loops;
      const Nimber rest = value_ ^ value_of(loops);
      for (Heap count = 3; count <= most_circled(circle_, loops) && found.size() < query.limit; ++count) {
        if (!query.wants(rest ^ value_of(count) ^ value_of(loops - count + 1))) continue;
        found.push_back(circling(region, count));
      }
    }
    return found;
  }

  [[nodiscard]] std::optional<Move> find_move(std::string_view name) const override {
    const std::vector<Heap> numbers = numbers_in(name);
    const std::size_t region = numbers.size() > 1 ? numbers[0] : 0;
    if (numbers.empty() || region >= board_->regions().size()) return std::nullopt;
    const Heap count = numbers.back();
    if (count < 3 || count > most_circled(circle_, board_->regions()[region].loops)) return std::nullopt;
    return if_named(circling(region, count), name);
  }

 private:
  [[nodiscard]] Move circling(std::size_t region, Heap count) const {
    auto play = [values = values_, circle = circle_, board = board_, region, count] {
      return loop_position(values, circle, board->circled(region, count));
    };
    return {(board_->regions().size() > 1 ? std::to_string(region) + ":" : "") + std::to_string(count), play};
  }

  [[nodiscard]] Nimber value_of(Heap loops) const { return values_->at(region_heap(loops)); }

  std::shared_ptr<const OctalSequence> values_;
  Circle circle_;
  std::shared_ptr<const LoopBoard> board_;
  Nimber value_ = Nimber::zero;
};

}  // namespace

OctalCode loop_code(Circle circle) { return OctalCode(circle == Circle::any ? "0.6" : "0.03"); }

PositionPtr loop_position(std::shared_ptr<const OctalSequence> values, Circle circle, LoopBoard board) {
  if (!values || values->code().text() != loop_code(circle).text()) {
    throw std::invalid_argument("Loop the Loop needs the values of " + loop_code(circle).text());
  }
  return std::make_shared<Loops>(std::move(values), circle, std::move(board));
}

}  // namespace gamesweep::impartial
