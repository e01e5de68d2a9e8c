#include <stdexcept>
#include <utility>

#include "solver/impartial/position.hpp"

namespace gamesweep::impartial {
namespace {

class Sum final : public Position {
 public:
  explicit Sum(std::vector<PositionPtr> parts) : parts_(std::move(parts)) {
    for (const PositionPtr& part : parts_) {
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
        auto play = [parts = parts_, index, play_part = std::move(move.play)] {
          std::vector<PositionPtr> after = parts;
          after[index] = play_part();
          return sum_of(std::move(after));
        };
        found.push_back({std::to_string(index + 1) + ":" + move.name, std::move(play)});
      }
    }
    return found;
  }

 private:
  std::vector<PositionPtr> parts_;
  Nimber value_ = Nimber::zero;
};

}  // namespace

PositionPtr sum_of(std::vector<PositionPtr> parts) { return std::make_shared<Sum>(std::move(parts)); }

}  // namespace gamesweep::impartial
