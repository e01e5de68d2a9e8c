#include "solver/custom/moves.hpp"

#include <algorithm>
#include <iterator>
#include <unordered_set>

namespace gamesweep::custom {
namespace {

std::string short_name(std::span<const State> states) {
  std::string name;
  for (const State& state : states) {
    if (!name.empty()) name += '+';
    for (std::size_t place = 0; place < state.size(); ++place)
      name.append(place == 0 ? "" : ",").append(std::to_string(state[place]));
  }
  return name.empty() ? "none" : name;
}

}  // namespace

Sum NamedMove::applied_to(Sum sum) const {
  sum.erase(sum.begin() + static_cast<std::ptrdiff_t>(part));
  sum.insert(sum.end(), leaves.begin(), leaves.end());
  std::ranges::sort(sum);
  return sum;
}

void add_moves(Solver& solver, const Sum& sum, std::size_t part, Player mover, std::optional<Value> value,
               std::size_t limit, std::vector<NamedMove>& moves) {
  if (moves.size() >= limit || (part > 0 && sum[part] == sum[part - 1])) return;
  const std::string prefix = sum.size() > 1 ? short_name({&sum[part], 1}) + ">" : "";
  std::unordered_set<std::string> names;
  solver.for_each_option(sum[part], mover, value, [&](Sum leaves) {
    const auto [name, is_new] = names.insert(prefix + short_name(leaves));
    if (is_new) moves.push_back({*name, part, std::move(leaves)});
    return moves.size() < limit;
  });
}

std::string sum_text(const Rules& rules, const Sum& sum) {
  std::string text;
  for (const State& state : sum) text += (text.empty() ? "" : " + ") + rules.text(state);
  return text.empty() ? "none" : text;
}

}  // namespace gamesweep::custom
