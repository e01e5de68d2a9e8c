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

bool opens_bracket(std::string_view text) {
  return std::ranges::count(text, '(') > std::ranges::count(text, ')');
}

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

// Those within brackets belong to an `in`.
std::size_t find_range_dots(std::string_view text) {
  std::size_t dots = text.find("..");
  while (dots != std::string_view::npos && opens_bracket(text.substr(0, dots)))
    dots = text.find("..", dots + 2);
  return dots;
}

// `a`, `a..b`, `a..b step 2`, or a map with `from` and `to`.
custom::Range read_loop_range(const Setting& item, const ExpressionCompiler& compiler) {
  if (item.is_map()) {
    item.allow_only({"from", "to", "step"});
    return {compiler.number(item.at("from")), compiler.number(item.at("to")),
            item.find("step") ? item.at("step").integer(1) : 1};
  }
  std::string_view text = item.text();
  const std::size_t dots = find_range_dots(text);
  if (dots == std::string_view::npos) {
    if (item.is_range()) item.fail("write a range with two dots here, as in `1..3`, not " + cited(text));
    return {compiler.number(item), compiler.number(item)};
  }
  custom::Range range{compiler.number(with_text(item, text.substr(0, dots)))};
  text.remove_prefix(dots + 2);
  constexpr std::string_view step_word = " step ";
  const std::size_t step = lower_case(text).find(step_word);
  range.last = compiler.number(with_text(item, text.substr(0, step)));
  if (step != std::string_view::npos)
    range.step = with_text(item, text.substr(step + step_word.size())).integer(1);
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
      for (const Setting& item : entry.items()) loop.ranges.push_back(read_loop_range(item, compiler));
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
      for (const auto& [opcode, argument, real_left, real_right] : program)
        text += fmt::format(" {}:{}:{:d}{:d}", static_cast<int>(opcode), argument, real_left, real_right);
    });
  }
  const XXH128_hash_t hash = XXH3_128bits(text.data(), text.size());
  return fmt::format("{:016x}{:016x}", hash.high64, hash.low64);
}

custom::Number largest_constant_of(const custom::Rules& rules) {
  custom::Number largest = 0;
  for (const custom::MoveRule& rule : rules.moves) {
    for_each_program(rule, [&](const custom::Program& program, const std::string& /*role*/) {
      // The bits of a real number would pass for a huge integer.
      const auto takes_reals = [](const custom::Instruction& each) {
        return each.real_left || each.real_right;
      };
      if (std::ranges::any_of(program, takes_reals)) return;
      for (const custom::Instruction& each : program)
        largest = std::max(largest, each.opcode == expressions::Operation::constant ? each.argument : 0);
    });
  }
  return largest;
}

}  // namespace

CustomDefinition::CustomDefinition(const Parameters& parameters, const std::vector<Column>& columns)
    : moves_(parameters["moves"]) {
  // The first two are the runner's columns, and the others stand beside the columns in a results file.
  std::vector<std::string> taken{"status", "seconds", "index", "statistics"};
  for (const Column& column : columns) taken.push_back(column.name);
  const Setting state = parameters["state"];
  ExpressionCompiler names({});
  std::vector<std::size_t> counts;
  for (const Setting& entry : variable_entries(state, "{x: 0..25, y: 0..25}")) {
    if (find_name(entry.key(), taken))
      throw ConfigError(entry.key_place(),
                        cited(entry.key()) + " cannot name a variable: the results use that name");
    names.add_variable(entry);
    counts.push_back(values_.emplace_back(entry.integers()).size());
  }
  starts_ = parameters.count_jobs(counts);

  custom::Rules rules{.variables = names.variables(), .finite = parameters["finite"].boolean()};
  for (const Setting& move : moves_.items()) rules.moves.push_back(read_move_rule(move, rules.variables));
  rules.largest_constant = largest_constant_of(rules);
  fingerprint_ = fingerprint_of(rules);
  rules_ = std::make_shared<const custom::Rules>(std::move(rules));
}

custom::State CustomDefinition::start(std::size_t index) const {
  custom::State state(values_.size());
  for (std::size_t variable = state.size(); variable-- > 0; index /= values_[variable].size())
    state[variable] = values_[variable][index % values_[variable].size()];
  return state;
}

std::shared_ptr<custom::Solver> CustomDefinition::make_solver(bool misere, MemoryPool& memory) const {
  return std::make_shared<custom::Solver>(rules_, misere, corner(), memory);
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
