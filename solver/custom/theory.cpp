#include "solver/custom/theory.hpp"

#include <algorithm>
#include <cassert>

#include "solver/values/canonical_forms.hpp"

namespace gamesweep::custom {
namespace {

class GrundyValues final : public Theory {
 public:
  GrundyValues(bool misere, MemoryPool& memory) : misere_(misere), seen_(memory) {}

  Value value_of(const Options& options, Pace& /*pace*/) override {
    const std::span<const Value> values = options[0];
    if (values.empty()) return misere_ ? 1 : 0;
    // The least missing value is at most the number of options.
    const std::size_t bound = values.size();
    if (seen_.size() <= bound) seen_.resize(bound + 1);
    std::uint8_t* const seen = seen_.begin();
    std::fill_n(seen, bound, 0);
    for (const Value value : values) seen[std::min<std::size_t>(value, bound)] = 1;
    return static_cast<Value>(std::find(seen, seen + bound, 0) - seen);
  }

  void add(std::span<Value> sums, std::span<const Value> terms, Pace& /*pace*/) override {
    assert(!misere_);
    for (std::size_t place = 0; place < sums.size(); ++place) sums[place] ^= terms[place];
  }

  bool wins_moving_first(Value value, Player /*mover*/, Pace& /*pace*/) override { return value != 0; }

 private:
  bool misere_;
  Storage<std::uint8_t> seen_;
};

// A value has a bit for each player who wins by moving first.
class OutcomeClasses final : public Theory {
 public:
  explicit OutcomeClasses(bool misere) : misere_(misere) {}

  Value value_of(const Options& options, Pace& /*pace*/) override {
    Value value = 0;
    for (const Player mover : values::both_players) {
      const std::span<const Value> own = options[index(mover)];
      const auto is_lost = [&](Value option) { return (option & bit_of(other(mover))) == 0; };
      if (own.empty() ? misere_ : std::ranges::any_of(own, is_lost)) value |= bit_of(mover);
    }
    return value;
  }

  bool wins_moving_first(Value value, Player mover, Pace& /*pace*/) override {
    return (value & bit_of(mover)) != 0;
  }

 private:
  static Value bit_of(Player player) { return Value{1} << index(player); }

  bool misere_;
};

// A value is the number of a canonical form.
class CanonicalValues final : public Theory {
 public:
  explicit CanonicalValues(MemoryPool& memory) : forms_(memory) {}

  Value value_of(const Options& options, Pace& pace) override {
    values::CanonicalForms::Options games;
    for (const Player player : values::both_players) {
      games[index(player)].reserve(options[index(player)].size());
      for (const Value option : options[index(player)]) games[index(player)].push_back(ShortGame{option});
    }
    return static_cast<Value>(forms_.with_options(std::move(games), pace));
  }

  void add(std::span<Value> sums, std::span<const Value> terms, Pace& pace) override {
    for (std::size_t place = 0; place < sums.size(); ++place)
      sums[place] = static_cast<Value>(forms_.sum(ShortGame{sums[place]}, ShortGame{terms[place]}, pace));
  }

  bool wins_moving_first(Value value, Player mover, Pace& /*pace*/) override {
    return forms_.wins_moving_first(ShortGame{value}, mover);
  }

  [[nodiscard]] std::optional<values::StoredGame> form_of(Value value) const override {
    return values::StoredGame{forms_.store(), ShortGame{value}};
  }

  void save(ProgressWriter& writer) const override { forms_.save(writer); }
  bool restore(ProgressReader& reader) override { return forms_.restore(reader); }

 private:
  using ShortGame = values::ShortGame;

  values::CanonicalForms forms_;
};

}  // namespace

void Theory::add(std::span<Value> /*sums*/, std::span<const Value> /*terms*/, Pace& /*pace*/) {
  throw std::logic_error("these values do not add");
}

std::unique_ptr<Theory> theory_for(const Rules& rules, bool misere, bool canonical, MemoryPool& memory) {
  assert(!misere || !(rules.splits() || canonical));
  if (!rules.is_partisan()) return std::make_unique<GrundyValues>(misere, memory);
  if (rules.splits() || canonical) return std::make_unique<CanonicalValues>(memory);
  return std::make_unique<OutcomeClasses>(misere);
}

}  // namespace gamesweep::custom
