#pragma once

#include <cstddef>
#include <functional>
#include <string>
#include <vector>

namespace gamesweep::jobs::html {

// A part of the page that can be cut short, such as a gallery's figures or a table's rows. A piece is made
// only while there is room.
struct Portion {
  std::size_t wanted = 0;
  std::function<std::string(std::size_t piece)> make;
  std::vector<std::string> pieces;  // The first of those wanted.

  [[nodiscard]] std::string joined(std::size_t begin, std::size_t end) const;
  [[nodiscard]] std::string joined() const { return joined(0, pieces.size()); }
};

// Whichever portion has taken least gets its next piece. So small portions are whole, large ones share what
// is left, and nothing is cut until the bytes are used up.
void share_out(const std::vector<Portion*>& portions, std::size_t bytes);

}  // namespace gamesweep::jobs::html
