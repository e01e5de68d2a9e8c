#include "jobs/games/impartial/subtraction_routes.hpp"

#include <algorithm>
#include <utility>

#include "jobs/positions/columns.hpp"

namespace gamesweep::jobs {
namespace {

using impartial::Heap;

constexpr Heap longest_route_text = 4096;

std::string route_text(const ProvedRoute& route, Heap first, Heap count) {
  std::string text;
  for (Heap step = 0; step < std::min(count, longest_route_text); ++step)
    text += route.letters[route.at(first + step)];
  return count > longest_route_text ? text + "..." : text;
}

}  // namespace

std::vector<Column> route_columns() {
  return {
      answer_column("preperiod", ColumnType::integer,
                    "The least heap from which wins and losses repeat, or in a partisan game the classes"),
      answer_column("period", ColumnType::integer, "Their least period"),
      answer_column("lead_in", ColumnType::text,
                    "The winning route before the period: 1 is a win, 0 a loss, and a letter a class"),
      answer_column("block", ColumnType::text,
                    "The block of the route that repeats. Both stop with `...` after 4096")};
}

Row ProvedRoute::entries() const {
  return {integer(period.start), integer(period.length), route_text(*this, 0, period.start),
          route_text(*this, period.start, period.length)};
}

bool ProvedRoute::is_cut() const { return std::max(period.start, period.length) > longest_route_text; }

Array ProvedRoute::whole(const std::string& name, std::vector<std::string> labels) const {
  std::vector<std::int8_t> codes(period.start + period.length);
  for (Heap heap = 0; heap < codes.size(); ++heap) codes[heap] = static_cast<std::int8_t>(at(heap));
  return {"routes/" + path_name(name), {"heap"}, {codes.size()}, std::move(codes), std::move(labels)};
}

}  // namespace gamesweep::jobs
