#include "solver/zigzag/strips/strip_solver.hpp"

#include <algorithm>
#include <atomic>
#include <cassert>
#include <exception>
#include <limits>
#include <numeric>

#include "solver/core/in_parallel.hpp"
#include "solver/zigzag/strips/junction.hpp"

namespace gamesweep::zigzag::strips {
namespace {

constexpr std::uint64_t strip_layout = 0x0001'7370'6972'7473;  // "strips", 1
constexpr std::uint64_t endless = std::numeric_limits<std::uint64_t>::max();

std::vector<Place> first_moves(const Strip& strip, const Start& start) {
  std::vector<Place> moves;
  const auto [row, col] = start.place;
  for (int next = std::max(row - 1, 0); next < std::min(row + 2, strip.rows); ++next) {
    for (std::uint64_t column = col == 0 ? 0 : col - 1; column < std::min(col + 2, start.cols); ++column) {
      if (strip.are_neighbours(start.place, {next, column})) moves.push_back({next, column});
    }
  }
  return moves;
}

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

}  // namespace

// Each end grows on one thread. They all pause between two cells when it is time to save.
void StripSolver::grow(std::vector<std::pair<End*, std::uint64_t>> wanted, Budget& budget) {
  const auto is_ready = [](const auto& wish) { return wish.first->knows(wish.second); };
  std::ranges::sort(wanted, std::greater());
  const auto repeats = std::ranges::unique(wanted, {}, &decltype(wanted)::value_type::first);
  wanted.erase(repeats.begin(), repeats.end());
  for (std::erase_if(wanted, is_ready); !wanted.empty(); std::erase_if(wanted, is_ready)) {
    std::vector<std::exception_ptr> failures(wanted.size());
    std::atomic<bool> failed = false;
    std::atomic<std::uint64_t> steps = 0;
    in_parallel(0, wanted.size(), 1, [&](std::size_t first, std::size_t end) {
      for (std::size_t place = first; place < end && !failed; ++place) {
        Meter meter(budget);
        try {
          do {
            if (budget.exhausted()) throw Stopped{};
            wanted[place].first->add_cell(meter);
          } while (!is_ready(wanted[place]) && !failed && !budget.save_due());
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

std::vector<End*> StripSolver::whole_ends(const std::vector<EndRules>& rules, Budget& budget) {
  std::vector<End*> ends;
  std::vector<std::pair<End*, std::uint64_t>> wanted;
  for (const EndRules& each : rules) wanted.emplace_back(ends.emplace_back(&end_with(each)), endless);
  grow(std::move(wanted), budget);
  return ends;
}

std::array<End*, 2> StripSolver::ends_beside(const Strip& strip, const Start& start, Side attacker,
                                             Budget& budget) {
  const auto [before, after] = end_rules(strip, start, {attacker});
  const std::array ends{&end_with(before), &end_with(after)};
  grow({{ends[0], start.place.col}, {ends[1], start.columns_after()}}, budget);
  return ends;
}

bool StripSolver::can_win(const Strip& strip, const Start& start, Side attacker, std::optional<Place> move,
                          Budget& budget) {
  const std::array<End*, 2> ends = ends_beside(strip, start, attacker, budget);
  // A junction may take one more column from either end.
  const auto folded = [](const End* end, std::uint64_t columns) {
    return columns == 0 ? 0 : end->folded(columns - 1) + 1;
  };
  const Place next = move.value_or(start.place);
  const int direction = 3 * (next.row - start.place.row) + static_cast<int>(next.col - start.place.col);
  const std::tuple key(strip, attacker, folded(ends[0], start.place.col),
                       folded(ends[1], start.columns_after()), start.place.row, direction);
  if (const auto known = answers_.find(key); known != answers_.end()) return known->second;
  Meter meter(budget);
  const bool wins = attacker_wins({strip, start, attacker, ends}, move, memory_, meter);
  steps_ += meter.steps();
  return answers_[key] = wins;
}

Outcome StripSolver::outcome_unless_first(const Strip& strip, const Start& start, Budget& budget) {
  return strip.stuck != Stuck::draw || can_win(strip, start, Side::b, {}, budget) ? Outcome::second
                                                                                  : Outcome::draw;
}

std::optional<Place> StripSolver::best_move(const Strip& strip, const Start& start, Outcome outcome,
                                            Budget& budget) {
  std::vector<Place> moves = first_moves(strip, start);
  if (moves.empty()) return std::nullopt;
  if (outcome == Outcome::second) {
    const auto delays =
        std::ranges::find_if(moves, [&](Place move) { return move != strip.goals[1].on(start.cols); });
    return delays == moves.end() ? moves.front() : *delays;
  }
  if (const Place goal = strip.goals[0].on(start.cols); std::ranges::count(moves, goal) > 0) return goal;
  const Side attacker = outcome == Outcome::first ? Side::a : Side::b;
  // Some move keeps the outcome, so the last needs no test.
  return *std::find_if(moves.begin(), moves.end() - 1, [&](Place move) {
    return can_win(strip, start, attacker, move, budget) == (attacker == Side::a);
  });
}

StripValue StripSolver::solve(const Strip& strip, const Start& start, Budget& budget) {
  assert(start.is_game_of(strip));
  StripValue value;
  try {
    Outcome outcome = Outcome::first;
    if (!can_win(strip, start, Side::a, {}, budget)) {
      value.ruled_out = Outcome::first;
      outcome = outcome_unless_first(strip, start, budget);
    }
    return {.outcome = outcome, .best_move = best_move(strip, start, outcome, budget)};
  } catch (const Stopped&) {
    return value;
  }
}

std::optional<OutcomeTable> StripSolver::solve_all(const Strip& strip, Budget& budget) try {
  OutcomeTable table{strip.rows, {1, 2}, {1, 2}};
  // Takes in the ends that some of the samples need, so that the table's classes repeat with them.
  const auto widen = [&](Side attacker, const std::array<bool, sample_starts.size()>& needed) {
    std::vector<EndRules> rules;
    for (const Start& sample : sample_starts) {
      for (const EndRules& each : end_rules(strip, sample, {attacker})) {
        if (needed[sample_of(sample)]) rules.push_back(each);
      }
    }
    for (const End* end : whole_ends(rules, budget)) {
      table.before.from = std::max(table.before.from, *end->repeats_from() + 1);
      table.before.period = std::lcm(table.before.period, end->columns() - *end->repeats_from());
    }
    table.after = table.before;
  };
  widen(Side::a, {true, true, true, true});
  std::array<bool, sample_starts.size()> open{};
  for (const Start& start : table.least_starts())
    open[sample_of(start)] |= start.is_game_of(strip) && !can_win(strip, start, Side::a, {}, budget);
  if (strip.stuck == Stuck::draw) widen(Side::b, open);
  for (const Start& start : table.least_starts()) {
    Outcome& outcome = table.outcomes.emplace_back(Outcome::unknown);
    if (!start.is_game_of(strip)) continue;
    outcome = can_win(strip, start, Side::a, {}, budget) ? Outcome::first
                                                         : outcome_unless_first(strip, start, budget);
  }
  return table.shortened();
} catch (const Stopped&) {
  return std::nullopt;
}

void StripSolver::save(ProgressWriter& writer) const {
  writer.put(strip_layout);
  for (const auto& [rules, end] : ends_) {
    save_rules(rules, writer);
    end.save(writer);
  }
  writer.put(0);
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
}

}  // namespace gamesweep::zigzag::strips
