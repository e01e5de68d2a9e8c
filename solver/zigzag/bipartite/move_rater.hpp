#pragma once

#include <algorithm>
#include <bit>
#include <cstdint>

#include "solver/zigzag/bipartite/estimate.hpp"
#include "solver/zigzag/bipartite/order_network.hpp"
#include "solver/zigzag/bipartite/risk_network.hpp"

namespace gamesweep::zigzag::bipartite {

// Rates the moves of one task against each other: a move costs the sum of the open tasks that it leaves. A
// network corrects a task's score for what it adds to the whole proof, which is little if other lines
// lead to it as well. A move that may lose costs more. Only the costs from one rater can be compared.
template <typename Geometry>
class MoveRater {
 public:
  MoveRater(const Terrain<Geometry>& terrain, const Task<Geometry>& parent)
      : terrain_(terrain), parent_size_(parent.size), parent_bearing_(terrain.bearing(parent.head)) {
    if constexpr (is_plane<Geometry>)
      corrects_ = !terrain.geometry().outline(parent.region.ours, parent.region.theirs).has_island;
  }

  // Not round an island, where moves are too few to learn their costs from.
  [[nodiscard]] bool corrects() const { return corrects_; }

  [[nodiscard]] double cost(const Choice& choice, const Task<Geometry>& task) const {
    const Look look = look_at(terrain_, task);
    const OrderNetwork& network = is_plane<Geometry> ? plane_network : graph_network;
    return from_score(score_of<Geometry>(look) +
                      (corrects_ ? network.correction(features(choice, task, look)) : 0));
  }

  // Notes the risks of a choice's open tasks, and returns the factor that they put on its cost. Without an
  // island few moves lose, and those are soon refuted, so their risks would not repay the network.
  double weigh_risks([[maybe_unused]] const Choice& choice,
                     [[maybe_unused]] Stack<Task<Geometry>>& tasks) const {
    if (corrects_) return 1;
    double tries = 1;  // One over the chance to win them all.
    if constexpr (is_plane<Geometry>) {
      for (std::uint32_t number = choice.first; number < choice.end; ++number) {
        Task<Geometry>& task = tasks[number];
        if (task.won) continue;
        task.risk = with_sketch(terrain_.geometry(), task,
                                [&](const Sketch& sketch) { return risk_of(terrain_.chart(), sketch); });
        tries *= 1 + from_score(task.risk);
      }
    }
    // A task in doubt is dear even if it is won, since many lines below it are lost.
    const double cubed = tries * tries * tries;
    return cubed * cubed;
  }

  // Without that factor.
  [[nodiscard]] double cost(const Choice& choice, const Stack<Task<Geometry>>& tasks) const {
    return open_cost(choice, tasks, [&](std::uint32_t number) { return cost(choice, tasks[number]); });
  }

  // Large counts are cut off, so that a board larger than those of the fitting looks like the largest of
  // them.
  [[nodiscard]] Features features(const Choice& choice, const Task<Geometry>& task, const Look& look) const {
    const auto up_to = [](int most, int value) { return static_cast<std::int16_t>(std::min(value, most)); };
    const auto within = [](int most, int value) {
      return static_cast<std::int16_t>(std::clamp(value, -most, most));
    };
    const auto plain = [](auto value) { return static_cast<std::int16_t>(value); };
    const Region<Geometry>& region = task.region;
    const Bearing& head = look.bearing;
    const Bearing finish = terrain_.our_bearing(region.finishes.any() ? region.finishes.lowest() : 0);
    const Bearing& far = terrain_.far_corner();
    const auto& before_along = terrain_.ours_before_along(head.along);
    const auto& before_across = terrain_.ours_before_across(head.across);
    const int ahead = (region.ours & before_along).count();
    const int aside = (region.ours & before_across).count();
    return {1,
            up_to(96, look.size),
            plain(std::bit_width(task.size * 1U * task.size)),
            within(64, 2 * look.size - look.outline.squares),
            up_to(16, look.outline.our_corners),
            up_to(16, look.outline.their_corners),
            up_to(24, look.narrows),
            up_to(32, look.in_ring[0]),
            up_to(32, look.in_ring[1]),
            up_to(32, look.in_ring[2]),
            up_to(8, look.finishes),
            up_to(3, look.spares),
            plain(look.outline.has_island),
            plain(look.is_tail),
            up_to(8, look.heads),
            up_to(8, head.from_rim),
            plain(head.from_rim % 2),
            plain(head.from_rim == 0),
            plain(head.from_rim == 1),
            up_to(32, head.from_goal),
            plain(finish.from_goal <= 2),
            up_to(48, ahead),
            up_to(48, look.size - ahead),
            up_to(48, aside),
            up_to(48, look.size - aside),
            up_to(20, head.along),
            up_to(20, head.across),
            up_to(20, far.along - head.along),
            up_to(20, far.across - head.across),
            within(12, finish.along - head.along),
            within(12, finish.across - head.across),
            plain(head.along % 2),
            plain(head.across % 2),
            plain(finish.along % 2),
            plain((far.along | far.across) % 2),
            up_to(8, look.within[0]),
            up_to(24, look.within[1]),
            up_to(32, look.within[2]),
            up_to(32, look.within[3]),
            up_to(8, look.near_narrows),
            up_to(4, look.near_finishes),
            up_to(4, look.next_finishes),
            up_to(12, parent_size_ - look.size),
            within(3, head.along - parent_bearing_.along),
            within(3, head.across - parent_bearing_.across),
            within(3, head.from_rim - parent_bearing_.from_rim),
            up_to(8, static_cast<int>(choice.end - choice.first)),
            within(8, 2 * (region.ours & terrain_.ours_even_along()).count() - look.size)};
  }

 private:
  const Terrain<Geometry>& terrain_;
  int parent_size_;
  Bearing parent_bearing_;
  bool corrects_ = true;
};

}  // namespace gamesweep::zigzag::bipartite
