#include "solver/zigzag/parts/part_writer.hpp"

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

// Unwinds a writer whose share is done. It never leaves `prove`.
struct ShareDone {};

// The lanes of one proof. They fill a part each, side by side; then those parts go to the draft, their best
// facts become lemmas, and the lanes start again from the root, which the lemmas make cheap.
class Crew {
 public:
  Crew(const PartWriter& writer, Side hero)
      : writer_(writer),
        road_{.lemmas = {writer.memory / 2, verify::bytes_per_fact(writer.cells)},
              .hero = hero,
              .share = writer.share,
              .part_bytes = writer.memory / 4 * 3,  // While there are no lemmas.
              .part_facts = writer.part_facts,
              .walk = [this](const ProofLog::Walk& write, std::size_t most_lanes) {
                walk(write, most_lanes);
              }} {
    add_lane();
  }

  void prove(const std::function<void(ProofLog&)>& write) try {
    write(lanes_.front().log());
    writer_.draft.add(lanes_.front().conclude(writer_.draft.parts()));
  } catch (const ShareDone&) {
    store_parts();
  } catch (const Interrupted&) {
    store_parts();
    writer_.draft.store();
    throw;
  }

 private:
  using Ending = Lane::Ending;
  using Traffic = Road::Traffic;

  void add_lane() { lanes_.emplace_back(road_, writer_.cells, writer_.symmetry, writer_.budget); }

  void walk(const ProofLog::Walk& write, std::size_t most_lanes) {
    write_ = &write;
    bool is_new = true;
    Ending ending = Ending::closed;
    if (road_.share.count > 1) {
      // Before any lemma is known, so that all shares, and all runs of one, cut at the same size.
      ending = survey(32 * road_.share.count);
      road_.share_size = claim_size_;
    }
    writer_.draft.for_each_keys(road_.hero, [&](std::size_t part, std::string_view keys) {
      road_.lemmas.add_all(part, keys);
      is_new = false;
    });
    if (is_new && road_.share.count == 1) ending = walk_alone();
    if (ending == Ending::proved && lanes_.front().is_whole()) return;

    constexpr std::size_t least_lane_bytes = std::size_t{1} << 20U;
    const auto threads = static_cast<std::size_t>(tbb::this_task_arena::max_concurrency());
    while (lanes_.size() < std::min({most_lanes, threads, writer_.memory / 3 / least_lane_bytes})) add_lane();
    road_.part_bytes = writer_.memory / 3 / lanes_.size();
    // Lanes do not see each other's facts before their parts end, so those are shorter.
    if (lanes_.size() > 1) road_.part_facts = writer_.part_facts / 16;
    std::optional<FactNote> root;
    while (!(root = store_parts())) {
      if (writer_.budget.exhausted()) throw Interrupted();
      ending = lanes_.size() == 1 ? walk_alone() : survey(8 * lanes_.size());
      if (lanes_.size() > 1 && ending == Ending::passed) ending = walk_together();
      if (ending == Ending::passed && road_.share.count > 1) throw ShareDone();
    }
    lanes_.front().cite(*root);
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
    return lanes_.front().walk_from_root(*write_);
  }

  // Lowers the size of claims until so many positions wait to be claimed, or none.
  Ending survey(std::size_t wanted) {
    while (true) {
      open_road(Traffic::survey);
      const Ending ending = lanes_.front().walk_from_root(*write_);
      if (ending != Ending::passed || road_.claims.empty() || road_.claims.size() >= wanted) return ending;
      claim_size_ = road_.largest_claim;
    }
  }

  Ending walk_together() {
    open_road(Traffic::together);
    std::vector<Ending> endings(lanes_.size(), Ending::closed);
    while (true) {
      for_each_lane([&](std::size_t lane) {
        if (endings[lane] == Ending::closed) endings[lane] = lanes_[lane].walk_from_root(*write_);
        if (endings[lane] == Ending::proved) road_.closed = true;
        if (endings[lane] == Ending::passed) road_.has_idle = true;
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

  // The first exception closes the road, and is thrown when all lanes have stopped.
  void for_each_lane(const std::function<void(std::size_t)>& work) {
    std::exception_ptr failure;
    in_parallel(0, lanes_.size(), 1, [&](std::size_t first, std::size_t end) {
      try {
        for (std::size_t lane = first; lane < end; ++lane) work(lane);
      } catch (...) {
        const std::scoped_lock lock(road_.mutex);
        if (!failure) failure = std::current_exception();
        road_.closed = true;
      }
    });
    if (failure) std::rethrow_exception(failure);
  }

  // Returns the root's fact, if a lane has proved it.
  std::optional<FactNote> store_parts() {
    std::vector<std::size_t> numbers;
    numbers.reserve(lanes_.size());
    std::size_t next = writer_.draft.parts();
    for (const Lane& lane : lanes_) numbers.push_back(lane.has_facts() ? next++ : SIZE_MAX);
    std::vector<std::optional<Part>> parts(lanes_.size());
    for_each_lane([&](std::size_t lane) {
      if (numbers[lane] != SIZE_MAX) parts[lane] = lanes_[lane].encode(numbers[lane]);
    });
    std::optional<FactNote> root;
    for (std::size_t lane = 0; lane < lanes_.size(); ++lane) {
      if (parts[lane]) writer_.draft.add(*std::exchange(parts[lane], {}));
      if (const std::optional<FactNote> proved = lanes_[lane].hand_over()) root = proved;
    }
    return root;
  }

  const PartWriter& writer_;
  Road road_;
  std::deque<Lane> lanes_;
  const ProofLog::Walk* write_ = nullptr;
  std::size_t claim_size_ = SIZE_MAX;
};

}  // namespace

void PartWriter::prove(Side hero, const std::function<void(ProofLog&)>& write) const {
  if (!draft.is_concluded(hero)) Crew(*this, hero).prove(write);
}

}  // namespace gamesweep::zigzag::certificate
