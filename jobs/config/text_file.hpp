#pragma once

#include <cstddef>
#include <filesystem>
#include <string>

namespace gamesweep::jobs {

// A file's text as UTF-8 with `\n` line ends, whether it has a BOM, CRLF or UTF-16. Throws ConfigError if it
// cannot be read, is not text, or is larger than `max_bytes`.
std::string read_text_file(const std::filesystem::path& file, std::size_t max_bytes);

}  // namespace gamesweep::jobs
