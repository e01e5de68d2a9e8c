#pragma once

#include <array>
#include <condition_variable>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <deque>
#include <functional>
#include <memory>
#include <mutex>
#include <span>
#include <string>
#include <type_traits>
#include <vector>

#include "jobs/mpi/link.hpp"
#include "jobs/run/clock.hpp"

namespace gamesweep::jobs {

// docs/reference/ranks.md says who sends what, and when.
enum class Subject : std::uint8_t {
  // To the first rank.
  hello,
  ask,
  answers,
  give_back,
  offer,
  withdraw,
  longest_job,
  // From it.
  start,
  batches,
  next_batch,
  recruits,
  end,
  // Both.
  stop,
  // Within a party.
  welcome,
  members,
  order,
  errand_over,
  letter,
  dismiss,
};

// A message as it is written or read. All ranks run one program, so plain values travel as they lie in
// memory.
class Packet {
 public:
  explicit Packet(Subject subject) { put(subject); }
  explicit Packet(std::string bytes) : bytes_(std::move(bytes)), read_(1) {}

  [[nodiscard]] Subject subject() const { return static_cast<Subject>(bytes_.front()); }
  [[nodiscard]] std::string& bytes() { return bytes_; }

  template <typename Plain>
  Packet& put(const Plain& value) {
    return put_rest(std::span(&value, 1));
  }
  // Last of all.
  template <typename Range>
  Packet& put_rest(const Range& values) {
    static_assert(std::is_trivially_copyable_v<typename Range::value_type>);
    bytes_.append(reinterpret_cast<const char*>(values.data()), std::span(values).size_bytes());
    return *this;
  }

  template <typename Plain>
  Plain take() {
    Plain value{};
    take_bytes(std::as_writable_bytes(std::span(&value, 1)));
    return value;
  }
  template <typename Plain>
  std::vector<Plain> take_rest() {
    std::vector<Plain> values(rest().size() / sizeof(Plain));
    take_bytes(std::as_writable_bytes(std::span(values)));
    return values;
  }
  void take_bytes(std::span<std::byte> bytes);
  [[nodiscard]] std::string_view rest() const { return std::string_view(bytes_).substr(read_); }

 private:
  std::string bytes_;
  std::size_t read_ = 0;
};

// One rank's messages. They move only when a thread gives them a *turn*: one that waits, one that searches,
// or else one that does nothing else. So a search hears news without waking another thread.
//
// One lock guards the link and all that the handlers touch. The functions that take no `Lock` need it held.
class Post {
 public:
  using Lock = std::unique_lock<std::mutex>;
  using Handler = std::function<void(std::size_t sender, Packet&)>;

  explicit Post(std::unique_ptr<Link> link) : link_(std::move(link)), seat_(link_->seat()) {}

  [[nodiscard]] const Link::Seat& seat() const { return seat_; }
  [[nodiscard]] Lock lock() { return Lock(mutex_); }

  // These two come before any turn. The chore follows each.
  void on(Subject subject, Handler handler) {
    handlers_[static_cast<std::size_t>(subject)] = std::move(handler);
  }
  void after_turns(std::function<void()> chore) { chore_ = std::move(chore); }

  // These take the packet's bytes. Only the first may name this rank.
  void send(std::size_t rank, Packet& packet);
  void send(std::size_t rank, Packet&& packet) { send(rank, packet); }
  void send(std::span<const std::size_t> ranks, Packet& packet);
  void send_to_others(Packet& packet);
  [[nodiscard]] bool is_sending() const { return link_->is_sending(); }

  void turn();
  // Since the last message that was no letter of a search.
  [[nodiscard]] double quiet_seconds() const { return seconds_since(last_news_); }
  // Sleeps between turns, for longer as it goes on.
  void wait_until(Lock& lock, const std::function<bool()>& is_over);

 private:
  void handle(std::size_t sender, Packet packet);

  std::unique_ptr<Link> link_;
  Link::Seat seat_;
  std::array<Handler, static_cast<std::size_t>(Subject::dismiss) + 1> handlers_;
  std::function<void()> chore_;
  std::mutex mutex_;
  std::condition_variable news_;
  std::deque<Packet> to_self_;
  Instant last_news_ = Budget::Clock::now();
};

}  // namespace gamesweep::jobs
