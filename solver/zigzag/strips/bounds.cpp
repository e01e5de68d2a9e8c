#include "solver/zigzag/strips/bounds.hpp"

#include <algorithm>
#include <cassert>
#include <map>
#include <utility>

#include "solver/zigzag/strips/thinning.hpp"

// No figure or choice in this file bears on soundness: they decide only how much the bounds win, and how
// soon.
namespace gamesweep::zigzag::strips {
namespace {

constexpr std::size_t rough_columns = 3;
constexpr std::size_t context_columns = 7;
constexpr std::size_t least_patience = 1;  // In cells.
constexpr std::size_t patience_per_round = 1;
constexpr std::size_t most_columns = 32;
constexpr std::size_t most_layer_terms = 1000;
constexpr std::size_t most_context_terms = 30;
constexpr std::size_t few_context_terms = 2;
// By then a start is likely to be open because each end has dropped a term that only the other's calls for.
constexpr std::size_t stubborn_round = 6;
// Short formulas are left whole, for contexts that only a later round will meet. Such terms come and go,
// which keeps the layers from repeating, so a long end has fewer.
constexpr std::size_t short_columns = 8;
constexpr std::size_t few_terms_early = 16;
constexpr std::size_t few_terms_late = 2;

void save_sets(const std::vector<std::set<std::uint32_t>>& sets, ProgressWriter& writer) {
  for (const std::set<std::uint32_t>& set : sets) {
    writer.put(std::uint64_t{set.size()});
    for (const std::uint32_t member : set) writer.put(member);
  }
}

bool restore_sets(std::vector<std::set<std::uint32_t>>& sets, ProgressReader& reader) {
  for (std::set<std::uint32_t>& set : sets) {
    std::uint64_t count = 0;
    if (!reader.get(count)) return false;
    for (std::uint32_t member = 0; count > 0; --count, set.insert(member)) {
      if (!reader.get(member)) return false;
    }
  }
  return true;
}

}  // namespace

Bounds::Bounds(const Strip& strip, const Start& sample, Question question, MemoryPool& memory)
    : rows_(static_cast<std::size_t>(strip.rows)),
      gap_(strip.has_two_colours() ? rows_ : rows_ + 1),
      parity_(sample.cols % 2),
      opener_(question.mover(Side::a)),
      memory_(memory),
      flanks_{{{End(end_rules(strip, sample, question)[0], memory)},
               {End(end_rules(strip, sample, question)[1], memory)}}} {
  for (Flank& flank : flanks_) {
    flank.contexts.resize(2 * rows_);
    flank.references.resize(2 * rows_);
  }
}

// The cells of the other end, modulo two columns, when the gap between the two is all that is left of a
// board.
std::size_t Bounds::facing(std::size_t cells) const {
  return ((4 + parity_) * rows_ - gap_ - cells % (2 * rows_)) % (2 * rows_);
}

Junction Bounds::junction_at(std::size_t flank, std::size_t cells, Meter& meter, std::size_t noted_end) {
  return {{.ends = {&flanks_[flank].end, &flanks_[1 - flank].end},
           .end_cells = {cells, facing(cells)},
           .size = static_cast<int>(gap_),
           .noted_end = noted_end},
          memory_,
          meter};
}

void Bounds::add_references(std::size_t flank, std::span<const Type> layers) {
  for (std::size_t cells = rows_; cells < layers.size(); ++cells)
    flanks_[flank].references[cells % (2 * rows_)].insert(number(layers[cells]));
}

// Without a repeat, nothing is promised of longer ends.
void Bounds::adopt(std::size_t flank, std::vector<Type> layers, std::optional<std::size_t> repeats_from) {
  add_references(flank, layers);
  if (!repeats_from) {
    repeats_from = layers.size() / rows_ + 1;
    layers.resize((*repeats_from + 2) * rows_ + 1, Type::lost);
  }
  flanks_[flank].end.adopt(std::move(layers), *repeats_from);
}

const std::vector<Type>& Bounds::rough_layers(std::size_t flank, std::size_t columns, Meter& meter) {
  std::vector<Type>& layers = flanks_[flank].rough;
  while (layers.size() <= columns * rows_)
    layers.push_back(flanks_[flank].end.with_cell(layers.back(), layers.size() - 1, most_layer_terms, meter));
  return layers;
}

// The last that is not lost, of those with so many cells modulo two columns.
Type Bounds::longest_layer(std::size_t flank, std::size_t cells) const {
  const auto& layers = flanks_[flank].end.layers();
  Type longest = Type::lost;
  for (; cells < layers.size(); cells += 2 * rows_) {
    if (layers[cells] != Type::lost) longest = layers[cells];
  }
  return longest;
}

// A context that no type of the end has won may need terms that none has had, so it is not given up at once.
// One that the longest end wins goes on with the terms that won it, unless a harder one is won too. Those
// that win beside a short end would not do.
Bounds::Leads Bounds::keep_promising(std::size_t flank, std::size_t cells, const Leads& leads, Meter& meter) {
  Types& types = flanks_[1 - flank].end.types();
  const auto wins = [&](Junction& junction, ArrivalId context, std::uint32_t type) {
    return junction.wins(junction.coming_from(types[context], Type{type}));
  };
  const std::set<std::uint32_t>& references = flanks_[flank].references[cells];
  const std::uint32_t longest = number(longest_layer(flank, cells));
  Leads promising;
  std::vector<ArrivalId> hardest;
  Junction trial = junction_at(flank, cells, meter);
  for (const auto& lead : leads) {
    const ArrivalId context = lead.first;
    flanks_[flank].contexts[cells].insert(number(context));
    if (std::ranges::none_of(references, [&](std::uint32_t type) { return wins(trial, context, type); })) {
      if (lead.second > 1) promising[context] = lead.second - 1;
    } else if (!wins(trial, context, longest)) {
      promising[context] = full_patience();
    } else if (std::ranges::none_of(hardest, [&](ArrivalId hard) { return types.implies(hard, context); })) {
      std::erase_if(hardest, [&](ArrivalId easy) { return types.implies(context, easy); });
      hardest.push_back(context);
    }
  }
  Junction replay = junction_at(flank, cells, meter, 1);
  for (const ArrivalId context : hardest) {
    for (const std::uint32_t type : references) wins(replay, context, type);
  }
  TermSet kept;
  Thinning thinning(types, replay.used_terms(), kept, few_context_terms);
  for (const ArrivalId context : hardest)
    promising[types.id(thinning.thinned(types[context]))] = full_patience();
  return promising;
}

std::size_t Bounds::full_patience() const { return least_patience + rounds_ * patience_per_round; }

// Follows the open starts that are nearest to the other end for some columns, and for more in later rounds.
void Bounds::gather_contexts(std::size_t flank, std::span<const Start> open, Meter& meter) {
  End& other_end = flanks_[1 - flank].end;
  Types& types = other_end.types();
  std::set<std::size_t> starts;  // As the other end numbers its cells.
  std::size_t longest = 0;
  for (const Start& start : open) {
    const auto row = static_cast<std::size_t>(start.place.row);
    starts.insert(flank == 1 ? start.place.col * rows_ + row : (start.columns_after() + 1) * rows_ - 1 - row);
    longest = std::max<std::size_t>(longest, start.cols);
  }
  std::span<const Type> rough;
  if (rounds_ >= stubborn_round) {
    const std::size_t columns = rough_columns + 2 + rounds_ - stubborn_round;
    add_references(flank, rough_layers(flank, columns, meter));
    rough = rough_layers(1 - flank, columns, meter);
  }
  const std::size_t first_column = *starts.begin() / rows_;
  const std::size_t end_column = std::min(longest, first_column + context_columns + rounds_);
  std::vector<std::set<ArrivalId>> followed(2 * rows_);
  Leads leads;
  for (std::size_t cell = first_column * rows_; cell < end_column * rows_; ++cell) {
    for (std::size_t row = 0; row < rows_ && cell % rows_ == 0; ++row) {
      if (!starts.contains(cell + row)) continue;
      const auto slot = static_cast<Slot>((cell + row) % (2 * rows_));
      const Type type = cell < rough.size() ? rough[cell] : other_end.type_of(cell / rows_);
      const ArrivalId start = types.id(types.arrival(type, slot, opener_));
      leads[start] = full_patience();
      if (cell > 0) flanks_[flank].contexts[facing(cell)].insert(number(start));
    }
    leads = other_end.exits_with_cell(leads, cell, most_context_terms, meter);
    // Before that, there are goals in the gap.
    if (cell + 1 < rows_) continue;
    std::erase_if(leads,
                  [&](const auto& lead) { return !followed[facing(cell + 1)].insert(lead.first).second; });
    leads = keep_promising(flank, facing(cell + 1), leads, meter);
  }
}

void Bounds::grow_for_contexts(std::size_t flank, Meter& meter) {
  End& end = flanks_[flank].end;
  const Types& other_types = flanks_[1 - flank].end.types();
  std::vector<Type> layers(end.layers().begin(),
                           end.layers().begin() + static_cast<std::ptrdiff_t>(rows_) + 1);
  std::vector<std::ptrdiff_t> wins(layers.size(), -1);
  std::vector<TermSet> kept(2 * rows_);
  while (layers.size() <= most_columns * rows_) {
    const std::size_t cells = layers.size();
    const Type whole = end.with_cell(layers.back(), cells - 1, most_layer_terms, meter);
    Junction junction = junction_at(flank, cells, meter);
    wins.push_back(
        std::ranges::count_if(flanks_[flank].contexts[cells % (2 * rows_)], [&](std::uint32_t context) {
          return junction.wins(junction.coming_from(other_types[ArrivalId{context}], whole));
        }));
    // If a shorter end promises no more, and wins as much, it can stand for this one.
    for (std::size_t earlier = cells; cells % rows_ == 0 && earlier > 2 * rows_;) {
      earlier -= 2 * rows_;
      if (wins[earlier] != wins.back() || !end.types().implies(layers[earlier], whole)) continue;
      layers.push_back(layers[earlier]);
      return adopt(flank, std::move(layers), earlier / rows_);
    }
    const std::size_t few_terms = cells <= short_columns * rows_ ? few_terms_early : few_terms_late;
    layers.push_back(
        Thinning(end.types(), junction.used_terms(), kept[cells % (2 * rows_)], few_terms).thinned(whole));
  }
  adopt(flank, std::move(layers), std::nullopt);
}

void Bounds::improve(std::span<const Start> open, Meter& meter) {
  assert(!open.empty());
  for (const std::size_t flank : {0U, 1U}) {
    if (!flanks_[flank].end.repeats_from())
      adopt(flank, rough_layers(flank, rough_columns, meter), std::nullopt);
  }
  const std::size_t flank = rounds_ % 2;
  gather_contexts(flank, open, meter);
  grow_for_contexts(flank, meter);
  for (Flank& each : flanks_) each.end.types().forget_order();
  ++rounds_;
}

void Bounds::save(ProgressWriter& writer) const {
  writer.put(std::uint64_t{rounds_});
  for (const Flank& flank : flanks_) {
    flank.end.save(writer);
    writer.put(std::uint64_t{flank.end.repeats_from().value_or(0)});
    save_sets(flank.contexts, writer);
    save_sets(flank.references, writer);
  }
}

bool Bounds::restore(ProgressReader& reader) {
  std::uint64_t rounds = 0;
  if (!reader.get(rounds)) return false;
  rounds_ = rounds;
  for (Flank& flank : flanks_) {
    std::uint64_t repeats_from = 0;
    if (!flank.end.restore(reader) || !reader.get(repeats_from)) return false;
    if (repeats_from > 0) flank.end.adopt(flank.end.layers(), repeats_from);
    if (!restore_sets(flank.contexts, reader) || !restore_sets(flank.references, reader)) return false;
  }
  return true;
}

}  // namespace gamesweep::zigzag::strips
