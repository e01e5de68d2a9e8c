#include <algorithm>
#include <stdexcept>
#include <utility>

#include "solver/positions/value_positions.hpp"
#include "solver/values/beside_nimbers.hpp"

namespace gamesweep::positions {
namespace {

using values::CanonicalForms;
using values::ShortGame;

// A part of a sum. Those that a move leaves alone are shared, and so is the work of finding their values.
struct Term {
  // With that player of the sum to move.
  [[nodiscard]] PositionPtr facing(Player player) const {
    const Player own = is_negated ? other(player) : player;
    return position->mover() == other(own) ? position->passed() : position;
  }
  [[nodiscard]] std::size_t dearness() const { return found ? 0 : position->dearness(); }
  [[nodiscard]] ShortGame value(CanonicalForms& forms, Budget& budget) const {
    if (found) return *found;
    Pace pace(budget);
    const ShortGame own = position->value(forms, budget);
    return found.emplace(is_negated ? forms.negative(own, pace) : own);
  }

  PositionPtr position;
  bool is_negated = false;
  std::string prefix;  // Of the names of its moves.
  mutable std::optional<ShortGame> found;
};
using Terms = std::vector<std::shared_ptr<const Term>>;

class PartisanSum final : public Position {
 public:
  PartisanSum(Terms terms, std::shared_ptr<ValueTables> tables, Player mover)
      : terms_(std::move(terms)), tables_(std::move(tables)), mover_(mover) {}

  [[nodiscard]] const Terms& terms() const { return terms_; }

  [[nodiscard]] std::string text() const override {
    std::string text;
    for (const auto& term : terms_) append_part(text, term->position->text(), term->is_negated);
    return text;
  }
  [[nodiscard]] std::optional<Nimber> grundy() const override { return std::nullopt; }
  [[nodiscard]] std::optional<Player> mover() const override { return mover_; }
  [[nodiscard]] PositionPtr passed() const override {
    return std::make_shared<PartisanSum>(terms_, tables_, other(mover_));
  }
  [[nodiscard]] std::vector<Part> parts() const override {
    std::vector<Part> all;
    for (const auto& term : terms_) {
      const auto alone = std::make_shared<PartisanSum>(Terms{term}, tables_, mover_);
      all.push_back({alone->text(), std::nullopt, alone});
    }
    return all;
  }

  [[nodiscard]] ShortGame value(CanonicalForms& forms, Budget& budget) const override {
    Pace pace(budget);
    return forms.adopt({tables_->forms.store(), tables_->forms.total(values_but(nullptr, budget), pace)},
                       pace);
  }

  [[nodiscard]] Outcome solve(Budget& budget) const override {
    return wins_moving_first(budget) ? Outcome::first : Outcome::second;
  }

  [[nodiscard]] std::vector<Move> find_moves(const MoveQuery& query) const override {
    std::vector<Move> found;
    for (std::size_t place = 0; place < terms_.size() && found.size() < query.limit; ++place) {
      for (Move& move : terms_[place]->facing(mover_)->moves(query.limit - found.size()))
        found.push_back(in_term(place, std::move(move)));
    }
    return found;
  }

  [[nodiscard]] std::optional<Move> find_move(std::string_view name) const override {
    for (std::size_t place = 0; place < terms_.size(); ++place) {
      const Term& term = *terms_[place];
      if (!name.starts_with(term.prefix)) continue;
      std::optional<Move> move = term.facing(mover_)->find_move(name.substr(term.prefix.size()));
      if (move) return in_term(place, std::move(*move));
    }
    return std::nullopt;
  }

  [[nodiscard]] std::vector<Move> find_wins(std::size_t limit, Budget& budget) const override {
    std::vector<Move> found;
    if (!wins_moving_first(budget)) return found;
    std::vector<std::size_t> heaps;  // Terms that equal a Nim heap, and have too many moves to try each.
    for (std::size_t place = 0; place < terms_.size() && found.size() < limit; ++place) {
      const PositionPtr part = terms_[place]->facing(mover_);
      if (part->star() && part->moves(few_moves + 1).size() > few_moves)
        heaps.push_back(place);
      else
        try_each_move(place, limit, budget, found);
    }
    for (const std::size_t place : heaps) {
      if (found.size() < limit) add_wins_in_heap(place, limit, budget, found);
    }
    return found;
  }

