#include "solver/zigzag/strips/bounds.hpp"

#include <algorithm>
#include <map>
#include <utility>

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
constexpr std::size_t most_context_terms = 100;
// Short formulas are left whole, for contexts that only a later round will meet. Such terms come and go,
// which keeps the layers from repeating, so a long end has fewer.
constexpr std::size_t short_columns = 8;
constexpr std::size_t few_terms_early = 16;
constexpr std::size_t few_terms_late = 2;

using TermSet = std::set<std::vector<std::uint32_t>>;

// Cuts the long formulas of a type, and of what remains of it after one or two ports, down to the terms in
// use. A term that was used an even number of columns before stays too, so that the layers come to repeat.
class Thinning {
 public:
  Thinning(Types& types, const std::map<Formula, std::vector<Words>>& used, TermSet& kept,
           std::size_t few_terms)
      : types_(types), kept_(kept), few_terms_(few_terms) {
    for (const auto& [formula, terms] : used) {
      for (const Words term : terms) kept.emplace(term.begin(), term.end());
    }
  }

  Type thinned(Type type, int depth = 0) {
    if (type == Type::lost || depth > 2) return type;
    if (const auto known = done_.find(type); known != done_.end()) return known->second;
    std::vector<Arrival> arrivals;
    for (const std::uint32_t id : types_.arrivals(type)) {
      Arrival arrival = types_[ArrivalId{id}];
      arrival.entry = thinned(arrival.entry);
      arrival.rest = thinned(arrival.rest, depth + 1);
      arrivals.push_back(types_.plain(arrival));
    }
    return done_[type] = types_.type(arrivals);
  }

 private:
  Formula thinned(Formula formula) {
    std::size_t count = 0;
    each_term(types_.terms(formula), [&](Words) { ++count; });
    if (count <= few_terms_) return formula;
    std::vector<std::uint32_t> words;
    each_term(types_.terms(formula), [&](Words term) {
      if (!kept_.contains({term.begin(), term.end()})) return;
      words.push_back(static_cast<std::uint32_t>(term.size()));
      words.insert(words.end(), term.begin(), term.end());
    });
    return types_.formula(words);
  }

  Types& types_;
  const TermSet& kept_;
  std::size_t few_terms_;
  std::map<Type, Type> done_;
};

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

Junction Bounds::junction_at(std::size_t flank, std::size_t cells, Meter& meter) {
  return {{{&flanks_[flank].end, &flanks_[1 - flank].end}, {cells, facing(cells)}, static_cast<int>(gap_)},
          memory_,
          meter};
}

// Without a repeat, nothing is promised of longer ends.
void Bounds::adopt(std::size_t flank, std::vector<Type> layers, std::optional<std::size_t> repeats_from) {
  for (std::size_t cells = rows_; cells < layers.size(); ++cells)
    flanks_[flank].references[cells % (2 * rows_)].insert(number(layers[cells]));
  if (!repeats_from) {
    repeats_from = layers.size() / rows_ + 1;
    layers.resize((*repeats_from + 2) * rows_ + 1, Type::lost);
  }
  flanks_[flank].end.adopt(std::move(layers), *repeats_from);
}

void Bounds::grow_roughly(std::size_t flank, Meter& meter) {
  std::vector<Type> layers{Type::empty};
  while (layers.size() <= rough_columns * rows_)
    layers.push_back(
        flanks_[flank].end.with_cell(layers.back(), layers.size() - 1, most_layer_terms / 2, meter));
  adopt(flank, std::move(layers), std::nullopt);
}

// A context that no type of the end has won may need terms that none has had, so it is not given up at once.
Bounds::Leads Bounds::keep_promising(std::size_t flank, std::size_t cells, Leads leads, Meter& meter) {
  Junction junction = junction_at(flank, cells, meter);
  for (auto& [context, patience] : leads) {
    flanks_[flank].contexts[cells].insert(number(context));
    const Arrival exit = flanks_[1 - flank].end.types()[context];
    const bool is_won = std::ranges::any_of(flanks_[flank].references[cells], [&](std::uint32_t type) {
      return junction.wins(junction.coming_from(exit, Type{type}));
    });
    patience = is_won ? full_patience() : patience - 1;
  }
  std::erase_if(leads, [](const auto& lead) { return lead.second == 0; });
  return leads;
}

std::size_t Bounds::full_patience() const { return least_patience + rounds_ * patience_per_round; }

// Follows the starts beside the other end for some columns of that end, and for more in later rounds.
void Bounds::gather_contexts(std::size_t flank, Meter& meter) {
  End& other_end = flanks_[1 - flank].end;
  Types& types = other_end.types();
  std::vector<std::set<ArrivalId>> followed(2 * rows_);
  Leads leads;
  for (std::size_t cell = 0; cell < (context_columns + rounds_) * rows_; ++cell) {
    for (std::size_t row = 0; row < rows_ && cell % rows_ == 0; ++row) {
      const auto slot = static_cast<Slot>((cell + row) % (2 * rows_));
      if ((other_end.rules().turns[number(opener_)] & only(slot)) == 0) continue;
      const ArrivalId start = types.id(types.arrival(other_end.type_of(cell / rows_), slot, opener_));
      leads[start] = full_patience();
      if (cell > 0) flanks_[flank].contexts[facing(cell)].insert(number(start));
    }
    leads = other_end.exits_with_cell(leads, cell, most_context_terms, meter);
    // Before that, there are goals in the gap.
    if (cell + 1 < rows_) continue;
    std::erase_if(leads,
                  [&](const auto& lead) { return !followed[facing(cell + 1)].insert(lead.first).second; });
    leads = keep_promising(flank, facing(cell + 1), std::move(leads), meter);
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

void Bounds::improve(Meter& meter) {
  for (const std::size_t flank : {0U, 1U}) {
    if (!flanks_[flank].end.repeats_from()) grow_roughly(flank, meter);
  }
  const std::size_t flank = rounds_ % 2;
  gather_contexts(flank, meter);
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
