#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "jobs/claims/term.hpp"

namespace gamesweep::jobs {

// A column that is `least + steps[0] * i + steps[1] * j` in the member (i, j) of a class.
struct Progression {
  std::size_t column = 0;
  std::int64_t least = 0;
  std::array<std::int64_t, 2> steps{};
};

inline constexpr std::string_view an_empty_entry = "an empty entry";

// What "if `when` then `then`" comes to among the members of one class.
struct MemberReport {
  bool applies = false;    // To some member.
  bool may_apply = false;  // To some member, for all that is known.
  bool is_open = false;    // Some member may be a counterexample, or may not.
  // The least counterexample, in the order of the progressions. Its numbers may have any size.
  std::optional<std::vector<std::string>> counterexample;
  std::string obstacle;  // Why something is not known: `an_empty_entry` only if there is no other cause.
};

// Exact, in whole numbers of any size: sums, multiples, quotients and remainders by constants, `abs`, `min`,
// `max` and `if` are Presburger arithmetic, which isl decides. Anything else about a progression is not
// known. `entries` and `finished` are as for `Condition::test`.
MemberReport examine_members(const Term& when, const Term& then, const std::vector<Progression>& progressions,
                             const Row& entries, bool finished);

}  // namespace gamesweep::jobs
