#pragma once

#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <istream>
#include <ostream>
#include <type_traits>

#include "solver/verify/machine.hpp"

// The bytes by which a stopped check goes on. docs/reference/certificates.md has their order.
namespace gamesweep::verify {

// A set is stored as the first bytes of its `std::bitset`.
static_assert(std::endian::native == std::endian::little && std::is_trivially_copyable_v<std::bitset<64>>);

class BookmarkWriter {
 public:
  BookmarkWriter(std::ostream& out, std::size_t cells) : out_(out), set_bytes_((cells + 7) / 8) {}

  void bytes(const void* first, std::size_t count) {
    out_.write(static_cast<const char*>(first), static_cast<std::streamsize>(count));
  }
  void number(std::uint64_t value) { bytes(&value, sizeof value); }

  template <std::size_t Size>
  void fact(const Fact<Size>& fact) {
    const std::array sets{&fact.zone, &fact.fence, &fact.wall, &fact.finishes};
    auto summary = static_cast<std::uint32_t>(32 * fact.heads.size() + (fact.by_hero ? 16 : 0));
    for (std::size_t set = 0; set < sets.size(); ++set) summary |= sets[set]->any() ? 1U << set : 0;
    bytes(&summary, sizeof summary);
    bytes(fact.heads.data(), fact.heads.size() * sizeof(Cell));
    for (const auto* set : sets) {
      if (set->any()) bytes(set, set_bytes_);
    }
  }

  template <std::size_t Size>
  void run(const Run<Size>& run) {
    for (const std::uint64_t value : {run.steps, run.bytes_read, run.stack.size(), run.kept.size()})
      number(value);
    for (const Fact<Size>& each : run.stack) fact(each);
    for (const Fact<Size>& each : run.kept) fact(each);
  }

 private:
  std::ostream& out_;
  std::size_t set_bytes_;
};

class BookmarkReader {
 public:
  BookmarkReader(std::istream& in, std::size_t cells, const Means& means)
      : in_(in), set_bytes_((cells + 7) / 8), means_(means) {}

  void bytes(void* first, std::size_t count) {
    if (!in_.read(static_cast<char*>(first), static_cast<std::streamsize>(count)))
      throw std::runtime_error("the bookmark of a check cannot be read to its end");
  }
  std::uint64_t number() {
    std::uint64_t value = 0;
    bytes(&value, sizeof value);
    return value;
  }

  template <std::size_t Size>
  Fact<Size> fact() {
    if (++facts_ % 65536 == 0) means_.stop_if_asked();
    std::uint32_t summary = 0;
    bytes(&summary, sizeof summary);
    Fact<Size> fact{.by_hero = (summary & 16U) != 0, .heads = Cells(summary / 32)};
    bytes(fact.heads.data(), fact.heads.size() * sizeof(Cell));
    for (auto* set : {&fact.zone, &fact.fence, &fact.wall, &fact.finishes}) {
      if (summary % 2 == 1) bytes(set, set_bytes_);
      summary /= 2;
    }
    return fact;
  }

  template <std::size_t Size>
  Run<Size> run() {
    Run<Size> run{.steps = number(), .bytes_read = number()};
    run.stack.resize(number());
    run.kept.resize(number());
    for (Fact<Size>& each : run.stack) each = fact<Size>();
    for (Fact<Size>& each : run.kept) each = fact<Size>();
    return run;
  }

 private:
  std::istream& in_;
  std::size_t set_bytes_;
  const Means& means_;
  std::uint64_t facts_ = 0;
};

}  // namespace gamesweep::verify
