#include "jobs/games/custom/compiler.hpp"

#include <algorithm>
#include <array>
#include <bit>

#include "jobs/claims/term.hpp"

namespace gamesweep::jobs {
namespace {

using custom::Opcode;
using custom::Program;

// These take two operands, or fold more from the left.
constexpr std::array<std::pair<Operation, Opcode>, 18> binary_opcodes{{
    {Operation::add, Opcode::add},
    {Operation::subtract, Opcode::subtract},
    {Operation::multiply, Opcode::multiply},
    {Operation::divide, Opcode::divide},
    {Operation::remainder, Opcode::remainder},
    {Operation::power, Opcode::power},
    {Operation::min, Opcode::min},
    {Operation::max, Opcode::max},
    {Operation::gcd, Opcode::gcd},
    {Operation::bit_xor, Opcode::bit_xor},
    {Operation::equal, Opcode::equal},
    {Operation::not_equal, Opcode::not_equal},
    {Operation::less, Opcode::less},
    {Operation::less_equal, Opcode::less_equal},
    {Operation::greater, Opcode::greater},
    {Operation::greater_equal, Opcode::greater_equal},
    {Operation::logical_and, Opcode::logical_and},
    {Operation::logical_or, Opcode::logical_or},
}};

bool is_real(const Term& term) { return term.type == TermType::real; }

// Also works out an operation on constants, such as `10^6`, unless that is a fault.
void emit_operation(Program& program, custom::Instruction instruction, std::ptrdiff_t operands) {
  program.push_back(instruction);
  const Program tail(program.end() - operands - 1, program.end());
  if (std::ranges::count(tail, Opcode::constant, &custom::Instruction::opcode) != operands) return;
  std::array<custom::Number, 1> room{};
  const custom::Number value = custom::Evaluator().run(tail, {}, 1, room.data())[0];
  if (custom::is_fault(value)) return;
  program.resize(program.size() - tail.size());
  program.push_back({.argument = value});
}

void emit_term(Program& program, const Term& term) {
  if (term.type == TermType::text || term.type == TermType::word || term.operation == Operation::known)
    throw ConfigError("a rule speaks of numbers alone, and has no use for text or `known`");
  if (term.operation == Operation::constant) {
    return program.push_back({.argument = is_real(term)
                                              ? std::bit_cast<custom::Number>(std::get<double>(term.constant))
                                              : std::get<std::int64_t>(term.constant)});
  }
  if (term.operation == Operation::column)
    return program.push_back({Opcode::variable, static_cast<custom::Number>(term.column)});
  // -x is 0 - x, and `not x` is 0 == x.
  if (term.operation == Operation::negate || term.operation == Operation::logical_not) {
    program.emplace_back();
    emit_term(program, term.operands[0]);
    const Opcode opcode = term.operation == Operation::negate ? Opcode::subtract : Opcode::equal;
    return emit_operation(program, {.opcode = opcode, .real_right = is_real(term)}, 2);
  }
  const auto* const binary =
      std::ranges::find_if(binary_opcodes, [&](const auto& pair) { return pair.first == term.operation; });
  if (binary == binary_opcodes.end()) {
    for (const Term& operand : term.operands) emit_term(program, operand);
    if (term.operation == Operation::choose) return emit_operation(program, {Opcode::choose}, 3);
    const Opcode opcode = term.operation == Operation::abs ? Opcode::abs : Opcode::isqrt;
    return emit_operation(program, {.opcode = opcode, .real_left = is_real(term)}, 1);
  }
  emit_term(program, term.operands[0]);
  bool real_so_far = is_real(term.operands[0]);
  for (std::size_t place = 1; place < term.operands.size(); ++place) {
    const Term& operand = term.operands[place];
    emit_term(program, operand);
    emit_operation(program, {binary->second, 0, real_so_far, is_real(operand)}, 2);
    real_so_far = real_so_far || is_real(operand);
  }
}

using TermParser = Term (*)(std::string_view, const std::vector<Column>&);

Program compile_setting(const Setting& setting, const std::vector<std::string>& variables, TermParser parse) {
  const std::string& text = setting.text();
  std::vector<Column> columns;
  columns.reserve(variables.size());
  for (const std::string& variable : variables) columns.push_back({.name = variable});
  try {
    Program program;
    emit_term(program, parse(text, columns));
    return program;
  } catch (const ConfigError& error) {
    constexpr std::string_view of_column = "unknown column";
    const std::string cause = error.what();
    setting.fail(cause.starts_with(of_column) ? "unknown variable" + cause.substr(of_column.size()) : cause);
  }
}

}  // namespace

void ExpressionCompiler::add_variable(const Setting& entry) {
  const std::string& name = entry.key();
  const auto refuse = [&](const std::string& why) {
    throw ConfigError(entry.key_place(), cited(name) + " cannot name a variable: " + why);
  };
  const auto fits = [](char letter) { return is_letter(letter) || is_digit(letter) || letter == '_'; };
  if (name.empty() || !is_letter(name.front()) || !std::ranges::all_of(name, fits))
    refuse("a name is a letter, then letters, digits or `_`");
  if (find_name(name, {"and", "or", "not", "in", "mod", "step", "true", "false"}))
    refuse("expressions use that word");
  if (find_name(name, variables_)) refuse("there is one of that name already");
  variables_.push_back(name);
}

Program ExpressionCompiler::number(const Setting& setting) const {
  return compile_setting(setting, variables_, parse_whole_number);
}

Program ExpressionCompiler::condition(const Setting& setting) const {
  return compile_setting(setting, variables_, parse_condition);
}

}  // namespace gamesweep::jobs
