#include "jobs/games/custom/compiler.hpp"

#include <algorithm>
#include <array>
#include <bit>

#include "jobs/claims/term.hpp"

namespace gamesweep::jobs {
namespace {

using custom::Program;

bool is_real(const Term& term) { return term.type == TermType::real; }

// Also works out an operation on constants, such as `10^6`, unless that is a fault.
void emit_operation(Program& program, custom::Instruction instruction) {
  const auto operands = static_cast<std::ptrdiff_t>(signature(instruction.opcode).arity);
  program.push_back(instruction);
  const Program tail(program.end() - operands - 1, program.end());
  if (std::ranges::count(tail, Operation::constant, &custom::Instruction::opcode) != operands) return;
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
  if (term.operation == Operation::variable)
    return program.push_back({Operation::variable, static_cast<custom::Number>(term.column)});
  // As `0 == x`, which is what stored fingerprints hold.
  if (term.operation == Operation::logical_not) {
    program.emplace_back();
    emit_term(program, term.operands[0]);
    return emit_operation(program, {Operation::equal});
  }
  if (const std::size_t arity = signature(term.operation).arity; arity != 2) {
    for (const Term& operand : term.operands) emit_term(program, operand);
    return emit_operation(program, {.opcode = term.operation, .real_left = arity == 1 && is_real(term)});
  }
  emit_term(program, term.operands[0]);
  bool real_so_far = is_real(term.operands[0]);
  for (std::size_t place = 1; place < term.operands.size(); ++place) {
    const Term& operand = term.operands[place];
    emit_term(program, operand);
    emit_operation(program, {term.operation, 0, real_so_far, is_real(operand)});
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
  } catch (const UnknownColumn& error) {
    setting.fail(unknown_name("variable", error.word(), variables));
  } catch (const ConfigError& error) {
    setting.fail(error.what());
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
