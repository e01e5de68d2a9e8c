#include "jobs/games/custom/compiler.hpp"

#include <algorithm>
#include <array>

#include "jobs/claims/term.hpp"

namespace gamesweep::jobs {
namespace {

using custom::Program;

bool is_real(const Term& term) { return term.type == TermType::real; }

// Also works out an operation on constants, such as `10^6`, unless that is a fault.
void emit_operation(Program& program, custom::Instruction instruction) {
  const auto operands = static_cast<std::ptrdiff_t>(signature(instruction.opcode).arity);
  program.push_back(instruction);
  if (instruction.opcode == Operation::fraction) return;  // No constant can hold one.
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
  if (term.operation == Operation::constant)
    return program.push_back({.argument = std::get<std::int64_t>(term.constant)});
  if (term.operation == Operation::variable)
    return program.push_back({Operation::variable, static_cast<custom::Number>(term.column)});
  // As `0 == x`, which is what stored fingerprints hold.
  if (term.operation == Operation::logical_not) {
    program.emplace_back();
    emit_term(program, term.operands[0]);
    return emit_operation(program, {Operation::equal});
  }
  const custom::Instruction instruction{.opcode = term.operation, .on_fractions = is_real(term.operands[0])};
  for (std::size_t count = 1; count <= term.operands.size(); ++count) {
    emit_term(program, term.operands[count - 1]);
    if (count >= signature(term.operation).arity) emit_operation(program, instruction);
  }
}

Program compiled(const Term& term) {
  Program program;
  emit_term(program, term);
  return program;
}

custom::Range compiled(const Span& span) {
  return {compiled(span.first), compiled(span.last ? *span.last : span.first)};
}

template <typename Parse>
auto compile_setting(const Setting& setting, const std::vector<std::string>& variables, Parse parse) {
  const std::string& text = setting.text();
  std::vector<Column> columns;
  columns.reserve(variables.size());
  for (const std::string& variable : variables) columns.push_back({.name = variable});
  try {
    return compiled(parse(text, columns));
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

custom::Range ExpressionCompiler::range(const Setting& setting) const {
  return compile_setting(setting, variables_, parse_span);
}

Program ExpressionCompiler::condition(const Setting& setting) const {
  return compile_setting(setting, variables_, parse_condition);
}

}  // namespace gamesweep::jobs
