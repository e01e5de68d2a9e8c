#pragma once

#include "jobs/claims/term.hpp"

// How expressions meet the values of partisan games. Both functions throw ConfigError.
namespace gamesweep::jobs {

// A value that is typed in any way, such as `"+-1"` or `-1/2`, as the text that a table has for it.
Term as_canonical_text(const Term& term);

// Whether a number depends on a column of exact fractions, such as `temperature`.
bool reads_exact_reals(const Term& term);

}  // namespace gamesweep::jobs
