#include "solver/verify/strips/outline.hpp"

#include <utility>

namespace gamesweep::verify::strips {
namespace {

enum class Record : std::uint8_t { formula, arrival, type, layer, repeat, count };

// A part mentions only parts that came before it, and never the slot of an arrival that it follows.
class OutlineReader {
 public:
  OutlineReader(Reader& reader, std::int64_t rows, Allowance& memory)
      : reader_(reader), rows_(static_cast<std::size_t>(rows)), memory_(memory) {}

  Outline read() && {
    for (;;) {
      memory_.take(96);
      switch (static_cast<Record>(reader_.below(static_cast<std::size_t>(Record::count)))) {
        case Record::formula:
          read_formula();
          break;
        case Record::arrival:
          read_arrival();
          break;
        case Record::type:
          read_type();
          break;
        case Record::layer:
          outline_.layers.push_back(reader_.below(outline_.types.size()));
          break;
        default:
          read_repeat();
          return std::move(outline_);
      }
    }
  }

 private:
  std::vector<Number> read_list(SlotSet& mentioned) {
    const std::size_t count = reader_.below(outline_.arrivals.size() + 1);
    memory_.take(80 + 4 * count);
    std::vector<Number> list(count);
    Number last = 0;
    for (Number& arrival : list) {
      arrival = last += reader_.below(outline_.arrivals.size() - last);
      mentioned |= arrival_slots_[arrival];
    }
    return list;
  }

  void read_formula() {
    std::vector<Term>& terms = outline_.formulas.emplace_back();
    SlotSet& mentioned = formula_slots_.emplace_back();
    for (std::uint64_t left = reader_.number(); left > 0; --left) terms.push_back(read_list(mentioned));
  }

  void read_arrival() {
    Arrival arrival;
    arrival.slot = reader_.below(2 * rows_);
    arrival.attacker_moves = reader_.below(2) == 0;
    if (const Number entry = reader_.below(outline_.formulas.size() + 1); entry > 0)
      arrival.entry = entry - 1;
    arrival.rest = reader_.below(outline_.types.size());
    const SlotSet later = outline_.ports[arrival.rest] | (arrival.entry ? formula_slots_[*arrival.entry] : 0);
    require((later >> arrival.slot) % 2 == 0, "an end uses a port twice");
    outline_.arrivals.push_back(arrival);
    arrival_slots_.push_back(later | 1U << arrival.slot);
  }

  void read_type() {
    SlotSet mentioned = 0;
    SlotSet listed = 0;
    std::array<SlotSet, 2> by_mover{};
    for (const Number number : outline_.types.emplace_back(read_list(mentioned))) {
      const Arrival& arrival = outline_.arrivals[number];
      SlotSet& seen = by_mover.at(arrival.attacker_moves ? 1 : 0);
      require((seen >> arrival.slot) % 2 == 0, "a type lists an arrival twice");
      seen |= 1U << arrival.slot;
      listed |= seen;
    }
    require(mentioned == listed, "a type mentions a slot that is none of its ports");
    outline_.ports.push_back(listed);
  }

  void read_repeat() {
    const std::size_t columns = outline_.layers.size() / rows_;
    const std::size_t from = reader_.below(columns);
    require(outline_.layers.size() % rows_ == 0 && from > 0 && (columns - from) % 2 == 0,
            "an end does not repeat after an even number of whole columns");
    outline_.columns = {static_cast<std::int64_t>(from), static_cast<std::int64_t>(columns - from)};
  }

  Reader& reader_;
  std::size_t rows_;
  Allowance& memory_;
  Outline outline_;
  // All that each part mentions, at any depth.
  std::vector<SlotSet> formula_slots_;
  std::vector<SlotSet> arrival_slots_;
};

}  // namespace

Arrival Outline::arrival(Number type, Number slot, bool attacker_moves) const {
  for (const Number number : types[type]) {
    if (arrivals[number].slot == slot && arrivals[number].attacker_moves == attacker_moves)
      return arrivals[number];
  }
  return {slot, attacker_moves, std::nullopt, type};
}

Outline read_outline(Reader& reader, std::int64_t rows, Allowance& memory) {
  return OutlineReader(reader, rows, memory).read();
}

}  // namespace gamesweep::verify::strips
