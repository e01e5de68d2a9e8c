#include "solver/zigzag/strips/thinning.hpp"

namespace gamesweep::zigzag::strips {

Thinning::Thinning(Types& types, const std::map<Formula, std::vector<Words>>& used, TermSet& kept,
                   std::size_t few_terms)
    : types_(types), kept_(kept), few_terms_(few_terms) {
  for (const auto& [formula, terms] : used) {
    for (const Words term : terms) kept.emplace(term.begin(), term.end());
  }
}

Type Thinning::thinned(Type type) {
  if (type == Type::lost) return type;
  if (const auto known = done_.find(type); known != done_.end()) return known->second;
  std::vector<Arrival> arrivals;
  for (const std::uint32_t id : types_.arrivals(type)) arrivals.push_back(thinned(types_[ArrivalId{id}]));
  return done_[type] = types_.type(arrivals);
}

Arrival Thinning::thinned(Arrival arrival) {
  arrival.entry = thinned(arrival.entry);
  arrival.rest = thinned(arrival.rest);
  return types_.plain(arrival);
}

Formula Thinning::thinned(Formula formula) {
  std::size_t count = 0;
  each_term(types_.terms(formula), [&](Words) { ++count; });
  if (count <= few_terms_) return formula;
  std::vector<std::uint32_t> words;
  each_term(types_.terms(formula), [&](Words term) {
    if (!kept_.contains({term.begin(), term.end()})) return;
    words.push_back(static_cast<std::uint32_t>(term.size()));
    words.insert(words.end(), term.begin(), term.end());
  });
  return types_.formula(words);
}

}  // namespace gamesweep::zigzag::strips
