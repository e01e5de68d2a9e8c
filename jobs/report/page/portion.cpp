#include "jobs/report/page/portion.hpp"

#include <queue>
#include <utility>

namespace gamesweep::jobs::html {

std::string Portion::joined(std::size_t begin, std::size_t end) const {
  std::string text;
  for (std::size_t piece = begin; piece < end; ++piece) text += pieces[piece];
  return text;
}

void share_out(const std::vector<Portion*>& portions, std::size_t bytes) {
  using Turn = std::pair<std::size_t, std::size_t>;  // The bytes taken, and by which portion.
  std::priority_queue<Turn, std::vector<Turn>, std::greater<>> turns;
  for (std::size_t i = 0; i < portions.size(); ++i) turns.emplace(0, i);
  while (!turns.empty()) {
    const auto [taken, i] = turns.top();
    turns.pop();
    Portion& portion = *portions[i];
    if (portion.pieces.size() == portion.wanted) continue;
    std::string piece = portion.make(portion.pieces.size());
    if (piece.size() > bytes) continue;
    bytes -= piece.size();
    turns.emplace(taken + piece.size(), i);
    portion.pieces.push_back(std::move(piece));
  }
}

}  // namespace gamesweep::jobs::html
