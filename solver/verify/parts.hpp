#pragma once

#include <algorithm>
#include <array>
#include <condition_variable>
#include <cstddef>
#include <cstdint>
#include <deque>
#include <exception>
#include <memory>
#include <mutex>
#include <string>
#include <system_error>
#include <thread>
#include <unordered_map>
#include <utility>
#include <vector>

#include "solver/verify/bookmark.hpp"
#include "solver/verify/frames.hpp"
#include "solver/verify/machine.hpp"

namespace gamesweep::verify {

// Checks the parts of format 2. A *lemma* is a fact that one part keeps and a later part cites. Nobody states
// it: it is worked out by the one, and held until the last of the others is done. Parts that wait for no
// lemma are checked side by side.
template <std::size_t Size>
class PartChecker {
 public:
  PartChecker(const Game& game, const Source& source, const Means& means)
      : game_(game), source_(source), means_(means), free_(means.memory) {}

  Verified check(std::uint64_t offset, const std::vector<std::size_t>& heroes) {
    while (offset < source_.size) offset = list_part(offset);
    for (const std::size_t hero : heroes) {
      require(
          std::ranges::any_of(parts_, [&](const Part& part) { return part.hero == hero && part.concludes; }),
          "no part concludes the proof, so it is unfinished or cut short");
    }
    if (means_.bookmark != nullptr) resume(BookmarkReader(*means_.bookmark, game_.size(), means_));
    {
      std::vector<std::jthread> helpers;
      try {
        while (helpers.size() + 1 < std::min(means_.threads, parts_.size()))
          helpers.emplace_back([this] { work(); });
      } catch (const std::system_error&) {  // NOLINT(bugprone-empty-catch): fewer threads do the same work.
      }
      work();
    }
    if (failure_ && can_go_on_ && means_.new_bookmark != nullptr)
      pause(BookmarkWriter(*means_.new_bookmark, game_.size()));
    if (failure_) std::rethrow_exception(failure_);
    return {game_.claim(), steps_, parts_.size()};
  }

 private:
  static constexpr std::uint8_t countless = UINT8_MAX;

  struct Part {
    Frame header;
    Frame steps;
    std::size_t hero = 0;
    bool concludes = false;
    std::size_t bytes = 0;      // What checking it takes, its stack aside.
    std::size_t waits_for = 0;  // The parts before this one must be done.
    bool done = false;
    std::unique_ptr<Run<Size>> paused;
    std::mutex mutex;                     // For the two below.
    std::vector<std::uint8_t> citations;  // Still to come, of each kept fact.
    std::unordered_map<std::uint32_t, Fact<Size>> lemmas;
  };

  void spend(std::size_t bytes) {
    require_memory(bytes <= free_);
    free_ -= bytes;
  }

  // Calls `visit(source, fact)` for each lemma that a header cites, with that part's mutex held.
  template <typename Visit>
  void for_each_citation(std::size_t number, std::string_view header, const Visit& visit) {
    std::unique_lock<std::mutex> lock;
    const auto open_group = [&](std::size_t source) {
      require(parts_[source].hero == parts_[number].hero, "it cites a fact of the other player's proof");
      lock = {};  // Never two at once.
      lock = std::unique_lock(parts_[source].mutex);
    };
    const auto cite = [&](std::size_t source, std::uint64_t fact) {
      require(fact < parts_[source].citations.size(), "it cites a fact that is not kept");
      visit(source, static_cast<std::uint32_t>(fact));
    };
    PartHeader(header).for_each_citation(number, cite, open_group);
  }

  std::uint64_t list_part(std::uint64_t offset) {
    means_.stop_if_asked();
    Part& part = parts_.emplace_back();
    part.header = Frame::at(source_, offset);
    part.steps = Frame::at(source_, part.header.end());
    require_memory(part.header.size <= free_);
    const std::string header = part.header.read(source_);
    const PartHeader fields(header);
    part.hero = fields.hero();
    part.concludes = fields.concludes();
    const std::size_t kept = fields.kept();
    require(kept < part.steps.size, "a part keeps more facts than it has steps");
    spend(sizeof(Part) + kept);
    part.citations.resize(kept);
    part.bytes = header.size() + part.steps.size + kept * fact_bytes<Size>;
    for_each_citation(parts_.size() - 1, header, [&](std::size_t source, std::uint32_t fact) {
      if (std::uint8_t& count = parts_[source].citations[fact]; count < countless) ++count;
      part.waits_for = std::max(part.waits_for, source + 1);
      part.bytes += 2 * sizeof(void*);
    });
    return part.steps.end();
  }

  // Of the parts under way, only the earliest keeps its place, since a later check may have fewer threads.
  void pause(BookmarkWriter out) const {
    out.number(steps_);
    for (const Part& part : parts_) {
      out.number(part.done ? 1 : 0);
      out.bytes(part.citations.data(), part.citations.size());
      for (std::uint32_t fact = 0; part.done && fact < part.citations.size(); ++fact) {
        if (part.citations[fact] > 0) out.fact(part.lemmas.at(fact));
      }
    }
    const Run<Size> fresh;
    out.run(parts_[done_].paused ? *parts_[done_].paused : fresh);
  }

