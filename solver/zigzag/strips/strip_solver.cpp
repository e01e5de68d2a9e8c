#include "solver/zigzag/strips/strip_solver.hpp"

#include <algorithm>
#include <atomic>
#include <cassert>
#include <exception>
#include <limits>
#include <set>

#include "solver/core/in_parallel.hpp"
#include "solver/zigzag/strips/junction.hpp"

namespace gamesweep::zigzag::strips {
namespace {

constexpr std::uint64_t strip_layout = 0x0001'7370'6972'7473;  // "strips", 1
constexpr std::uint64_t endless = std::numeric_limits<std::uint64_t>::max();

void save_rules(const EndRules& rules, ProgressWriter& writer) {
  writer.put(rules.rows);
  writer.put(rules.turns);
  writer.put(rules.goals);
  writer.put(rules.stuck_wins);
  writer.write(std::as_bytes(std::span(rules.later_neighbours)));
}

std::optional<EndRules> read_rules(ProgressReader& reader) {
  EndRules rules;
  if (!reader.get(rules.rows) || rules.rows < 1 || rules.rows > max_rows) return std::nullopt;
  rules.later_neighbours.resize(2 * static_cast<std::size_t>(rules.rows));
  const bool whole = reader.get(rules.turns) && reader.get(rules.goals) && reader.get(rules.stuck_wins) &&
                     reader.read(std::as_writable_bytes(std::span(rules.later_neighbours)));
  return whole ? std::optional(rules) : std::nullopt;
}

// A strip and a sample. No rows end the list.
using SavedKey = std::array<std::int32_t, 9>;

void save_key(const Strip& strip, std::size_t sample, ProgressWriter& writer) {
  const auto [first, second] = strip.goals;
  writer.put(SavedKey{strip.rows, static_cast<int>(strip.grid), strip.upright, static_cast<int>(strip.stuck),
                      first.row, first.in_last_column, second.row, second.in_last_column,
                      static_cast<int>(sample)});
}

std::optional<std::pair<Strip, std::size_t>> read_key(ProgressReader& reader) {
  SavedKey key{};
  if (!reader.get(key) || key[0] == 0) return std::nullopt;
  const Strip strip{key[0],
                    static_cast<Grid>(key[1]),
                    key[2] != 0,
                    static_cast<Stuck>(key[3]),
                    {{{key[4], key[5] != 0}, {key[6], key[7] != 0}}}};
  return std::pair(strip, static_cast<std::size_t>(key[8]));
}

}  // namespace

bool StripSolver::uses_bounds(const Strip& strip) const {
  return method_ == Method::bounds || strip.rows > most_exact_rows(strip.grid, strip.upright, strip.stuck);
}

// Each task stays on one thread. They all pause between two pieces when it is time to save.
void StripSolver::work_on(std::vector<Piece> tasks, Budget& budget) {
  for (; !tasks.empty(); std::erase(tasks, nullptr)) {
    std::vector<std::exception_ptr> failures(tasks.size());
    std::atomic<bool> failed = false;
    std::atomic<std::uint64_t> steps = 0;
    in_parallel(0, tasks.size(), 1, [&](std::size_t first, std::size_t end) {
      for (std::size_t place = first; place < end && !failed; ++place) {
        Meter meter(budget);
        try {
          do {
            if (budget.exhausted()) throw Interrupted();
            if (tasks[place](meter)) tasks[place] = nullptr;
          } while (tasks[place] && !failed && !budget.save_due());
        } catch (...) {
          failures[place] = std::current_exception();
          failed = true;
        }
        steps += meter.steps();
      }
    });
    steps_ += steps;
    for (const std::exception_ptr& failure : failures) {
      if (failure) std::rethrow_exception(failure);
    }
    budget.save_if_due();
  }
}

// Each end as far as so many columns.
void StripSolver::grow(std::vector<std::pair<End*, std::uint64_t>> wanted, Budget& budget) {
  std::ranges::sort(wanted, std::greater());
  std::vector<Piece> tasks;
  const End* previous = nullptr;
  for (const auto& wish : wanted) {
    if (std::exchange(previous, wish.first) == wish.first || wish.first->knows(wish.second)) continue;
    tasks.emplace_back([wish](Meter& meter) {
      wish.first->add_cell(meter);
      return wish.first->knows(wish.second);
    });
  }
  work_on(std::move(tasks), budget);
}

Settlement& StripSolver::settlement_of(const Strip& strip, const Start& start) {
  const std::size_t sample = strip.has_two_colours() ? sample_of(start) : sample_of(start) / 2 * 2;
  return settlements_.try_emplace({strip, sample}, strip, sample_starts[sample], memory_).first->second;
}

void StripSolver::settle(const Strip& strip, std::span<const Start> starts, Budget& budget) {
  std::vector<Piece> tasks;
  const Settlement* previous = nullptr;
  for (const Start& start : starts) {
    Settlement* settlement = &settlement_of(strip, start);
    if (std::exchange(previous, settlement) != settlement && !settlement->is_settled())
      tasks.emplace_back([settlement](Meter& meter) { return settlement->advance(meter); });
  }
  work_on(std::move(tasks), budget);
}

std::array<End*, 2> StripSolver::whole_ends(const Strip& strip, const Start& sample, Question question,
                                            Budget& budget) {
  if (uses_bounds(strip)) return settlement_of(strip, sample).ends(question).value();
  const auto [before, after] = end_rules(strip, sample, question);
  const std::array ends{&end_with(before), &end_with(after)};
  grow({{ends[0], endless}, {ends[1], endless}}, budget);
  return ends;
}

std::optional<std::array<End*, 2>> StripSolver::ends_beside(const Strip& strip, const Start& start,
                                                            Place token, Question question, Budget& budget) {
  if (uses_bounds(strip)) {
    settle(strip, {&start, 1}, budget);
    return settlement_of(strip, start).ends(question);
  }
  const auto [before, after] = end_rules(strip, start, question);
  const std::array ends{&end_with(before), &end_with(after)};
  grow({{ends[0], token.col}, {ends[1], Start{start.cols, token}.columns_after()}}, budget);
  return ends;
}

bool StripSolver::can_win(const Strip& strip, const Start& start, Question question,
                          std::optional<Place> move, Budget& budget) {
  const std::optional<std::array<End*, 2>> ends = ends_beside(strip, start, start.place, question, budget);
  if (!ends) return false;
  // A junction may take one more column from either end.
  const auto folded = [](const End* end, std::uint64_t columns) {
    return columns == 0 ? 0 : end->folded(columns - 1) + 1;
  };
  const Place next = move.value_or(start.place);
  const int direction = 3 * (next.row - start.place.row) + static_cast<int>(next.col - start.place.col);
  const std::tuple key(strip, question, folded(ends->front(), start.place.col),
                       folded(ends->back(), start.columns_after()), start.place.row, direction);
  if (const auto known = answers_.find(key); known != answers_.end()) return known->second;
  Meter meter(budget);
  const bool wins = attacker_wins({strip, start, question.attacker, *ends}, move, memory_, meter);
  steps_ += meter.steps();
  return answers_[key] = wins;
}

// Bounds that are settled win all that can be won, so their noes count as those of exact types do.
Outcome StripSolver::outcome_of(const Strip& strip, const Start& start, Budget& budget, Outcome& ruled_out) {
  if (can_win(strip, start, {Side::a}, {}, budget)) return Outcome::first;
  ruled_out = Outcome::first;
  return strip.stuck != Stuck::draw || can_win(strip, start, {Side::b}, {}, budget) ? Outcome::second
                                                                                    : Outcome::draw;
}

std::optional<Place> StripSolver::best_move(const Strip& strip, const Start& start, Outcome outcome,
                                            Budget& budget) {
  std::vector<Place> moves = legal_moves(strip, start, {});
  if (moves.empty()) return std::nullopt;
  if (outcome == Outcome::second) {
    const auto delays =
        std::ranges::find_if(moves, [&](Place move) { return move != strip.goals[1].on(start.cols); });
    return delays == moves.end() ? moves.front() : *delays;
  }
  if (const Place goal = strip.goals[0].on(start.cols); std::ranges::count(moves, goal) > 0) return goal;
  // Some move keeps the outcome, so the last needs no test.
  return *std::find_if(moves.begin(), moves.end() - 1, [&](Place move) {
    if (outcome == Outcome::draw && !uses_bounds(strip))
      return !can_win(strip, start, {Side::b}, move, budget);
    return can_win(strip, start, {Side::a, outcome == Outcome::draw}, move, budget);
  });
}

StripValue StripSolver::solve(const Strip& strip, const Start& start, Budget& budget) {
  assert(start.is_game_of(strip));
  StripValue value;
  try {
    const Outcome outcome = outcome_of(strip, start, budget, value.ruled_out);
    return {.outcome = outcome, .best_move = best_move(strip, start, outcome, budget)};
  } catch (const Interrupted&) {
    return value;
  }
}

Outcome StripSolver::outcome_after(const Strip& strip, const Start& start, std::span<const Place> moves,
                                   Budget& budget) try {
  assert(!moves.empty());
  constexpr std::size_t most_bounded_terms = 500;
  const auto mover = static_cast<Side>(moves.size() % 2);
  for (const Side owner : {Side::a, Side::b}) {
    if (moves.back() == strip.goals[number(owner)].on(start.cols))
      return owner == mover ? Outcome::first : Outcome::second;
  }
  std::vector<Place> visited{start.place};
  visited.insert(visited.end(), moves.begin(), moves.end() - 1);
  const bool is_exact = !uses_bounds(strip);
  const auto meets = [&](Question question) {
    const auto ends = ends_beside(strip, start, moves.back(), question, budget);
    if (!ends) return false;
    Meter meter(budget);
    return attacker_wins({strip,
                          {start.cols, moves.back()},
                          question.attacker,
                          *ends,
                          visited,
                          is_exact ? SIZE_MAX : most_bounded_terms},
                         {}, memory_, meter);
  };
  if (meets({mover})) return Outcome::first;
  if ((is_exact && strip.stuck != Stuck::draw) || meets({other(mover)})) return Outcome::second;
  return is_exact || (meets({Side::a, true}) && meets({Side::b, true})) ? Outcome::draw : Outcome::unknown;
} catch (const Interrupted&) {
  return Outcome::unknown;
}

// B's ends are needed only for the samples of which A does not win every start.
Cycle StripSolver::exact_cycle(const Strip& strip, Budget& budget) {
  Cycle cycle{1, 2};
  const auto take_in = [&](Side attacker, const std::set<std::size_t>& samples) {
    std::vector<std::pair<End*, std::uint64_t>> wanted;
    for (const std::size_t sample : samples) {
      for (const EndRules& rules : end_rules(strip, sample_starts[sample], {attacker}))
        wanted.emplace_back(&end_with(rules), endless);
    }
    grow(wanted, budget);
    for (const auto& wish : wanted) cycle = cycle.joined(cycle_of(*wish.first));
  };
  take_in(Side::a, {0, 1, 2, 3});
  std::set<std::size_t> open;
  for (const Start& start : OutcomeTable{strip.rows, cycle, cycle}.least_starts()) {
    if (start.is_game_of(strip) && !can_win(strip, start, {Side::a}, {}, budget))
      open.insert(sample_of(start));
  }
  if (strip.stuck == Stuck::draw) take_in(Side::b, open);
  return cycle;
}

std::optional<OutcomeTable> StripSolver::solve_all(const Strip& strip, Budget& budget) try {
  Cycle cycle;
  if (uses_bounds(strip)) {
    settle(strip, sample_starts, budget);
    for (const Start& sample : sample_starts) cycle = cycle.joined(settlement_of(strip, sample).cycle());
  } else {
    cycle = exact_cycle(strip, budget);
  }
  OutcomeTable table{strip.rows, cycle, cycle};
  for (const Start& start : table.least_starts()) {
    Outcome ruled_out = Outcome::unknown;
    table.outcomes.push_back(start.is_game_of(strip) ? outcome_of(strip, start, budget, ruled_out)
                                                     : Outcome::unknown);
  }
  return table.shortened();
} catch (const Interrupted&) {
  return std::nullopt;
}

void StripSolver::save(ProgressWriter& writer) const {
  writer.put(strip_layout);
  for (const auto& [rules, end] : ends_) {
    save_rules(rules, writer);
    end.save(writer);
  }
  writer.put(0);
  for (const auto& [key, settlement] : settlements_) {
    save_key(key.first, key.second, writer);
    settlement.save(writer);
  }
  writer.put(SavedKey{});
}

void StripSolver::restore(ProgressReader& reader) {
  std::uint64_t layout = 0;
  if (!reader.get(layout) || layout != strip_layout) return;
  while (const std::optional<EndRules> rules = read_rules(reader)) {
    End saved(*rules, memory_);
    if (!saved.restore(reader)) return;
    if (saved.layers().size() <= end_with(*rules).layers().size()) continue;
    ends_.erase(*rules);
    ends_.emplace(*rules, std::move(saved));
  }
  while (const auto key = read_key(reader)) {
    Settlement saved(key->first, sample_starts.at(key->second), memory_);
    if (!saved.restore(reader)) return;
    if (const auto own = settlements_.find(*key);
        own != settlements_.end() && own->second.rounds() >= saved.rounds())
      continue;
    settlements_.erase(*key);
    settlements_.emplace(*key, std::move(saved));
    answers_.clear();
  }
}

}  // namespace gamesweep::zigzag::strips
