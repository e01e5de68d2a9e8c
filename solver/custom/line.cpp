#include "solver/custom/line.hpp"

#include <algorithm>
#include <functional>
#include <vector>

namespace gamesweep::custom {
namespace {

// Doubling is left to overflow, which names its cause sooner, unless the moves multiply as well.
constexpr std::size_t fewest_records = 16;
constexpr std::uint64_t least_work_of_record = 100;
constexpr std::uint64_t most_work_on_records = 100'000 * least_work_of_record;

// Well above what moving objects from heap to heap, or counting up to a stated limit, can reach.
Number ceiling_for(StateView start, Number largest_constant) {
  constexpr double highest = 4e18;
  auto total = static_cast<double>(largest_constant);
  for (const Number number : start) total += static_cast<double>(number);
  return static_cast<Number>(std::min(2 * total, highest));
}

}  // namespace

Line::Line(const Rules& rules, MemoryPool& memory)
    : rules_(rules), states_(memory), visits_(memory), records_(memory) {}

StateView Line::at(std::size_t place) const {
  return states_.view().subspan(place * rules_.variables.size(), rules_.variables.size());
}

void Line::push(StateView state) {
  if (empty()) ceiling_ = ceiling_for(state, rules_.largest_constant);
  states_.resize((size() + 1) * state.size());
  std::ranges::copy(state, states_.end() - state.size());
  visits_.push_back(0);
}

void Line::pop() {
  visits_.pop_back();
  if (!records_.empty() && records_.back().place == size()) records_.pop_back();
}

void Line::visit_top() {
  last_visited_ = size() - 1;
  // A visit that is stopped counts too, and may be stopped any number of times.
  constexpr std::uint8_t most_visits = 40;
  if (visits_.back() == most_visits) return;
  ++visits_.back();
  if (visits_.back() > 1 || rules_.finite) return;
  const Record last = records_.empty() ? Record{.height = ceiling_} : records_.back();
  if (const Number height = std::ranges::max(top()); height > last.height)
    records_.push_back({last_visited_, height, last.work});
}

void Line::count_moves(std::size_t moves) {
  if (records_.empty() || records_.back().place != last_visited_) return;
  records_.back().work += std::max<std::uint64_t>(moves, least_work_of_record);
  if (records_.size() < fewest_records || records_.back().work < most_work_on_records) return;
  throw BadRules("play seems to grow without bound: " + text() +
                 " -> ... Bound the moves with `if`, or write `finite: true` if play does end");
}

void Line::blame_growth() const {
  constexpr std::size_t long_line = 1000;
  if (rules_.finite || size() < long_line || moves() < long_line ||
      !std::ranges::equal(top(), at(0), std::greater_equal())) {
    return;
  }
  throw BadRules(
      "play seems to grow without bound, until the memory runs out: " + text() +
      " -> ... Bound the moves with `if`, or write `finite: true` and raise --memory if play does end");
}

void Line::save(ProgressWriter& writer) const {
  writer.put(ceiling_);
  states_.save(writer, size() * rules_.variables.size());
  visits_.save(writer);
  records_.save(writer);
}

void Line::restore(ProgressReader& reader) {
  ceiling_ = reader.take<Number>();
  states_.restore(reader);
  visits_.restore(reader);
  records_.restore(reader);
  if (rules_.finite) records_.resize(0);
}

std::size_t Line::moves() const {
  return size() - static_cast<std::size_t>(std::ranges::count(visits_, 0)) - 1;
}

std::string Line::text(std::optional<StateView> further) const {
  constexpr std::size_t shown_at_each_end = 8;
  const std::size_t length = moves() + 1;
  std::string text;
  std::size_t left_out = 0;
  for (std::size_t place = 0, step = 0; place < size(); ++place) {
    if (visits_[place] == 0) continue;
    ++step;
    // The state to which a loop returns is always shown.
    if (step > shown_at_each_end && step + shown_at_each_end <= length &&
        !(further && std::ranges::equal(at(place), *further))) {
      ++left_out;
      continue;
    }
    if (left_out > 0) text += " -> (" + std::to_string(left_out) + " more)";
    text += (step == 1 ? "" : " -> ") + rules_.text(at(place));
    left_out = 0;
  }
  return further ? text + " -> " + rules_.text(*further) : text;
}

}  // namespace gamesweep::custom
