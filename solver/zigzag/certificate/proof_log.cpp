#include "solver/zigzag/certificate/proof_log.hpp"

#include <cassert>
#include <stdexcept>
#include <string>

#include "solver/zigzag/certificate/encoding.hpp"

namespace gamesweep::zigzag::certificate {

using verify::Step;
using verify::step_codes;

ProofLog::ProofLog(std::size_t cells, const Symmetry& symmetry, MemoryPool& memory, Budget& budget)
    : budget_(budget), reservation_(memory), claimed_(cells) {
  for (std::size_t cell = 0; cell < cells; ++cell)
    claimed_[cell] = static_cast<verify::Cell>(index(symmetry.original(cell_at(cell))));
}

void ProofLog::add_pairs(Step step, std::span<const Edge> entries_and_answers) {
  add(step, entries_and_answers.size());
  for (const Edge& pair : entries_and_answers) add_cell(pair.first);
  for (const Edge& pair : entries_and_answers) add_cell(pair.second);
}

void ProofLog::seal(std::span<const Cell> theirs, std::span<const Cell> ours) {
  add(Step::seal, theirs.size());
  for (const Cell cell : theirs) add_cell(cell);
  add_number(ours.size());
  for (const Cell cell : ours) add_cell(cell);
}

void ProofLog::dead_end(Cell cell, Cell way_in) {
  add(Step::dead_end, claimed(cell));
  add_cell(way_in);
}

void ProofLog::detour(Cell one, Cell another) {
  add(Step::detour, claimed(one));
  add_cell(another);
}

void ProofLog::mirror(const Symmetry& symmetry) {
  std::vector<Cell> images(claimed_.size());
  for (std::size_t cell = 0; cell < images.size(); ++cell)
    images[claimed_[cell]] = symmetry.image(cell_at(cell));
  add(Step::mirror);
  for (const Cell image : images) add_cell(image);
}

void ProofLog::end() {
  add(Step::end);
  facts_ = {};
}

FactId ProofLog::keep() {
  constexpr std::size_t facts_between_polls = 1024;
  const std::size_t number = recalled_.size();
  if (number % facts_between_polls == facts_between_polls - 1) {
    if (number >= UINT32_MAX / step_codes) throw std::length_error("the certificate has too many facts");
    if (budget_.exhausted()) throw Interrupted();
    budget_.add_work(facts_between_polls);
    // The words with their overhead and their encoding, and the numbers that `steps` gives the facts.
    const std::size_t needed = facts_.bytes() + words_.size() * 7 + recalled_.size() * 5;
    if (needed > reservation_.bytes()) reservation_.resize(needed);
  }
  add(Step::keep);
  recalled_.push_back(false);
  return static_cast<FactId>(number);
}

void ProofLog::recall(FactId fact) {
  assert(static_cast<std::size_t>(fact) < recalled_.size());
  recalled_[static_cast<std::size_t>(fact)] = true;
  add(Step::recall, static_cast<std::size_t>(fact));
}

bool ProofLog::enter(const FactKey& key, std::size_t /*size*/) {
  const FactNote* known = facts_.find(key);
  if (known != nullptr) recall(FactId{known->fact});
  return known == nullptr;
}

void ProofLog::leave(const FactKey& key) { facts_.add(key, {.fact = static_cast<std::uint32_t>(keep())}); }

std::string ProofLog::steps(std::span<const Stretch> stretches, std::span<const std::uint32_t> lemma_places,
                            std::vector<std::uint32_t>& kept_up_to) const {
  std::string bytes;
  kept_up_to.reserve(recalled_.size());
  std::uint64_t kept = 0;
  std::size_t place = 0;
  for (const std::uint32_t word : words_) {
    while (!stretches.empty() && place >= stretches.front().end) stretches = stretches.subspan(1);
    const bool wanted = !stretches.empty() && place >= stretches.front().begin;
    ++place;
    const auto step = static_cast<Step>(word % step_codes);
    const std::uint32_t operand = word / step_codes;
    if (step == Step::keep) {
      if (wanted && recalled_[kept_up_to.size()]) {
        ++kept;
        put_number(bytes, word);
      }
      kept_up_to.push_back(static_cast<std::uint32_t>(kept));
    } else if (wanted && (step == Step::recall || (step == lemma_mark && operand > 0))) {
      const std::uint64_t back =
          step == Step::recall ? kept - kept_up_to[operand] : kept + lemma_places[operand - 1];
      put_number(bytes, back * step_codes + static_cast<unsigned>(Step::recall));
    } else if (wanted) {
      put_number(bytes, step == number_mark && operand > 0 ? operand - 1 : word);
    }
  }
  return bytes;
}

void ProofLog::encode(const verify::Claim& claim, const std::function<void(std::string_view)>& write) const {
  std::vector<std::uint32_t> kept_up_to;
  const std::string proofs = steps({{Stretch{0, words_.size()}}}, {}, kept_up_to);
  encode_whole(claim, {&proofs, 1}, write);
}

}  // namespace gamesweep::zigzag::certificate
