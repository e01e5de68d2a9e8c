#include "solver/impartial/subtraction.hpp"

#include <algorithm>
#include <array>
#include <limits>
#include <stdexcept>
#include <utility>

#include "solver/core/pace.hpp"

namespace gamesweep::impartial {
namespace {

constexpr std::uint32_t subtraction_layout = 0x5355'0001;  // "SU", version 1.
constexpr std::uint32_t lengths_layout = 0x534c'0001;      // "SL", version 1.

// The next number that may be a move of an infinite set. `moves` holds all those up to `tried`.
std::uint64_t next_candidate(SubtractionSet::Kind kind, std::span<const std::uint32_t> moves,
                             std::uint64_t tried) {
  const std::uint64_t count = moves.size();
  if (kind == SubtractionSet::Kind::squares) return (count + 1) * (count + 1);
  if (kind != SubtractionSet::Kind::fibonacci) return tried + 1;
  return count < 2 ? count + 1 : std::uint64_t{moves[count - 1]} + moves[count - 2];
}

bool is_move(const SubtractionSet& set, std::span<const std::uint32_t> moves, std::uint64_t candidate) {
  if (set.kind != SubtractionSet::Kind::primes) return !std::ranges::binary_search(set.moves, candidate);
  for (const std::uint64_t prime : moves) {
    if (prime * prime > candidate) break;
    if (candidate % prime == 0) return false;
  }
  return candidate >= 2;
}

class SubtractionHeap final : public Position {
 public:
  SubtractionHeap(std::shared_ptr<const SubtractionSequence> game, Heap heap)
      : game_(std::move(game)), heap_(heap) {}

  [[nodiscard]] std::string text() const override {
    return "heap " + std::to_string(heap_) + ", take " + game_->set().text();
  }
  [[nodiscard]] std::optional<Nimber> grundy() const override { return Nimber{game_->at(heap_)}; }
  [[nodiscard]] Convention convention() const override { return game_->convention(); }

  // Ferguson: a heap of value 0 that has a move has one to the value 1. So every heap with a move has one to
  // 0 or 1, which is all that the mex rule needs in misère play: the heap equals a Nim heap.
  [[nodiscard]] std::vector<Component> components() const override {
    return {nim_component(Nimber{game_->at(heap_)})};
  }

  [[nodiscard]] std::vector<Move> find_moves(const MoveQuery& query) const override {
    std::vector<Move> found;
    for (const std::uint32_t take : game_->moves_from(heap_)) {
      if (found.size() == query.limit) break;
      if (query.wants(Nimber{game_->at(heap_ - take)})) found.push_back(taking(take));
    }
    return found;
  }

  [[nodiscard]] std::optional<Move> find_move(std::string_view name) const override {
    const std::vector<Heap> numbers = numbers_in(name);
    if (numbers.empty() || !std::ranges::binary_search(game_->moves_from(heap_), numbers[0]))
      return std::nullopt;
    return if_named(taking(numbers[0]), name);
  }

 private:
  [[nodiscard]] Move taking(Heap take) const {
    return {std::to_string(take),
            [game = game_, left = heap_ - take] { return subtraction_position(game, left); }};
  }

