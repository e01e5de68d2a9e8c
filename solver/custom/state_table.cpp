#include "solver/custom/state_table.hpp"

#include <algorithm>
#include <array>
#include <cassert>
#include <utility>

namespace gamesweep::custom {

StateTable::StateTable(StateView corner, MemoryPool& memory)
    : sides_(corner.size()), share_(memory), beyond_(memory, corner.size()), scratch_(corner.size()) {
  const std::size_t most_cells = std::min(std::size_t{1} << 28, memory.available() / 2 / sizeof(Value));
  std::vector<Side> sides(corner.size());
  std::size_t cells = 1;
  for (std::size_t variable = corner.size(); variable-- > 0;) {
    if (static_cast<std::size_t>(corner[variable]) >= most_cells / cells) return;
    sides[variable] = {corner[variable] + 1, cells};
    // With a stride that is a power of two, a column would crowd into a few sets of the cache.
    cells *= static_cast<std::size_t>(corner[variable] + 1);
    if (cells % 64 == 0) cells += 16;
  }
  if (!share_.try_resize(cells * sizeof(Value)) || !box_.grow(cells * sizeof(Value))) return;
  sides_ = std::move(sides);
  cell_count_ = cells;
}

template <typename Numbers>
std::size_t StateTable::cell_of(Numbers number_of_variable) const {
  std::size_t cell = 0;
  for (std::size_t variable = 0; variable < sides_.size(); ++variable) {
    const Number number = number_of_variable(variable);
    assert(number >= 0);
    if (number >= sides_[variable].length) return outside;
    cell += static_cast<std::size_t>(number) * sides_[variable].stride;
  }
  return cell;
}

Value StateTable::find(StateView state) const {
  const std::size_t cell = cell_of([&](std::size_t variable) { return state[variable]; });
  return cell == outside ? beyond_.find(state).value_or(unsolved) : cells()[cell] - 1;
}

bool StateTable::find_all(std::span<const Series> targets, std::span<Value> values) {
  const auto cell_after = [&](std::size_t move) {
    return cell_of([&](std::size_t variable) { return targets[variable][move]; });
  };
  const Value* const box = cells();
  Value joined = 0;
  // A box is convex: it holds a progression if it holds both ends.
  if (std::ranges::none_of(targets, &Series::list) && cell_after(0) != outside &&
      cell_after(values.size() - 1) != outside) {
    std::size_t cell = cell_after(0);
    const std::size_t step = values.size() > 1 ? cell_after(1) - cell : 0;
    for (Value& value : values) {
      joined |= value = box[cell] - 1;
      cell += step;
    }
    return is_solved(joined);
  }
  // One variable at a time, which keeps the loops short.
  std::array<std::size_t, block_size> places;
  std::fill_n(places.begin(), values.size(), 0);
  for (std::size_t variable = 0; variable < targets.size(); ++variable) {
    const Series series = targets[variable];
    const Side side = sides_[variable];
    for (std::size_t move = 0; move < values.size(); ++move) {
      const Number number = series[move];
      places[move] =
          number < side.length ? places[move] + static_cast<std::size_t>(number) * side.stride : outside;
    }
  }
  for (std::size_t move = 0; move < values.size(); ++move) {
    if (places[move] < outside) {
      joined |= values[move] = box[places[move]] - 1;
      continue;
    }
    for (std::size_t variable = 0; variable < targets.size(); ++variable)
      scratch_[variable] = targets[variable][move];
    joined |= values[move] = beyond_.find(scratch_).value_or(unsolved);
  }
  return is_solved(joined);
}

void StateTable::set(StateView state, Value value) {
  const std::size_t cell = cell_of([&](std::size_t variable) { return state[variable]; });
  if (cell == outside) return beyond_.set(state, value);
  cells()[cell] = value + 1;
}

// The cells that are set come each after its distance from the last, and end with a distance of 0.
void StateTable::save(ProgressWriter& writer) const {
  writer.write(std::as_bytes(std::span(sides_)));
  beyond_.save(writer);
  PackedWriter packed(writer);
  for (std::size_t cell = 0, end = 0; cell < cell_count_; ++cell) {
    if (cells()[cell] == 0) continue;
    packed.put(cell + 1 - std::exchange(end, cell + 1));
    packed.put(cells()[cell]);
  }
  packed.put(0);
  packed.flush();
}

void StateTable::restore(ProgressReader& reader) {
  std::vector<Side> sides(sides_.size());
  reader.take_all(std::span(sides));
  const bool is_same_box = sides == sides_;
  beyond_.restore(reader);
  if (!is_same_box && cell_count_ > 0) {
    std::exchange(beyond_, FlatMap<Number>(share_.pool(), sides.size()))
        .for_each([&](StateView state, Value value) { set(state, value); });
  }
  PackedReader packed(reader);
  for (std::size_t end = 0, distance = packed.take(); distance != 0; distance = packed.take()) {
    const std::size_t cell = (end += distance) - 1;
    const auto mark = static_cast<Value>(packed.take());
    if (is_same_box) {
      cells()[cell] = mark;
      continue;
    }
    for (std::size_t variable = 0, rest = cell; variable < sides.size(); rest %= sides[variable++].stride)
      scratch_[variable] = static_cast<Number>(rest / sides[variable].stride);
    set(scratch_, mark - 1);
  }
}

}  // namespace gamesweep::custom
