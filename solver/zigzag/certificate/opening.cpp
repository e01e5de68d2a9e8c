#include "solver/zigzag/certificate/opening.hpp"

#include <algorithm>
#include <map>

namespace gamesweep::zigzag::certificate {

void log_replies(const Rules& rules, const Position& position, std::span<const Cell> replies,
                 const std::function<void(Cell)>& answer, ProofLog& log) {
  const std::vector<Symmetry> mirrors = mirrors_of(rules, position);
  std::map<Cell, FactId> answered;
  for (const Cell reply : replies) {
    const auto mirror = std::ranges::find_if(
        mirrors, [&](const Symmetry& each) { return answered.contains(each.image(reply)); });
    if (mirror == mirrors.end()) {
      answer(reply);
    } else {
      log.recall(answered.at(mirror->image(reply)));
      log.mirror(*mirror);
    }
    answered.emplace(reply, log.keep());
  }
  log.join(replies.size());
  log.move(position.token());
}

}  // namespace gamesweep::zigzag::certificate
