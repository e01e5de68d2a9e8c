#include "jobs/games/zigzag/solve/sweep.hpp"

#include <numeric>
#include <string>
#include <utility>

#include "jobs/boards/board_growth.hpp"
#include "jobs/game/helpers.hpp"
#include "jobs/games/zigzag/certificates/writer.hpp"
#include "jobs/games/zigzag/plan/certificate_names.hpp"
#include "jobs/games/zigzag/plan/cost.hpp"
#include "jobs/games/zigzag/plan/key_columns.hpp"
#include "jobs/games/zigzag/plan/miniatures.hpp"
#include "jobs/games/zigzag/plan/planner.hpp"
#include "jobs/games/zigzag/plan/strategy_text.hpp"
#include "jobs/games/zigzag/solve/strip_workspace.hpp"
#include "jobs/games/zigzag/solve/value_columns.hpp"
#include "jobs/games/zigzag/solve/workspace.hpp"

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
  explicit ZigzagSweep(ZigzagJobs jobs)
      : jobs_(std::move(jobs)), keys_(jobs_), values_(jobs_), standard_(jobs_.boards.size()) {
    for (const ZigzagJob& job : jobs_.list) {
      if (job.method == Method::strip) ++strip_jobs_;
      if (job.method == Method::search && !standard_[job.board])
        standard_[job.board] =
            std::make_unique<StandardBoard>(jobs_.boards[job.board].spec, !jobs_.options.has_strategies);
    }
  }

  [[nodiscard]] std::vector<Column> columns() const override {
    std::vector<Column> columns = keys_.columns();
    for (Column& column : values_.columns()) columns.push_back(std::move(column));
    return columns;
  }
  [[nodiscard]] std::size_t size() const override { return jobs_.list.size(); }
  [[nodiscard]] std::size_t skipped() const override { return jobs_.skipped; }
  [[nodiscard]] Row key(std::size_t number) const override { return keys_.key(jobs_.list[number]); }

  [[nodiscard]] JobEstimate estimate(std::size_t number) const override {
    const ZigzagJob& job = jobs_.list[number];
    const bool searches = job.method == Method::search;
    const bool has_colours = searches && standard_[job.board]->colour(cell_of(job.start));
    const unsigned kind = static_cast<unsigned>(job.stuck) * 4 + (searches ? 2 : 0) + (has_colours ? 1 : 0);
    JobEstimate estimate =
        searches ? search_estimate(job)
                 : strip_estimate(StripJob(jobs_, job).strip, job.method == Method::strip ? strip_jobs_ : 1);
    estimate.family = family_of(jobs_.board(job), kind);
    estimate.uses_threads = searches && jobs_.board(job).size() <= zigzag::max_searched_cells;
    estimate.writing_factor = jobs_.options.certificates ? 2.5 : 1;
    return estimate;
  }

  [[nodiscard]] std::unique_ptr<Sweep> miniatures(std::span<const std::size_t> numbers) const override {
    ZigzagJobs small = miniature_jobs(jobs_, numbers);
    return small.list.empty() ? nullptr : std::make_unique<ZigzagSweep>(std::move(small));
  }

  [[nodiscard]] std::unique_ptr<Workspace> open_workspace(std::size_t number,
                                                          MemoryPool& memory) const override {
    const ZigzagJob& job = jobs_.list[number];
    if (job.method != Method::search) return std::make_unique<StripWorkspace>(memory);
    auto workspace = std::make_unique<ZigzagWorkspace>(standard_setup(job), memory);
    if (jobs_.options.certificates) workspace->certificate_memory();
    return workspace;
  }

  [[nodiscard]] Answer solve(std::size_t number, JobContext& context) const override {
    const ZigzagJob& job = jobs_.list[number];
    const ZigzagResult result =
        job.method == Method::search ? by_search(job, context) : by_strip(job, context);
    return {values_.values({jobs_.board(job), job.opener, result}), result.finished};
  }

  [[nodiscard]] std::size_t most_ranks(std::size_t number) const override {
    const ZigzagJob& job = jobs_.list[number];
    const bool searches =
        job.method == Method::search && jobs_.board(job).size() <= zigzag::max_searched_cells;
    return searches ? jobs_.options.most_ranks : 1;
  }

  // An errand is a portion of the certificate.
  bool help(std::size_t number, JobContext& context, const Errand& errand) const override {
    const ZigzagJob& job = jobs_.list[number];
    const ZigzagSetup setup = jobs_.setup(job);
    ZigzagSetup image = setup;
    const zigzag::Symmetry symmetry = standard_[job.board]->adopt(image);
    auto& workspace = dynamic_cast<ZigzagWorkspace&>(*context.workspace);
    if (errand.count == 0) return workspace.solve(image, context.budget).finished;
    const Outcome outcome = workspace.solver().solve(image.position, context.budget).outcome;
    return outcome != Outcome::unknown &&
           CertificateWriter(setup, symmetry, false, workspace.certificate_memory(), context)
               .write_portion(workspace.solver(), image.position, outcome, errand);
  }

 private:
  [[nodiscard]] JobEstimate search_estimate(const ZigzagJob& job) const {
    const ZigzagSetup setup = standard_setup(job);
    std::string batch = standard_[job.board]->name();
    batch.append(" ").append(name(setup.stuck)).append(" goals");
    for (const zigzag::Cell goal : setup.goals) batch.append(" ").append(std::to_string(index(goal)));
    // Two players each keep to one colour, so games from the two colours have no position in common.
    const std::optional<int> colour = standard_[job.board]->colour(setup.position.path.front());
    if (colour && jobs_.options.players % 2 == 0) batch.append(*colour == 0 ? " even" : " odd");
    if (setup.strategy) batch.append(" ").append(strategy_text(*setup.strategy));
    return {std::move(batch), estimated_seconds(setup, colour.has_value())};
  }

  [[nodiscard]] bool certifies(const JobContext& context) const {
    return jobs_.options.certificates && !context.is_rehearsal;
  }

  ZigzagResult by_search(const ZigzagJob& job, JobContext& context) const {
    const ZigzagSetup setup = jobs_.setup(job);
    ZigzagSetup image = setup;
    const zigzag::Symmetry symmetry = standard_[job.board]->adopt(image);
    auto& workspace = dynamic_cast<ZigzagWorkspace&>(*context.workspace);
    std::optional<CertificateWriter> certificate;
    if (certifies(context) || !context.certificate.empty())
      certificate.emplace(setup, symmetry, certifies(context), workspace.certificate_memory(), context);
    ZigzagResult result = workspace.solve(image, context.budget);
    if (certificate && result.finished)
      result.finished = certificate->write(workspace.solver(), image.position, result.evaluation.outcome);
    result.map_back(symmetry);
    return result;
  }

  [[nodiscard]] ZigzagResult by_strip(const ZigzagJob& job, const JobContext& context) const {
    return dynamic_cast<StripWorkspace&>(*context.workspace)
        .solve({jobs_, job}, jobs_.board(job), certifies(context) ? certificate_name(jobs_, job) : "",
               context);
  }

  [[nodiscard]] ZigzagSetup standard_setup(const ZigzagJob& job) const {
    ZigzagSetup setup = jobs_.setup(job);
    standard_[job.board]->adopt(setup);
    return setup;
  }

  ZigzagJobs jobs_;
  ZigzagKeyColumns keys_;
  ZigzagValueColumns values_;
  std::vector<std::unique_ptr<const StandardBoard>> standard_;  // For each board with a job to search.
  std::size_t strip_jobs_ = 0;
};

}  // namespace

std::unique_ptr<Sweep> plan_zigzag_sweep(const Parameters& parameters) {
  return std::make_unique<ZigzagSweep>(plan_zigzag_jobs(parameters));
}

}  // namespace gamesweep::jobs
