#pragma once

#include <cstddef>

// How much input is accepted. docs/configs.md lists these figures.
namespace gamesweep::jobs {

inline constexpr std::size_t max_config_bytes = std::size_t{4} << 20;
inline constexpr std::size_t max_config_depth = 32;
inline constexpr std::size_t max_config_values = 200'000;  // With every alias written out.
inline constexpr std::size_t max_jobs = 50'000'000;        // Of a config, before `where`.
inline constexpr std::size_t max_listed = 1'000'000;       // Numbers or cells of a key that is written out.
inline constexpr std::size_t max_input_bytes = std::size_t{2} << 30;  // Of an edge list.
inline constexpr std::size_t max_edges = 200'000'000;

}  // namespace gamesweep::jobs
