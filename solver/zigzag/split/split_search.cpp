#include "solver/zigzag/split/split_search.hpp"

#include <algorithm>
#include <array>
#include <charconv>
#include <chrono>
#include <span>
#include <utility>

#include "solver/zigzag/moves.hpp"

namespace gamesweep::zigzag::split {
namespace {

constexpr std::array<std::string_view, 4> mark_names{"open", "cut", "won", "lost"};

constexpr std::size_t leaves_per_share = 2;
constexpr double least_allowance = 1024;
// If the shares spent less of their allowance than this, most of them waited for a few, and it shrinks.
constexpr double least_busy = 0.6;

// How much a round may add to the nodes so far. Shares repeat each other's work until they next talk, so many
// shares need short rounds. But rounds cost waiting, so they lengthen once there have been fifty.
double growth(std::size_t shares, std::size_t rounds) {
  const double overdue = std::max(1.0, static_cast<double>(rounds) / 50);
  return std::min(0.12, std::max(0.02, 1.25 / static_cast<double>(shares)) * overdue * overdue);
}

std::string note_of(const std::string& name, Mark mark) {
  return name + '=' + std::string(mark_names[static_cast<std::size_t>(mark)]) + ' ';
}

}  // namespace

SplitSearch::SplitSearch(const Rules& rules, Prover& prover, Position position, std::string_view notes,
                         std::size_t shares, double expected_nodes)
    : rules_(rules),
      prover_(prover),
      position_(std::move(position)),
      shares_(shares),
      allowance_(static_cast<std::uint64_t>(std::clamp(expected_nodes / 32 / static_cast<double>(shares),
                                                       least_allowance, double{1U << 24U}))) {
  while (!notes.empty()) {
    const std::size_t end = std::min(notes.find(' '), notes.size() - 1) + 1;
    read_note(notes.substr(0, notes.find(' ')));
    notes.remove_prefix(end);
  }
}

void SplitSearch::read_note(std::string_view word) {
  const std::size_t equals = word.find('=');
  if (equals == std::string_view::npos) return;
  const std::string_view name = word.substr(0, equals);
  const std::string_view value = word.substr(equals + 1);
  if (name == "allowance" || name == "nodes") {
    std::from_chars(value.data(), value.data() + value.size(), name == "nodes" ? nodes_before_ : allowance_);
    if (name == "nodes") ++rounds_;
  } else if (const auto* found = std::ranges::find(mark_names, value); found != mark_names.end()) {
    Mark& mark = marks_[std::string(name)];
    mark = std::max(mark, static_cast<Mark>(found - mark_names.begin()));
  }
}

Cut& SplitSearch::cut_for(std::size_t question) {
  if (question == cuts_.size()) {
    cuts_.emplace_back(rules_, prover_, question == 0 ? position_.to_move() : other(position_.to_move()),
                       position_, marks_);
    if (consults_table_) cuts_.back().consult_table();
  }
  return cuts_[question];
}

// Only under `stuck: draw` can a game with a legal move be drawn, so only there is the second question asked.
SplitSearch::Standing SplitSearch::standing() {
  if (const std::optional<Outcome> outcome = final_outcome(rules_, position_)) return {*outcome};
  const Finding win = cut_for(0).evaluate();
  if (win.verdict == Verdict::unknown) return {};
  if (win.verdict == Verdict::yes) return {.outcome = Outcome::first, .best_move = win.move};
  const Finding loss = rules_.stuck == Stuck::draw ? cut_for(1).evaluate() : Finding{Verdict::yes};
  if (loss.verdict == Verdict::unknown) return {.ruled_out = Outcome::first};
  if (loss.verdict == Verdict::yes) return {Outcome::second};
  return {.outcome = Outcome::draw, .best_move = loss.move};
}

Cut* SplitSearch::open_cut() {
  while (standing().outcome == Outcome::unknown) {
    Cut& cut = cuts_.back();
    cut.refine(leaves_per_share * shares_);
    if (cut.evaluate().verdict == Verdict::unknown) return &cut;
  }
  return nullptr;
}

void SplitSearch::teach_prover() {
  for (Cut& cut : cuts_) cut.teach_table();
}

std::optional<std::string> SplitSearch::work(std::size_t share, Budget& budget) {
  Cut* cut = open_cut();
  if (cut == nullptr) return "";
  // Those on the left come first, as in one search: a loss among them can make all the rest needless.
  std::vector<Cut::Id> leaves = cut->leaves();
  leaves.resize(std::min(leaves.size(), leaves_per_share * shares_));
  // Neighbouring leaves have the most transpositions in common, so each share gets a run of them.
  const std::size_t first = share * leaves.size() / shares_;
  const std::span own = std::span(leaves).subspan(first, (share + 1) * leaves.size() / shares_ - first);
  cut->teach_table();
  Budget allowed(budget, allowance_);
  allowed.save_every(std::chrono::seconds(5), [&] { budget.save_if_due(); });
  std::string notes;
  for (const Cut::Id leaf : own) {
    if (allowed.exhausted()) break;
    if (cut->is_moot(leaf)) continue;
    // A loss refutes a guess. Nobody else knows that before the next round, so this share tries the other
    // moves.
    for (std::optional<Cut::Id> node = leaf; node; node = cut->parent(*node)) {
      const Verdict verdict = cut->prove(*node, allowed);
      // One that proves too hard is cut again.
      const Mark mark = verdict == Verdict::unknown ? Mark::cut
                        : verdict == Verdict::yes   ? Mark::won
                                                    : Mark::lost;
      notes += note_of(cut->name(*node), mark);
      if (mark == Mark::cut) break;
      marks_[cut->name(*node)] = mark;
      cut->evaluate();
      if (mark == Mark::won) break;
    }
  }
  if (budget.exhausted()) return std::nullopt;
  return notes;
}

std::string SplitSearch::plan(std::uint64_t nodes) {
  const Marks before = marks_;
  consults_table_ = true;
  open_cut();
  std::string notes;
  for (const auto& [name, mark] : marks_) {
    if (const auto known = before.find(name); known == before.end() || known->second != mark)
      notes += note_of(name, mark);
  }
  const auto shares = static_cast<double>(shares_);
  const auto allowance = static_cast<double>(allowance_);
  const double busy = static_cast<double>(nodes - std::min(nodes, nodes_before_)) / shares / allowance;
  double next = std::max(allowance, static_cast<double>(nodes) / shares * growth(shares_, rounds_));
  if (busy < least_busy) next = allowance * std::max(0.5, busy / least_busy);
  allowance_ = static_cast<std::uint64_t>(std::max(next, least_allowance));
  return notes + "allowance=" + std::to_string(allowance_) + " nodes=" + std::to_string(nodes) + ' ';
}

}  // namespace gamesweep::zigzag::split
