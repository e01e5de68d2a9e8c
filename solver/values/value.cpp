#include "solver/values/value.hpp"

#include <mutex>
#include <stdexcept>

namespace gamesweep::values {

struct Value::Shared {
  Shared(MemoryPool& memory, Budget& budget) : pace(budget), forms(memory), thermographs(forms.store()) {}

  std::mutex mutex;
  Pace pace;
  CanonicalForms forms;
  Thermographs thermographs;
};

ShortGame Value::place_of(const Value& other) const {
  if (other.shared_ != shared_) throw std::invalid_argument("the values come from different calculators");
  return other.game_;
}

std::string Value::text(std::size_t most) const {
  const std::scoped_lock lock(shared_->mutex);
  return text_of(game_, *shared_->forms.store(), shared_->pace, most);
}

bool Value::is_number() const { return shared_->forms[game_].is_number(); }

OutcomeClass Value::outcome_class() const { return shared_->forms.class_of(game_); }

std::vector<Value> Value::options(Player player) const {
  const std::scoped_lock lock(shared_->mutex);
  std::vector<Value> options;
  for (const ShortGame option : shared_->forms.options_of(game_, player))
    options.push_back({shared_, option});
  return options;
}

Thermograph Value::thermograph() const {
  const std::scoped_lock lock(shared_->mutex);
  return shared_->thermographs.of(game_, shared_->pace);
}

Value Value::operator-() const {
  const std::scoped_lock lock(shared_->mutex);
  return {shared_, shared_->forms.negative(game_, shared_->pace)};
}

Value Value::operator+(const Value& other) const {
  const std::scoped_lock lock(shared_->mutex);
  return {shared_, shared_->forms.sum(game_, place_of(other), shared_->pace)};
}

std::partial_ordering Value::operator<=>(const Value& other) const {
  if (*this == other) return std::partial_ordering::equivalent;
  const std::scoped_lock lock(shared_->mutex);
  if (shared_->forms.at_most(game_, other.game_, shared_->pace)) return std::partial_ordering::less;
  return shared_->forms.at_most(other.game_, game_, shared_->pace) ? std::partial_ordering::greater
                                                                   : std::partial_ordering::unordered;
}

Calculator::Calculator(MemoryPool& memory, Budget& budget)
    : zero_(std::make_shared<Value::Shared>(memory, budget), ShortGame::zero) {}

Value Calculator::read(std::string_view text) const {
  Value::Shared& shared = *zero_.shared_;
  const std::scoped_lock lock(shared.mutex);
  return {zero_.shared_, read_value(text, shared.forms, shared.pace)};
}

Value Calculator::with_options(const std::vector<Value>& left, const std::vector<Value>& right) const {
  CanonicalForms::Options options;
  for (const Value& option : left) options[0].push_back(zero_.place_of(option));
  for (const Value& option : right) options[1].push_back(zero_.place_of(option));
  Value::Shared& shared = *zero_.shared_;
  const std::scoped_lock lock(shared.mutex);
  return {zero_.shared_, shared.forms.with_options(std::move(options), shared.pace)};
}

}  // namespace gamesweep::values
