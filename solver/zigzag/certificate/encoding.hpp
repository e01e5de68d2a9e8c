#pragma once

#include <cstdint>
#include <functional>
#include <span>
#include <string>
#include <string_view>

#include "solver/verify/format.hpp"

// The bytes of a certificate, as docs/reference/certificates.md defines them.
namespace gamesweep::zigzag::certificate {

using ByteSink = std::function<void(std::string_view)>;

inline void put_number(std::string& bytes, std::uint64_t value) {
  for (; value >= 128; value /= 128) bytes += static_cast<char>(value % 128 + 128);
  bytes += static_cast<char>(value);
}

std::string claim_bytes(const verify::Claim& claim);
void encode_frame(std::string_view bytes, const ByteSink& write);
// A certificate in one piece, from the steps of its proofs.
void encode_whole(const verify::Claim& claim, std::span<const std::string> proofs, const ByteSink& write);

}  // namespace gamesweep::zigzag::certificate
