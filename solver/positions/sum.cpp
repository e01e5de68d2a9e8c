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
  explicit Sum(std::vector<PositionPtr> parts) : parts_(std::move(parts)) {}

  [[nodiscard]] std::string text() const override {
    std::string text;
    for (const PositionPtr& part : parts_) append_part(text, part->text());
    return text;
  }

  // After a move, a part may have to search for its value, and only here is there a budget for that.
  [[nodiscard]] Outcome solve(Budget& budget) const override {
    for (const PositionPtr& part : parts_) static_cast<void>(part->solve(budget));
    return Position::solve(budget);
  }

  [[nodiscard]] std::optional<Nimber> grundy() const override {
    const Total all = total();
    return all.infinite_parts > 0 ? std::nullopt : std::optional(all.value);
  }
  [[nodiscard]] bool is_infinite() const override {
    return std::ranges::any_of(parts_, &Position::is_infinite);
  }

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
    const Total all = query.value ? total() : Total{};
    for (std::size_t index = 0; index < parts_.size() && found.size() < query.limit; ++index) {
      if (query.value && !all.may_leave_a_value(*parts_[index])) continue;
      const Nimber rest = query.value ? all.beside(*parts_[index]) : Nimber::zero;
      for (Move& move : parts_[index]->find_moves(query.within(rest, found.size()))) {
        found.push_back(in_part(index, std::move(move)));
      }
    }
    return found;
  }

  [[nodiscard]] std::vector<Move> candidate_moves(std::optional<Nimber> value) const override {
    std::vector<Move> found;
    const Total all = total();
    for (std::size_t index = 0; index < parts_.size(); ++index) {
      const Position& part = *parts_[index];
      if (value && !all.may_leave_a_value(part)) continue;
      for (Move& move : part.candidate_moves(MoveQuery{value}.within(all.beside(part), 0).value)) {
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
  struct Total {
    Nimber value = Nimber::zero;  // Of the parts that have a finite one.
    std::size_t infinite_parts = 0;

    [[nodiscard]] Nimber beside(const Position& part) const {
      return value ^ part.grundy().value_or(Nimber::zero);
    }
    // A sum with an infinite part is infinite (Smith).
    [[nodiscard]] bool may_leave_a_value(const Position& part) const {
      return infinite_parts == (part.is_infinite() ? 1U : 0U);
    }
  };

  [[nodiscard]] Total total() const {
    Total all;
    for (const PositionPtr& part : parts_) {
      const std::optional<Nimber> value = part->grundy();
      if (!value && !part->is_infinite())
        throw std::invalid_argument("the Grundy value of " + part->text() + " is not known");
      all.value = all.value ^ value.value_or(Nimber::zero);
      all.infinite_parts += value ? 0 : 1;
    }
    return all;
  }

  [[nodiscard]] Move in_part(std::size_t index, Move move) const {
    auto play = [parts = parts_, index, play_part = std::move(move.play)]() -> PositionPtr {
      std::vector<PositionPtr> after = parts;
      after[index] = play_part();
      return std::make_shared<Sum>(std::move(after));
    };
    return {std::to_string(index + 1) + ":" + move.name, std::move(play)};
  }

  std::vector<PositionPtr> parts_;
};

}  // namespace

void append_part(std::string& sum, const std::string& part, bool is_negated) {
  if (is_negated)
    sum += sum.empty() ? "-" : " - ";
  else if (!sum.empty())
    sum += " + ";
  sum += "[" + part + "]";
}

PositionPtr sum_of(std::vector<PositionPtr> parts) {
  for (const PositionPtr& part : parts) {
    if (!part) throw std::invalid_argument("a part of the sum is missing");
    if (part->convention() != Convention::normal) throw std::invalid_argument("misère values do not add");
  }
  PositionPtr sum = std::make_shared<Sum>(std::move(parts));
  static_cast<void>(sum->grundy());  // Throws if that of a part is not known.
  return sum;
}

}  // namespace gamesweep::positions
