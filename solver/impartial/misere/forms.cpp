#include "solver/impartial/misere/forms.hpp"

#include <algorithm>
#include <cassert>
#include <stdexcept>
#include <string>
#include <utility>

namespace gamesweep::impartial {
namespace {

constexpr Form heap_of_one{0, 1};

void keep_distinct(std::vector<Form>& forms) {
  std::ranges::sort(forms);
  forms.erase(std::unique(forms.begin(), forms.end()), forms.end());
}

}  // namespace

Forms::Forms(MemoryPool& memory)
    : lists_(memory),
      genus_of_list_(memory),
      atom_options_(memory),
      atoms_(memory),
      frames_(memory),
      waiting_(memory) {
  lists_.intern({});
}

Form Forms::sum(Form one, Form other) {
  const std::uint32_t small = 2 * (one.twos() + other.twos()) + (one.ones() ^ other.ones());
  if (one.atoms == 0 || other.atoms == 0) return {one.atoms | other.atoms, small};
  merged_.resize(lists_[one.atoms].size() + lists_[other.atoms].size());
  std::ranges::merge(lists_[one.atoms], lists_[other.atoms], merged_.begin());
  return {lists_.intern(merged_), small};
}

Form Forms::nim_heap(Heap size, Pace& pace) {
  if (size > largest_nim_heap) {
    throw std::length_error("beside a game that needs a search, a Nim heap has at most " +
                            std::to_string(largest_nim_heap) + " objects in misère play");
  }
  while (nim_heaps_.size() <= size) nim_heaps_.push_back(with_options(nim_heaps_, pace));
  return nim_heaps_[size];
}

std::uint64_t Forms::height(Form form) const {
  std::uint64_t height = form.small;
  for (const std::uint32_t atom : lists_[form.atoms]) height += atoms_[atom].height;
  return height;
}

bool Forms::is_tame(std::uint32_t list) const {
  return std::ranges::none_of(lists_[list],
                              [&](auto atom) { return atoms_[atom].temper == Temper::unknown; });
}

// `visit` must not make forms, since that would overwrite `rest_` and `merged_`.
template <typename Visit>
void Forms::for_each_option(std::uint32_t list, Visit visit) {
  const std::span<const std::uint32_t> parts = lists_[list];
  for (std::size_t place = 0; place < parts.size(); ++place) {
    if (place > 0 && parts[place] == parts[place - 1]) continue;
    const std::span<const std::uint32_t> words = atom_options_[parts[place]];
    rest_.assign(parts.begin(), parts.end());
    rest_.erase(rest_.begin() + static_cast<std::ptrdiff_t>(place));
    // Options are sorted, so those that differ only in their small heaps share a look-up.
    std::uint32_t atoms = 0;
    for (std::size_t word = 0; word < words.size(); word += 2) {
      if (word == 0 || words[word] != words[word - 2]) {
        const std::span<const std::uint32_t> left = lists_[words[word]];
        merged_.resize(rest_.size() + left.size());
        std::ranges::merge(rest_, left, merged_.begin());
        atoms = lists_.intern(merged_);
      }
      visit(Form{atoms, words[word + 1]});
    }
  }
}

// Sorted and distinct.
std::vector<Form> Forms::options_of(Form form) {
  std::vector<Form> options;
  for_each_option(form.atoms, [&](Form option) {
    options.push_back({option.atoms, sum({0, option.small}, {0, form.small}).small});
  });
  if (form.ones() > 0) options.push_back({form.atoms, form.small - 1});
  if (form.twos() > 0)
    options.insert(options.end(), {{form.atoms, form.small - 2}, {form.atoms, (form.small - 2) ^ 1}});
  keep_distinct(options);
  return options;
}

// Conway's rule of reversible moves: G equals H if it has all the options of H, and H is an option of each of
// its others, since whoever wins with H answers such a move by moving to H. If H has no move, G must also be
// a win for the first player. Equal games have one genus, so that test covers this, and spares most others.
bool Forms::simplifies_to(const std::vector<Form>& options, const Genus& genus, Form simple, Pace& pace) {
  if (this->genus(simple, pace) != genus) return false;
  const std::vector<Form> kept = options_of(simple);
  return std::ranges::includes(options, kept) && std::ranges::all_of(options, [&](Form option) {
           pace.step(20 * kept.size() + 20);
           return std::ranges::binary_search(kept, option) ||
                  std::ranges::binary_search(options_of(option), simple);
         });
}

Form Forms::with_options(std::vector<Form> options, Pace& pace) {
  if (options.empty()) return {};
  keep_distinct(options);
  for (const Form option : options) search(option.atoms, pace);
  const Genus genus = genus_from(options);

  // If any option is reversible, then so is the highest, and H is among its options.
  const Form highest = std::ranges::max(options, {}, [&](Form option) { return height(option); });
  std::vector<Form> candidates = options_of(highest);
  // If none is, G may still be a heap of two, or one of its options with a heap of one beside it.
  for (const Form option : options) candidates.push_back(sum(option, heap_of_one));
  candidates.push_back({0, 2});
  for (const Form simple : candidates) {
    pace.step(100);
    if (simplifies_to(options, genus, simple, pace)) return simple;
  }
  return add_atom(options, genus);
}

Form Forms::add_atom(const std::vector<Form>& options, const Genus& genus) {
  Atom facts{.normal = genus.normal()};
  std::vector<std::uint32_t> words;
  for (const Form option : options) {
    words.insert(words.end(), {option.atoms, option.small});
    facts.height = std::max(facts.height, height(option) + 1);
  }
  if (std::ranges::all_of(options, [&](Form option) { return is_tame(option.atoms); })) {
    if (genus.misere() == genus.normal()) facts.temper = Temper::firm;
    if (number(genus.misere()) + number(genus.normal()) == 1) facts.temper = Temper::fickle;
  }
  const std::uint32_t atom = atom_options_.intern(words);
  atoms_.resize(atom_options_.size());
  atoms_[atom] = facts;
  return {lists_.intern({&atom, 1}), 0};
}

Genus Forms::genus(Form form, Pace& pace) {
  search(form.atoms, pace);
  return genus_of_list_[form.atoms]->plus(form.twos(), form.ones());
}

// Depth first, on a stack of its own.
void Forms::search(std::uint32_t list, Pace& pace) {
  if (is_settled(list)) return;
  frames_.resize(0);
  waiting_.resize(0);
  const auto open = [&](std::uint32_t unsettled) {
    frames_.push_back({unsettled, waiting_.size(), waiting_.size()});
    for_each_option(unsettled, [&](Form option) { waiting_.push_back(option); });
    pace.step(50 * (waiting_.size() - frames_.back().first));
  };
  open(list);
  while (!frames_.empty()) {
    Frame& frame = frames_.back();
    while (frame.next < waiting_.size() && is_settled(waiting_[frame.next].atoms)) ++frame.next;
    if (frame.next < waiting_.size()) {
      open(waiting_[frame.next].atoms);
      continue;
    }
    settle(frame.list, genus_from(waiting_.view().subspan(frame.first)));
    waiting_.resize(frame.first);
    frames_.pop_back();
  }
}

// A sum of tame games needs no search: it is tame, and fickle exactly if every part is (Conway).
bool Forms::is_settled(std::uint32_t list) {
  if (list < genus_of_list_.size() && genus_of_list_[list] != nullptr) return true;
  if (!is_tame(list)) return false;
  Nimber normal = Nimber::zero;
  Temper temper = Temper::fickle;
  for (const std::uint32_t atom : lists_[list]) {
    normal = normal ^ atoms_[atom].normal;
    if (atoms_[atom].temper == Temper::firm) temper = Temper::firm;
  }
  settle(list, Genus::of_nim(normal, temper));
  return true;
}

void Forms::settle(std::uint32_t list, Genus genus) {
  genus_of_list_.resize(lists_.size());
  genus_of_list_[list] = &*genera_.insert(std::move(genus)).first;
}

// With n + 1 heaps of two, a move is made in the game, or takes one of the heaps down to one or to nothing.
// Once the options' values alternate, a value fixes the one two places on, so a return is for ever.
Genus Forms::genus_from(std::span<const Form> options) {
  assert(!options.empty());
  std::size_t settled = 0;
  mex_.start(options.size());
  for (const Form option : options) {
    const Genus& genus = *genus_of_list_[option.atoms];
    mex_.add(number(genus.normal()) ^ option.small % 4);
    settled = std::max(settled, genus.settled());
  }
  const Nimber normal{mex_.least_missing()};
  std::vector<Nimber> values;
  for (std::size_t twos = 0; twos < settled + 3 || values[twos - 1] != values[twos - 3]; ++twos) {
    mex_.start(options.size() + 2);
    for (const Form option : options) {
      mex_.add(number(genus_of_list_[option.atoms]->misere(twos + option.twos())) ^ option.ones());
    }
    if (twos > 0) {
      mex_.add(number(values.back()));
      mex_.add(number(values.back()) ^ 1);
    }
    values.push_back(Nimber{mex_.least_missing()});
  }
  assert(values.back() == (values[values.size() - 2] ^ Nimber{2}));
  return {normal, std::move(values)};
}

}  // namespace gamesweep::impartial
