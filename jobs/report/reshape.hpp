#pragma once

#include <cstddef>
#include <iosfwd>
#include <string>

#include "jobs/report/table_writer.hpp"

// Tables in the shapes that papers use. What cannot take the shape throws ConfigError.
namespace gamesweep::jobs {

struct PivotColumns {
  std::size_t down = 0;
  std::size_t across = 0;
  std::size_t value = 0;
};

// A two-way table. Rows that share a place must agree, unless they are outcomes from several starts of one
// game: that place lists them, as in `first/second`. An entry that an unfinished row lacks is `unknown`. For
// readers, the corner names both columns; for programs, only `down`. The table must outlive the view.
TableView pivot(const Table& table, PivotColumns columns, TableFormat format);

// A column for each dimension but the last, whose places run across. One dimension gives places and values.
// Codes become their labels. The array must outlive the view.
TableView array_view(const Array& array, TableFormat format);

// An OEIS b-file: lines of `n a(n)` for consecutive n. Of two integer columns, the first is n; the entries of
// a lone one are sorted and numbered from 1. Returns how many terms at the end were empty, and so left out.
std::size_t write_bfile(std::ostream& out, const TableView& view);

}  // namespace gamesweep::jobs
