#include "solver/custom/solver.hpp"

#include <algorithm>
#include <cassert>

namespace gamesweep::custom {
namespace {

// What the theory saves comes first, then this number, the table, the line and the states' numbers.
constexpr std::uint32_t progress_layout = 0x4355'0002;  // "CU", version 2.
// This number, then each solved state after its value, then `unsolved`.
constexpr std::uint32_t first_progress_layout = 1;

void copy_state(std::span<const Series> targets, std::size_t move, State& state) {
  state.resize(targets.size());
  std::ranges::transform(targets, state.begin(), [move](const Series& series) { return series[move]; });
}

Sum sum_after(const MoveBlock& block, std::size_t move) {
  Sum after(block.rule.parts);
  for (std::size_t part = 0; part < after.size(); ++part) copy_state(block.part(part), move, after[part]);
  std::ranges::sort(after);
  return after;
}

// Unlike std::find, the first loop is vectorised, and most blocks have no such value.
template <typename Visit>
bool for_each_place_of(Value wanted, std::span<const Value> values, Visit visit) {
  unsigned left = 0;
  for (const Value value : values) left += value == wanted ? 1 : 0;
  for (auto found = values.begin(); left > 0; --left, ++found) {
    found = std::find(found, values.end(), wanted);
    if (!visit(static_cast<std::size_t>(found - values.begin()))) return false;
  }
  return true;
}

}  // namespace

Solver::Solver(std::shared_ptr<const Rules> rules, bool misere, bool canonical, StateView corner,
               MemoryPool& memory)
    : rules_(std::move(rules)),
      misere_(misere),
      theory_(theory_for(*rules_, misere, canonical, memory)),
      generator_(*rules_),
      table_(corner, memory),
      numbers_(memory),
      line_(*rules_, memory),
      options_{Storage<Value>(memory), Storage<Value>(memory)} {
  assert(corner.size() == rules_->variables.size());
}

Value Solver::solve(StateView start, Budget& budget) {
  if (const Value known = table_.find(start); is_solved(known)) return known;
  Pace pace(budget);
  if (!line_.starts_at(start)) abandon_line();
  try {
    if (line_.empty()) line_.push(start);
    search(pace);
  } catch (const Interrupted&) {
    throw;
  } catch (...) {
    abandon_line();
    throw;
  }
  return table_.find(start);
}

Value Solver::solve(const Sum& sum, Budget& budget) {
  Pace pace(budget);
  Value total = sum.empty() ? theory_->value_of({}, pace) : solve(sum.front(), budget);
  for (std::size_t part = 1; part < sum.size(); ++part) {
    const Value term = solve(sum[part], budget);
    theory_->add({&total, 1}, {&term, 1}, pace);
  }
  return total;
}

bool Solver::wins_moving_first(Value value, Player mover, Budget& budget) {
  Pace pace(budget);
  return theory_->wins_moving_first(value, mover, pace);
}

void Solver::search(Pace& pace) try {
  while (!line_.empty()) {
    if (line_.visits_of_top() == 0) {
      // It may have been solved while it waited.
      if (is_solved(table_.find(line_.top()))) {
        line_.pop();
        continue;
      }
      table_.set(line_.top(), being_solved);
    }
    line_.visit_top();
    visit_top(pace);
  }
} catch (const OutOfBudget&) {
  line_.blame_growth();
  throw;
} catch (const FaultyMove& fault) {
  throw BadRules(fault.what() + (line_.moves() == 0 ? "" : ", after the line of play " + line_.text()));
}

// Solves the state if its options are solved, and else pushes some that are not. Each visit may push twice as
// many as the last. So a state is visited a few times only, and the stack never outgrows the table.
void Solver::visit_top(Pace& pace) {
  const std::size_t waiting = line_.size();
  const std::size_t most_on_line = waiting + (std::size_t{1} << (line_.visits_of_top() - 1));
  const bool partisan = rules_->is_partisan();
  const bool noting = waiting == 1 && !partisan;
  if (noting) {
    noted_start_.clear();
    noted_.clear();
  }
  std::array<std::size_t, 2> counts{};
  const auto room_for = [&](Player player, std::size_t count) {
    Storage<Value>& options = options_[index(player)];
    const std::size_t end = counts[index(player)] += count;
    if (options.size() < end) options.resize(end);
    return std::span(&options[end - count], count);
  };
  const auto collect = [&](const MoveBlock& block) {
    const std::span<Value> values = room_for(block.rule.by.value_or(Player::left), block.count);
    if (!find_values(block, values, pace)) {
      push_unsolved(block, most_on_line);
    } else if (noting) {
      note_winning_moves(block, values);
    }
    if (partisan && !block.rule.by) std::ranges::copy(values, room_for(Player::right, block.count).begin());
    return line_.size() < most_on_line;
  };
  generator_.generate(line_.top(), pace, std::cref(collect));
  line_.count_moves(counts[0] + counts[1]);
  if (line_.size() > waiting) return;
  const Options options{options_[0].view().first(counts[0]), options_[1].view().first(counts[1])};
  table_.set(line_.top(), theory_->value_of(options, pace));
  if (noting && noted_.size() < most_noted) noted_start_.assign(line_.top().begin(), line_.top().end());
  line_.pop();
}

void Solver::note_winning_moves(const MoveBlock& block, std::span<const Value> values) {
  for_each_place_of(0, values, [&](std::size_t move) {
    if (noted_.size() < most_noted) noted_.push_back(sum_after(block, move));
    return noted_.size() < most_noted;
  });
}

// False if some state that a move leaves is not solved.
bool Solver::find_values(const MoveBlock& block, std::span<Value> values, Pace& pace) {
  if (block.rule.parts == 0) {
    std::ranges::fill(values, theory_->value_of({}, pace));
    return true;
  }
  if (!table_.find_all(block.part(0), values)) return false;
  const std::span<Value> terms(terms_.data(), block.count);
  for (std::size_t part = 1; part < block.rule.parts; ++part) {
    if (!table_.find_all(block.part(part), terms)) return false;
    theory_->add(values, terms, pace);
  }
  return true;
}

void Solver::push_unsolved(const MoveBlock& block, std::size_t most_on_line) {
  for (std::size_t move = 0; move < block.count && line_.size() < most_on_line; ++move) {
    for (std::size_t part = 0; part < block.rule.parts; ++part) {
      copy_state(block.part(part), move, scratch_);
      const Value value = table_.find(scratch_);
      if (value == being_solved) throw BadRules("play can loop: " + line_.text(scratch_));
      if (value == unsolved) line_.push(scratch_);
    }
  }
}

void Solver::abandon_line() {
  for (; !line_.empty(); line_.pop()) {
    if (line_.visits_of_top() > 0) table_.set(line_.top(), unsolved);
  }
}

void Solver::for_each_option(StateView state, Player mover, std::optional<Value> value,
                             const OptionVisit& visit) {
  assert(is_solved(table_.find(state)));
  if (value == 0U && std::ranges::equal(state, noted_start_)) {
    for (const Sum& after : noted_) {
      if (!visit(after)) break;
    }
    return;
  }
  Budget unlimited;  // This repeats one visit of the search, and no more.
  Pace pace(unlimited);
  std::array<Value, block_size> room;
  const auto select = [&](const MoveBlock& block) {
    if (block.rule.by.value_or(mover) != mover) return true;
    const auto offer = [&](std::size_t move) { return visit(sum_after(block, move)); };
    const std::span<Value> values(room.data(), block.count);
    if (value) {
      find_values(block, values, pace);
      return for_each_place_of(*value, values, offer);
    }
    for (std::size_t move = 0; move < block.count; ++move) {
      if (!offer(move)) return false;
    }
    return true;
  };
  generator_.generate(state, pace, std::cref(select));
}

void Solver::save(ProgressWriter& writer) const {
  theory_->save(writer);
  writer.put(progress_layout);
  table_.save(writer);
  line_.save(writer);
  numbers_.save(writer);
}

void Solver::restore(ProgressReader& reader) {
  if (!theory_->restore(reader)) return;
  if (reader.take_layout(progress_layout)) {
    table_.restore(reader);
    line_.restore(reader);
    if (!numbers_.restore(reader)) throw std::runtime_error("the saved progress ends early");
    return;
  }
  if (!reader.take_layout(first_progress_layout)) return;
  State state(rules_->variables.size());
  Value value = 0;
  while (reader.get(value) && value != unsolved && reader.read(std::as_writable_bytes(std::span(state))))
    table_.set(state, value);
}

}  // namespace gamesweep::custom
