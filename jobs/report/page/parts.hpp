#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

#include "jobs/game/figures.hpp"
#include "jobs/store/results.hpp"

// Pieces of HTML. Arguments are plain text unless they are named `html`.
namespace gamesweep::jobs::html {

// `opening` is the tag's name and any attributes.
std::string element(std::string_view opening, std::string_view html);
std::string text_element(std::string_view opening, std::string_view text);
// Closed until the reader opens it.
std::string folded(std::string_view summary, std::string_view html);

std::string data_table(const Table& table, const std::vector<std::size_t>& columns);
std::string statistics_tiles(const Statistics& statistics);

// With its legend and notes, as many figures as fit in `bytes`. Galleries take turns, so that each gets some.
std::string galleries(const Figures& figures, std::size_t bytes);
// With its own legend.
std::string lone_figure(const Figure& figure);

}  // namespace gamesweep::jobs::html
