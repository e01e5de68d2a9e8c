#pragma once

#include <cstddef>
#include <cstdint>
#include <stdexcept>
#include <string_view>

#include "solver/verify/format.hpp"

namespace gamesweep::verify {

// The certificate does not prove its claim, or cannot be checked within the limits.
class Rejected : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

struct Verified {
  Claim claim;
  std::uint64_t steps = 0;
};

// Checks a certificate in one pass, with about `memory` bytes at most. Throws Rejected.
Verified check_certificate(std::string_view bytes, std::size_t memory);

}  // namespace gamesweep::verify
