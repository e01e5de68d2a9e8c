#include "solver/zigzag/certificate/walker.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <utility>

#include "solver/verify/verify.hpp"

namespace gamesweep::zigzag::certificate {
namespace {

// Unwinds a walk. It never leaves `walk_from_root`.
struct RoadClosed {};

// However little memory there is, a part gets somewhere.
constexpr std::size_t least_facts = 64;
// One in so many of a part's facts becomes a lemma, and one in so many has its key in the draft.
constexpr std::size_t facts_per_lemma = 3;
constexpr std::size_t facts_per_stored_key = 32;

using WorthCounts = std::array<std::size_t, 80>;

// `cited` ascends.
void put_citations(std::string& header, std::size_t number, std::span<const std::uint64_t> cited) {
  std::string groups;
  std::size_t count = 0;
  for (; !cited.empty(); ++count) {
    const std::uint64_t part = cited.front() >> 32U;
    const auto size =
        static_cast<std::size_t>(std::ranges::lower_bound(cited, (part + 1) << 32U) - cited.begin());
    put_number(groups, number - 1 - part);
    put_number(groups, size);
    std::uint64_t next = part << 32U;
    for (const std::uint64_t lemma : cited.first(size))
      put_number(groups, lemma - std::exchange(next, lemma + 1));
    cited = cited.subspan(size);
  }
  put_number(header, count);
  header += groups;
}

}  // namespace

// The log charges no pool, since `is_full` bounds it.
Walker::Walker(Road& road, std::size_t cells, const Symmetry& symmetry, Budget& budget)
    : ProofLog(cells, symmetry, MemoryPool::unlimited(), budget),
      road_(road),
      checker_bytes_(verify::bytes_per_fact(cells)) {}

// The checker keeps the lemmas and the facts that are recalled: about half of all.
bool Walker::is_full() const {
  const std::size_t facts = facts_.size();
  const std::size_t per_fact = std::max(facts_.bytes_per_entry() + 9, checker_bytes_ / 2);
  const std::size_t bytes = facts * per_fact + words_.size() * 7 + cited_.size() * 28;
  // Beside an idle walker, a short part is better than a long wait.
  const std::size_t factor = road_.has_idle.load(std::memory_order_relaxed) ? 8 : 1;
  return facts >= least_facts && (facts * factor >= road_.part_facts || bytes * factor >= road_.part_bytes);
}

Walker::Ending Walker::walk_from_root(const Walk& write) try {
  visits_.assign(1, {words_.size(), gaps_});
  unfinished_.clear();
  write(*this);
  if (gaps_ != visits_.front().gaps) return Ending::passed;
  root_ = {visits_.front().first_word, words_.size()};
  return Ending::proved;
} catch (const RoadClosed&) {
  return Ending::closed;
}

void Walker::cite(const FactNote& lemma) {
  recall_lemma(cited_.size());
  cited_.push_back(std::uint64_t{lemma.part} << 32U | lemma.fact);
  if (lemma.awaited) weight_ += std::uint64_t{1} << std::min(lemma.cost, std::uint8_t{40}) >> 1U;
}

bool Walker::enter(const FactKey& key, std::size_t size) {
  if (!ProofLog::enter(key, size)) return false;
  if (const FactNote* lemma = road_.lemmas.use(key)) {
    cite(*lemma);
    return false;
  }
  if (is_full()) road_.closed = true;
  if (road_.closed.load(std::memory_order_relaxed)) throw RoadClosed();
  const Visit& parent = visits_.back();
  const Visit visit{words_.size(), gaps_, weight_, parent.in_portion || size < road_.portion_size,
                    parent.in_claim || size < road_.claim_size};
  const bool is_foreign =
      visit.in_portion && !parent.in_portion && key.hash % road_.portion.count != road_.portion.index;
  if (is_foreign || (!parent.in_claim && unfinished_.contains(key.hash)) ||
      (visit.in_claim && !parent.in_claim && !claim(key, size))) {
    ++gaps_;
    return false;
  }
  visits_.push_back(visit);
  return true;
}

bool Walker::claim(const FactKey& key, std::size_t size) {
  const std::scoped_lock lock(road_.mutex);
  road_.largest_claim = std::max(road_.largest_claim, size);
  return road_.claims.emplace(key.hash, this).first->second == this && road_.traffic != Road::Traffic::survey;
}

// The steps of a position with a gap stay in the log, but outside every finished stretch.
void Walker::leave(const FactKey& key) {
  const Visit visit = visits_.back();
  visits_.pop_back();
  if (gaps_ != visit.gaps) {
    unfinished_.insert(key.hash);
    return;
  }
  const auto fact = static_cast<std::uint32_t>(keep());
  // A position can lie within itself, if a writer reduces it in two stages and the second changes nothing.
  if (facts_.find(key) != nullptr) return;
  // Other walkers may have passed by a position outside a claim, or the claim itself.
  const bool awaited = road_.claim_size > 0 && !visits_.back().in_claim;
  const auto cost = static_cast<std::uint8_t>(std::bit_width(++weight_ - visit.weight));
  facts_.add(key, {.fact = fact, .cost = cost, .awaited = awaited});
  drop_finished_from(visit.first_word);
  finished_.push_back({{visit.first_word, words_.size()}, facts_.size() - 1});
}

void Walker::drop_finished_from(std::size_t word) {
  while (!finished_.empty() && finished_.back().words.begin >= word) finished_.pop_back();
}

void Walker::when_alone(const std::function<void()>& work) {
  if (alone()) return work();
  const std::scoped_lock lock(road_.mutex);
  road_.paused_for.push_back(work);
  road_.closed = true;
  throw RoadClosed();
}

// A fact that was recalled is likely to be wanted again, and is kept anyway.
void Walker::choose_lemmas() {
  for (const Finished& each : finished_) facts_.note(each.entry).awaited = true;
  WorthCounts counts{};
  for (std::size_t entry = 0; entry < facts_.size(); ++entry) {
    FactNote& note = facts_.note(entry);
    note.uses = note.awaited ? 3 : static_cast<std::uint8_t>(recalled_[note.fact]);
    ++counts[note.cost + 2U * note.uses];
  }
  // A part that a stop cuts short offers as many as a full one, so that the stop costs no lemma.
  const std::size_t of_full_part = road_.is_stopped ? road_.part_bytes / 3 * 2 / checker_bytes_ : 0;
  const std::size_t least = least_worth(counts, std::max(facts_.size() / facts_per_lemma, of_full_part));
  for (std::size_t entry = 0; entry < facts_.size(); ++entry) {
    const FactNote& note = facts_.note(entry);
    if (!note.awaited && note.cost + 2U * note.uses < least) continue;
    offered_.push_back(static_cast<std::uint32_t>(entry));
    recalled_[note.fact] = true;
  }
}

Part Walker::encode_part(std::size_t number) {
  number_ = number;
  if (root_) drop_finished_from(root_->begin);
  choose_lemmas();
  std::vector<Stretch> stretches;
  stretches.reserve(finished_.size() + 1);
  for (const Finished& each : finished_) stretches.push_back(each.words);
  if (root_) {
    add(verify::Step::keep);
    recalled_.push_back(true);
    stretches.push_back({root_->begin, words_.size()});
  }
  add(verify::Step::end);
  stretches.push_back({words_.size() - 1, words_.size()});
  Part part = part_of(number, stretches, false);

  WorthCounts counts{};
  for (const std::uint32_t entry : offered_) ++counts[facts_.note(entry).cost];
  const std::size_t least = least_worth(counts, facts_.size() / facts_per_stored_key);
  for (const std::uint32_t entry : offered_) {
    FactNote& note = facts_.note(entry);
    note.part = static_cast<std::uint32_t>(number);
    note.fact = kept_up_to_[note.fact] - 1;
    if (note.awaited || note.cost >= least) Lemmas::put(part.keys, facts_.key(entry), note);
  }
  return part;
}

Part Walker::part_of(std::size_t number, const std::vector<Stretch>& stretches, bool concludes) {
  std::vector<std::uint64_t> distinct = cited_;
  std::ranges::sort(distinct);
  distinct.erase(std::unique(distinct.begin(), distinct.end()), distinct.end());
  std::vector<std::uint32_t> places(cited_.size());
  std::ranges::transform(cited_, places.begin(), [&](std::uint64_t lemma) {
    return static_cast<std::uint32_t>(distinct.end() - std::ranges::upper_bound(distinct, lemma));
  });
  Part part{.steps = steps(stretches, places, kept_up_to_)};
  put_number(part.header, static_cast<unsigned>(road_.hero) + (concludes ? 2 : 0));
  put_number(part.header, kept_up_to_.empty() ? 0 : kept_up_to_.back());
  put_citations(part.header, number, distinct);
  return part;
}

Part Walker::conclude(std::size_t number) { return part_of(number, {{0, words_.size()}}, true); }

std::optional<FactNote> Walker::hand_over() {
  for (const std::uint32_t entry : offered_) road_.lemmas.add(facts_.key(entry), facts_.note(entry));
  std::optional<FactNote> root;
  if (root_) root = {.part = static_cast<std::uint32_t>(number_), .fact = kept_up_to_.back() - 1};
  facts_ = {};
  words_.clear();
  recalled_.clear();
  finished_.clear();
  root_.reset();
  cited_.clear();
  offered_.clear();
  kept_up_to_.clear();
  return root;
}

}  // namespace gamesweep::zigzag::certificate
