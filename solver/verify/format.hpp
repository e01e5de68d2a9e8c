#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

// What a certificate consists of. docs/reference/certificates.md has the format in full, and proves each step
// sound. Nothing in this folder includes anything else of the project.
namespace gamesweep::verify {

inline constexpr std::string_view magic = "gamesweep proof\n";

using Cell = std::uint32_t;
using Cells = std::vector<Cell>;

enum class Grid : std::uint8_t { square, king, hex, hex_acute, honeycomb, graph, knight };
// The bits of `Claim::wrap`, which the file adds to the grid's number, times `grid_codes`.
inline constexpr std::uint32_t wraps_rows = 1;
inline constexpr std::uint32_t wraps_cols = 2;
inline constexpr std::uint32_t grid_codes = 8;
enum class Stuck : std::uint8_t { draw, loses, wins, keep_reachable };
enum class Outcome : std::uint8_t { first, second, draw };  // `first` is the player to move.

// A position and its value.
struct Claim {
  Grid grid = Grid::square;
  std::vector<std::uint32_t> shape;  // Of a lattice, whose cells are numbered with the last axis fastest.
  Cells holes;
  std::vector<std::string> names;  // Of a graph's cells.
  std::vector<std::array<Cell, 2>> edges;
  Stuck stuck = Stuck::draw;
  std::array<Cell, 2> goals{};  // Of A, who moves first, and of B.
  Cells path;                   // From the start to the token.
  Outcome outcome = Outcome::draw;
  std::uint32_t wrap = 0;  // Whether a lattice's last row, and its last column, is joined to the first.
};

// The even formats have their proofs in parts. The last two add `Step::wait`, which only a draw can use.
inline constexpr std::uint64_t latest_version = 4;
inline std::uint64_t version_for(const Claim& claim, bool in_parts) {
  return (claim.outcome == Outcome::draw ? 3U : 1U) + (in_parts ? 1U : 0U);
}

// A step is written as one number, `operand * step_codes + code`.
inline constexpr std::uint32_t step_codes = 16;

enum class Step : std::uint8_t {
  end,
  join,
  move,
  reply,
  shield,
  keep,
  recall,
  halt,
  pairs,
  seal,
  dead_end,
  detour,
  mirror,
  wait,
};

// The CRC-32 of zlib and PNG. `crc` is that of the bytes before these.
inline std::uint32_t crc32(std::string_view bytes, std::uint32_t crc = 0) {
  // Row n is for a byte that n more follow, so that eight can be taken at once.
  static constexpr auto table = [] {
    std::array<std::array<std::uint32_t, 256>, 8> rows{};
    for (std::uint32_t byte = 0; byte < 256; ++byte) {
      std::uint32_t entry = byte;
      for (auto& row : rows) {
        for (int bit = 0; bit < 8; ++bit) entry = (entry >> 1U) ^ (entry % 2 == 1 ? 0xedb88320U : 0U);
        row[byte] = entry;
      }
    }
    return rows;
  }();
  crc = ~crc;
  for (; bytes.size() >= 8; bytes.remove_prefix(8)) {
    std::uint32_t next = 0;
    for (unsigned place = 0; place < 8; ++place, crc >>= 8U)
      next ^= table[7 - place][(crc ^ static_cast<std::uint8_t>(bytes[place])) % 256];
    crc = next;
  }
  for (const char byte : bytes) crc = table[0][(crc ^ static_cast<std::uint8_t>(byte)) % 256] ^ (crc >> 8U);
  return ~crc;
}

}  // namespace gamesweep::verify
