#include "jobs/cluster/ranks/dispatcher.hpp"

#include <algorithm>
#include <numeric>
#include <utility>

namespace gamesweep::jobs {

Dispatcher::Dispatcher(Post& post) : post_(post) {
  post.on(Subject::ask, [this](std::size_t rank, Packet& packet) { answer(rank, packet.take<Ask>()); });
  post.on(Subject::give_back, [this](std::size_t, Packet& packet) {
    const auto rank = packet.take<double>();
    const std::vector<Job> given = packet.take_rest<Job>();
    for (std::deque<Job> jobs(given.begin(), given.end()); !jobs.empty();) {
      const double own_rank = rank > 0 ? rank : rank_of(jobs.front());
      queue_.value().put_back(take_batch(jobs), own_rank);
    }
    deal_batches();
  });
  post.on(Subject::offer, [this](std::size_t, Packet& packet) {
    const auto party = packet.take<PartyName>();
    offers_[party] = packet.take<std::size_t>();
    send_helpers(party);
  });
  post.on(Subject::withdraw,
          [this](std::size_t, Packet& packet) { offers_.erase(packet.take<PartyName>()); });
}

void Dispatcher::open(const Plan& plan, std::vector<Job> jobs, const std::vector<std::size_t>& threads,
                      const Budget& budget) {
  budget_ = &budget;
  queue_.emplace(std::move(jobs), std::reduce(threads.begin(), threads.end()), [&](const Job& job) {
    return plan.sweeps[job.place.table].sweep->most_ranks(job.place.row) == 1;
  });
  opened_ = Budget::Clock::now();
  for (const std::size_t count : threads) workers_.push_back({.threads = count, .idle_since = opened_});
  deal_batches();
}

// A rank stays idle only while no batch is left.
bool Dispatcher::is_done() const {
  return std::ranges::all_of(workers_, [](const Worker& worker) { return worker.idle_since.has_value(); });
}

double Dispatcher::share_waited() const {
  double waited = 0;
  for (const Worker& worker : workers_)
    waited += worker.waited + (worker.idle_since ? seconds_since(*worker.idle_since) : 0);
  return waited / seconds_since(opened_) / static_cast<double>(workers_.size());
}

void Dispatcher::answer(std::size_t rank, const Ask& ask) {
  if (ask.threads == 0) {
    workers_[rank] = {workers_[rank].threads, Budget::Clock::now(), ask.waited};
    deal_batches();
    return send_helpers();
  }
  std::vector<Job> jobs;
  double seconds = 0;
  for (std::size_t count = 0; count < ask.threads || seconds < ask.appetite; ++count) {
    const std::optional<double> estimate = add_batch(jobs);
    if (!estimate) break;
    seconds += *estimate;
  }
  deliver(rank, jobs);
  tell_of_queue();
}

void Dispatcher::deliver(std::size_t rank, const std::vector<Job>& jobs) {
  post_.send(rank, Packet(Subject::batches).put(queue_.value().next().value_or(Waiting{})).put_rest(jobs));
}

// A long job is set aside only while a batch waits, so all ranks hear when that begins or ends.
void Dispatcher::tell_of_queue() {
  const std::optional<Waiting> next = queue_.value().next();
  if (std::exchange(has_waiting_, next.has_value()) == next.has_value()) return;
  for (std::size_t rank = 0; rank < workers_.size(); ++rank)
    post_.send(rank, Packet(Subject::next_batch).put(next.value_or(Waiting{})));
}

std::optional<double> Dispatcher::add_batch(std::vector<Job>& jobs) {
  if (budget_->exhausted()) return std::nullopt;
  const std::span<const Job> batch = queue_.value().take(taken_++ % 2);
  if (batch.empty()) return std::nullopt;
  jobs.insert(jobs.end(), batch.begin(), batch.end());
  return total_seconds(batch);
}

// In turn, so that a few batches go to as many ranks. The first rank comes last, since it keeps the answers.
void Dispatcher::deal_batches() {
  std::map<std::size_t, std::vector<Job>> dealt;
  for (std::size_t thread = 0, count = 1; std::exchange(count, 0) > 0; ++thread) {
    for (std::size_t rank = workers_.size(); rank-- > 0;) {
      if (!workers_[rank].idle_since || thread >= workers_[rank].threads) continue;
      count += add_batch(dealt[rank]) ? 1 : 0;
    }
  }
  for (const auto& [rank, jobs] : dealt) {
    if (jobs.empty()) continue;
    workers_[rank].idle_since.reset();
    deliver(rank, jobs);
  }
  tell_of_queue();
}

// Each to the smallest party that has room.
void Dispatcher::send_helpers(std::optional<PartyName> asking) {
  std::map<PartyName, std::size_t> sizes;
  for (const Worker& worker : workers_) {
    if (worker.helps) ++sizes[*worker.helps];
  }
  std::map<PartyName, std::vector<std::size_t>> recruits;
  if (asking) recruits[*asking];
  for (std::size_t rank = 0; rank < workers_.size() && !budget_->exhausted(); ++rank) {
    Worker& worker = workers_[rank];
    if (!worker.idle_since) continue;
    for (const auto& [party, most] : offers_) {
      if (1 + sizes[party] < most && (!worker.helps || sizes[party] < sizes[*worker.helps]))
        worker.helps = party;
    }
    if (!worker.helps) break;
    worker.idle_since.reset();
    ++sizes[*worker.helps];
    recruits[*worker.helps].push_back(rank);
  }
  for (const auto& [party, ranks] : recruits)
    post_.send(party.leader, Packet(Subject::recruits).put(party).put_rest(ranks));
}

}  // namespace gamesweep::jobs
