#include "jobs/games/zigzag/solve/sweep.hpp"

#include <numeric>
#include <string>
#include <utility>

#include "jobs/games/zigzag/certificates/writer.hpp"
#include "jobs/games/zigzag/plan/cost.hpp"
#include "jobs/games/zigzag/plan/strategy_text.hpp"
#include "jobs/games/zigzag/solve/columns.hpp"
#include "jobs/games/zigzag/solve/split.hpp"
#include "jobs/games/zigzag/solve/strip_job.hpp"
#include "jobs/games/zigzag/solve/strips.hpp"

namespace gamesweep::jobs {
namespace {

// The mirror image of a board on which its jobs are solved.
class StandardBoard {
 public:
  // A strategy speaks of left and right, so its board must stay as it is.
  StandardBoard(const std::shared_ptr<const BoardSpec>& board, bool may_turn) : spec_(board) {
    if (board->is_graph()) {
      colours_ = two_colouring(board->board());
    } else if (may_turn) {
      standardiser_.emplace(board->lattice());
      if (standardiser_->standard() != board->lattice())
        spec_ = std::make_shared<const BoardSpec>(standardiser_->standard());
    }
    name_ = spec_->shape_text() + ' ' + std::string(spec_->grid_text());
    if (!spec_->wrap_text().empty()) name_ += " wrap " + std::string(spec_->wrap_text());
    if (!spec_->board_text().empty()) name_ += ' ' + text_digest(spec_->board_text());
  }

  [[nodiscard]] const std::string& name() const { return name_; }

  // Moves the setup onto this board.
  zigzag::Symmetry adopt(ZigzagSetup& setup) const {
    if (!standardiser_) return {};
    std::vector<zigzag::Cell> marks;
    marks.reserve(setup.goals.size() + setup.position.path.size());
    marks.insert(marks.end(), setup.goals.begin(), setup.goals.end());
    marks.insert(marks.end(), setup.position.path.begin(), setup.position.path.end());
    zigzag::Symmetry symmetry = standardiser_->standardise(marks);
    setup.board = spec_;
    for (zigzag::Cell& goal : setup.goals) goal = symmetry.image(goal);
    for (zigzag::Cell& cell : setup.position.path) cell = symmetry.image(cell);
    return symmetry;
  }

  // Nothing unless the board is known to be bipartite.
  [[nodiscard]] std::optional<int> colour(zigzag::Cell cell) const {
    if (spec_->is_graph()) return colours_ ? std::optional<int>((*colours_)[index(cell)]) : std::nullopt;
    const zigzag::Lattice& lattice = spec_->lattice();
    if (!lattice.is_chequered()) return std::nullopt;
    const zigzag::Coordinates point = coordinates(lattice.shape, cell);
    return std::accumulate(point.begin(), point.end(), 0) % 2;
  }

 private:
  std::shared_ptr<const BoardSpec> spec_;
  std::optional<zigzag::Standardiser> standardiser_;
  std::optional<std::vector<std::uint8_t>> colours_;
  std::string name_;
};

class ZigzagSweep final : public Sweep {
 public:
  explicit ZigzagSweep(ZigzagJobs jobs) : jobs_(std::move(jobs)), columns_(jobs_) {
    standard_.reserve(jobs_.boards.size());
    for (const PlannedBoard& board : jobs_.boards)
      standard_.emplace_back(board.spec, jobs_.strategies.empty());
  }

  [[nodiscard]] std::vector<Column> columns() const override { return columns_.columns(); }
  [[nodiscard]] std::size_t size() const override { return jobs_.list.size(); }
  [[nodiscard]] std::size_t skipped() const override { return jobs_.skipped; }
  [[nodiscard]] Row key(std::size_t job) const override { return columns_.key(jobs_.setup(job)); }

  [[nodiscard]] JobEstimate estimate(std::size_t job) const override {
    if (const auto strip = as_strip(job)) return strip_estimate(strip->strip, size());
    const ZigzagSetup setup = standard_setup(job);
    std::string batch = standard_of(job).name();
    batch.append(" ").append(name(setup.stuck)).append(" goals");
    for (const zigzag::Cell goal : setup.goals) batch.append(" ").append(std::to_string(index(goal)));
    // Two players each keep to one colour, so games from the two colours have no position in common.
    const std::optional<int> colour = standard_of(job).colour(setup.position.path.front());
    if (colour && jobs_.players % 2 == 0) batch.append(*colour == 0 ? " even" : " odd");
    if (setup.strategy) batch.append(" ").append(strategy_text(*setup.strategy));
    return {std::move(batch), estimated_seconds(setup, colour.has_value())};
  }

  [[nodiscard]] std::unique_ptr<Workspace> open_workspace(std::size_t job,
                                                          MemoryPool& memory) const override {
    if (as_strip(job)) return open_strip_workspace(memory);
    return std::make_unique<ZigzagWorkspace>(standard_setup(job), memory);
  }

  [[nodiscard]] Answer solve(std::size_t job, JobContext& context) const override {
    const ZigzagSetup setup = jobs_.setup(job);
    if (const auto strip = as_strip(job)) {
      const ZigzagResult result = solve_as_strip(*strip, setup, context);
      return {columns_.values(setup, result), result.finished};
    }
    ZigzagSetup image = setup;
    const zigzag::Symmetry symmetry = standard_of(job).adopt(image);
    std::optional<CertificateWriter> certificate;
    if (jobs_.certificates || !context.certificate.empty())
      certificate.emplace(setup, symmetry, jobs_.certificates, context);
    auto& workspace = dynamic_cast<ZigzagWorkspace&>(*context.workspace);
    ZigzagResult result = workspace.solve(image, context.budget);
    if (certificate && result.finished)
      result.finished = certificate->write(workspace.solver(), image.position, result.evaluation.outcome);
    result.map_back(symmetry);
    return {columns_.values(setup, result), result.finished};
  }

  [[nodiscard]] std::size_t shares() const override { return jobs_.shares; }
  [[nodiscard]] std::shared_ptr<const SplitJob> split(std::size_t job) const override {
    ZigzagSetup image = jobs_.setup(job);
    zigzag::Symmetry symmetry = standard_of(job).adopt(image);
    return split_zigzag_job({jobs_.setup(job), std::move(image), std::move(symmetry), columns_, jobs_.shares,
                             jobs_.certificates, estimate(job).seconds});
  }

 private:
  // A sweep's certificates are named as those of searches, and only a search is split.
  [[nodiscard]] std::optional<StripJob> as_strip(std::size_t job) const {
    return jobs_.certificates || jobs_.shares > 1 ? std::nullopt : quicker_as_strip(jobs_.setup(job));
  }

  [[nodiscard]] const StandardBoard& standard_of(std::size_t job) const {
    return standard_[jobs_.list[job].board];
  }

  [[nodiscard]] ZigzagSetup standard_setup(std::size_t job) const {
    ZigzagSetup setup = jobs_.setup(job);
    standard_of(job).adopt(setup);
    return setup;
  }

  ZigzagJobs jobs_;
  ZigzagColumns columns_;
  std::vector<StandardBoard> standard_;  // For each of the sweep's boards.
};

}  // namespace

std::unique_ptr<Sweep> plan_zigzag_sweep(const Parameters& parameters) {
  if (auto sweep = plan_every_length(parameters)) return sweep;
  if (auto sweep = plan_long_boards(parameters)) return sweep;
  return std::make_unique<ZigzagSweep>(plan_zigzag_jobs(parameters));
}

}  // namespace gamesweep::jobs
