#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "jobs/games/zigzag/workspace.hpp"

// Each column is declared once, with its help, the sweeps that have it and the way to its entries.
namespace gamesweep::jobs {

// Which sweeps have a column.
enum class ZigzagNeed : std::uint8_t {
  always,
  layers,
  board,
  path,
  duel,
  third_player,
  fourth_player,
  analysis,
  moves,
  length,
  line,
  strategy,
  certificate
};

struct ZigzagKeyColumn {
  Column column;
  ZigzagNeed need;
  Value (*entry)(const ZigzagSetup&);
};

struct ZigzagValueColumn {
  Column column;
  ZigzagNeed need;
  Value (*entry)(const ZigzagSetup&, const ZigzagResult&);
  bool needs_finish = true;
};

const std::vector<ZigzagKeyColumn>& zigzag_key_columns();
const std::vector<ZigzagValueColumn>& zigzag_value_columns();

inline Value count_entry(std::uint64_t count) { return static_cast<std::int64_t>(count); }

inline std::string player_name(std::size_t player) { return {static_cast<char>('a' + player)}; }

}  // namespace gamesweep::jobs
