#include "solver/positions/partisan_search.hpp"

#include <cassert>
#include <stdexcept>
#include <utility>

#include "solver/core/pace.hpp"

namespace gamesweep::positions {
namespace {

constexpr std::uint32_t partisan_layout = 0x5041'0001;  // "PA", version 1.

class SearchedPosition final : public Position {
 public:
  SearchedPosition(std::shared_ptr<PartisanSearch> search, State state, Player mover)
      : search_(std::move(search)), state_(std::move(state)), mover_(mover) {}

  [[nodiscard]] std::string text() const override { return search_->rules().text(state_); }
  [[nodiscard]] Convention convention() const override { return search_->convention(); }
  [[nodiscard]] std::optional<Nimber> grundy() const override { return std::nullopt; }
  [[nodiscard]] std::optional<Player> mover() const override { return mover_; }
  [[nodiscard]] PositionPtr passed() const override {
    return partisan_position(search_, state_, other(mover_));
  }

  [[nodiscard]] Outcome solve(Budget& budget) const override {
    return search_->wins_moving_first(state_, mover_, budget) ? Outcome::first : Outcome::second;
  }

  [[nodiscard]] std::vector<Move> find_moves(const MoveQuery& query) const override {
    assert(!query.value);
    std::vector<Move> found;
    search_->rules().for_each_option(state_, mover_, [&](StateView after) {
      if (found.size() == query.limit) return;
      auto play = [search = search_, state = State(after.begin(), after.end()), next = other(mover_)] {
        return partisan_position(search, state, next);
      };
      found.push_back({search_->rules().move_name(state_, after), std::move(play)});
    });
    return found;
  }

 private:
  std::shared_ptr<PartisanSearch> search_;
  State state_;
  Player mover_;
};

}  // namespace

PartisanSearch::PartisanSearch(std::shared_ptr<const PartisanRules> rules, Convention convention,
                               MemoryPool& memory)
    : rules_(std::move(rules)),
      convention_(convention),
      wins_{FlatMap<std::uint64_t>(memory, rules_->width()), FlatMap<std::uint64_t>(memory, rules_->width())},
      frames_(memory),
      waiting_(memory) {}

bool PartisanSearch::wins_moving_first(StateView start, Player mover, Budget& budget) {
  if (const std::optional<std::uint32_t> known = wins_[index(mover)].find(start)) return *known == 1;
  Pace pace(budget);
  State opened;  // A copy, since `waiting_` moves as it grows.
  const auto at = [&](std::size_t place) { return waiting_.view().subspan(place, start.size()); };
  const PartisanRules::Visit wait = [&](StateView state) {
    assert(state.size() == start.size());
    for (const std::uint64_t word : state) waiting_.push_back(word);
  };
  const auto open = [&](std::size_t place, Player player) {
    opened.assign(at(place).begin(), at(place).end());
    frames_.push_back({place, waiting_.size(), waiting_.size(), player});
    rules_->for_each_option(opened, player, wait);
    pace.step(50 * (waiting_.size() - frames_.back().first + 1));
  };
  frames_.resize(0);
  waiting_.resize(0);
  wait(start);
  open(0, mover);
  for (;;) {
    Frame& frame = frames_.back();
    const bool has_option = frame.next < waiting_.size();
    if (has_option) {
      const std::optional<std::uint32_t> reply_wins = wins_[index(other(frame.mover))].find(at(frame.next));
      if (reply_wins == 1U) frame.next += start.size();
      if (!reply_wins) open(frame.next, other(frame.mover));
      if (reply_wins != 0U) continue;
    }
    const bool wins = frame.first == waiting_.size() ? convention_ == Convention::misere : has_option;
    wins_[index(frame.mover)].set(at(frame.state), wins ? 1 : 0);
    waiting_.resize(frame.first);
    frames_.pop_back();
    if (frames_.empty()) return wins;
  }
}

void PartisanSearch::save(ProgressWriter& writer) const {
  writer.put(partisan_layout);
  for (const FlatMap<std::uint64_t>& table : wins_) table.save(writer);
}

void PartisanSearch::restore(ProgressReader& reader) {
  if (!reader.take_layout(partisan_layout)) return;
  for (FlatMap<std::uint64_t>& table : wins_) table.restore(reader);
}

PositionPtr partisan_position(std::shared_ptr<PartisanSearch> search, State state, Player mover) {
  if (state.empty() || state.size() != search->rules().width())
    throw std::invalid_argument("the state does not have the width of its game");
  return std::make_shared<SearchedPosition>(std::move(search), std::move(state), mover);
}

}  // namespace gamesweep::positions
