#pragma once

#include <cstddef>
#include <filesystem>
#include <string>

#include "jobs/games/zigzag/views/certificate_page.hpp"

namespace gamesweep::jobs {

// A page that plays from a certificate. Only Zigzag has them.
inline std::string certificate_page(const std::filesystem::path& file, std::size_t memory) {
  return zigzag_certificate_page(file, memory);
}

}  // namespace gamesweep::jobs
