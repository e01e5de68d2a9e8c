#pragma once

#include <memory>
#include <tuple>
#include <vector>

#include "solver/positions/position.hpp"
#include "solver/values/thermograph.hpp"

// Partisan positions that are solved by their canonical forms. Each is made with Left to move.
namespace gamesweep::positions {

// What such positions share. For one thread at a time.
struct ValueTables {
  explicit ValueTables(MemoryPool& memory) : forms(memory), thermographs(forms.store()) {
    forms.keep_all_sums();
  }

  void save(ProgressWriter& writer) const { forms.save(writer); }
  // Before any use. Nothing else that is saved refers to these values, so it can do without them.
  void restore(ProgressReader& reader) { std::ignore = forms.restore(reader); }

  values::CanonicalForms forms;
  values::Thermographs thermographs;
};

// Its moves are the options of the canonical form, and are named by their values.
PositionPtr value_position(values::ShortGame game, std::shared_ptr<ValueTables> tables);

struct Summand {
  PositionPtr position;     // Partisan or impartial.
  bool is_negated = false;  // The players change sides in it.
};

// The move `2:x` is x in the second part. Throws std::invalid_argument for a part of misère or endless play.
PositionPtr partisan_sum(const std::vector<Summand>& parts, std::shared_ptr<ValueTables> tables);

}  // namespace gamesweep::positions
