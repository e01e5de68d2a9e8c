#include <algorithm>
#include <charconv>
#include <iterator>
#include <stdexcept>
#include <utility>

#include "solver/positions/position.hpp"

namespace gamesweep::positions {
namespace {

class Sum final : public Position {
 public:
  explicit Sum(std::vector<PositionPtr> parts) : parts_(std::move(parts)) {
    for (const PositionPtr& part : parts_) {
      if (!part) throw std::invalid_argument("a part of the sum is missing");
      if (part->convention() != Convention::normal) throw std::invalid_argument("misère values do not add");
      const std::optional<Nimber> value = part->grundy();
      if (!value && !part->is_infinite())
        throw std::invalid_argument("the Grundy value of " + part->text() + " is not known");
      value_ = value_ ^ value.value_or(Nimber::zero);
      infinite_parts_ += value ? 0 : 1;
    }
  }

  [[nodiscard]] std::string text() const override {
    std::string text;
    for (const PositionPtr& part : parts_) append_part(text, part->text());
    return text;
  }

  [[nodiscard]] std::optional<Nimber> grundy() const override {
    return is_infinite() ? std::nullopt : std::optional(value_);
  }
  [[nodiscard]] bool is_infinite() const override { return infinite_parts_ > 0; }

  [[nodiscard]] std::uint64_t lateness() const override {
    std::uint64_t total = 0;
    for (const PositionPtr& part : parts_) total += part->lateness();
    return total;
  }

  [[nodiscard]] std::vector<Component> components() const override {
    std::vector<Component> all;
    for (const PositionPtr& part : parts_) std::ranges::move(part->components(), std::back_inserter(all));
    return all;
  }

  [[nodiscard]] std::vector<Part> parts() const override {
    std::vector<Part> all;
    all.reserve(parts_.size());
    for (const PositionPtr& part : parts_) all.push_back({part->text(), part->grundy()});
    return all;
  }

  [[nodiscard]] std::vector<Move> find_moves(const MoveQuery& query) const override {
    std::vector<Move> found;
    for (std::size_t index = 0; index < parts_.size() && found.size() < query.limit; ++index) {
      if (query.value && !may_leave_a_value(index)) continue;
      for (Move& move : parts_[index]->find_moves(query.within(beside(index), found.size()))) {
        found.push_back(in_part(index, std::move(move)));
      }
    }
    return found;
  }

  [[nodiscard]] std::vector<Move> candidate_moves(std::optional<Nimber> value) const override {
    std::vector<Move> found;
    for (std::size_t index = 0; index < parts_.size(); ++index) {
      if (value && !may_leave_a_value(index)) continue;
      for (Move& move : parts_[index]->candidate_moves(MoveQuery{value}.within(beside(index), 0).value)) {
        found.push_back(in_part(index, std::move(move)));
      }
    }
    return found;
  }

  [[nodiscard]] std::optional<Move> find_move(std::string_view name) const override {
    std::size_t part = 0;
    std::from_chars(name.data(), name.data() + name.size(), part);
    if (part == 0 || part > parts_.size()) return std::nullopt;
    std::optional<Move> move = parts_[part - 1]->find_move(name.substr(name.find(':') + 1));
    return move ? if_named(in_part(part - 1, std::move(*move)), name) : std::nullopt;
  }

 private:
  // The value of the other parts, as far as they have finite ones.
  [[nodiscard]] Nimber beside(std::size_t index) const {
    return value_ ^ parts_[index]->grundy().value_or(Nimber::zero);
  }
  // A sum with an infinite part is infinite (Smith).
  [[nodiscard]] bool may_leave_a_value(std::size_t index) const {
    return infinite_parts_ == (parts_[index]->is_infinite() ? 1U : 0U);
  }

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
  std::size_t infinite_parts_ = 0;
};

}  // namespace

void append_part(std::string& sum, const std::string& part, bool is_negated) {
  if (is_negated)
    sum += sum.empty() ? "-" : " - ";
  else if (!sum.empty())
    sum += " + ";
  sum += "[" + part + "]";
}

PositionPtr sum_of(std::vector<PositionPtr> parts) { return std::make_shared<Sum>(std::move(parts)); }

}  // namespace gamesweep::positions
