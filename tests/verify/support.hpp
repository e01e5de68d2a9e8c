#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "solver/verify/verify.hpp"
#include "solver/zigzag/certificate/certify.hpp"

namespace gamesweep::zigzag::certificate {

inline constexpr std::size_t test_memory = std::size_t{256} << 20U;

inline verify::Claim graph_claim(const Rules& rules, const Position& position, Outcome outcome) {
  std::vector<std::string> names(rules.board.size());
  for (std::size_t cell = 0; cell < names.size(); ++cell) names[cell] = std::to_string(cell);
  return claim_on(names, rules, position, outcome);
}

inline std::string encoded(const ProofLog& log, const verify::Claim& claim) {
  std::string bytes;
  log.encode(claim, [&](std::string_view piece) { bytes += piece; });
  return bytes;
}

inline Outcome outcome_of(const verify::Claim& claim) {
  return std::array{Outcome::first, Outcome::second, Outcome::draw}.at(
      static_cast<std::size_t>(claim.outcome));
}

// Why the certificate is rejected; empty if it is not.
inline std::string rejection_of(const std::string& bytes, std::size_t memory = test_memory) {
  try {
    verify::check_certificate(bytes, memory);
    return "";
  } catch (const verify::Rejected& rejection) {
    return rejection.what();
  }
}

// A solved position and its proof.
struct Proof {
  Proof(Solver& solver, Position start)
      : position(std::move(start)),
        outcome(solver.solve(position, budget).outcome),
        log(solver.rules().board.size(), {}, memory, budget) {
    log_proof(solver, position, outcome, log);
  }

  MemoryPool memory{test_memory};
  Budget budget;
  Position position;
  Outcome outcome;
  ProofLog log;
};

inline std::string certificate_of(const Lattice& lattice, Stuck stuck, const Coordinates& start) {
  MemoryPool memory(test_memory);
  Rules rules = diagonal_rules(lattice.shape, lattice.grid, stuck);
  rules.board = lattice.board();
  Solver solver(rules, memory);
  const Proof proof(solver, {{cell_at(lattice.shape, start)}});
  return encoded(proof.log, claim_on(lattice, rules, proof.position, proof.outcome));
}

// Between its first line and its checksum, a certificate is a list of numbers.
using Numbers = std::vector<std::uint64_t>;

inline Numbers numbers_of(const std::string& bytes) {
  Numbers numbers;
  unsigned shift = 0;
  for (const char letter : bytes.substr(verify::magic.size(), bytes.size() - verify::magic.size() - 4)) {
    const auto byte = static_cast<std::uint8_t>(letter);
    if (shift == 0) numbers.push_back(0);
    numbers.back() |= std::uint64_t{byte % 128U} << shift;
    shift = byte < 128 ? 0 : shift + 7;
  }
  return numbers;
}

inline std::string with_checksum(std::string bytes) {
  const std::uint32_t crc = verify::crc32(bytes);
  for (unsigned shift = 0; shift < 32; shift += 8) bytes += static_cast<char>(crc >> shift);
  return bytes;
}

inline std::string bytes_of(const Numbers& numbers) {
  std::string bytes(verify::magic);
  for (std::uint64_t number : numbers) {
    for (; number >= 128; number /= 128) bytes += static_cast<char>(number % 128 + 128);
    bytes += static_cast<char>(number);
  }
  return with_checksum(bytes);
}

constexpr std::uint64_t step(verify::Step code, std::uint64_t operand = 0) {
  return operand * verify::step_codes + static_cast<std::uint64_t>(code);
}

}  // namespace gamesweep::zigzag::certificate
