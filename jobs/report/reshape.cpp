#include "jobs/report/reshape.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <map>
#include <ostream>
#include <set>
#include <utility>

#include "jobs/game/charts.hpp"
#include "jobs/input/error.hpp"
#include "jobs/table/game_values.hpp"
#include "jobs/table/status.hpp"
#include "jobs/text/names.hpp"
#include "jobs/text/numbers.hpp"

namespace gamesweep::jobs {
namespace {

std::string corner_name(const std::string& down, const std::string& across, TableFormat format) {
  return format == TableFormat::csv || format == TableFormat::json ? down : down + " \\ " + across;
}

// The distinct entries of a column: numbers ascending, labels in their order, texts as they first appear.
class Heads {
 public:
  Heads(const Table& table, std::size_t column) {
    for (std::size_t row = 0; row < table.size(); ++row) {
      Value entry = table.at(row, column);
      if (places_.try_emplace(entry).second) entries_.push_back(std::move(entry));
    }
    const Column& described = table.columns()[column];
    if (described.type == ColumnType::category) {
      std::ranges::sort(entries_, {}, [&](const Value& entry) {
        return std::ranges::find(described.labels, to_text(entry));
      });
    } else if (has_long_reals(table, column)) {
      std::ranges::sort(entries_, {}, [&](const Value& entry) {
        const std::string digits = entry_text(described, entry);
        return digits.empty() ? -HUGE_VALL : std::stold(digits);
      });
    } else if (described.type != ColumnType::text) {
      std::ranges::sort(entries_);
    }
    for (std::size_t place = 0; place < entries_.size(); ++place) places_[entries_[place]] = place;
  }

  [[nodiscard]] const std::vector<Value>& entries() const { return entries_; }
  [[nodiscard]] std::size_t place_of(const Value& entry) const { return places_.at(entry); }

