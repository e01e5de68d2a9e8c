#include "jobs/cluster/ranks/helper.hpp"

#include <string>
#include <utility>

#include "jobs/text/log.hpp"

namespace gamesweep::jobs {
namespace {

class SnapshotReader final : public ProgressReader {
 public:
  explicit SnapshotReader(Packet& packet) : packet_(packet) {}

  bool read(std::span<std::byte> bytes) override {
    if (bytes.size() > packet_.rest().size()) return false;
    packet_.take_bytes(bytes);
    return true;
  }

 private:
  Packet& packet_;
};

}  // namespace

// A rank is sent to a party only while it is idle, and all of these come from that party's leader.
Helper::Helper(Post& post) : post_(post) {
  post.on(Subject::welcome, [this](std::size_t, Packet& packet) {
    member_.emplace(post_, packet.take<PartyName>(), threads_, letterbox_);
    snapshot_ = std::move(packet);
  });
  post.on(Subject::members, [this](std::size_t, Packet& packet) {
    member_.value().set_members(packet.take_rest<std::size_t>());
  });
  post.on(Subject::order, [this](std::size_t, Packet& packet) {
    orders_.push_back(packet.take<Order>());
    called_off_ = true;
  });
  post.on(Subject::dismiss, [this](std::size_t, Packet&) { called_off_ = is_dismissed_ = true; });
}

void Helper::set_resources(const Resources& resources) {
  threads_ = resources.threads;
  letterbox_ = Letterbox(message_bytes(resources));
}

// An order that a later one has overtaken is called off from the start, but an errand still needs its reply.
std::optional<Order> Helper::next_order(double& waited) {
  const Instant start = Budget::Clock::now();
  Post::Lock lock = post_.lock();
  post_.wait_until(lock, [&] { return !orders_.empty() || is_dismissed_; });
  waited += seconds_since(start);
  if (is_dismissed_) return std::nullopt;
  const Order order = orders_.front();
  orders_.pop_front();
  called_off_ = is_stopped_ || !orders_.empty();
  return order;
}

std::unique_ptr<Workspace> Helper::open_workspace(const Plan& plan, MemoryPool& memory) {
  Packet snapshot = std::exchange(snapshot_, {}).value();
  const auto job = snapshot.take<RowRef>();
  std::unique_ptr<Workspace> workspace = plan.sweeps[job.table].sweep->open_workspace(job.row, memory);
  SnapshotReader reader(snapshot);
  workspace->restore(reader);
  return workspace;
}

double Helper::help(const Plan& plan, MemoryAccount& memory, const Execution& execution) {
  double waited = 0;
  std::unique_ptr<Workspace> workspace;
  bool has_failed = false;
  const auto follow = [&](const Order& order) {
    if (!workspace) workspace = open_workspace(plan, memory.pool());
    Budget budget(&called_off_);
    budget.set_partners(&member_.value());
    JobContext context{workspace.get(),         budget, memory.pool(),
                       execution.output_folder, {},     execution.progress_folder};
    return plan.sweeps[order.job.table].sweep->help(order.job.row, context, order.errand);
  };
  while (const std::optional<Order> order = next_order(waited)) {
    bool is_done = false;
    try {
      if (!order->is_pause && !called_off_ && !has_failed) memory.watch([&] { is_done = follow(*order); });
    } catch (const std::exception& error) {
      workspace.reset();
      has_failed = true;
      log_info("rank " + std::to_string(post_.seat().rank) + " leaves a job to the others: " + error.what());
    }
    if (order->errand.count == 0) continue;
    const Post::Lock lock = post_.lock();
    const PartyName party = member_.value().name();
    post_.send(party.leader, Packet(Subject::errand_over).put(party).put(is_done));
  }
  workspace.reset();
  memory.settle();
  const Post::Lock lock = post_.lock();
  member_.reset();
  snapshot_.reset();
  orders_.clear();
  letterbox_.take({});
  is_dismissed_ = false;
  return waited;
}

}  // namespace gamesweep::jobs
