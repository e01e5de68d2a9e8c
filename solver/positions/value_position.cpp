#include <algorithm>
#include <cassert>
#include <utility>

#include "solver/positions/value_positions.hpp"
#include "solver/values/notation.hpp"

namespace gamesweep::positions {
namespace {

using values::ShortGame;

class ValuePosition final : public Position {
 public:
  ValuePosition(ShortGame game, std::shared_ptr<ValueTables> tables, Player mover)
      : game_(game), tables_(std::move(tables)), mover_(mover) {}

  [[nodiscard]] std::string text() const override { return written(game_); }
  [[nodiscard]] std::optional<Nimber> grundy() const override { return std::nullopt; }
  [[nodiscard]] std::optional<Player> mover() const override { return mover_; }
  [[nodiscard]] PositionPtr passed() const override {
    return std::make_shared<ValuePosition>(game_, tables_, other(mover_));
  }
  [[nodiscard]] std::optional<Nimber> star() const override {
    const values::Form& form = tables_->forms[game_];
    return form.is_simple() && form.ups == 0 && !form.is_number() ? std::optional(form.nimber) : std::nullopt;
  }

  [[nodiscard]] ShortGame value(values::CanonicalForms& forms, Budget& budget) const override {
    Pace pace(budget);
    return forms.adopt({tables_->forms.store(), game_}, pace);
  }
  [[nodiscard]] Outcome solve(Budget& /*budget*/) const override {
    return tables_->forms.wins_moving_first(game_, mover_) ? Outcome::first : Outcome::second;
  }

  [[nodiscard]] std::vector<Move> find_moves(const MoveQuery& query) const override {
    assert(star() || !query.value);
    if (query.value) {
      if (*query.value >= star() || query.limit == 0) return {};
      return {move_to(with_nimber(*query.value))};
    }
    std::vector<Move> found;
    for (const ShortGame option : first_options(query.limit)) found.push_back(move_to(option));
    return found;
  }

  // Of a nimber's options, all but the first have one class, and none of them wins unless the first does.
  [[nodiscard]] std::vector<Move> find_wins(std::size_t limit, Budget& /*budget*/) const override {
    const bool first_alone = star() && !is_win(with_nimber(Nimber{1}));
    std::vector<Move> found;
    for (const ShortGame option : first_options(first_alone ? 1 : star() ? limit : SIZE_MAX)) {
      if (found.size() < limit && is_win(option)) found.push_back(move_to(option));
    }
    return found;
  }

  // By any spelling of the option's value.
  [[nodiscard]] std::optional<Move> find_move(std::string_view name) const override try {
    Budget unlimited;
    Pace pace(unlimited);
    const ShortGame typed = values::read_value(name, tables_->forms, pace);
    const Nimber nimber = tables_->forms[typed].nimber;
    const bool is_option = star() ? nimber < star() && typed == with_nimber(nimber)
                                  : std::ranges::count(first_options(SIZE_MAX), typed) > 0;
    return is_option ? std::optional(move_to(typed)) : std::nullopt;
  } catch (const values::BadValue&) {
    return std::nullopt;
  } catch (const std::overflow_error&) {
    return std::nullopt;
  }

 private:
  [[nodiscard]] std::string written(ShortGame game) const {
    Budget unlimited;
    Pace pace(unlimited);
    return values::text_of(game, *tables_->forms.store(), pace);
  }
  [[nodiscard]] bool is_win(ShortGame option) const {
    return !tables_->forms.wins_moving_first(option, other(mover_));
  }
  [[nodiscard]] ShortGame with_nimber(Nimber nimber) const {
    return tables_->forms.simple({tables_->forms[game_].lower.number(), 0, nimber});
  }

  [[nodiscard]] std::vector<ShortGame> first_options(std::size_t limit) const {
    std::vector<ShortGame> options;
    if (const std::optional<Nimber> heap = star()) {
      while (options.size() < std::min<std::uint64_t>(limit, number(*heap)))
        options.push_back(with_nimber(Nimber{options.size()}));
      return options;
    }
    options = tables_->forms.options_of(game_, mover_);
    options.resize(std::min(limit, options.size()));
    return options;
  }

  [[nodiscard]] Move move_to(ShortGame option) const {
    return {written(option), [option, tables = tables_, next = other(mover_)]() -> PositionPtr {
              return std::make_shared<ValuePosition>(option, tables, next);
            }};
  }

  ShortGame game_;
  std::shared_ptr<ValueTables> tables_;
  Player mover_;
};

}  // namespace

PositionPtr value_position(ShortGame game, std::shared_ptr<ValueTables> tables) {
  return std::make_shared<ValuePosition>(game, std::move(tables), Player::left);
}

}  // namespace gamesweep::positions
