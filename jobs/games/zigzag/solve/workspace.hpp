#pragma once

#include <array>
#include <map>
#include <memory>
#include <optional>
#include <utility>
#include <vector>

#include "jobs/games/zigzag/solve/result.hpp"

namespace gamesweep::jobs {

// The searches of one board with its goals and rule, and the answers that they have given.
class ZigzagWorkspace final : public Workspace {
 public:
  ZigzagWorkspace(const ZigzagSetup& setup, MemoryPool& memory);

  // The setup has this workspace's board, goals, rule and strategy.
  ZigzagResult solve(const ZigzagSetup& setup, Budget& budget);

  // What the writers of certificates may hold. The first call sets it aside for good, and must come before
  // saved progress is restored or much is searched, since a table takes all that there is and gives nothing
  // back. Later it throws OutOfBudget, so that the job gets a new workspace.
  Reservation& certificate_memory();

  // For two players.
  [[nodiscard]] zigzag::Solver& solver() { return solver_.value(); }

  [[nodiscard]] bool resumable() const override { return searched_; }
  void save(ProgressWriter& writer) const override;
  void restore(ProgressReader& reader) override;

 private:
  zigzag::Referee& referee();
  bool solve_duel(const ZigzagSetup& setup, Budget& budget, ZigzagResult& result);
  [[nodiscard]] zigzag::SearchStatistics statistics() const;

  ZigzagSetup setup_;
  MemoryPool& memory_;
  Reservation large_board_;
  std::optional<Reservation> for_certificates_;
  std::optional<zigzag::Solver> solver_;      // For two players.
  std::unique_ptr<zigzag::Referee> referee_;  // Made when first needed.
  std::array<std::vector<int>, 2> distances_;
  bool bipartite_ = false;
  bool searched_ = false;
  bool restored_ = false;
  std::map<std::pair<std::vector<zigzag::Cell>, ZigzagAnalyses>, ZigzagResult> finished_;
};

}  // namespace gamesweep::jobs
