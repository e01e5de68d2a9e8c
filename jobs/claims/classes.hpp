#pragma once

#include <array>
#include <cstddef>
#include <string_view>
#include <vector>

#include "jobs/claims/claim.hpp"

// In a table of classes, a row stands for endlessly many positions. If a key column X has companions
// `X_per_i` and `X_per_j`, then X takes every value X + i * X_per_i + j * X_per_j, for all whole numbers i
// and j from 0. All other entries are the same for the whole class.
namespace gamesweep::jobs {

inline constexpr std::array<std::string_view, 2> step_suffixes{"_per_i", "_per_j"};

bool has_classes(const std::vector<Column>& columns);

// `judge`, for every member of every class.
Verdict judge_classes(const Claim& claim, const Table& table);

struct MatchingClasses {
  std::vector<std::size_t> rows;  // Each has a member of which the condition is true.
  std::size_t open = 0;           // Unfinished ones that may have such a member.
};

// Throws ConfigError, also if the condition cannot be decided on a finished class.
MatchingClasses classes_where(std::string_view condition, const Table& table);

}  // namespace gamesweep::jobs
