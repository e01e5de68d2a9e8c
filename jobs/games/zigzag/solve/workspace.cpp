#include "jobs/games/zigzag/solve/workspace.hpp"

#include <algorithm>
#include <cstdint>
#include <tuple>

namespace gamesweep::jobs {
namespace {

// A list of a few neighbours, and two distances.
constexpr std::size_t bytes_per_cell = 72;

// Stands before each search's saved progress. A search that skips a layout it does not know leaves the stream
// elsewhere, and then nothing more is read.
constexpr std::uint64_t solver_progress = 0x015a'4947'5a41'4753;
constexpr std::uint64_t referee_progress = 0x015a'4947'5a41'4752;

}  // namespace

ZigzagWorkspace::ZigzagWorkspace(const ZigzagSetup& setup, MemoryPool& memory)
    : setup_(setup),
      memory_(memory),
      large_board_(memory),
      searched_(setup.board->size() <= zigzag::max_searched_cells) {
  if (!searched_) large_board_.resize(setup.board->size() * bytes_per_cell);
  if (setup.goals.size() == 2) solver_.emplace(setup.rules(), memory);
  const zigzag::Board& board = solver_ ? solver_->rules().board : referee().rules().board;
  for (std::size_t side = 0; side < 2; ++side)
    distances_[side] = distances_from(board, setup.goals[side], setup.goals);
  bipartite_ = two_colouring(board).has_value();
}

Reservation& ZigzagWorkspace::certificate_memory() {
  if (for_certificates_) return *for_certificates_;
  constexpr std::size_t many_bytes_per_node = 1024;  // Ten times what a table takes.
  const std::size_t available = memory_.available();
  const bool seems_alone = available > memory_.capacity() / 4 * 3;
  if (!seems_alone && (restored_ || statistics().nodes > memory_.capacity() / many_bytes_per_node))
    throw OutOfBudget(memory_.capacity() / 2);
  std::ignore = for_certificates_.emplace(memory_).try_resize(available / (seems_alone ? 2 : 16));
  return *for_certificates_;
}

ZigzagResult ZigzagWorkspace::solve(const ZigzagSetup& setup, Budget& budget) {
  std::pair question(setup.position.path, setup.analyses);
  if (const auto known = finished_.find(question); known != finished_.end()) return known->second;

  const zigzag::SearchStatistics before = statistics();
  const std::size_t start = index(setup.position.path.front());
  ZigzagResult result{.distances = {distances_[0][start], distances_[1][start]}, .bipartite = bipartite_};
  if (solver_) {
    result.finished = solve_duel(setup, budget, result);
  } else {
    result.party = find_winner(referee(), setup.position, budget);
    result.evaluation.best_move = result.party.move;
    result.finished = result.party.finished;
  }
  if (result.finished && searched_) finished_.emplace(std::move(question), result);
  const zigzag::SearchStatistics now = statistics();
  result.statistics = {now.nodes - before.nodes, now.table_hits - before.table_hits};
  return result;
}

bool ZigzagWorkspace::solve_duel(const ZigzagSetup& setup, Budget& budget, ZigzagResult& result) {
  const zigzag::Position& position = setup.position;
  result.evaluation = solver_->solve(position, budget);
  const Outcome outcome = result.evaluation.outcome;
  if (outcome == Outcome::unknown) return false;

  if (setup.analyses.moves) {
    result.moves = solver_->value_moves(position, budget);
    if (std::ranges::count(result.moves, Outcome::unknown, &zigzag::MoveValue::outcome) != 0) return false;
  }
  std::optional<std::vector<zigzag::Cell>> line(std::in_place);
  if (setup.analyses.length && outcome != Outcome::draw) {
    const zigzag::Side winner = outcome == Outcome::first ? position.to_move() : other(position.to_move());
    line = quickest_win(referee(), solver_->prover(), winner, position, budget);
  } else if (setup.analyses.line) {
    line = solver_->best_line(position, budget);
  }
  if (!line) return false;
  result.line = std::move(*line);
  if (!result.line.empty()) result.evaluation.best_move = result.line.front();

  if (!setup.strategy) return true;
  const std::optional<zigzag::StrategyTrial> trial = try_strategy(referee(), position, budget);
  if (trial) result.trial = *trial;
  return trial.has_value();
}

zigzag::Referee& ZigzagWorkspace::referee() {
  if (!referee_) referee_ = make_referee(setup_.party_rules(), memory_);
  return *referee_;
}

zigzag::SearchStatistics ZigzagWorkspace::statistics() const {
  zigzag::SearchStatistics total = solver_ ? solver_->statistics() : zigzag::SearchStatistics{};
  if (referee_) {
    total.nodes += referee_->statistics().nodes;
    total.table_hits += referee_->statistics().table_hits;
  }
  return total;
}

void ZigzagWorkspace::save(ProgressWriter& writer) const {
  if (solver_) {
    writer.put(solver_progress);
    solver_->prover().save(writer);
  }
  if (referee_) {
    writer.put(referee_progress);
    referee_->save(writer);
  }
}

void ZigzagWorkspace::restore(ProgressReader& reader) {
  restored_ = true;
  std::uint64_t part = 0;
  if (solver_) {
    if (!reader.get(part) || part != solver_progress) return;
    solver_->prover().restore(reader);
  }
  if (reader.get(part) && part == referee_progress) referee().restore(reader);
}

}  // namespace gamesweep::jobs
