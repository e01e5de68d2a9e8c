#pragma once

#include <cstdint>
#include <string>
#include <string_view>

// Numbers for people to read.
namespace gamesweep::jobs {

// `1,234,567`.
std::string grouped(std::uint64_t number);
// `1 row`, `2,000 rows`. The noun takes an s.
std::string count_of(std::uint64_t number, std::string_view noun);

}  // namespace gamesweep::jobs
