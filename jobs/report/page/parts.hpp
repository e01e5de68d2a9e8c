#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

#include "jobs/game/figures.hpp"
#include "jobs/store/results.hpp"

// Pieces of HTML. Arguments are plain text unless they are named `html`.
namespace gamesweep::jobs::html {

inline constexpr std::size_t page_limit = 10'000'000;  // Bytes.

// `opening` is the tag's name and any attributes.
std::string element(std::string_view opening, std::string_view html);
std::string text_element(std::string_view opening, std::string_view text);
// Closed until the reader opens it.
std::string folded(std::string_view summary, std::string_view html);

// A whole page, with the style sheet and script of every report, and then a script of its own.
std::string document(std::string_view title, std::string_view body_html, std::string_view script = "");

// A row's entries as readers see them: on one line, with reals rounded and very long texts cut.
std::vector<std::string> entry_texts(const Table& table, std::size_t row,
                                     const std::vector<std::size_t>& columns);
// Its first `rows` rows.
std::string data_table(const Table& table, const std::vector<std::size_t>& columns, std::size_t rows);
std::string statistics_tiles(const Statistics& statistics, const Figures& figures);

std::string figure_element(const Figure& figure);
std::string legend_list(const Legend& legend);
// With its own legend.
std::string lone_figure(const Figure& figure);

}  // namespace gamesweep::jobs::html
