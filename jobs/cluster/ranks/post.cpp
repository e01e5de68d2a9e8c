#include "jobs/cluster/ranks/post.hpp"

#include <algorithm>
#include <numeric>
#include <stdexcept>
#include <utility>

#include "jobs/budget/memory_account.hpp"

namespace gamesweep::jobs {

void Packet::take_bytes(std::span<std::byte> bytes) {
  if (bytes.size() > rest().size()) throw std::logic_error("a message between ranks ends early");
  if (!bytes.empty()) std::memcpy(bytes.data(), rest().data(), bytes.size());
  read_ += bytes.size();
}

void Post::send(std::size_t rank, Packet& packet) {
  if (rank != seat_.rank) return send(std::span(&rank, 1), packet);
  const Unwatched unwatched;
  to_self_.emplace_back(std::move(packet.bytes()));
}

void Post::send(std::span<const std::size_t> ranks, Packet& packet) {
  const Unwatched unwatched;
  if (!ranks.empty()) link_->send(ranks, std::move(packet.bytes()));
}

void Post::send_to_others(Packet& packet) {
  std::vector<std::size_t> others(seat_.ranks);
  std::iota(others.begin(), others.end(), 0);
  std::erase(others, seat_.rank);
  send(others, packet);
}

void Post::handle(std::size_t sender, Packet packet) {
  const Subject subject = packet.subject();
  handlers_.at(static_cast<std::size_t>(subject))(sender, packet);
  if (subject == Subject::letter) return;
  last_news_ = Budget::Clock::now();
  news_.notify_all();
}

// A flood must not keep the thread for ever.
void Post::turn() {
  const Unwatched unwatched;
  const Instant end = deadline_after(Budget::Clock::now(), 0.05);
  for (std::optional<Link::Message> message; Budget::Clock::now() < end && (message = link_->receive());)
    handle(message->sender, Packet(std::move(message->bytes)));
  chore_();
  for (; !to_self_.empty(); to_self_.pop_front()) handle(seat_.rank, std::move(to_self_.front()));
}

void Post::wait_until(Lock& lock, const std::function<bool()>& is_over) {
  const Instant start = Budget::Clock::now();
  for (turn(); !is_over(); turn())
    news_.wait_for(lock,
                   clock_duration(std::clamp(seconds_since(start) / 8, 2e-5, is_sending() ? 1e-3 : 1e-2)));
}

}  // namespace gamesweep::jobs