 private:
  static constexpr std::size_t few_moves = 16;

  [[nodiscard]] std::vector<ShortGame> values_but(const Term* left_out, Budget& budget) const {
    std::vector<ShortGame> games;
    for (const auto& term : terms_) {
      if (term.get() != left_out) games.push_back(term->value(tables_->forms, budget));
    }
    return games;
  }

  [[nodiscard]] bool wins_first(std::span<const ShortGame> games, Player first, Pace& pace) const {
    return values::wins_moving_first(class_of_sum(games, tables_->forms, tables_->thermographs, pace), first);
  }

  [[nodiscard]] bool wins_moving_first(Budget& budget) const {
    Pace pace(budget);
    const Term& dearest =
        **std::ranges::max_element(terms_, {}, [](const auto& term) { return term->dearness(); });
    if (dearest.dearness() == 0) return wins_first(values_but(nullptr, budget), mover_, pace);
    const std::optional<bool> wins = wins_without_value_of(dearest, budget);
    return wins ? *wins : wins_first(values_but(nullptr, budget), mover_, pace);
  }

  // The term's search adds the rest to many values, so it is never given a large infinitesimal.
  [[nodiscard]] std::optional<bool> wins_without_value_of(const Term& dear, Budget& budget) const {
    CanonicalForms& forms = tables_->forms;
    Pace pace(budget);
    const values::SortedTerms rest(values_but(&dear, budget), forms, pace);
    if (!rest.hiding.empty()) return std::nullopt;
    const auto wins_with = [&](ShortGame simple) {
      const ShortGame beside = forms.sum(forms.total(rest.plain, pace), simple, pace);
      // Whoever wins -G + H by moving first, the other wins G - H so.
      return dear.position->wins_beside(
          {forms.store(), dear.is_negated ? forms.negative(beside, pace) : beside},
          dear.is_negated ? other(mover_) : mover_, budget);
    };
    if (!forms[rest.simple].has_large_infinitesimal()) return wins_with(rest.simple);
    // An infinitesimal helps less than any number that helps, and harms less than any that harms.
    const values::Dyadic base = forms[rest.simple].simple().number;
    const values::Dyadic help(mover_ == Player::left ? 1 : -1, 10);
    if (wins_with(forms.simple({base - help}))) return true;
    return wins_with(forms.simple({base + help})) ? std::nullopt : std::optional(false);
  }

  // It lists ever more of them, as there may be too many to list all.
  void try_each_move(std::size_t place, std::size_t limit, Budget& budget, std::vector<Move>& found) const {
    Pace pace(budget);
    const PositionPtr part = terms_[place]->facing(mover_);
    for (std::size_t tried = 0, listed = 256; found.size() < limit; listed *= 4) {
      std::vector<Move> moves = part->moves(listed);
      for (; tried < moves.size() && found.size() < limit; ++tried) {
        pace.step(4000);
        Move move = in_term(place, std::move(moves[tried]));
        if (move.play()->solve(budget) == Outcome::second) found.push_back(std::move(move));
      }
      if (moves.size() < listed) return;
    }
  }

  // A move there changes only the nimber in the sum. So either nearly every move wins, or just those to a few
  // values.
  void add_wins_in_heap(std::size_t place, std::size_t limit, Budget& budget,
                        std::vector<Move>& found) const {
    Pace pace(budget);
    const PositionPtr heap = terms_[place]->facing(mover_);
    std::vector<ShortGame> games = values_but(nullptr, budget);
    games.push_back(tables_->forms.simple({.nimber = heap->star().value()}));  // It cancels the heap.
    const std::optional<std::vector<Nimber>> wins = few_heaps_to_leave(games, pace);
    if (!wins) return try_each_move(place, limit, budget, found);
    for (const Nimber nimber : *wins) {
      if (found.size() == limit) return;
      for (Move& move : heap->find_moves({nimber, limit - found.size(), &budget}))
        found.push_back(in_term(place, std::move(move)));
    }
  }