  void resume(BookmarkReader in) {
    steps_ = in.number();
    for (Part& part : parts_) {
      part.done = in.number() == 1;
      in.bytes(part.citations.data(), part.citations.size());
      for (std::uint32_t fact = 0; part.done && fact < part.citations.size(); ++fact) {
        if (part.citations[fact] > 0) spend(bytes_of(part.lemmas[fact] = in.fact<Size>()));
      }
    }
    next_ = done_ = first_undone(0);
    require_memory(parts_.at(done_).bytes <= free_);
    parts_[done_].paused = std::make_unique<Run<Size>>(in.run<Size>());
  }

  [[nodiscard]] std::size_t first_undone(std::size_t number) const {
    while (number < parts_.size() && parts_[number].done) ++number;
    return number;
  }

  // Parts begin in order, so the earliest that is not done can always go on.
  void work() {
    std::unique_lock lock(mutex_);
    while (true) {
      changed_.wait(lock, [&] { return failure_ || next_ == parts_.size() || may_begin(parts_[next_]); });
      if (failure_ || next_ == parts_.size()) return;
      const std::size_t number = std::exchange(next_, first_undone(next_ + 1));
      const std::size_t granted = std::min(free_, wish_of(parts_[number]));
      free_ -= granted;
      ++running_;
      lock.unlock();
      Tally tally;
      std::exception_ptr failure;
      bool can_go_on = true;
      try {
        tally = check_part(number, granted);
      } catch (Rejected& error) {
        error.add_place(" in part " + std::to_string(number + 1));
        failure = std::current_exception();
        can_go_on = dynamic_cast<const TooLittleMemory*>(&error) != nullptr;
      } catch (const Stopped&) {
        failure = std::current_exception();
      } catch (...) {
        failure = std::current_exception();
        can_go_on = false;
      }
      lock.lock();
      if (!failure_ || (can_go_on_ && !can_go_on)) failure_ = failure;
      can_go_on_ &= can_go_on;
      --running_;
      free_ += granted + tally.freed - tally.held;
      steps_ += tally.steps;
      parts_[number].done = !failure;
      done_ = first_undone(done_);
      changed_.notify_all();
    }
  }

  // A stack and long lists of heads take more than a header tells.
  [[nodiscard]] std::size_t wish_of(const Part& part) const {
    return part.bytes + part.bytes / 4 + means_.memory / 8 / std::max<std::size_t>(means_.threads, 1) +
           (1U << 20U);
  }
  [[nodiscard]] bool may_begin(const Part& part) const {
    return part.waits_for <= done_ && (running_ == 0 || wish_of(part) <= free_);
  }

  struct Tally {
    std::uint64_t steps = 0;
    std::size_t held = 0;  // Bytes of new lemmas.
    std::size_t freed = 0;
  };

  Tally check_part(std::size_t number, std::size_t memory) {
    Part& part = parts_[number];
    means_.stop_if_asked();
    require_memory(part.bytes <= memory);
    const std::string header = part.header.read(source_);
    const std::string steps = part.steps.read(source_);
    std::vector<const Fact<Size>*> cited;
    for_each_citation(number, header, [&](std::size_t source, std::uint32_t fact) {
      cited.push_back(&parts_[source].lemmas.at(fact));
    });
    Reader reader(steps);
    Machine<Size> machine(game_, part.hero, reader, cited);
    if (const auto paused = std::move(part.paused)) machine.resume(std::move(*paused));
    try {
      machine.run(memory - steps.size(), means_);
    } catch (const Stopped&) {
      part.paused = std::make_unique<Run<Size>>(std::move(machine).pause());
      throw;
    }
    if (part.concludes) machine.conclude();
    require(reader.at_end(), "there is more after the steps");
    require(machine.kept().size() == part.citations.size(), "the header miscounts the kept facts");

    Tally tally{machine.steps()};
    for_each_citation(number, header, [&](std::size_t source, std::uint32_t fact) {
      std::uint8_t& count = parts_[source].citations[fact];
      if (count != countless) --count;
      if (count > 0) return;
      tally.freed += bytes_of(parts_[source].lemmas.extract(fact).mapped());
    });
    for (std::uint32_t fact = 0; !machine.kept().empty(); ++fact, machine.kept().pop_front()) {
      if (part.citations[fact] == 0) continue;
      tally.held += bytes_of(machine.kept().front());
      part.lemmas.emplace(fact, std::move(machine.kept().front()));
    }
    return tally;
  }

  const Game& game_;
  const Source& source_;
  const Means& means_;
  std::deque<Part> parts_;

  std::mutex mutex_;  // For the rest, and `Part::done`.
  std::condition_variable changed_;
  std::size_t free_;
  std::size_t next_ = 0;
  std::size_t done_ = 0;  // How many parts from the first are all done.
  std::size_t running_ = 0;
  std::uint64_t steps_ = 0;
  std::exception_ptr failure_;
  bool can_go_on_ = true;  // No part has failed but by a stop, or for memory.
};

}  // namespace gamesweep::verify
