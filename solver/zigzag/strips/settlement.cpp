#include "solver/zigzag/strips/settlement.hpp"

#include <algorithm>
#include <string>

namespace gamesweep::zigzag::strips {
namespace {

constexpr std::size_t most_rounds = 20;

// Places in `all_questions`.
constexpr std::size_t a_wins = 0;
constexpr std::size_t b_wins = 1;
constexpr std::size_t a_draws = 2;
constexpr std::size_t b_draws = 3;

}  // namespace

Settlement::Settlement(const Strip& strip, const Start& sample, MemoryPool& memory)
    : strip_(strip), sample_(sample), memory_(memory) {
  bounds_.reserve(all_questions.size());
  for (const Question question : all_questions) {
    if (strip.stuck == Stuck::draw || !question.draw_suffices)
      bounds_.emplace_back(strip, sample, question, memory);
  }
}

std::size_t Settlement::rounds() const {
  std::size_t sum = 0;
  for (const Bounds& each : bounds_) sum += each.rounds();
  return sum;
}

std::optional<std::array<End*, 2>> Settlement::ends(Question question) {
  const auto place =
      static_cast<std::size_t>(std::ranges::find(all_questions, question) - all_questions.begin());
  if (place >= bounds_.size() || bounds_[place].rounds() == 0) return std::nullopt;
  return bounds_[place].ends();
}

Cycle Settlement::cycle() {
  Cycle cycle{1, 2};
  for (Bounds& each : bounds_) {
    if (each.rounds() == 0) continue;
    for (const End* end : each.ends()) cycle = cycle.joined(cycle_of(*end));
  }
  return cycle;
}

std::array<Settlement::Standing, all_questions.size()> Settlement::survey(Meter& meter) {
  std::array<Standing, all_questions.size()> standings;
  const Cycle all = cycle();
  for (const Start& start : OutcomeTable{strip_.rows, all, all}.least_starts()) {
    const bool is_ours = start.cols % 2 == sample_.cols % 2 &&
                         (!strip_.has_two_colours() || sample_of(start) == sample_of(sample_));
    if (!is_ours || !start.is_game_of(strip_)) continue;
    const auto is_won = [&](std::size_t question) {
      const auto pair = ends(all_questions[question]);
      const bool won =
          pair && attacker_wins({strip_, start, all_questions[question].attacker, *pair}, {}, memory_, meter);
      standings[question].wins += won && start.cols > 2 ? 1 : 0;
      return won;
    };
    if (is_won(a_wins) || is_won(b_wins)) continue;
    const bool a_cannot_lose = is_won(a_draws);
    const bool b_cannot_lose = is_won(b_draws);
    if (!b_cannot_lose) {
      for (const std::size_t question : {a_wins, b_draws}) standings[question].open.push_back(start);
    }
    if (!a_cannot_lose) standings[b_wins].open.push_back(start);
    // Elsewhere this would repeat the work on A's wins.
    if (!a_cannot_lose && b_cannot_lose) standings[a_draws].open.push_back(start);
  }
  return standings;
}

bool Settlement::advance(Meter& meter) {
  const auto standings = survey(meter);
  const auto unsettled =
      std::ranges::find_if(standings, [](const Standing& each) { return !each.open.empty(); });
  settled_ = unsettled == standings.end();
  if (settled_) return true;
  // Most samples have one winner throughout, so a question that wins something goes ahead, and draws wait.
  const auto turn = [&](std::size_t question) {
    const std::size_t rounds = bounds_[question].rounds();
    if (rounds == most_rounds || standings[question].open.empty()) return SIZE_MAX;
    const bool is_idle = rounds > 0 && standings[question].wins == 0;
    return rounds + (is_idle ? 5 : 0) + (all_questions[question].draw_suffices ? 5 : 0) +
           (rounds == 0 && question == b_wins ? 3 : 0);
  };
  std::size_t next = 0;
  for (std::size_t question = 1; question < bounds_.size(); ++question) {
    if (turn(question) < turn(next)) next = question;
  }
  if (turn(next) == SIZE_MAX) {
    const Start& open = unsettled->open.front();
    throw Unsettled("the bounds for this strip do not settle the start in row " +
                    std::to_string(open.place.row) + " and column " + std::to_string(open.place.col) +
                    " of " + std::to_string(open.cols));
  }
  bounds_[next].improve(standings[next].open, meter);
  return false;
}

void Settlement::save(ProgressWriter& writer) const {
  for (const Bounds& each : bounds_) each.save(writer);
}

bool Settlement::restore(ProgressReader& reader) {
  return std::ranges::all_of(bounds_, [&](Bounds& each) { return each.restore(reader); });
}

}  // namespace gamesweep::zigzag::strips
