#include <limits>
#include <stdexcept>
#include <utility>

#include "solver/positions/position.hpp"
#include "solver/values/canonical_forms.hpp"

namespace gamesweep::positions {
namespace {

using values::CanonicalForms;
using values::ShortGame;

// A position whose options are being valued.
struct OpenPosition {
  OpenPosition(const Position& position, std::uint32_t its_number, MemoryPool& memory)
      : number(its_number), room(memory) {
    constexpr std::size_t bytes_per_move = 256;
    constexpr std::size_t all = std::numeric_limits<std::size_t>::max();
    moves[index(position.mover().value())] = position.moves(all);
    moves[index(other(position.mover().value()))] = position.passed()->moves(all);
    room.resize((moves[0].size() + moves[1].size() + 1) * bytes_per_move);
  }

  std::uint32_t number;
  Reservation room;
  std::array<std::vector<Move>, 2> moves;  // Those that are still to be valued.
  CanonicalForms::Options options;
};

ShortGame value_by_moves(const Position& start, CanonicalForms& forms, Pace& pace) {
  MemoryPool& memory = forms.store()->memory();
  Interner<char> texts(memory);
  Storage<ShortGame> found(memory);  // By the number of the text.
  std::vector<OpenPosition> line;
  const auto open = [&](const Position& position, const std::string& text) {
    line.emplace_back(position, texts.intern(text), memory);
    found.push_back(ShortGame::zero);
  };
  for (open(start, start.text()); !line.empty(); pace.step(1000)) {
    OpenPosition& top = line.back();
    const std::size_t side = top.moves[0].empty() ? 1 : 0;
    if (top.moves[side].empty()) {
      found[top.number] = forms.with_options(std::move(top.options), pace);
      line.pop_back();
      continue;
    }
    // Play ends, so a position that was met before is not on the line, and has its value.
    const PositionPtr after = top.moves[side].back().play();
    const std::string text = after->text();
    if (const std::optional<std::uint32_t> known = texts.find(text)) {
      top.options[side].push_back(found[*known]);
      top.moves[side].pop_back();
    } else {
      open(*after, text);
    }
  }
  return found[0];
}

}  // namespace

ShortGame Position::value(CanonicalForms& forms, Budget& budget) const {
  if (convention() != Convention::normal) throw std::invalid_argument("misère play has no canonical values");
  Pace pace(budget);
  if (mover()) return value_by_moves(*this, forms, pace);
  static_cast<void>(solve(budget));  // It may have to search for its Grundy value.
  const std::optional<Nimber> nimber = grundy();
  if (!nimber) throw std::invalid_argument("the Grundy value of " + text() + " is not known");
  return forms.simple({.nimber = *nimber});
}

bool Position::wins_beside(const values::StoredGame& beside, Player first, Budget& budget) const {
  CanonicalForms forms(beside.store);
  Pace pace(budget);
  return !forms.prefers(other(first), value(forms, budget), forms.negative(beside.game, pace), pace);
}

}  // namespace gamesweep::positions
