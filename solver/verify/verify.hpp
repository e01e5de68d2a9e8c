#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <iosfwd>
#include <stdexcept>
#include <string>
#include <string_view>

#include "solver/verify/format.hpp"

namespace gamesweep::verify {

// The certificate does not prove its claim, or cannot be checked within the limits.
class Rejected : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;

  // Adds to the message where the check had got to.
  void add_place(const std::string& place) {
    std::runtime_error::operator=(std::runtime_error(what() + place));
  }
};

// The certificate may be sound, and pass with more memory.
class TooLittleMemory : public Rejected {
 public:
  explicit TooLittleMemory(const std::string& subject = "it")
      : Rejected(subject + " needs more memory than is allowed") {}
};

// `Means::should_stop` ended the check.
class Stopped : public std::runtime_error {
 public:
  Stopped() : std::runtime_error("the check was stopped") {}
};

struct Verified {
  Claim claim;
  std::uint64_t steps = 0;
  std::size_t parts = 0;  // None in format 1.
};

// A certificate that need not fit in memory.
struct Source {
  std::uint64_t size = 0;
  // Gives exactly `count` bytes, or throws. Called from several threads.
  std::function<std::string(std::uint64_t offset, std::size_t count)> read;
};

// What a check may use.
struct Means {
  std::size_t memory = 0;  // Bytes, roughly.
  std::size_t threads = 1;
  std::function<bool()> should_stop;    // May be empty. Called from several threads.
  std::function<void()> note_progress;  // Likewise. Called for each few thousand steps, or test of a strip.
  // A check of format 2 that is stopped, or runs out of memory, writes a *bookmark* here once it has begun
  // on the steps. May be null.
  std::ostream* new_bookmark = nullptr;
  // To go on from. It is believed, so the caller must be sure that it is what a check of the very same bytes
  // wrote. May be null.
  std::istream* bookmark = nullptr;

  void stop_if_asked() const {
    if (should_stop && should_stop()) throw Stopped();
  }
  void report_progress() const {
    if (note_progress) note_progress();
  }
};

// Throws Rejected or Stopped.
Verified check_certificate(const Source& source, const Means& means);

// What the checker needs for each fact that it keeps, on a board of so many cells.
std::size_t bytes_per_fact(std::size_t cells);

// Checks a certificate in one pass, with about `memory` bytes at most. Throws Rejected.
Verified check_certificate(std::string_view bytes, std::size_t memory);

}  // namespace gamesweep::verify
