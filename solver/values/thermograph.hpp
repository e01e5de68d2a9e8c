#pragma once

#include <array>
#include <span>
#include <vector>

#include "solver/values/canonical_forms.hpp"

namespace gamesweep::values {

// How the stops of a game move together as each move is taxed by a rising temperature.
struct Thermograph {
  struct Point {
    Dyadic temperature;
    Dyadic value;

    bool operator==(const Point&) const = default;
  };
  // Its corners, from the stop at temperature 0 upwards. Above the last, it is vertical.
  using Wall = std::vector<Point>;

  std::array<Wall, 2> walls;  // The left and the right one. Both end in the mast.
  // Where the mast begins. A number with the denominator d has -1/d.
  Dyadic temperature;

  [[nodiscard]] Dyadic mean() const { return walls[0].back().value; }
  [[nodiscard]] Dyadic stop(Player player) const { return walls[index(player)].front().value; }
};

// Finds thermographs, and keeps those of the games within them. For one thread at a time.
class Thermographs {
 public:
  explicit Thermographs(std::shared_ptr<const FormStore> store);

  Thermograph of(ShortGame game, Pace& pace);

 private:
  // As the player sees it: Right's is negated, so that either falls as the temperature rises.
  [[nodiscard]] Thermograph::Wall wall_of(ShortGame game, Player player) const;
  [[nodiscard]] std::optional<std::uint32_t> place_of(ShortGame game) const;
  void add(ShortGame game);

  struct Entry {
    std::array<std::size_t, 3> ends;  // Of its walls in `points_`.
    Dyadic temperature;
  };
  std::shared_ptr<const FormStore> store_;
  FlatMap<std::uint64_t, 1> places_;
  Storage<Entry> entries_;
  Storage<Thermograph::Point> points_;
};

// Who wins a sum. That is often far cheaper than its canonical form.
OutcomeClass class_of_sum(std::span<const ShortGame> terms, CanonicalForms& forms, Thermographs& thermographs,
                          Pace& pace);

}  // namespace gamesweep::values