 private:
  std::vector<Value> entries_;
  std::map<Value, std::size_t> places_;
};

[[noreturn]] void refuse_clash(const Table& table, PivotColumns columns, std::size_t key, std::size_t one,
                               std::size_t other) {
  const auto entry = [&](std::size_t row, std::size_t column) {
    return cited(table.columns()[column].name + '=' + to_text(table.at(row, column)));
  };
  throw ConfigError(
      fmt::format("--pivot: at {} and {}, the row with {} has {}, but that with {} has {}. Keep "
                  "one row for each place with --where",
                  entry(one, columns.down), entry(one, columns.across), entry(one, key),
                  entry(one, columns.value), entry(other, key), entry(other, columns.value)));
}

// The entry of a place whose rows disagree. Each is compared with one that has another entry, which links
// them all.
std::string pooled_entry(const Table& table, PivotColumns columns, const RowList& rows) {
  const Column& described = table.columns()[columns.value];
  const bool pools = described.type == ColumnType::category && described.role == ColumnRole::answer;
  const std::vector<std::size_t> keys =
      pools ? keys_except(table, {start_keys.begin(), start_keys.end()}) : keys_except(table, {});
  const auto as_first = [&](std::size_t row) {
    return table.at(row, columns.value) == table.at(rows[0], columns.value);
  };
  const std::size_t dissenter = *std::ranges::find_if_not(rows, as_first);
  for (const std::size_t row : rows) {
    const std::size_t partner = as_first(row) ? dissenter : rows[0];
    for (const std::size_t key : keys) {
      if (table.at(row, key) != table.at(partner, key)) refuse_clash(table, columns, key, row, partner);
    }
  }
  if (!pools) refuse_clash(table, columns, 0, rows[0], dissenter);
  std::set<std::int32_t> codes;
  for (const std::size_t row : rows) codes.insert(table.codes(columns.value)[row]);
  std::string text;
  for (const std::int32_t code : codes)
    text += (text.empty() ? "" : "/") + (code < 0 ? "unknown" : described.labels.at(code));
  return text;
}

using BfileTerm = std::pair<std::int64_t, std::int64_t>;  // An empty value is `Table::empty_integer`.

std::int64_t integer_at(const TableView& view, std::size_t row, std::size_t column) {
  const Value entry = view.at(row, column);
  const auto* integer = std::get_if<std::int64_t>(&entry);
  return integer != nullptr ? *integer : Table::empty_integer;
}

// Ascending, and each once.
std::vector<BfileTerm> terms_of(const TableView& view) {
  const bool numbered = view.columns.size() == 2;
  std::vector<BfileTerm> terms;
  for (std::size_t row = 0; row < view.rows; ++row) {
    terms.emplace_back(integer_at(view, row, 0), numbered ? integer_at(view, row, 1) : 0);
    if (terms.back().first == Table::empty_integer)
      throw ConfigError(
          fmt::format("a b-file cannot be made: {} is empty in some row", cited(view.columns[0].name)));
  }
  std::ranges::sort(terms);
  terms.erase(std::unique(terms.begin(), terms.end()), terms.end());
  for (std::size_t i = 0; !numbered && i < terms.size(); ++i) terms[i] = {i + 1, terms[i].first};
  return terms;
}

}  // namespace

TableView pivot(const Table& table, PivotColumns columns, TableFormat format) {
  const Heads downs(table, columns.down);
  const Heads acrosses(table, columns.across);
  const std::size_t width = acrosses.entries().size();
  constexpr std::size_t most_places = 25'000'000;
  if (downs.entries().size() * width > most_places) {
    throw ConfigError(fmt::format("--pivot: a table of {} by {} is too large",
                                  grouped(downs.entries().size()), grouped(width)));
  }
  const std::size_t none = table.size();
  std::vector<std::size_t> rows(downs.entries().size() * width, none);
  const auto place_of = [&](std::size_t row) {
    return downs.place_of(table.at(row, columns.down)) * width +
           acrosses.place_of(table.at(row, columns.across));
  };
  std::map<std::size_t, RowList> mixed;  // By place.
  for (std::size_t row = 0; row < table.size(); ++row) {
    std::size_t& first = rows[place_of(row)];
    if (first == none) first = row;
    if (table.at(first, columns.value) != table.at(row, columns.value)) mixed.try_emplace(place_of(row));
  }
  for (std::size_t row = 0; row < table.size() && !mixed.empty(); ++row) {
    if (const auto found = mixed.find(place_of(row)); found != mixed.end()) found->second.push_back(row);
  }
  std::map<std::size_t, std::string> pooled;
  for (const auto& [place, sharers] : mixed) pooled[place] = pooled_entry(table, columns, sharers);
  TableView view{.columns = {table.columns()[columns.down]}, .rows = downs.entries().size()};
  view.columns[0].name = corner_name(view.columns[0].name, table.columns()[columns.across].name, format);
  if (holds_game_values(table.columns(), columns.down)) view.game_values.push_back(0);
  for (const Value& head : acrosses.entries()) {
    if (holds_game_values(table.columns(), columns.value)) view.game_values.push_back(view.columns.size());
    view.columns.push_back(table.columns()[columns.value]);
    view.columns.back().name = entry_text(table.columns()[columns.across], head);
  }
  view.at = [&table, columns, width, none, heads = downs.entries(), rows = std::move(rows),
             pooled = std::move(pooled)](std::size_t row, std::size_t column) -> Value {
    if (column == 0) return heads[row];
    const std::size_t place = row * width + column - 1;
    if (rows[place] == none) return {};
    if (const auto found = pooled.find(place); found != pooled.end()) return found->second;
    Value entry = table.at(rows[place], columns.value);
    // Here no `status` tells an unfinished row from an absent one.
    if (to_text(entry).empty() && status_of(table, rows[place]) != Status::solved)
      return std::string("unknown");
    return entry;
  };
  return view;
}

TableView array_view(const Array& array, TableFormat format) {
  if (array.shape.empty()) throw ConfigError("the array " + cited(array.name) + " has no dimension");
  const ColumnType type = array.labels.empty() ? ColumnType::integer : ColumnType::text;
  const bool sequence = array.shape.size() == 1;
  const std::size_t leading = sequence ? 1 : array.shape.size() - 1;
  const std::size_t width = sequence ? 1 : array.shape.back();
  TableView view{.rows = 1};
  for (std::size_t axis = 0; axis < leading; ++axis) {
    view.columns.push_back({.name = array.dimensions[axis]});
    view.rows *= array.shape[axis];
  }
  if (!sequence)
    view.columns.back().name = corner_name(view.columns.back().name, array.dimensions.back(), format);
  for (std::size_t place = 0; place < width; ++place)
    view.columns.push_back({.name = sequence ? "value" : std::to_string(place), .type = type});
  view.at = [&array, leading, width](std::size_t row, std::size_t column) -> Value {
    if (column < leading) {
      for (std::size_t axis = column + 1; axis < leading; ++axis) row /= array.shape[axis];
      return static_cast<std::int64_t>(row % array.shape[column]);
    }
    const std::int64_t value =
        std::visit([&](const auto& values) -> std::int64_t { return values[row * width + column - leading]; },
                   array.values);
    if (array.labels.empty()) return value;
    return value >= 0 && value < std::ssize(array.labels) ? Value(array.labels[value]) : Value();
  };
  return view;
}

std::size_t write_bfile(std::ostream& out, const TableView& view) {
  if (view.columns.size() > 2)
    throw ConfigError("a b-file has one sequence: name its index and its value, as in --columns heap,grundy");
  for (const Column& column : view.columns) {
    if (column.type != ColumnType::integer)
      throw ConfigError("a b-file holds integers, and " + cited(column.name) + " does not");
  }
  std::vector<BfileTerm> terms = terms_of(view);
  const std::string& index_name = view.columns[0].name;
  for (std::size_t i = 1; i < terms.size(); ++i) {
    const std::int64_t previous = terms[i - 1].first;
    if (terms[i].first == previous) {
      throw ConfigError(
          fmt::format("a b-file has one value for each index, and {}={} has several. Keep one "
                      "sequence with --where",
                      index_name, previous));
    }
    if (terms[i].first - 1 != previous) {
      throw ConfigError(
          fmt::format("a b-file has consecutive indices, and no row has {}={}", index_name, previous + 1));
    }
  }
  const std::size_t all = terms.size();
  while (!terms.empty() && terms.back().second == Table::empty_integer) terms.pop_back();
  if (const auto gap = std::ranges::find(terms, Table::empty_integer, &BfileTerm::second); gap != terms.end())
    throw ConfigError(
        fmt::format("a b-file has no gaps, and the value at {}={} is empty", index_name, gap->first));
  if (terms.empty()) throw ConfigError("a b-file cannot be made: no term is known");
  for (const auto& [n, value] : terms) out << n << ' ' << value << '\n';
  return all - terms.size();
}

}  // namespace gamesweep::jobs
