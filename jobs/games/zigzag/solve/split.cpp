#include "jobs/games/zigzag/solve/split.hpp"

#include <optional>
#include <string>
#include <utility>

#include "jobs/games/zigzag/certificates/writer.hpp"
#include "jobs/games/zigzag/plan/certificate_names.hpp"
#include "jobs/games/zigzag/solve/workspace.hpp"
#include "solver/zigzag/moves.hpp"
#include "solver/zigzag/split/split_search.hpp"

namespace gamesweep::jobs {
namespace {

using zigzag::split::SplitSearch;

// The notes of the rounds that follow the search.
constexpr std::string_view lemmas_due = "lemmas-due ";
constexpr std::string_view joining_due = "joining-due ";
constexpr std::string_view certified = "certified ";

bool has_note(std::string_view notes, std::string_view note) {
  return notes.find(note) != std::string_view::npos;
}

class SplitZigzagJob final : public SplitJob {
 public:
  explicit SplitZigzagJob(ZigzagSplit job) : job_(std::move(job)) {}

  [[nodiscard]] ShareReport work(const Share& share, JobContext& context) const override {
    zigzag::Solver& solver = dynamic_cast<ZigzagWorkspace&>(*context.workspace).solver();
    const zigzag::SearchStatistics before = solver.statistics();
    SplitSearch search = search_of(solver, share.notes, share.count);
    const Outcome outcome = search.standing().outcome;
    const std::optional<std::string> notes = outcome != Outcome::unknown && has_note(share.notes, lemmas_due)
                                                 ? certify(search, solver, outcome, share, context)
                                                 : search.work(share.index, context.budget);
    const zigzag::SearchStatistics now = solver.statistics();
    return {notes.has_value(),
            notes.value_or(""),
            {now.nodes - before.nodes, now.table_hits - before.table_hits}};
  }

  [[nodiscard]] RoundEnd close(std::string_view notes, Effort effort, Workspace& workspace,
                               const std::function<bool(std::string_view)>& fetch) const override {
    auto& searches = dynamic_cast<ZigzagWorkspace&>(workspace);
    SplitSearch search = search_of(searches.solver(), notes, job_.shares);
    RoundEnd end{.shares = job_.shares, .notes = search.plan(effort.nodes)};
    const SplitSearch::Standing standing = search.standing();
    ZigzagResult result = searches.blank_result(job_.image);
    result.evaluation = {standing.outcome, standing.ruled_out, standing.best_move};
    result.statistics = {effort.nodes, effort.table_hits};
    result.finished = standing.outcome != Outcome::unknown;
    if (standing.outcome == Outcome::second && !final_outcome(searches.solver().rules(), job_.image.position))
      result.evaluation.best_move = searches.solver().stubborn_move(job_.image.position);
    if (result.finished && job_.certificate &&
        !(has_note(notes, certified) && fetch(certificate_name(job_.setup)))) {
      result.finished = false;
      const bool has_lemmas = has_note(notes, lemmas_due);
      end.notes += has_lemmas ? joining_due : lemmas_due;
      if (has_lemmas) end.shares = 1;
    }
    result.map_back(job_.symmetry);
    end.answer = {job_.columns.values({*job_.setup.board, job_.setup.opener, result}), result.finished};
    return end;
  }

 private:
  [[nodiscard]] SplitSearch search_of(zigzag::Solver& solver, std::string_view notes,
                                      std::size_t shares) const {
    constexpr double nodes_per_second = 1e6;
    return {solver.rules(), solver.prover(), job_.image.position,
            notes,          shares,          job_.seconds * nodes_per_second};
  }

  std::optional<std::string> certify(SplitSearch& search, zigzag::Solver& solver, Outcome outcome,
                                     const Share& share, JobContext& context) const {
    const zigzag::Position& position = job_.image.position;
    Reservation& memory = dynamic_cast<ZigzagWorkspace&>(*context.workspace).certificate_memory();
    CertificateWriter writer(job_.setup, job_.symmetry, true, memory, context);
    search.teach_prover();
    if (has_note(share.notes, joining_due))
      return writer.write(solver, position, outcome, share.parcels) ? std::optional<std::string>(certified)
                                                                    : std::nullopt;
    const bool written =
        writer.write_share(solver, position, outcome, {share.index, share.count}, share.parcel);
    return written ? std::optional<std::string>("") : std::nullopt;
  }

  ZigzagSplit job_;
};

}  // namespace

std::shared_ptr<const SplitJob> split_zigzag_job(ZigzagSplit job) {
  return std::make_shared<SplitZigzagJob>(std::move(job));
}

}  // namespace gamesweep::jobs
