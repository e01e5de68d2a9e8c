#include "solver/impartial/subtraction.hpp"

#include <algorithm>
#include <limits>
#include <stdexcept>
#include <utility>

#include "solver/core/pace.hpp"

namespace gamesweep::impartial {
namespace {

constexpr std::uint32_t lengths_layout = 0x534c'0001;  // "SL", version 1.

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

SubtractionSequence::SubtractionSequence(SubtractionSet set, ValueKind kind, MemoryPool& memory,
                                         Convention convention)
    : kind_(kind),
      convention_(convention),
      moves_(std::move(set), memory),
      values_(moves_.set().is_finite() ? std::optional(moves_.set().moves.back()) : std::nullopt, memory),
      wins_(convention, memory) {}

void SubtractionSequence::extend(Storage<std::uint16_t>& values, std::size_t count, Budget& budget) {
  Pace pace(budget);
  if (kind_ == ValueKind::outcome)
    return wins_.extend(values, count, std::span<MoveList, 1>(&moves_, 1), pace);
  Mex mex;
  const bool is_finite = set().is_finite();
  for (std::size_t heap = values.size(); heap < count; ++heap) {
    if (!is_finite) moves_.list_below(heap + 1);
    const auto moves = moves_from(heap);
    const std::uint16_t* here = values.end();
    mex.start(moves.size());
    for (const std::uint32_t take : moves) mex.add(*(here - take));
    const std::size_t value = moves.empty() ? number(final_value(convention_)) : mex.least_missing();
    if (value > SubtractionSet::most_moves) throw std::overflow_error("a Grundy value is above 65535");
    values.push_back(static_cast<std::uint16_t>(value));
    pace.step(moves.size() + 8);
  }
}

void SubtractionSequence::reach(Heap heap, Budget& budget) {
  values_.reach(heap,
                [&](Storage<std::uint16_t>& values, std::size_t count) { extend(values, count, budget); });
}

Period SubtractionSequence::prove_period(Budget& budget) {
  reach(values_.heap_past_period(), budget);
  return values_.period();
}

void SubtractionSequence::save(ProgressWriter& writer) const { values_.save(writer); }

void SubtractionSequence::restore(ProgressReader& reader) {
  values_.restore(reader);
  moves_.list_below(values_.size());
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
