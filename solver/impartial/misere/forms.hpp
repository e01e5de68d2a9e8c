#pragma once

#include <cstddef>
#include <cstdint>
#include <set>
#include <span>
#include <vector>

#include "solver/core/interner.hpp"
#include "solver/core/pace.hpp"
#include "solver/impartial/vocabulary.hpp"

namespace gamesweep::impartial {

// A game up to equality in misère play, as a sum: some atoms, some Nim heaps of two, and perhaps one of one.
// An atom is a game that is given by its options, which are forms again. Equal forms are equal games.
//
// The small heaps are kept apart because a genus already covers them: the search visits a list of atoms once,
// however many of them stand beside it. Two heaps of one cancel.
struct Form {
  std::uint32_t atoms = 0;  // The number of a sorted list of atoms. List 0 is empty.
  std::uint32_t small = 0;  // Twice the number of heaps of two, plus that of heaps of one.

  [[nodiscard]] std::uint32_t twos() const { return small / 2; }
  [[nodiscard]] std::uint32_t ones() const { return small % 2; }
  auto operator<=>(const Form&) const = default;
};

// Makes forms, and finds the genus of each by a search of its sums. A call that throws Interrupted or
// OutOfBudget loses nothing that was known before.
class Forms {
 public:
  // A Nim heap is an atom with as many options as it has objects.
  static constexpr Heap largest_nim_heap = 4096;

  explicit Forms(MemoryPool& memory);

  Form sum(Form one, Form other);
  Form nim_heap(Heap size, Pace& pace);
  // The game with these options, which may repeat.
  Form with_options(std::vector<Form> options, Pace& pace);

  Genus genus(Form form, Pace& pace);
  // The number of lists of atoms so far.
  [[nodiscard]] std::size_t size() const { return lists_.size(); }

  void save(ProgressWriter& writer) const;
  // Into one that has not been used. If that fails, it must not be used either.
  bool restore(ProgressReader& reader);

 private:
  struct Atom {
    std::uint64_t height = 0;  // Above that of each option.
    Nimber normal = Nimber::zero;
    Temper temper = Temper::unknown;  // Known if the atom is tame, and so is all that follows from it.
  };
  struct Frame {
    std::uint32_t list = 0;
    std::size_t first = 0;  // Its options in `waiting_`.
    std::size_t next = 0;
  };

  [[nodiscard]] std::uint64_t height(Form form) const;
  [[nodiscard]] bool is_tame(std::uint32_t list) const;
  template <typename Visit>
  void for_each_option(std::uint32_t list, Visit visit);
  std::vector<Form> options_of(Form form);
  bool simplifies_to(const std::vector<Form>& options, const Genus& genus, Form simple, Pace& pace);
  Form add_atom(const std::vector<Form>& options, const Genus& genus);

  void search(std::uint32_t list, Pace& pace);
  bool is_settled(std::uint32_t list);
  void settle(std::uint32_t list, Genus genus);
  Genus genus_from(std::span<const Form> options);

  Interner<std::uint32_t> lists_;
  Storage<const Genus*> genus_of_list_;   // Null until it is known.
  std::set<Genus> genera_;                // Few are distinct.
  Interner<std::uint32_t> atom_options_;  // Two words for each option.
  Storage<Atom> atoms_;
  std::vector<Form> nim_heaps_{{0, 0}, {0, 1}, {0, 2}, {0, 3}};

  Storage<Frame> frames_;
  Storage<Form> waiting_;
  std::vector<std::uint32_t> rest_;
  std::vector<std::uint32_t> merged_;
  Mex mex_;
};

}  // namespace gamesweep::impartial