  std::shared_ptr<const SubtractionSequence> game_;
  Heap heap_;
};

}  // namespace

std::string SubtractionSet::text() const {
  static constexpr std::array names{"", "squares", "primes", "fibonacci", "allbut"};
  std::string text = names[static_cast<std::size_t>(kind)];
  for (const std::uint32_t move : moves) text += (text.empty() ? "" : " ") + std::to_string(move);
  return text;
}

SubtractionSequence::SubtractionSequence(SubtractionSet set, ValueKind kind, MemoryPool& memory,
                                         Convention convention)
    : set_(std::move(set)),
      kind_(kind),
      convention_(convention),
      moves_(memory, set_.kind == SubtractionSet::Kind::finite ? set_.moves.size() : 0),
      values_(memory) {
  const bool ascending = std::ranges::adjacent_find(set_.moves, std::greater_equal{}) == set_.moves.end();
  const bool valid = set_.kind == SubtractionSet::Kind::finite || set_.kind == SubtractionSet::Kind::all_but
                         ? !set_.moves.empty() && set_.moves.front() > 0 && ascending
                         : set_.moves.empty();
  if (!valid)
    throw std::invalid_argument("a subtraction set is a list of positive numbers in ascending order");
  std::copy_n(set_.moves.begin(), moves_.size(), moves_.begin());
}

std::span<const std::uint32_t> SubtractionSequence::moves_from(Heap heap) const {
  return {moves_.begin(), std::upper_bound(moves_.begin(), moves_.end(), heap)};
}

void SubtractionSequence::list_moves_below(std::size_t count) {
  if (set_.kind == SubtractionSet::Kind::finite) return;
  if (count > std::numeric_limits<std::uint32_t>::max()) throw std::length_error("the heap is too large");
  for (std::size_t& take = moves_listed_below_; take < count;
       take = next_candidate(set_.kind, moves_.view(), take)) {
    if (is_move(set_, moves_.view(), take)) moves_.push_back(static_cast<std::uint32_t>(take));
  }
}

void SubtractionSequence::extend(std::size_t count, Budget& budget) {
  Pace pace(budget);
  Mex mex;
  for (std::size_t heap = values_.size(); heap < count; ++heap) {
    list_moves_below(heap + 1);
    const auto moves = moves_from(heap);
    const std::uint16_t* here = values_.end();
    std::size_t value = 0;
    if (moves.empty()) {
      value = number(final_value(convention_));
    } else if (kind_ == ValueKind::outcome) {
      value = std::ranges::any_of(moves, [here](std::uint32_t take) { return *(here - take) == 0; }) ? 1 : 0;
    } else {
      mex.start(moves.size());
      for (const std::uint32_t take : moves) mex.add(*(here - take));
      value = mex.least_missing();
    }
    if (value > SubtractionSet::most_moves) throw std::overflow_error("a Grundy value is above 65535");
    values_.push_back(static_cast<std::uint16_t>(value));
    pace.step(moves.size() + 8);
  }
}

// A value depends on the max(S) values before it and on nothing else, so when such a window recurs, all
// that follows it recurs too. The nearest recurrence gives the least period.
void SubtractionSequence::reach(Heap heap, Budget& budget) {
  if (set_.kind != SubtractionSet::Kind::finite) return extend(std::min(heap, largest_heap) + 1, budget);
  const std::size_t window = set_.moves.back();
  while (!period_ && values_.size() <= heap) {
    // A small heap does not wait for the period of a set with huge moves.
    if (heap < 4 * window) return extend(heap + 1, budget);
    // The same milestones wherever the work was stopped.
    std::size_t milestone = 4 * window;
    while (milestone < values_.size() || milestone <= searched_) milestone += milestone / 2;
    extend(milestone, budget);
    period_ = find_repeat(values_.view(), window);
    searched_ = milestone;
  }
}

Period SubtractionSequence::prove_period(Budget& budget) {
  if (set_.kind != SubtractionSet::Kind::finite) throw std::invalid_argument("an infinite set has no window");
  reach(std::numeric_limits<Heap>::max(), budget);
  return *period_;
}

void SubtractionSequence::save(ProgressWriter& writer) const {
  writer.put(subtraction_layout);
  values_.save(writer);
}

void SubtractionSequence::restore(ProgressReader& reader) {
  if (!reader.take_layout(subtraction_layout)) return;
  values_.restore(reader);
  list_moves_below(values_.size());
  searched_ = 0;
  period_.reset();
}

// The period holds both a win and a loss, so every run ends within two periods after the preperiod.
Blocks longest_blocks(const SubtractionSequence& route, Period period) {
  Blocks longest;
  std::uint64_t run = 0;
  for (Heap heap = 0; heap < period.start + 2 * period.length; ++heap) {
    const bool wins = route.at(heap) != 0;
    run = heap > 0 && wins == (route.at(heap - 1) != 0) ? run + 1 : 1;
    std::uint64_t& record = wins ? longest.wins : longest.losses;
    record = std::max(record, run);
  }
  return longest;
}

// The player to move wins exactly the games of odd length, and in misère play those of even length.
std::uint32_t SubtractionLengths::of(const SubtractionSequence& game, Heap heap, Budget& budget) {
  if (!game.has_reached(heap)) throw std::out_of_range("the heap has not been reached");
  constexpr std::uint32_t none = std::numeric_limits<std::uint32_t>::max();
  const std::uint32_t winning_parity = game.convention() == Convention::normal ? 1 : 0;
  Pace pace(budget);
  for (Heap next = lengths_.size(); next <= heap; ++next) {
    std::uint32_t quickest_win = none;
    std::uint32_t longest = 0;
    const auto moves = game.moves_from(next);
    for (const std::uint32_t take : moves) {
      const std::uint32_t length = lengths_[next - take] + 1;
      quickest_win = std::min(quickest_win, length % 2 == winning_parity ? length : none);
      longest = std::max(longest, length);
    }
    lengths_.push_back(quickest_win != none ? quickest_win : longest);
    pace.step(moves.size() + 8);
  }
  return lengths_[heap];
}

void SubtractionLengths::save(ProgressWriter& writer) const {
  writer.put(lengths_layout);
  lengths_.save(writer);
}

bool SubtractionLengths::restore(ProgressReader& reader) {
  if (!reader.take_layout(lengths_layout)) return false;
  lengths_.restore(reader);
  return true;
}

PositionPtr subtraction_position(std::shared_ptr<const SubtractionSequence> grundy, Heap heap) {
  if (!grundy || !grundy->has_reached(heap)) throw std::out_of_range("the heap has not been reached");
  return std::make_shared<SubtractionHeap>(std::move(grundy), heap);
}

}  // namespace gamesweep::impartial
