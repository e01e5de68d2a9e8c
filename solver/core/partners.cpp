#include "solver/core/partners.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <cassert>
#include <cstring>
#include <iterator>

namespace gamesweep {
namespace {

// A letter is a run of notes. Each is this, and then its steps, announcements and results.
struct NoteHeading {
  std::uint32_t layout;
  std::uint32_t member;
  std::uint32_t kept_steps;  // Of the path in that member's last note.
  std::uint32_t new_steps;
  std::uint32_t announcements;
  std::uint32_t ends_search;
  std::uint64_t result_words;
  std::uint64_t nodes;
  std::uint64_t table_hits;
};
constexpr std::size_t heading_words = sizeof(NoteHeading) / sizeof(std::uint64_t);

// A whole path now and then makes up for letters that were lost.
constexpr unsigned notes_per_whole_path = 64;

}  // namespace

JointSearch::JointSearch(Budget& budget, std::uint32_t layout, Adopter adopt)
    : budget_(budget),
      layout_(layout),
      adopt_(std::move(adopt)),
      partners_(layout == 0 ? nullptr : budget.partners()) {
  if (partners_ != nullptr) budget_.set_partners(nullptr);
}

JointSearch::~JointSearch() {
  if (partners_ != nullptr) budget_.set_partners(partners_);
}

std::span<BusySlot> JointSearch::marks() {
  if (partners_->marks_.empty()) {
    partners_->marks_ = std::vector<BusySlot>(
        1024 * std::bit_ceil(std::clamp<std::size_t>(partners_->most_threads_, 16, 1024)));
  }
  return partners_->marks_;
}

BusySlot& JointSearch::slot_of(std::uint64_t hash) const {
  return partners_->marks_[hash & (partners_->marks_.size() - 1)];
}

void JointSearch::write(std::size_t member, TeamNote& note) {
  const std::scoped_lock lock(partners_->mutex_);
  Partners::ToldPath& told = partners_->told_[member];
  if (note.keeps_path) note.path = told.hashes;
  const std::size_t audience = processes();
  if (std::exchange(told.audience, audience) != audience || ++told.notes % notes_per_whole_path == 0)
    told.hashes.clear();
  const std::span fresh(std::ranges::mismatch(note.path, told.hashes).in1, note.path.end());
  const auto heading = std::bit_cast<std::array<std::uint64_t, heading_words>>(
      NoteHeading{.layout = layout_,
                  .member = static_cast<std::uint32_t>(member),
                  .kept_steps = static_cast<std::uint32_t>(note.path.size() - fresh.size()),
                  .new_steps = static_cast<std::uint32_t>(fresh.size()),
                  .announcements = static_cast<std::uint32_t>(note.announcements.size()),
                  .ends_search = note.ends_search ? 1U : 0U,
                  .result_words = note.results.size(),
                  .nodes = note.nodes,
                  .table_hits = note.table_hits});
  using Part = std::span<const std::uint64_t>;
  for (const Part part : {Part(heading), Part(fresh), Part(note.announcements), Part(note.results)})
    partners_->outbox_.insert(partners_->outbox_.end(), part.begin(), part.end());
  told.hashes.swap(note.path);
  for (TeamNote::Words* words : {&note.path, &note.announcements, &note.results}) words->clear();
}

void JointSearch::send() {
  TeamNote::Words letter;
  {
    const std::scoped_lock lock(partners_->mutex_);
    letter = partners_->outbox_;
    partners_->outbox_.clear();
  }
  partners_->send(letter);
}

JointSearch::News JointSearch::read(std::uint64_t most_results) {
  std::deque<Partners::Letter>& unread = partners_->unread_;
  if (unread.empty()) std::ranges::move(partners_->receive(), std::back_inserter(unread));
  News news;
  for (; !unread.empty() && news.results < most_results; unread.pop_front()) {
    for (std::span<const std::uint64_t> words = unread.front().words; !words.empty();)
      words = read_note(unread.front().sender, words, news);
  }
  return news;
}

// Returns the words that follow it.
std::span<const std::uint64_t> JointSearch::read_note(std::size_t sender,
                                                      std::span<const std::uint64_t> words, News& news) {
  const auto take = [&](std::size_t count) {
    assert(count <= words.size());
    return std::exchange(words, words.subspan(count)).first(count);
  };
  NoteHeading heading{};
  std::memcpy(&heading, take(heading_words).data(), sizeof heading);
  news.nodes += heading.nodes;
  news.table_hits += heading.table_hits;

  std::vector<Partners::Step>& path = partners_->paths_[{sender, heading.member}];
  for (; path.size() > heading.kept_steps; path.pop_back()) {
    if (path.back().is_marked) slot_of(path.back().hash).leave();
  }
  path.resize(heading.kept_steps);
  for (const std::uint64_t hash : take(heading.new_steps))
    path.push_back({hash, slot_of(hash).join(hash) != 0});

  const std::span announcements = take(heading.announcements);
  const std::span results = take(heading.result_words);
  if (heading.layout != layout_) return words;
  news.results += adopt_(results);
  news.ends_search |= heading.ends_search != 0;
  for (const std::uint64_t hash : announcements) {
    if (BusySlot::matches(slot_of(hash).state.load(std::memory_order_relaxed), hash))
      slot_of(hash).announce();
  }
  return words;
}

// A search that was too short for a note is of no concern to the others.
void JointSearch::finish(bool is_decided) {
  if (partners_ == nullptr || partners_->told_.empty()) return;
  for (const auto& [member, path] : partners_->told_) {
    TeamNote last{.ends_search = is_decided};
    write(member, last);
  }
  partners_->told_.clear();
  send();
}

}  // namespace gamesweep
