#include "solver/custom/move_generator.hpp"

#include <algorithm>
#include <cassert>

namespace gamesweep::custom {

MoveGenerator::MoveGenerator(const Rules& rules) : rules_(rules) {
  std::size_t loops = 1;
  std::size_t targets = 1;
  for (const MoveRule& rule : rules.moves) {
    assert(rule.targets.size() == rule.parts * rules.variables.size());
    loops = std::max(loops, rule.loops.size());
    targets = std::max(targets, rule.targets.size());
  }
  variables_.resize(rules.variables.size() + loops);
  targets_.resize(targets);
  rooms_.resize((targets + 1) * block_size);
}

void MoveGenerator::generate(StateView state, Pace& pace, const Visit& visit) {
  assert(state.size() == rules_.variables.size());
  std::ranges::transform(state, variables_.begin(), [](Number number) { return Series{number}; });
  pace_ = &pace;
  visit_ = &visit;
  for (const MoveRule& rule : rules_.moves) {
    rule_ = &rule;
    if (!(rule.loops.empty() ? run_block(1) != Next::nothing : run_loop(0))) return;
  }
}

bool MoveGenerator::run_loop(std::size_t depth) {
  return std::ranges::all_of(rule_->loops[depth].ranges,
                             [&](const Range& range) { return run_range(depth, range); });
}

bool MoveGenerator::run_range(std::size_t depth, const Range& range) {
  pace_->step(20);
  Number first = bound(range.first, depth);
  const Number last = bound(range.last, depth);
  if (first > last) return true;
  const bool innermost = depth + 1 == rule_->loops.size();
  Series& variable = variables_[rules_.variables.size() + depth];
  std::uint64_t left = static_cast<std::uint64_t>(last) - static_cast<std::uint64_t>(first);
  left = (range.step == 1 ? left : left / static_cast<std::uint64_t>(range.step)) + 1;
  // A series multiplies its step by an index, which must not overflow.
  const bool short_steps = range.step < std::numeric_limits<Number>::max() / Number{block_size};
  for (;;) {
    const std::size_t count = innermost && short_steps ? std::min<std::uint64_t>(left, block_size) : 1;
    variable = {first, innermost ? range.step : 0};
    const Next next = innermost ? run_block(count) : run_loop(depth + 1) ? Next::block : Next::nothing;
    left -= count;
    if (next != Next::block || left == 0) return next != Next::nothing;
    first += range.step * static_cast<Number>(count);
  }
}

MoveGenerator::Next MoveGenerator::run_block(std::size_t count) {
  pace_->step(50 + 2 * count);
  if (!rule_->condition.empty()) count = keep_allowed(count);
  if (count == 0) return Next::block;
  const std::span<Series> targets(targets_.data(), rule_->targets.size());
  bool plain = true;  // Progressions without a fault.
  bool last_block = false;
  for (std::size_t index = 0; index < targets.size(); ++index) {
    const Series& series = targets[index] =
        evaluator_.run(rule_->targets[index], variables_, count, room(index));
    const bool progression = series.list == nullptr && !is_fault(series.first);
    plain = plain && progression;
    // A progression that is negative and does not rise leaves no legal move in the rest of the range.
    last_block = last_block || (progression && series.step <= 0 && series[count - 1] < 0);
  }
  count = plain ? cut_progressions(count) : keep_legal(count);
  if (count > 0 && !(*visit_)({*rule_, count, targets})) return Next::nothing;
  return last_block ? Next::range : Next::block;
}

// Narrows the innermost loop's variable to the values that meet the condition, and counts them.
std::size_t MoveGenerator::keep_allowed(std::size_t count) {
  const Series allowed = evaluator_.run(rule_->condition, variables_, count, room(0));
  if (allowed.is_constant()) {
    if (is_fault(allowed.first)) fail(allowed.first, rule_->loops.size(), 0);
    return allowed.first != 0 ? count : 0;
  }
  Series& variable = variables_[rules_.variables.size() + rule_->loops.size() - 1];
  const Series all = variable;
  Number* const kept = room(targets_.size());
  std::size_t size = 0;
  for (std::size_t move = 0; move < count; ++move) {
    if (is_fault(allowed[move])) fail(allowed[move], rule_->loops.size(), move);
    kept[size] = all[move];
    size += static_cast<std::size_t>(allowed[move]);
  }
  const bool unbroken = size > 0 && kept[size - 1] - kept[0] == all.step * static_cast<Number>(size - 1);
  variable = unbroken ? Series{kept[0], all.step} : Series{.list = kept};
  return size;
}

// The moves that leave no progression negative are consecutive. Keeps and counts them.
std::size_t MoveGenerator::cut_progressions(std::size_t count) {
  const std::span<Series> targets(targets_.data(), rule_->targets.size());
  std::size_t begin = 0;
  std::size_t end = count;
  for (const Series& series : targets) {
    const bool ends_negative = series[count - 1] < 0;
    if (series.first < 0 && ends_negative) return 0;
    if (series.first < 0)
      begin = std::max(begin, static_cast<std::size_t>((-series.first - 1) / series.step + 1));
    if (ends_negative) end = std::min(end, static_cast<std::size_t>(series.first / -series.step + 1));
  }
  if (begin >= end) return 0;
  for (Series& series : targets) series.first = series[begin];
  return end - begin;
}

// The same for any series. A fault matters only in a move that is otherwise legal.
std::size_t MoveGenerator::keep_legal(std::size_t count) {
  const std::span<Series> targets(targets_.data(), rule_->targets.size());
  Number signs = 0;
  for (const Series series : targets) {
    if (series.list == nullptr) signs |= series.first | series[count - 1];
    for (std::size_t move = 0; series.list != nullptr && move < count; ++move) signs |= series.list[move];
  }
  if (signs >= 0) return count;
  std::size_t size = 0;
  for (std::size_t move = 0; move < count; ++move) {
    Number fault = 0;
    bool legal = true;
    for (std::size_t index = 0; index < targets.size(); ++index) {
      const Number number = room(index)[size] = targets[index][move];
      if (is_fault(number)) fault = number;
      legal = legal && (number >= 0 || is_fault(number));
    }
    if (legal && fault != 0) fail(fault, rule_->loops.size(), move);
    size += legal ? 1 : 0;
  }
  for (std::size_t index = 0; index < targets.size(); ++index) targets[index] = {.list = room(index)};
  return size;
}

Number MoveGenerator::bound(const Program& program, std::size_t depth) {
  const Number number = evaluator_.run(program, variables_, 1, room(0))[0];
  if (is_fault(number)) fail(number, depth, 0);
  return number;
}

void MoveGenerator::fail(Number fault, std::size_t loops, std::size_t move) const {
  State state;
  for (std::size_t place = 0; place < rules_.variables.size(); ++place)
    state.push_back(variables_[place].first);
  std::string text = "move " + std::to_string(rule_ - rules_.moves.data() + 1);
  for (std::size_t depth = 0; depth < loops; ++depth) {
    text += (depth == 0 ? " with " : " ") + rule_->loops[depth].variable + "=" +
            std::to_string(variables_[state.size() + depth][move]);
  }
  throw FaultyMove(text + " meets " + std::string(name(fault_in(fault))) + " at " + rules_.text(state));
}

}  // namespace gamesweep::custom
