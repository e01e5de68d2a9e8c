#include "solver/zigzag/certificate/part_writer.hpp"

#include <oneapi/tbb/task_arena.h>

#include <algorithm>
#include <deque>
#include <exception>
#include <utility>
#include <vector>

#include "solver/core/in_parallel.hpp"
#include "solver/verify/verify.hpp"

namespace gamesweep::zigzag::certificate {
namespace {

// Unwinds a writer whose portion is done. It never leaves `prove`.
struct PortionDone {};

// The walkers of one proof. They fill a part each, side by side; then those parts go to the draft, their best
// facts become lemmas, and the walkers start again from the root, which the lemmas make cheap.
class Walkers {
 public:
  Walkers(const PartWriter& writer, Side hero)
      : writer_(writer),
        road_{.lemmas = {writer.memory / 2, verify::bytes_per_fact(writer.cells)},
              .hero = hero,
              .portion = writer.portion,
              .part_bytes = writer.memory / 4 * 3,  // While there are no lemmas.
              .part_facts = writer.part_facts,
              .walk = [this](const ProofLog::Walk& write) { walk(write); }} {
    add_walker();
  }

  void prove(const std::function<void(ProofLog&)>& write) try {
    write(walkers_.front());
    writer_.draft.add(walkers_.front().conclude(writer_.draft.parts()));
    writer_.draft.drop_lemmas(road_.hero);
  } catch (const PortionDone&) {
    store_parts();
    writer_.draft.drop_lemmas(road_.hero);
  } catch (const Interrupted&) {
    if (!writer_.may_go_on) throw;
    road_.is_stopped = true;
    store_parts();
    writer_.draft.store();
    if (writer_.draft.parts() > parts_at_start_)
      writer_.draft.save_lemmas(road_.hero, [&](const Draft::KeysSink& sink) { road_.lemmas.list(sink); });
    throw;
  }

 private:
  using Ending = Walker::Ending;
  using Traffic = Road::Traffic;

  void add_walker() { walkers_.emplace_back(road_, writer_.cells, writer_.symmetry, writer_.budget); }

  void walk(const ProofLog::Walk& write) {
    write_ = &write;
    bool is_new = true;
    Ending ending = Ending::closed;
    if (road_.portion.count > 1) {
      // Before any lemma is known, so that all portions, and all runs of one, cut at the same size.
      ending = survey(32 * road_.portion.count);
      road_.portion_size = claim_size_;
    }
    writer_.draft.for_each_keys(road_.hero, [&](std::size_t part, std::string_view keys) {
      road_.lemmas.add_all(part, keys);
      is_new = false;
    });
    parts_at_start_ = writer_.draft.parts();
    if (is_new && road_.portion.count == 1) ending = walk_alone();
    if (ending == Ending::proved && walkers_.front().is_whole()) return;

    constexpr std::size_t least_walker_bytes = std::size_t{1} << 20U;
    const auto threads = static_cast<std::size_t>(tbb::this_task_arena::max_concurrency());
    while (walkers_.size() < std::min(threads, writer_.memory / 3 / least_walker_bytes)) add_walker();
    road_.part_bytes = writer_.memory / 3 / walkers_.size();
    // Walkers do not see each other's facts before their parts end, so those are shorter.
    if (walkers_.size() > 1) road_.part_facts = writer_.part_facts / 16;
    std::optional<FactNote> root;
    while (!(root = store_parts())) {
      if (writer_.budget.exhausted()) throw Interrupted();
      ending = walkers_.size() == 1 ? walk_alone() : survey(8 * walkers_.size());
      if (walkers_.size() > 1 && ending == Ending::passed) ending = walk_together();
      if (ending == Ending::passed && road_.portion.count > 1) throw PortionDone();
    }
    walkers_.front().cite(*root);
  }

  void open_road(Traffic traffic) {
    road_.traffic = traffic;
    road_.claim_size = traffic == Traffic::alone ? 0 : claim_size_;
    road_.closed = false;
    road_.has_idle = false;
    road_.claims.clear();
    road_.largest_claim = 0;
  }

  Ending walk_alone() {
    open_road(Traffic::alone);
    return walkers_.front().walk_from_root(*write_);
  }

  // Lowers the size of claims until so many positions wait to be claimed, or none.
  Ending survey(std::size_t wanted) {
    while (true) {
      open_road(Traffic::survey);
      const Ending ending = walkers_.front().walk_from_root(*write_);
      if (ending != Ending::passed || road_.claims.empty() || road_.claims.size() >= wanted) return ending;
      claim_size_ = road_.largest_claim;
    }
  }

  Ending walk_together() {
    open_road(Traffic::together);
    std::vector<Ending> endings(walkers_.size(), Ending::closed);
    while (true) {
      for_each_walker([&](std::size_t walker) {
        if (endings[walker] == Ending::closed) endings[walker] = walkers_[walker].walk_from_root(*write_);
        if (endings[walker] == Ending::proved) road_.closed = true;
        if (endings[walker] == Ending::passed) road_.has_idle = true;
      });
      if (std::ranges::count(endings, Ending::proved) > 0) return Ending::proved;
      if (std::ranges::count(endings, Ending::closed) == 0) return Ending::passed;
      if (road_.paused_for.empty()) break;
      for (const auto& work : std::exchange(road_.paused_for, {})) work();
      road_.closed = false;
    }
    if (road_.has_idle) claim_size_ = road_.largest_claim;
    return Ending::closed;
  }

  // The first exception closes the road, and is thrown when all walkers have stopped.
  void for_each_walker(const std::function<void(std::size_t)>& work) {
    std::exception_ptr failure;
    in_parallel(0, walkers_.size(), 1, [&](std::size_t first, std::size_t end) {
      try {
        for (std::size_t walker = first; walker < end; ++walker) work(walker);
      } catch (...) {
        const std::scoped_lock lock(road_.mutex);
        if (!failure) failure = std::current_exception();
        road_.closed = true;
      }
    });
    if (failure) std::rethrow_exception(failure);
  }

  // Returns the root's fact, if a walker has proved it.
  std::optional<FactNote> store_parts() {
    std::vector<std::size_t> numbers;
    numbers.reserve(walkers_.size());
    std::size_t next = writer_.draft.parts();
    for (const Walker& walker : walkers_) numbers.push_back(walker.has_facts() ? next++ : SIZE_MAX);
    std::vector<std::optional<Part>> parts(walkers_.size());
    for_each_walker([&](std::size_t walker) {
      if (numbers[walker] != SIZE_MAX) parts[walker] = walkers_[walker].encode_part(numbers[walker]);
    });
    std::optional<FactNote> root;
    for (std::size_t walker = 0; walker < walkers_.size(); ++walker) {
      if (parts[walker]) writer_.draft.add(*std::exchange(parts[walker], {}));
      if (const std::optional<FactNote> proved = walkers_[walker].hand_over()) root = proved;
    }
    return root;
  }

  const PartWriter& writer_;
  Road road_;
  std::deque<Walker> walkers_;
  const ProofLog::Walk* write_ = nullptr;
  std::size_t claim_size_ = SIZE_MAX;
  std::size_t parts_at_start_ = SIZE_MAX;  // Known once all the draft's lemmas are taken up.
};

}  // namespace

void PartWriter::prove(Side hero, const std::function<void(ProofLog&)>& write) const {
  if (!draft.is_concluded(hero)) Walkers(*this, hero).prove(write);
}

}  // namespace gamesweep::zigzag::certificate
