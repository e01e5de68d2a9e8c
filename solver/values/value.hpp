#pragma once

#include <compare>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "solver/values/notation.hpp"
#include "solver/values/thermograph.hpp"

// The values of partisan games, as objects that add, negate and compare.
namespace gamesweep::values {

class Calculator;

// A short game in canonical form. It is cheap to copy, never changes, and is safe from any thread. Its
// operations throw what `CanonicalForms` does, and std::invalid_argument for values of two calculators.
class Value {
 public:
  // Whole, or cut short with `...` after `most` characters.
  [[nodiscard]] std::string text(std::size_t most = SIZE_MAX) const;
  [[nodiscard]] bool is_number() const;
  [[nodiscard]] OutcomeClass outcome_class() const;
  [[nodiscard]] std::vector<Value> options(Player player) const;
  // With the mean, the temperature and the stops.
  [[nodiscard]] Thermograph thermograph() const;
  // Equal just for equal values of one calculator.
  [[nodiscard]] ShortGame place() const { return game_; }

  Value operator-() const;
  Value operator+(const Value& other) const;
  Value operator-(const Value& other) const { return *this + -other; }
  bool operator==(const Value& other) const { return game_ == place_of(other); }
  // Games that are confused with each other are `unordered`.
  std::partial_ordering operator<=>(const Value& other) const;

 private:
  friend class Calculator;
  struct Shared;

  Value(std::shared_ptr<Shared> shared, ShortGame game) : shared_(std::move(shared)), game_(game) {}
  [[nodiscard]] ShortGame place_of(const Value& other) const;

  std::shared_ptr<Shared> shared_;
  ShortGame game_;
};

// Makes values. They keep what it has worked out, and must not outlive the pool or the budget.
class Calculator {
 public:
  Calculator(MemoryPool& memory, Budget& budget);

  // Throws BadValue.
  [[nodiscard]] Value read(std::string_view text) const;
  [[nodiscard]] Value with_options(const std::vector<Value>& left, const std::vector<Value>& right) const;

 private:
  Value zero_;
};

}  // namespace gamesweep::values
