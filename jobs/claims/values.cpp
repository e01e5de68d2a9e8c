#include "jobs/claims/values.hpp"

#include <algorithm>

#include "jobs/text/names.hpp"
#include "solver/values/value.hpp"

namespace gamesweep::jobs {
namespace {

std::string typed_value(const Term& term) {
  if (term.operands.empty() && term.operation == Operation::constant) return term.spelling;
  if (term.type == TermType::integer && term.spelling == "/")
    return typed_value(term.operands[0]) + '/' + typed_value(term.operands[1]);
  if (term.type == TermType::integer && term.spelling == "-" && term.operands[0].spelling == "0")
    return '-' + typed_value(term.operands[1]);
  throw ConfigError(
      "`value` is compared with a value in quotes, such as \"-1/2*\". For arithmetic, use `mean`");
}

}  // namespace

Term as_canonical_text(const Term& term) {
  const std::string typed = typed_value(term);
  // A condition is read before any work starts, and must not become a search of its own.
  MemoryPool memory(std::size_t{64} << 20U);
  Budget unlimited;
  Budget brief(unlimited, 1'000'000'000);
  try {
    return TermBuilder::text(values::Calculator(memory, brief).read(typed).text());
  } catch (const Interrupted&) {
    throw ConfigError(cited(typed) + " takes too long to work out here: solve it as `game: value` first");
  } catch (const std::exception& error) {
    throw ConfigError("cannot read the value " + cited(typed) + ": " + error.what());
  }
}

bool reads_exact_reals(const Term& term) {
  return term.is_exact_real ||
         (term.type == TermType::real && std::ranges::any_of(term.operands, reads_exact_reals));
}

}  // namespace gamesweep::jobs
