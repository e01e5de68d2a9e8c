#pragma once

#include <array>
#include <cstddef>
#include <string>

#include "jobs/games/zigzag/views/board.hpp"
#include "solver/verify/format.hpp"

// What the pages of both kinds of certificate say.
namespace gamesweep::jobs {

// A reader of such a page may have seen nothing else of the game.
inline std::string rules_sentences(verify::Stuck stuck) {
  constexpr std::array endings{"If the token cannot move, the game is a draw.",
                               "A player who cannot move loses.", "A player who cannot move wins.",
                               "A move must enter a goal or leave one reachable."};
  return std::string(
             "A and B take turns to move the token to a neighbouring cell that it has not visited. When it "
             "enters a goal, the owner of that goal wins, whoever moved it. ") +
         endings.at(static_cast<std::size_t>(stuck));
}

// `mover` counts from 0.
inline std::string claim_sentence(std::size_t mover, verify::Outcome outcome) {
  const std::string opening = player_letter(mover) + " is to move, and ";
  if (outcome == verify::Outcome::draw)
    return opening + "best play draws: each player has a proof of avoiding defeat.";
  return opening + player_letter(outcome == verify::Outcome::first ? mover : 1 - mover) +
         " has a proof of a win.";
}

}  // namespace gamesweep::jobs
