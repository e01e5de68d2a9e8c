#pragma once

#include <cstddef>
#include <cstdint>
#include <deque>
#include <functional>
#include <span>
#include <stdexcept>
#include <string_view>
#include <tuple>
#include <vector>

#include "solver/core/budget.hpp"
#include "solver/core/memory_pool.hpp"
#include "solver/verify/format.hpp"
#include "solver/zigzag/boards.hpp"
#include "solver/zigzag/symmetry.hpp"

namespace gamesweep::zigzag::certificate {

// The budget ended before the certificate did.
class Interrupted : public std::runtime_error {
 public:
  Interrupted() : std::runtime_error("the certificate was not finished in time") {}
};

enum class FactId : std::uint32_t {};

// The steps of a certificate, as docs/certificates.md defines them. Nothing is checked here.
class ProofLog {
 public:
  // The steps name the cells of a mirror image of the claimed board, which `symmetry` leads to.
  ProofLog(std::size_t cells, const Symmetry& symmetry, MemoryPool& memory, Budget& budget);

  [[nodiscard]] Budget& budget() const { return budget_; }

  // Takes memory before it is needed, if the pool has that much, so that a search's table cannot.
  void set_aside(std::size_t bytes) { std::ignore = reservation_.try_resize(bytes); }
  // Accounts for the memory that the writer at work holds. Throws OutOfBudget.
  void set_writer_bytes(std::size_t bytes);

  void join(std::size_t count) {
    if (count != 1) add(verify::Step::join, count);
  }
  void move(Cell cell) { add(verify::Step::move, claimed(cell)); }
  void reply(Cell cell) { add(verify::Step::reply, claimed(cell)); }
  void shield() { add(verify::Step::shield); }
  void halt(Cell cell) { add(verify::Step::halt, claimed(cell)); }
  void pairs(std::span<const Edge> entries_and_answers);
  void seal(std::span<const Cell> theirs, std::span<const Cell> ours);
  void dead_end(Cell cell, Cell way_in);
  void detour(Cell one, Cell another);
  void mirror(const Symmetry& symmetry);
  void end();

  // Any fact may be kept: one that is never recalled takes no room in the certificate. Throws Interrupted
  // or OutOfBudget.
  FactId keep();
  void recall(FactId fact);

  // Hands over the whole certificate, piece by piece.
  void encode(const verify::Claim& claim, const std::function<void(std::string_view)>& write) const;

 private:
  // Marks a word that holds a number of the step before it.
  static constexpr auto plain_number = static_cast<verify::Step>(verify::step_codes - 1);

  void add(verify::Step step, std::size_t operand = 0) {
    words_.push_back(static_cast<std::uint32_t>(operand * verify::step_codes + static_cast<unsigned>(step)));
  }
  void add_cell(Cell cell) { add(plain_number, claimed(cell)); }
  [[nodiscard]] verify::Cell claimed(Cell cell) const { return claimed_[index(cell)]; }

  Budget& budget_;
  Reservation reservation_;
  std::size_t writer_bytes_ = 0;
  std::vector<verify::Cell> claimed_;
  std::deque<std::uint32_t> words_;
  std::vector<bool> recalled_;  // By FactId.
};

}  // namespace gamesweep::zigzag::certificate
