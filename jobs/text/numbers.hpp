#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

// Quantities as messages show them.
namespace gamesweep::jobs {

// `1,234,567`.
std::string grouped(std::uint64_t number);
// `1 row`, `2,000 rows`. The noun takes an s.
std::string counted(std::uint64_t count, std::string_view noun);
// `12 ms`, `3.4 s`, `5m07s`, `2h05m`, `12 days`.
std::string duration_text(double seconds);
// `512 MiB`, `1.5 GiB`.
std::string size_text(std::size_t bytes);
// `950`, `1.2 k`, `35 M`.
std::string rounded_count(double count);
// Increasing numbers as `0-3,7`, which is also how Slurm lists tasks.
std::string ranges_text(const std::vector<std::size_t>& numbers);

}  // namespace gamesweep::jobs
