#include "jobs/store/hdf5/tables.hpp"

#include <algorithm>
#include <array>
#include <limits>
#include <numeric>
#include <sstream>
#include <string_view>

#include "jobs/budget/memory_account.hpp"
#include "jobs/store/hdf5/scales.hpp"
#include "jobs/store/hdf5/texts.hpp"
#include "jobs/store/results_file.hpp"
#include "jobs/table/game_values.hpp"
#include "jobs/table/status.hpp"

namespace gamesweep::jobs::h5 {
namespace {

constexpr std::array<std::string_view, 4> role_names{"key", "answer", "witness", "statistic"};
constexpr const char* index_name = "index";
constexpr std::string_view no_break_space = "\u00a0";

std::string replace_all(std::string text, std::string_view from, std::string_view to) {
  for (std::size_t at = text.find(from); at != std::string::npos; at = text.find(from, at + to.size())) {
    text.replace(at, from.size(), to);
  }
  return text;
}

// `stored` may be a narrower integer, if every value fits.
template <typename Number>
Handle put_numbers(hid_t group, const std::string& name, std::span<const Number> numbers,
                   hid_t stored = type_of<Number>()) {
  const hsize_t size = numbers.size();
  Handle dataset = create_dataset(group, name, stored, {&size, 1});
  if (size > 0) checked(H5Dwrite(dataset, type_of<Number>(), H5S_ALL, H5S_ALL, H5P_DEFAULT, numbers.data()));
  return dataset;
}

// No number in a file is rounded, so if one does not fit a double, all of its column are written out.
Handle put_decimals(hid_t group, const Table& table, std::size_t column) {
  const Column& described = table.columns()[column];
  Table decimals({{described.name, ColumnType::text}});
  for (std::size_t row = 0; row < table.size(); ++row)
    decimals.append({entry_text(described, table.at(row, column))});
  Handle dataset = put_texts(group, decimals, 0);
  put_integer(dataset, "decimals", 1);
  return dataset;
}

Handle put_entries(hid_t group, const Table& table, std::size_t column) {
  const Column& described = table.columns()[column];
  if (has_long_reals(table, column)) return put_decimals(group, table, column);
  if (described.type == ColumnType::real) return put_numbers(group, described.name, table.reals(column));
  if (described.type == ColumnType::integer) {
    Handle dataset = put_numbers(group, described.name, table.integers(column));
    // Not `_FillValue`, for which xarray would turn the whole column into floating point.
    put_integer(dataset, "empty_value", Table::empty_integer);
    return dataset;
  }
  if (described.type == ColumnType::text) {
    Handle dataset = put_texts(group, table, column);
    constexpr std::size_t very_long = std::size_t{1} << 20;
    if (const std::size_t longest = longest_text(table, column); longest > very_long)
      put_integer(dataset, "longest_entry", static_cast<std::int64_t>(longest));
    return dataset;
  }
  const bool fits_bytes = described.labels.size() <= std::numeric_limits<std::int8_t>::max();
  Handle dataset = put_numbers(group, described.name, table.codes(column),
                               fits_bytes ? H5T_NATIVE_INT8 : H5T_NATIVE_INT32);
  put_labels(dataset, described.labels);
  return dataset;
}

Column describe_column(hid_t dataset, const std::string& name) {
  Column column{.name = name, .help = get_text(dataset, "long_name"), .labels = get_labels(dataset)};
  const auto* role = std::ranges::find(role_names, get_text(dataset, "role"));
  if (role == role_names.end()) throw Error("the column `" + name + "` has an unknown role");
  column.role = static_cast<ColumnRole>(role - role_names.begin());
  const H5T_class_t kind = H5Tget_class(Handle(H5Dget_type(dataset)));
  if (kind == H5T_STRING) {
    column.type = has_attribute(dataset, "decimals") ? ColumnType::real : ColumnType::text;
  } else if (kind == H5T_FLOAT) {
    column.type = ColumnType::real;
  } else if (has_attribute(dataset, "flag_meanings")) {
    column.type = ColumnType::category;
  }
  return column;
}

// In pieces, so that no column is in memory twice.
template <typename Number, typename Use>
void get_numbers(hid_t dataset, const RowChoice& rows, Use use) {
  std::vector<Number> numbers;
  for (hsize_t first = 0; first < rows.count; first += chunk_entries) {
    numbers.resize(std::min(chunk_entries, rows.count - first));
    rows.read(dataset, type_of<Number>(), first, numbers.size(), numbers.data());
    for (std::size_t at = 0; at < numbers.size(); ++at) use(first + at, numbers[at]);
  }
}

void get_entries(hid_t dataset, Table& table, std::size_t column, const RowChoice& rows) {
  const Column& described = table.columns()[column];
  const auto set = [&](std::size_t row, auto number) { table.set(row, column, number); };
  if (described.type == ColumnType::text || has_attribute(dataset, "decimals")) {
    // The library's copies are made where no allocation is watched.
    if (has_attribute(dataset, "longest_entry"))
      expect_allocations((copies_of_a_text + 2) *
                         static_cast<std::size_t>(get_integer(dataset, "longest_entry")));
    get_texts(dataset, table, column, rows);
  } else if (described.type == ColumnType::real) {
    get_numbers<double>(dataset, rows, set);
  } else if (described.type == ColumnType::integer) {
    get_numbers<std::int64_t>(dataset, rows, set);
  } else {
    const std::vector<Value> labels(described.labels.begin(), described.labels.end());
    get_numbers<std::int32_t>(dataset, rows, [&](std::size_t row, std::int32_t code) {
      if (code < Table::empty_code || code >= std::ssize(labels)) {
        throw Error("the column `" + described.name + "` has a code without a meaning");
      }
      if (code != Table::empty_code) table.set(row, column, labels[code]);
    });
  }
}

}  // namespace

std::string joined_words(const std::vector<std::string>& words) {
  std::string text;
  for (const std::string& word : words) {
    if (&word != words.data()) text += ' ';
    text += replace_all(word, " ", no_break_space);
  }
  return text;
}

std::vector<std::string> get_words(hid_t object, const char* name) {
  std::istringstream text(get_text(object, name));
  std::vector<std::string> words;
  for (std::string word; std::getline(text, word, ' ');)
    words.push_back(replace_all(word, no_break_space, " "));
  return words;
}

void put_labels(hid_t dataset, const std::vector<std::string>& labels) {
  std::vector<std::int64_t> codes(labels.size());
  std::iota(codes.begin(), codes.end(), 0);
  const hsize_t count = codes.size();
  Handle values(H5Acreate2(dataset, "flag_values", Handle(H5Dget_type(dataset)), make_space({&count, 1}),
                           H5P_DEFAULT, H5P_DEFAULT));
  checked(H5Awrite(values, H5T_NATIVE_INT64, codes.data()));
  values.close();
  put_text(dataset, "flag_meanings", joined_words(labels));
}

std::vector<std::string> get_labels(hid_t dataset) {
  return has_attribute(dataset, "flag_meanings") ? get_words(dataset, "flag_meanings")
                                                 : std::vector<std::string>();
}

void put_table(hid_t group, const Table& table) {
  std::vector<std::string> names;
  for (const Column& column : table.columns()) names.push_back(column.name);
  put_text(group, "columns", joined_words(names));
  Scales scales(group);
  scales.put_index(index_name, table.size());
  for (std::size_t column = 0; column < names.size(); ++column) {
    const Column& described = table.columns()[column];
    Handle dataset = put_entries(group, table, column);
    put_text(dataset, "long_name", described.help);
    put_text(dataset, "role", std::string(role_names[static_cast<std::size_t>(described.role)]));
    scales.attach(dataset, {index_name});
    dataset.close();
  }
  scales.finish();
}

Table get_table(hid_t group, const std::vector<hsize_t>* rows) {
  const std::vector<hsize_t> extents = extents_of(open_object(group, index_name));
  std::vector<Column> columns;
  std::vector<std::optional<Handle>> datasets;
  for (const std::string& name : get_words(group, "columns")) {
    const Handle& dataset = *datasets.emplace_back(open_object(group, name));
    if (extents.size() != 1 || extents_of(dataset) != extents)
      throw Error("the column `" + name + "` has the wrong length");
    columns.push_back(describe_column(dataset, name));
  }
  if (columns.empty()) throw Error("a table has no columns");
  const RowChoice chosen{rows == nullptr ? extents[0] : rows->size(), rows};
  Table table(columns);
  table.resize(chosen.count);
  for (std::size_t column = 0; column < columns.size(); ++column) {
    get_entries(*datasets[column], table, column, chosen);
    datasets[column].reset();  // With its cache of chunks.
  }
  return table;
}

std::optional<std::vector<hsize_t>> few_tried_rows(hid_t group) {
  constexpr hsize_t short_table = 1024;
  const RowChoice all{extents_of(open_object(group, index_name)).at(0)};
  if (all.count <= short_table) return std::nullopt;
  std::vector<bool> tried(all.count);
  get_numbers<std::int8_t>(open_object(group, "status"), all, [&](std::size_t row, std::int8_t status) {
    if (static_cast<Status>(status) != Status::pending) tried[row] = true;
  });
  if (static_cast<hsize_t>(std::count(tried.begin(), tried.end(), true)) > all.count / 4) return std::nullopt;
  std::vector<hsize_t> rows;
  get_numbers<double>(open_object(group, "seconds"), all, [&](std::size_t row, double seconds) {
    if (tried[row] || seconds > 0) rows.push_back(row);
  });
  return rows;
}

}  // namespace gamesweep::jobs::h5
