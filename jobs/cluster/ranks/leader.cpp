#include "jobs/cluster/ranks/leader.hpp"

#include <algorithm>
#include <deque>
#include <set>
#include <utility>

#include "jobs/budget/memory_account.hpp"
#include "jobs/text/log.hpp"

namespace gamesweep::jobs {
namespace {

class SnapshotWriter final : public ProgressWriter {
 public:
  SnapshotWriter(Packet& packet, std::size_t most_bytes) : packet_(packet), most_bytes_(most_bytes) {}

  void write(std::span<const std::byte> bytes) override { packet_.put_rest(bytes); }
  [[nodiscard]] std::size_t most_bytes() const override {
    return std::min(most_bytes_, ProgressWriter::most_bytes());
  }

 private:
  Packet& packet_;
  std::size_t most_bytes_;
};

}  // namespace

// The handlers' functions are called with the post's lock, and the others take it.
class Leaders::Leader final : public Lead, public PartyMember {
 public:
  Leader(Leaders& all, PartyName party, std::size_t most_ranks, const Resources& resources)
      : PartyMember(all.post_, party, resources.threads, letterbox),
        letterbox(message_bytes(resources)),
        all_(all),
        most_ranks_(most_ranks),
        snapshot_bytes_(message_bytes(resources)) {}
  Leader(const Leader&) = delete;
  Leader& operator=(const Leader&) = delete;

  ~Leader() override {
    if (!has_offered_) return;
    const Unwatched unwatched;
    const Post::Lock lock = post().lock();
    all_.offered_.erase(name());
    post().send(0, Packet(Subject::withdraw).put(name()));
    for (const std::size_t rank : others()) post().send(rank, Packet(Subject::dismiss));
    for (const std::size_t rank : newcomers_) post().send(rank, Packet(Subject::dismiss));
  }

  void begin(RowRef job, const Workspace& workspace, Budget& budget) override {
    job_ = job;
    workspace_ = &workspace;
    budget_ = &budget;
    budget.set_partners(this);
  }

  void end() noexcept override {
    if (!std::exchange(has_ordered_, false)) return;
    const Unwatched unwatched;
    const Post::Lock lock = post().lock();
    post().send(others(), Packet(Subject::order).put(Order{}));
  }

  // The helpers hear of a job with its first letter, so a trivial one costs no message.
  void send(const TeamNote::Words& words) override {
    constexpr double seconds_alone = 0.02;
    if (!has_offered_ && seconds_since(began_) < seconds_alone) return;
    if (!has_offered_ || !has_ordered_) {
      const Post::Lock lock = post().lock();
      offer();
      has_ordered_ = true;
      post().send(others(), Packet(Subject::order).put(Order{false, job_}));
    }
    PartyMember::send(words);
  }

  [[nodiscard]] bool has_newcomers() const override { return has_newcomers_; }

  // They start from the costliest results so far.
  void welcome() override {
    const Unwatched unwatched;
    Packet snapshot(Subject::welcome);
    SnapshotWriter writer(snapshot.put(name()).put(job_), snapshot_bytes_);
    workspace_->save(writer);
    const Post::Lock lock = post().lock();
    const std::vector<std::size_t> joining = std::exchange(newcomers_, {});
    has_newcomers_ = false;
    post().send(joining, snapshot);
    std::vector<std::size_t> members = others();
    members.insert(members.end(), joining.begin(), joining.end());
    members.push_back(post().seat().rank);
    set_members(members);
    log_info(std::to_string(members.size()) + " ranks work on the search of rank " +
             std::to_string(name().leader));
    post().send(others(), Packet(Subject::members).put_rest(members));
    if (has_ordered_) post().send(joining, Packet(Subject::order).put(Order{false, job_}));
  }

  std::size_t gather() override {
    end();
    {
      Post::Lock lock = post().lock();
      offer();
      post().wait_until(lock, [&] { return has_reply_; });
    }
    if (has_newcomers()) welcome();
    return processes();
  }

  // No helper may be at work on the job's files once this returns.
  bool share_out(std::size_t count, const std::function<bool(Errand)>& run) override try {
    const bool is_done = run_errands(count, run);
    call_off_errands();
    return is_done;
  } catch (...) {
    call_off_errands();
    throw;
  }

