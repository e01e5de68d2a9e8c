#pragma once

#include <cstddef>
#include <filesystem>
#include <string>
#include <string_view>

namespace gamesweep::jobs {

// The text of certificate_page.js; see assets.cmake.
extern const std::string_view certificate_script;

// A page on which a reader plays either side, and the certificate answers. It is checked first, within
// `memory`. Throws std::runtime_error if it is rejected, and ConfigError if it is too large for a page.
std::string zigzag_certificate_page(const std::filesystem::path& file, std::size_t memory);

// What that gives for a strip's certificate, which holds no moves: maps of what it proves. Throws
// verify::Rejected.
std::string strip_page(const std::filesystem::path& file, std::size_t memory);

}  // namespace gamesweep::jobs
