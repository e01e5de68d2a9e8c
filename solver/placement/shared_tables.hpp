#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <deque>
#include <memory>
#include <mutex>
#include <span>
#include <stdexcept>
#include <tuple>
#include <utility>

#include "solver/core/interner.hpp"
#include "solver/placement/engine.hpp"
#include "solver/placement/nimber_search.hpp"
#include "solver/values/canonical_forms.hpp"

namespace gamesweep::placement {

// All that the boards of one engine share. To its team it is one table.
template <std::size_t Words>
class SharedTables {
 public:
  SharedTables(std::shared_ptr<values::FormStore> store, std::size_t plain_threads)
      : store_(std::move(store)),
        records_(store_->memory()),
        nimbers_(store_->memory()),
        values_(store_->memory()),
        classes_(store_->memory()),
        team_(plain_threads) {}

  // Takes a record of `Conflicts`. The same gets the same number again.
  const Conflicts<Words>& add(std::span<const std::uint64_t> record) { return graphs_[add_record(record)]; }

  [[nodiscard]] const std::deque<Conflicts<Words>>& graphs() const { return graphs_; }
  [[nodiscard]] NimberTable<Words>& nimbers() { return nimbers_; }
  [[nodiscard]] ComponentTable<Words>& values() { return values_; }
  [[nodiscard]] GrowingTable<Words + 1>& classes() { return classes_; }
  [[nodiscard]] std::uint64_t nodes() const { return team_.nodes(); }

  values::CanonicalForms& forms_of(const TeamMember& member) {
    const std::scoped_lock lock(forms_mutex_);
    while (forms_.size() <= member.number()) forms_.emplace_back(store_);
    return forms_[member.number()];
  }

  // Throws Interrupted if the budget ends first.
  bool run(Budget& budget, const SearchTeam::Search& search) {
    const std::optional<bool> answer = team_.run(*this, budget, search);
    if (!answer) throw Interrupted();
    return *answer;
  }
  [[nodiscard]] std::uint64_t room(std::uint64_t nodes) {
    std::uint64_t least = UINT64_MAX;
    for_each_table([&](const auto& table) { least = std::min(least, table.room(nodes)); });
    return least;
  }
  void grow(const Budget& budget) {
    for_each_table([&](auto& table) { table.grow(budget); });
  }

  void save(ProgressWriter& writer) {
    writer.put(layout);
    records_.save(writer);
    store_->save(writer);
    for_each_table([&](const auto& table) { table.save(writer); });
  }
  void restore(ProgressReader& reader) {
    if (!reader.take_layout(layout)) return;
    if (!Records::read_saved(reader, [&](Records::List record) { return add_record(record); }) ||
        !store_->restore(reader))
      throw std::runtime_error("the saved progress of the boards does not fit");
    for_each_table([&](auto& table) { table.restore(reader); });
  }

 private:
  using Records = Interner<std::uint64_t>;
  // The top byte is the version, which includes the keys of flat boards.
  static constexpr std::uint32_t layout = 0x0100'0000 | Words;

  std::uint32_t add_record(Records::List record) {
    if (const std::optional<std::uint32_t> known = records_.find(record)) return *known;
    static_assert(Engine::most_boards - 1 <= UINT16_MAX);
    if (graphs_.size() == Engine::most_boards) throw Engine::Full();
    const std::uint32_t number = records_.intern(record);
    graphs_.emplace_back(record, static_cast<std::uint16_t>(number));
    return number;
  }

  void for_each_table(auto visit) {
    std::apply([&](auto&... tables) { (visit(tables), ...); },
               std::tuple_cat(nimbers_.tables(), values_.tables(), std::tie(classes_)));
  }

  std::shared_ptr<values::FormStore> store_;
  Records records_;
  std::deque<Conflicts<Words>> graphs_;
  NimberTable<Words> nimbers_;
  ComponentTable<Words> values_;
  GrowingTable<Words + 1> classes_;
  SearchTeam team_;
  std::mutex forms_mutex_;
  std::deque<values::CanonicalForms> forms_;  // One for each member.
};

}  // namespace gamesweep::placement