  void on_recruits(const std::vector<std::size_t>& ranks) {
    newcomers_.insert(newcomers_.end(), ranks.begin(), ranks.end());
    has_newcomers_ = !newcomers_.empty();
    has_reply_ = true;
  }

  // What a helper could not do goes to another.
  void on_errand_over(std::size_t rank, bool is_done) {
    if (!is_done) {
      open_errands_.push_back(errands_.at(rank));
      unfit_.insert(rank);
    }
    errands_.erase(rank);
    hand_out_errands();
  }

  Letterbox letterbox;

 private:
  void offer() {
    if (has_offered_) return;
    const Unwatched unwatched;
    has_offered_ = true;
    all_.before_offer_();
    all_.offered_[name()] = this;
    post().send(0, Packet(Subject::offer).put(name()).put(most_ranks_));
  }

  bool run_errands(std::size_t count, const std::function<bool(Errand)>& run) {
    Post::Lock lock = post().lock();
    unfit_.clear();
    is_called_off_ = false;
    for (std::size_t index = 0; index < count; ++index) open_errands_.push_back({index, count});
    while (!open_errands_.empty()) {
      const Errand own = open_errands_.front();
      open_errands_.pop_front();
      hand_out_errands();
      lock.unlock();
      if (!run(own)) return false;
      lock.lock();
      post().wait_until(lock,
                        [&] { return !open_errands_.empty() || errands_.empty() || budget_->exhausted(); });
      if (budget_->exhausted()) return false;
    }
    return true;
  }

  void hand_out_errands() {
    const Unwatched unwatched;
    for (const std::size_t rank : others()) {
      if (open_errands_.empty() || is_called_off_) return;
      if (unfit_.contains(rank) || !errands_.emplace(rank, open_errands_.front()).second) continue;
      post().send(rank, Packet(Subject::order).put(Order{false, job_, open_errands_.front()}));
      open_errands_.pop_front();
    }
  }

  void call_off_errands() {
    const Unwatched unwatched;
    Post::Lock lock = post().lock();
    is_called_off_ = true;
    post().send(others(), Packet(Subject::order).put(Order{}));
    post().wait_until(lock, [&] { return errands_.empty(); });
    open_errands_.clear();
  }

  Leaders& all_;
  std::size_t most_ranks_;
  std::size_t snapshot_bytes_;
  Instant began_ = Budget::Clock::now();
  RowRef job_;
  const Workspace* workspace_ = nullptr;
  const Budget* budget_ = nullptr;
  bool has_offered_ = false;
  bool has_ordered_ = false;  // The helpers to search this job.

  std::atomic<bool> has_newcomers_{false};
  std::vector<std::size_t> newcomers_;
  bool has_reply_ = false;  // To the offer.
  std::deque<Errand> open_errands_;
  std::map<std::size_t, Errand> errands_;  // Under way, by rank.
  std::set<std::size_t> unfit_;
  bool is_called_off_ = false;
};

Leaders::Leaders(Post& post, std::function<void()> before_offer)
    : post_(post), before_offer_(std::move(before_offer)) {
  post.on(Subject::recruits, [this](std::size_t, Packet& packet) {
    const auto leader = offered_.find(packet.take<PartyName>());
    const std::vector<std::size_t> ranks = packet.take_rest<std::size_t>();
    if (leader != offered_.end()) return leader->second->on_recruits(ranks);
    for (const std::size_t rank : ranks) post_.send(rank, Packet(Subject::dismiss));
  });
  post.on(Subject::errand_over, [this](std::size_t rank, Packet& packet) {
    Leader& leader = *offered_.at(packet.take<PartyName>());
    leader.on_errand_over(rank, packet.take<bool>());
  });
}

std::unique_ptr<Lead> Leaders::lead(std::size_t most_ranks, const Resources& resources) {
  const PartyName name{static_cast<std::uint32_t>(post_.seat().rank), ++serial_};
  return std::make_unique<Leader>(*this, name, most_ranks, resources);
}

void Leaders::deliver(PartyName party, std::size_t sender, Packet& letter) {
  if (const auto leader = offered_.find(party); leader != offered_.end())
    leader->second->letterbox.add(party, sender, letter);
}

}  // namespace gamesweep::jobs
