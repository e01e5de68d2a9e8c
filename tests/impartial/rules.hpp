#pragma once

#include <algorithm>
#include <random>

#include "solver/impartial/piece.hpp"
#include "tests/impartial/conformance.hpp"

// Each game written out from its rules, with none of the solvers' theory.
namespace gamesweep::impartial::rules {

using Random = std::mt19937_64;

// From `least` to `most`, the same with every standard library.
inline int pick(Random& random, int least, int most) {
  return least + static_cast<int>(random() % (most - least + 1));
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

// `digits[k]` is the digit for taking k. The heaps are searched together, not as a sum.
inline BruteForce<Heaps> octal(const std::vector<int>& digits) {
  return BruteForce<Heaps>([digits](const Heaps& heaps) {
    std::map<std::string, Heaps> moves;
    for (const Heap heap : heaps) {
      for (Heap take = 0; take < digits.size() && take <= heap; ++take) {
        for (Heap small = 0; 2 * small <= heap - take; ++small) {
          const Heap large = heap - take - small;
          if ((digits[take] & (large == 0 ? 1 : small == 0 ? 2 : 4)) == 0) continue;
          Heaps after = heaps;
          after.erase(after.find(heap));
          after.insert({small, large});
          after.erase(0);
          moves[(heaps.size() > 1 ? std::to_string(heap) + ">" : "") +
                (small > 0 ? std::to_string(small) + "+" : "") + std::to_string(large)] = after;
        }
      }
    }
    return moves;
  });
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
