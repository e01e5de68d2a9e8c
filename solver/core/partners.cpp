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
  std::uint32_t steps;
  std::uint32_t announcements;
  std::uint32_t keeps_path;
  std::uint32_t ends_search;
  std::uint64_t result_words;
  std::uint64_t nodes;
  std::uint64_t table_hits;
};
constexpr std::size_t heading_words = sizeof(NoteHeading) / sizeof(std::uint64_t);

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
  partners_->writers_.insert(member);
  const auto heading = std::bit_cast<std::array<std::uint64_t, heading_words>>(
      NoteHeading{.layout = layout_,
                  .member = static_cast<std::uint32_t>(member),
                  .steps = static_cast<std::uint32_t>(note.path.size()),
                  .announcements = static_cast<std::uint32_t>(note.announcements.size()),
                  .keeps_path = note.keeps_path ? 1U : 0U,
                  .ends_search = note.ends_search ? 1U : 0U,
                  .result_words = note.results.size(),
                  .nodes = note.nodes,
                  .table_hits = note.table_hits});
  using Part = std::span<const std::uint64_t>;
  for (const Part part : {Part(heading), Part(note.path), Part(note.announcements), Part(note.results)})
    partners_->outbox_.insert(partners_->outbox_.end(), part.begin(), part.end());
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

  const std::span steps = take(heading.steps);
  if (heading.keeps_path == 0) follow(sender, heading.member, steps);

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

// Moves the marks of a partner's member to the path that it is on now.
void JointSearch::follow(std::size_t sender, std::size_t member, std::span<const std::uint64_t> hashes) {
  std::vector<Partners::Step>& path = partners_->paths_[{sender, member}];
  const auto kept = static_cast<std::size_t>(
      std::ranges::mismatch(hashes, path, {}, {}, &Partners::Step::hash).in1 - hashes.begin());
  for (; path.size() > kept; path.pop_back()) {
    if (path.back().is_marked) slot_of(path.back().hash).leave();
  }
  for (const std::uint64_t hash : hashes.subspan(kept)) path.push_back({hash});
  // Also those whose slots were taken at the last try.
  for (Partners::Step& step : path) {
    if (step.is_marked) continue;
    step.is_marked = slot_of(step.hash).join(step.hash) != 0;
    if (step.is_marked && sender < partners_->number()) slot_of(step.hash).claim();
  }
}

// A search that was too short for a note is of no concern to the others.
void JointSearch::finish(bool is_decided) {
  if (partners_ == nullptr || partners_->writers_.empty()) return;
  for (const std::size_t member : partners_->writers_) {
    TeamNote last{.ends_search = is_decided};
    write(member, last);
  }
  partners_->writers_.clear();
  send();
}

}  // namespace gamesweep
