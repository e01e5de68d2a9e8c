#pragma once

#include <cstddef>
#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "jobs/table/table.hpp"

namespace gamesweep::jobs {

// "In every row where `when` is true, `then` is true."
struct Claim {
  std::string name;
  std::string when;  // Empty: every row.
  std::string then;
  bool expect_refuted = false;
  bool is_stored = false;  // It comes from a results file, and so has passed the checks of some release.

  bool operator==(const Claim& other) const {
    return name == other.name && when == other.when && then == other.then &&
           expect_refuted == other.expect_refuted;
  }
};

enum class Finding : std::uint8_t {
  holds,
  refuted,
  undecided,  // No counterexample so far, but rows that might be one are unfinished.
  vacuous,    // No row matches, so the claim does not hold.
  proved,     // In place of `holds`, for every member of a table of classes.
};

struct Verdict {
  Finding finding = Finding::vacuous;
  std::size_t confirmed = 0;  // These three count rows.
  std::size_t counterexamples = 0;
  std::size_t undecided = 0;
  std::optional<std::size_t> smallest_counterexample;  // A row of the table.
  bool as_expected = false;                            // Never if undecided or vacuous.
  // Such as "holds on 25 rows", or "refuted by 1 of 25 rows, as expected; smallest: rows=3 ...".
  std::string text;
  std::map<std::string, std::string> smallest_member;  // In a table of classes: its numerals, by column.
};

// `holds`, `refuted`, `undecided`, `matches no row` or `proved`.
std::string_view name_of(Finding finding);

// An entry as a condition sees it. Of an unfinished job, only the position and the status count.
Value entry_for_claims(const Table& table, std::size_t row, std::size_t index, bool finished);

// The table is the one that users see, with `status`. Throws ConfigError if the claim does not fit its
// columns; but a stored one is then undecided, so that its file still opens.
Verdict judge(const Claim& claim, const Table& table);

// As JSON, which a results file keeps beside each table. Decoding takes an empty text for no claims, and
// throws std::runtime_error on a damaged one.
std::string encode_claims(const std::vector<Claim>& claims);
std::vector<Claim> decode_claims(std::string_view text);

}  // namespace gamesweep::jobs
