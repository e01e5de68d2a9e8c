#include "solver/impartial/position.hpp"

#include <charconv>

namespace gamesweep::impartial {

std::vector<Heap> numbers_in(std::string_view name) {
  std::vector<Heap> numbers;
  for (std::size_t place = 0; (place = name.find_first_of("0123456789", place)) != std::string_view::npos;) {
    Heap number = 0;
    place = std::from_chars(name.data() + place, name.data() + name.size(), number).ptr - name.data();
    numbers.push_back(number <= 4 * largest_heap ? number : 0);
  }
  return numbers;
}

}  // namespace gamesweep::impartial
