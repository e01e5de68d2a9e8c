#include <stdexcept>
#include <utility>

#include "solver/impartial/position.hpp"

namespace gamesweep::impartial {
namespace {

class Sum final : public Position {
 public:
  explicit Sum(std::vector<PositionPtr> parts) : parts_(std::move(parts)) {
    for (const PositionPtr& part : parts_) {
      if (!part) throw std::invalid_argument("a part of the sum is missing");
      const std::optional<Nimber> value = part->grundy();
      if (!value) throw std::invalid_argument("the Grundy value of " + part->text() + " is not known");
      value_ = value_ ^ *value;
    }
  }

  [[nodiscard]] std::string text() const override {
    std::string text;
    for (const PositionPtr& part : parts_) text += (text.empty() ? "[" : " + [") + part->text() + "]";
    return text;
  }

  [[nodiscard]] std::optional<Nimber> grundy() const override { return value_; }

  [[nodiscard]] std::vector<Move> find_moves(const MoveQuery& query) const override {
    std::vector<Move> found;
    for (std::size_t index = 0; index < parts_.size() && found.size() < query.limit; ++index) {
      const Position& part = *parts_[index];
      for (Move& move : part.find_moves(query.within(value_ ^ *part.grundy(), found.size()))) {
        found.push_back(in_part(index, std::move(move)));
      }
    }
    return found;
  }

  [[nodiscard]] std::optional<Move> find_move(std::string_view name) const override {
    const std::vector<Heap> numbers = numbers_in(name);
    if (numbers.empty() || numbers[0] == 0 || numbers[0] > parts_.size()) return std::nullopt;
    std::optional<Move> move = parts_[numbers[0] - 1]->find_move(name.substr(name.find(':') + 1));
    return move ? if_named(in_part(numbers[0] - 1, std::move(*move)), name) : std::nullopt;
  }

 private:
  [[nodiscard]] Move in_part(std::size_t index, Move move) const {
    auto play = [parts = parts_, index, play_part = std::move(move.play)] {
      std::vector<PositionPtr> after = parts;
      after[index] = play_part();
      return sum_of(std::move(after));
    };
    return {std::to_string(index + 1) + ":" + move.name, std::move(play)};
  }

  std::vector<PositionPtr> parts_;
  Nimber value_ = Nimber::zero;
};

}  // namespace

PositionPtr sum_of(std::vector<PositionPtr> parts) { return std::make_shared<Sum>(std::move(parts)); }

}  // namespace gamesweep::impartial
