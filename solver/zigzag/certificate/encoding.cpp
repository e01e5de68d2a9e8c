#include "solver/zigzag/certificate/encoding.hpp"

namespace gamesweep::zigzag::certificate {
namespace {

void put_list(std::string& bytes, std::span<const std::uint32_t> values) {
  put_number(bytes, values.size());
  for (const std::uint32_t value : values) put_number(bytes, value);
}

void put_graph(std::string& bytes, const verify::Claim& claim) {
  put_number(bytes, claim.names.size());
  for (const std::string& name : claim.names) {
    put_number(bytes, name.size());
    for (const char byte : name) put_number(bytes, static_cast<std::uint8_t>(byte));
  }
  put_number(bytes, claim.edges.size());
  for (const auto& [from, to] : claim.edges) {
    put_number(bytes, from);
    put_number(bytes, to);
  }
}

std::string checksum_text(std::uint32_t crc) {
  std::string bytes;
  for (unsigned shift = 0; shift < 32; shift += 8) bytes += static_cast<char>(crc >> shift);
  return bytes;
}

}  // namespace

std::string claim_bytes(const verify::Claim& claim) {
  std::string bytes;
  put_number(bytes, static_cast<unsigned>(claim.grid) + claim.wrap * verify::grid_codes);
  if (claim.grid == verify::Grid::graph) {
    put_graph(bytes, claim);
  } else {
    put_list(bytes, claim.shape);
    put_list(bytes, claim.holes);
  }
  put_number(bytes, static_cast<unsigned>(claim.stuck));
  for (const verify::Cell goal : claim.goals) put_number(bytes, goal);
  put_list(bytes, claim.path);
  put_number(bytes, static_cast<unsigned>(claim.outcome));
  return bytes;
}

void encode_frame(std::string_view bytes, const ByteSink& write) {
  std::string length;
  put_number(length, bytes.size());
  write(length);
  write(bytes);
  write(checksum_text(verify::crc32(bytes)));
}

void encode_whole(const verify::Claim& claim, std::span<const std::string> proofs, const ByteSink& write) {
  std::string opening(verify::magic);
  put_number(opening, verify::version_for(claim, false));
  opening += claim_bytes(claim);
  write(opening);
  std::uint32_t crc = verify::crc32(opening);
  for (const std::string& steps : proofs) {
    write(steps);
    crc = verify::crc32(steps, crc);
  }
  write(checksum_text(crc));
}

}  // namespace gamesweep::zigzag::certificate
