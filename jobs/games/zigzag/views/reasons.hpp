#pragma once

#include <optional>
#include <vector>

#include "jobs/game/match.hpp"
#include "jobs/games/zigzag/plan/setup.hpp"

// What `explain` says of a Zigzag position.
namespace gamesweep::jobs {

class ZigzagReasons {
 public:
  // The arguments must outlive this.
  ZigzagReasons(const ZigzagSetup& setup, const zigzag::Rules& rules, const zigzag::Position& position)
      : setup_(setup), rules_(rules), position_(position) {}

  // With the visited cells and the token.
  [[nodiscard]] BoardFigure board() const;

  // See `Match`.
  [[nodiscard]] Identity identity() const;
  [[nodiscard]] std::optional<Ceiling> ceiling() const;
  [[nodiscard]] std::vector<Reason> reasons(const Hints& hints) const;

 private:
  [[nodiscard]] std::string letter(std::size_t moves_ahead) const;
  [[nodiscard]] Reason pairing_reason(const std::string& opening,
                                      const std::vector<zigzag::Edge>& pairs) const;

  const ZigzagSetup& setup_;
  const zigzag::Rules& rules_;
  const zigzag::Position& position_;
};

}  // namespace gamesweep::jobs
