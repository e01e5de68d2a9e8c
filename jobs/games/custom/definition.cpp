#include "jobs/games/custom/definition.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <xxhash.h>

#include <algorithm>

#include "jobs/games/custom/compiler.hpp"

namespace gamesweep::jobs {
namespace {

// Each variable and each part takes a block of the move generator's memory, and each loop a level of calls.
constexpr std::size_t most_variables = 32;
constexpr std::size_t most_parts = 32;
constexpr const char* state_example = "{x: 0..25, y: 0..25}";

const std::vector<Setting>& variable_entries(const Setting& map, const char* example) {
  if (!map.is_map() || map.is_empty())
    map.fail(fmt::format("expected variables with their values, such as {}", example));
  if (map.entries().size() > most_variables)
    map.fail(fmt::format("the limit is {} variables", most_variables));
  return map.entries();
}

Setting with_text(const Setting& setting, std::string_view text) {
  return Setting::make_scalar(std::string(text), setting.place()).named(setting.key(), setting.place());
}

// `a`, `a..b`, `a..b step 2`, or a map with `from` and `to`.
custom::Range read_loop_range(const Setting& item, const ExpressionCompiler& compiler) {
  if (item.is_map()) item.allow_only({"from", "to", "step"});
  const std::string text =
      item.is_map() ? item.at("from").text() + " .. " + item.at("to").text() : item.text();
  constexpr std::string_view step_word = " step ";
  const std::size_t step = lower_case(text).find(step_word);
  custom::Range range = compiler.range(with_text(item, text.substr(0, step)));
  if (step != std::string::npos)
    range.step = with_text(item, text.substr(step + step_word.size())).integer(1);
  if (item.is_map() && item.find("step")) range.step = item.at("step").integer(1);
  return range;
}

custom::MoveRule read_move_rule(const Setting& move, const std::vector<std::string>& variables) {
  if (!move.is_map()) move.fail("a move is a map, such as {for: {k: 1..3}, to: {n: n - k}}");
  move.allow_only({"by", "for", "if", "to"});
  custom::MoveRule rule;
  ExpressionCompiler compiler(variables);
  if (const auto by = move.find("by")) {
    const std::size_t player = by->choice({"left", "right", "both"});
    if (player < 2) rule.by = static_cast<custom::Player>(player);
  }
  if (const auto loops = move.find("for")) {
    for (const Setting& entry : variable_entries(*loops, "{k: 1..3}")) {
      custom::Loop& loop = rule.loops.emplace_back(custom::Loop{entry.key()});
      for (const Setting& item : entry.numeric_items())
        loop.ranges.push_back(read_loop_range(item, compiler));
      compiler.add_variable(entry);
    }
  }
  if (const auto condition = move.find("if")) rule.condition = compiler.condition(*condition);
  const Setting to = move.at("to");
  const std::vector<Setting> parts = !to.is_list()   ? std::vector{to}
                                     : to.is_empty() ? std::vector<Setting>{}
                                                     : to.items();
  if (parts.size() > most_parts) to.fail(fmt::format("a move leaves at most {} states", most_parts));
  rule.parts = parts.size();
  for (const Setting& part : parts) {
    if (!part.is_map())
      part.fail("expected the variables' new values, such as {n: n - 1}, or a list of such");
    part.allow_only(variables);
    for (const std::string& variable : variables)
      rule.targets.push_back(compiler.number(part.find(variable).value_or(with_text(part, variable))));
  }
  return rule;
}

// Calls `visit` with each program of a move, and with what stands before it in the fingerprint.
template <typename Visit>
void for_each_program(const custom::MoveRule& rule, Visit visit) {
  visit(rule.condition, rule.by ? fmt::format("move by {} if", index(*rule.by)) : "move if");
  for (const custom::Loop& loop : rule.loops) {
    for (const custom::Range& range : loop.ranges) {
      visit(range.first, &range == loop.ranges.data() ? "for" : "and");
      visit(range.last, fmt::format("step {} up to", range.step));
    }
  }
  for (const custom::Program& target : rule.targets) visit(target, "to");
}

std::string fingerprint_of(const custom::Rules& rules) {
  std::string text = fmt::format("{}", fmt::join(rules.variables, ","));
  for (const custom::MoveRule& rule : rules.moves) {
    for_each_program(rule, [&](const custom::Program& program, const std::string& role) {
      text += "\n" + role;
      for (const auto& [opcode, argument, on_fractions] : program)
        text += fmt::format(" {}:{}:{:02d}", static_cast<int>(opcode), argument, on_fractions);
    });
  }
  const XXH128_hash_t hash = XXH3_128bits(text.data(), text.size());
  return fmt::format("{:016x}{:016x}", hash.high64, hash.low64);
}

custom::Number largest_constant_of(const custom::Rules& rules) {
  custom::Number largest = 0;
  for (const custom::MoveRule& rule : rules.moves) {
    for_each_program(rule, [&](const custom::Program& program, const std::string& /*role*/) {
      // The digits of a decimal would pass for a huge integer.
      if (std::ranges::any_of(program, &custom::Instruction::on_fractions)) return;
      for (const custom::Instruction& each : program)
        largest = std::max(largest, each.opcode == expressions::Operation::constant ? each.argument : 0);
    });
  }
  return largest;
}

custom::State combination(const std::vector<Integers>& values, std::size_t index) {
  custom::State state(values.size());
  for (std::size_t variable = state.size(); variable-- > 0; index /= values[variable].size())
    state[variable] = values[variable][index % values[variable].size()];
  return state;
}

}  // namespace

CustomDefinition::CustomDefinition(const Parameters& parameters, const std::vector<Column>& columns)
    : moves_(parameters["moves"]) {
  // The first two are the runner's columns, and the others stand beside the columns in a results file.
  std::vector<std::string> taken{"status", "seconds", "index", "statistics"};
  for (const Column& column : columns) taken.push_back(column.name);
  const std::vector<Setting> states =
      parameters["state"].is_list() ? parameters["state"].items() : std::vector{parameters["state"]};
  ExpressionCompiler names({});
  for (const Setting& entry : variable_entries(states.front(), state_example)) {
    if (find_name(entry.key(), taken))
      throw ConfigError(entry.key_place(),
                        cited(entry.key()) + " cannot name a variable: the results use that name");
    names.add_variable(entry);
  }
  read_starts(states, names.variables(), parameters);

  custom::Rules rules{.variables = names.variables(), .finite = parameters["finite"].boolean()};
  for (const Setting& move : moves_.items()) rules.moves.push_back(read_move_rule(move, rules.variables));
  rules.largest_constant = largest_constant_of(rules);
  fingerprint_ = fingerprint_of(rules);
  rules_ = std::make_shared<const custom::Rules>(std::move(rules));
}

void CustomDefinition::read_starts(const std::vector<Setting>& states,
                                   const std::vector<std::string>& variables, const Parameters& parameters) {
  corner_.resize(variables.size());
  for (const Setting& state : states) {
    variable_entries(state, state_example);
    state.allow_only(variables);
    values_.clear();
    std::vector<std::size_t> counts;
    for (std::size_t place = 0; place < variables.size(); ++place) {
      counts.push_back(values_.emplace_back(state.at(variables[place]).integers()).size());
      corner_[place] = std::max(corner_[place], values_.back().back());
    }
    starts_ = parameters.count_jobs(counts);
    if (states.size() == 1) return;
    if (listed_.size() + starts_ > max_listed)
      state.fail(fmt::format("a list of states has at most {} starts", max_listed));
    for (std::size_t index = 0; index < starts_; ++index) listed_.push_back(combination(values_, index));
  }
  std::ranges::sort(listed_);
  listed_.erase(std::unique(listed_.begin(), listed_.end()), listed_.end());
  starts_ = listed_.size();
}

custom::State CustomDefinition::start(std::size_t index) const {
  return listed_.empty() ? combination(values_, index) : listed_[index];
}

std::shared_ptr<custom::Solver> CustomDefinition::make_solver(bool misere, MemoryPool& memory,
                                                              bool canonical) const {
  return std::make_shared<custom::Solver>(rules_, misere, canonical, corner(), memory);
}

custom::Value CustomDefinition::solve(custom::Solver& solver, const custom::State& start,
                                      Budget& budget) const {
  try {
    return solver.solve(start, budget);
  } catch (const custom::BadRules& error) {
    moves_.fail(error.what());
  }
}

}  // namespace gamesweep::jobs
