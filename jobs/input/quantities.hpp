#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string_view>

// Numbers as people write them, in configs and in flags.
namespace gamesweep::jobs {

// Exact and decimal: `08`, `1_000`, `1e6`, `2.5e3`, `10^18`. Empty for anything else, or past 64 bits.
std::optional<std::int64_t> parse_integer(std::string_view text);

// In bytes: `4GiB`, `4G`, `4 GB`, `1.5g`. Every unit is a power of 1024, as in Slurm. Throws ConfigError.
std::size_t parse_size(std::string_view text);

// In seconds: `90`, `0.5s`, `200ms`, `1h30m`, `2 days`, and Slurm's `30:00`, `01:30:00` and `1-12:00:00`.
// Throws ConfigError.
double parse_duration(std::string_view text);

}  // namespace gamesweep::jobs