  // The Nim heaps that the mover wins by leaving beside the games. Empty if nearly all are such.
  [[nodiscard]] std::optional<std::vector<Nimber>> few_heaps_to_leave(std::span<const ShortGame> games,
                                                                      Pace& pace) const {
    CanonicalForms& forms = tables_->forms;
    std::vector<ShortGame> apart = values::SortedTerms(games, forms, pace).kept_apart(forms, pace);
    if (const auto heaps = values::BesideNimbers(forms, pace).won_second(apart, mover_))
      return heaps->is_complement ? std::nullopt : std::optional(heaps->listed);

    // Play is too long to follow. Nimbers that occur nowhere in the rest are remote from it, and all give it
    // one class (Winning Ways, chapter 8).
    Nimber beside = Nimber::zero;
    const auto without_nimber = [&](ShortGame game) {
      if (!forms[game].is_simple()) return game;
      values::SimpleGame simple = forms[game].simple();
      beside = beside ^ std::exchange(simple.nimber, Nimber::zero);
      return forms.simple(simple);
    };
    std::ranges::transform(apart, apart.begin(), without_nimber);
    const ShortGame rest = without_nimber(forms.total(apart, pace));
    const auto wins_by_leaving = [&](std::uint64_t nimber) {
      return !wins_first(std::array{rest, forms.simple({.nimber = Nimber{nimber}})}, other(mover_), pace);
    };
    const std::uint64_t remote = (number(forms[rest].nimber) | 1U) + 1;
    if (wins_by_leaving(remote)) return std::nullopt;
    if (remote > CanonicalForms::most_listed_options)
      throw std::length_error("the winning moves need every nimber below *" + std::to_string(remote));
    std::vector<Nimber> heaps;
    for (std::uint64_t nimber = 0; nimber < remote; ++nimber) {
      if (wins_by_leaving(nimber)) heaps.push_back(Nimber{nimber} ^ beside);
    }
    return heaps;
  }

  [[nodiscard]] Move in_term(std::size_t place, Move move) const {
    auto play = [terms = terms_, tables = tables_, next = other(mover_), place,
                 play_part = std::move(move.play)]() -> PositionPtr {
      Terms after = terms;
      after[place] =
          std::make_shared<Term>(Term{play_part(), terms[place]->is_negated, terms[place]->prefix});
      return std::make_shared<PartisanSum>(std::move(after), tables, next);
    };
    return {terms_[place]->prefix + move.name, std::move(play)};
  }

  Terms terms_;
  std::shared_ptr<ValueTables> tables_;
  Player mover_;
};

}  // namespace

PositionPtr partisan_sum(const std::vector<Summand>& parts, std::shared_ptr<ValueTables> tables) {
  if (parts.empty()) return value_position(ShortGame::zero, std::move(tables));
  Terms terms;
  for (std::size_t place = 0; place < parts.size(); ++place) {
    const auto& [position, is_negated] = parts[place];
    if (!position) throw std::invalid_argument("a part of the sum is missing");
    if (position->convention() != Convention::normal || position->is_infinite())
      throw std::invalid_argument(position->text() + " has no canonical value");
    const std::string prefix = std::to_string(place + 1) + ":";
    // The terms of a sum within this one become its own, so that its heaps and its dearest part are seen.
    const auto* const inner = dynamic_cast<const PartisanSum*>(position.get());
    for (const auto& term : inner != nullptr ? inner->terms() : Terms{std::make_shared<Term>(Term{position})})
      terms.push_back(std::make_shared<Term>(
          Term{term->position, term->is_negated != is_negated, prefix + term->prefix}));
  }
  return std::make_shared<PartisanSum>(std::move(terms), std::move(tables), Player::left);
}

}  // namespace gamesweep::positions
