#include "solver/impartial/misere/position.hpp"

#include <algorithm>
#include <limits>
#include <stdexcept>
#include <utility>

#include "solver/impartial/misere/search.hpp"

namespace gamesweep::impartial {
namespace {

constexpr std::size_t every_move = std::numeric_limits<std::size_t>::max();

// Conway: a sum of tame games is tame, and fickle exactly if every part is.
Temper temper_of(const std::vector<Component>& parts) {
  if (std::ranges::count(parts, Temper::unknown, &Component::temper) > 0) return Temper::unknown;
  return std::ranges::count(parts, Temper::firm, &Component::temper) > 0 ? Temper::firm : Temper::fickle;
}

Genus genus_of(const Position& position, MisereSearch& search, Pace& pace) {
  const std::vector<Component> parts = position.components();
  const Temper temper = temper_of(parts);
  if (temper == Temper::unknown) return search.genus(parts, pace);
  const std::optional<Nimber> value = position.grundy();
  if (!value) throw std::invalid_argument("the Grundy value of " + position.text() + " is not known");
  return Genus::of_nim(*value, temper);
}

Genus first_genus(const PositionPtr& normal, const std::shared_ptr<MisereSearch>& search, Budget& budget) {
  if (!normal || !search || normal->convention() != Convention::normal) {
    throw std::invalid_argument("misère play needs a position of normal play, and a search");
  }
  Pace pace(budget);
  return genus_of(*normal, *search, pace);
}

// The moves to a normal value that leave a position of one temper. There may be too many to list them all.
std::vector<Move> moves_of_temper(const Position& tame, const MoveQuery& query, Temper temper) {
  std::vector<Move> found;
  for (std::size_t seen = 0, asked = query.limit; found.size() < query.limit; seen = asked, asked *= 2) {
    std::vector<Move> moves = tame.find_moves({query.value, asked});
    for (std::size_t index = seen; index < moves.size() && found.size() < query.limit; ++index) {
      if (temper_of(moves[index].play()->components()) == temper) found.push_back(std::move(moves[index]));
    }
    if (moves.size() < asked) break;
  }
  return found;
}

// A tame position has its normal value, unless it is fickle, when 0 and 1 change places.
std::vector<Move> tame_moves(const Position& tame, const std::vector<Component>& parts, Nimber value,
                             std::size_t limit) {
  const bool stays_firm = std::ranges::count(parts, Temper::firm, &Component::temper) > 1;
  if (number(value) > 1 || stays_firm) return tame.find_moves({value, limit});
  std::vector<Move> found = moves_of_temper(tame, {value ^ Nimber{1}, limit}, Temper::fickle);
  for (Move& move : moves_of_temper(tame, {value, limit - found.size()}, Temper::firm)) {
    found.push_back(std::move(move));
  }
  return found;
}

std::vector<Move> searched_moves(const Position& position, const MoveQuery& query, MisereSearch& search,
                                 Budget& budget) {
  Pace pace(budget);
  std::vector<Move> found;
  for (Move& move : position.moves(every_move)) {
    if (found.size() == query.limit) break;
    if (query.wants(genus_of(*move.play(), search, pace).misere())) found.push_back(std::move(move));
  }
  return found;
}

}  // namespace

std::shared_ptr<MisereSearch> make_misere_search(MemoryPool& memory) {
  return std::make_shared<MisereSearch>(memory);
}

MiserePosition::MiserePosition(PositionPtr normal, std::shared_ptr<MisereSearch> search, Budget& budget)
    : normal_(std::move(normal)), search_(std::move(search)), genus_(first_genus(normal_, search_, budget)) {}

// The search passes over reversible moves, so solving a position need not have solved all its options.
void MiserePosition::settle_moves(Budget& budget) const {
  if (temper_of(normal_->components()) != Temper::unknown) return;
  searched_moves(*normal_, {std::nullopt, every_move}, *search_, budget);
}

std::vector<Move> MiserePosition::find_moves(const MoveQuery& query) const {
  std::vector<Move> found;
  if (!query.value) {
    found = normal_->find_moves(query);
  } else if (const std::vector<Component> parts = normal_->components();
             temper_of(parts) != Temper::unknown) {
    found = tame_moves(*normal_, parts, *query.value, query.limit);
  } else {
    Budget unlimited;
    found = searched_moves(*normal_, query, *search_, unlimited);
  }
  for (Move& move : found) move = in_misere_play(std::move(move));
  return found;
}

std::optional<Move> MiserePosition::find_move(std::string_view name) const {
  std::optional<Move> move = normal_->find_move(name);
  return move ? std::optional(in_misere_play(std::move(*move))) : std::nullopt;
}

Move MiserePosition::in_misere_play(Move move) const {
  return {std::move(move.name), [play = std::move(move.play), search = search_] {
            Budget unlimited;
            return std::make_shared<const MiserePosition>(play(), search, unlimited);
          }};
}

}  // namespace gamesweep::impartial
