#pragma once

#include <algorithm>
#include <numeric>
#include <random>

#include "solver/impartial/one_way.hpp"
#include "solver/impartial/period.hpp"
#include "solver/impartial/piece.hpp"
#include "tests/positions/conformance.hpp"
#include "tests/support/vector_levels.hpp"

namespace gamesweep::impartial {
using positions::BruteForce;
using positions::endless;
using positions::test_memory;
}  // namespace gamesweep::impartial

// Each game written out from its rules, with none of the solvers' theory.
namespace gamesweep::impartial::rules {

using Random = std::mt19937_64;

// From `least` to `most`, the same with every standard library.
inline int pick(Random& random, int least, int most) {
  return least + static_cast<int>(random() % (most - least + 1));
}

// The least period that holds on the second half of a long stretch, and where it starts.
inline Period observed_period(const std::vector<std::uint64_t>& values) {
  for (std::size_t length = 1;; ++length) {
    std::size_t start = values.size() - length;
    while (start > 0 && values[start - 1] == values[start - 1 + length]) --start;
    if (start < values.size() / 4) return {start, length};
  }
}

inline BruteForce<Heap> subtraction(const std::vector<std::uint32_t>& set) {
  return BruteForce<Heap>([set](Heap heap) {
    std::map<std::string, Heap> moves;
    for (const Heap take : set) {
      if (take <= heap) moves[std::to_string(take)] = heap - take;
    }
    return moves;
  });
}

inline BruteForce<Square> piece(const std::vector<Step>& steps, const std::vector<Step>& slides) {
  return BruteForce<Square>([=](Square from) {
    std::map<std::string, Square> moves;
    const auto go = [&](Step step, int times) {
      const int row = static_cast<int>(from.row) + times * step.row;
      const int col = static_cast<int>(from.col) + times * step.col;
      if (row < 0 || col < 0) return false;
      moves[std::to_string(row) + "," + std::to_string(col)] = {static_cast<Heap>(row),
                                                                static_cast<Heap>(col)};
      return true;
    };
    for (const Step step : steps) go(step, 1);
    for (const Step slide : slides) {
      for (int times = 1; go(slide, times);) ++times;
    }
    return moves;
  });
}

using Heaps = std::multiset<Heap>;

// Every way to share a total among up to three heaps, in ascending order.
inline std::vector<std::vector<Heap>> shares_of(Heap total) {
  std::vector<std::vector<Heap>> shares;
  for (Heap small = 0; 3 * small <= total; ++small) {
    for (Heap middle = small; small + 2 * middle <= total; ++middle) {
      std::erase(shares.emplace_back(std::vector{small, middle, total - small - middle}), 0);
    }
  }
  return shares;
}

// `digits[k]` is the digit for taking k. With `unequal`, a split that takes nothing leaves unequal heaps. The
// heaps are searched together, not as a sum.
inline BruteForce<Heaps> octal(const std::vector<int>& digits, bool unequal = false) {
  return BruteForce<Heaps>([digits, unequal](const Heaps& heaps) {
    std::map<std::string, Heaps> moves;
    for (const Heap heap : heaps) {
      for (Heap take = 0; take < digits.size() && take <= heap; ++take) {
        for (const std::vector<Heap>& left : shares_of(heap - take)) {
          if ((digits[take] >> left.size() & 1) == 0 || (unequal && take == 0 && left[0] == left[1]))
            continue;
          Heaps after = heaps;
          after.erase(after.find(heap));
          after.insert(left.begin(), left.end());
          std::string name;
          for (const Heap part : left) name += (name.empty() ? "" : "+") + std::to_string(part);
          moves[(heaps.size() > 1 ? std::to_string(heap) + ">" : "") + (left.empty() ? "0" : name)] = after;
        }
      }
    }
    return moves;
  });
}

// A code, and its digits written out as far as any test needs them.
struct Code {
  std::string text;
  std::vector<int> digits;
  bool unequal = false;
};

// `base` is 8 or 16. The last `repeating` digits repeat.
inline Code random_code(Random& random, int base, int repeating, std::size_t written_out = 400) {
  const int whole = pick(random, 0, 5);
  Code code{whole == 0 ? "4." : whole == 1 ? "4!." : "0.", {whole < 2 ? 4 : 0}, whole == 1};
  for (int left = repeating + pick(random, repeating > 0 ? 0 : 1, 3); left > 0; --left) {
    if (left == repeating) code.text += '[';
    code.text += "0123456789abcdef"[code.digits.emplace_back(pick(random, 0, base - 1))];
  }
  if (repeating > 0) code.text += ']';
  while (repeating > 0 && code.digits.size() < written_out)
    code.digits.push_back(code.digits.end()[-repeating]);
  return code;
}

inline BruteForce<Heap> nim_heap() {
  std::vector<std::uint32_t> every_take(100);
  std::iota(every_take.begin(), every_take.end(), 1);
  return subtraction(every_take);
}

template <typename First, typename Second>
BruteForce<std::pair<First, Second>> sum(const BruteForce<First>& first, const BruteForce<Second>& second) {
  return BruteForce<std::pair<First, Second>>([=](const std::pair<First, Second>& state) {
    std::map<std::string, std::pair<First, Second>> moves;
    for (const auto& [name, next] : first.moves(state.first)) moves["1:" + name] = {next, state.second};
    for (const auto& [name, next] : second.moves(state.second)) moves["2:" + name] = {state.first, next};
    return moves;
  });
}

struct Arrow {
  Vertex from;
  Vertex to;
};

inline BruteForce<Vertex> one_way(const std::vector<Arrow>& arrows) {
  return BruteForce<Vertex>([arrows](Vertex from) {
    std::map<std::string, Vertex> moves;
    for (const Arrow arrow : arrows) {
      if (arrow.from == from) moves[std::to_string(arrow.to)] = arrow.to;
    }
    return moves;
  });
}

// Without a cycle, among 23 vertices whose numbers do not show the order.
inline std::vector<Arrow> random_arrows(Random& random) {
  std::vector<Arrow> arrows;
  for (int count = pick(random, 0, 90); count > 0; --count) {
    const int from = pick(random, 1, 22);
    arrows.push_back(
        {static_cast<Vertex>(from * 7 % 23), static_cast<Vertex>(pick(random, 0, from - 1) * 7 % 23)});
  }
  return arrows;
}

// The place after the bracket that closes the one at `open`.
inline std::size_t after_bracket(const std::string& text, std::size_t open) {
  int depth = 0;
  do {
    depth += text[open] == '(' ? 1 : text[open] == ')' ? -1 : 0;
    ++open;
  } while (depth > 0);
  return open;
}

inline BruteForce<std::string> pruning() {
  return BruteForce<std::string>([](const std::string& garden) {
    std::map<std::string, std::string> moves;
    for (std::size_t place = 0; place < garden.size(); ++place) {
      if (garden[place] != '(') continue;
      const std::string twig = std::to_string(moves.size() + 1);
      moves[twig] = garden.substr(0, place) + garden.substr(after_bracket(garden, place));
    }
    return moves;
  });
}

// A board is written with `o` for each small loop. A move circles the first loops of a region, small ones
// first.
inline BruteForce<std::string> loops(bool only_three) {
  return BruteForce<std::string>([only_three](const std::string& board) {
    std::map<std::string, std::string> moves;
    int region = 0;
    for (std::size_t start = 0; start <= board.size(); ++start) {
      if (start > 0 && board[start - 1] != '(') continue;
      std::vector<std::string> inside;
      std::size_t end = start;
      for (; end < board.size() && board[end] != ')'; end = after_bracket(board, end)) {
        inside.push_back(board.substr(end, after_bracket(board, end) - end));
      }
      const auto small = std::erase(inside, "o");
      inside.insert(inside.begin(), small, "o");
      for (std::size_t count = 3; count < inside.size() && (count == 3 || !only_three); ++count) {
        std::string after = board.substr(0, start) + "(";
        for (std::size_t loop = 0; loop < inside.size(); ++loop)
          after += (loop == count ? ")" : "") + inside[loop];
        const bool is_nested = board.find('(') != std::string::npos;
        moves[(is_nested ? std::to_string(region) + ":" : "") + std::to_string(count)] =
            after + board.substr(end);
      }
      ++region;
    }
    return moves;
  });
}

}  // namespace gamesweep::impartial::rules
