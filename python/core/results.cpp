// Hands out the contents of results as plain bytes, which NumPy takes over without another copy.
#include <pybind11/stl.h>

#include <algorithm>
#include <array>
#include <memory>
#include <tuple>

#include "jobs/games/registry.hpp"
#include "jobs/report/digest.hpp"
#include "jobs/report/picture/pictures.hpp"
#include "jobs/store/results.hpp"
#include "jobs/table/game_values.hpp"
#include "python/core/call.hpp"

namespace gamesweep::python {
namespace {

using jobs::ColumnType;
using jobs::Table;
using TextPairs = std::vector<std::pair<Text, Text>>;

template <typename Number>
py::bytearray bytes_of(std::span<const Number> numbers) {
  return {reinterpret_cast<const char*>(numbers.data()), numbers.size_bytes()};
}

py::list list_of(const std::vector<std::string>& texts) {
  py::list list(texts.size());
  for (std::size_t place = 0; place < texts.size(); ++place) list[place] = as_python(texts[place], "replace");
  return list;
}

// A table does not tell empty text from no text. In a key, and in a solved row, it is empty text: a lost
// position has no winning moves, and does not lack them.
py::tuple text_column(const Table& table, std::size_t column) {
  py::list texts = list_of(table.dictionary(column));
  const auto empty_text = static_cast<std::int32_t>(texts.size());
  texts.append("");
  const bool is_key = table.columns()[column].role == jobs::ColumnRole::key;
  std::vector<std::int32_t> codes(table.codes(column).begin(), table.codes(column).end());
  const std::span<const std::int32_t> statuses = table.codes(table.index("status"));
  for (std::size_t row = 0; row < codes.size(); ++row) {
    const bool is_settled = is_key || statuses[row] == static_cast<std::int32_t>(jobs::Status::solved);
    if (codes[row] == Table::empty_code && is_settled) codes[row] = empty_text;
  }
  return py::make_tuple("text", bytes_of<std::int32_t>(codes), texts);
}

py::tuple fraction_column(const Table& table, std::size_t column) {
  std::vector<std::string> decimals(table.size());
  for (std::size_t row = 0; row < decimals.size(); ++row)
    decimals[row] = jobs::entry_text(table.columns()[column], table.at(row, column));
  return py::make_tuple("fraction", py::bytearray(), list_of(decimals));
}

py::tuple entries_of(const Table& table, std::size_t column) {
  switch (table.columns()[column].type) {
    case ColumnType::integer:
      return py::make_tuple("integer", bytes_of(table.integers(column)), py::list());
    case ColumnType::real:
      if (jobs::has_long_reals(table, column)) return fraction_column(table, column);
      return py::make_tuple("real", bytes_of(table.reals(column)), py::list());
    case ColumnType::category:
      return py::make_tuple("category", bytes_of(table.codes(column)), list_of(table.dictionary(column)));
    default:
      return text_column(table, column);
  }
}

py::list columns_of(const jobs::SweepResults& sweep) {
  const Table& table = sweep.table();
  py::list columns;
  for (std::size_t column = 0; column < table.columns().size(); ++column)
    columns.append(py::make_tuple(Text(table.columns()[column].name), entries_of(table, column)));
  return columns;
}

py::list arrays_of(const jobs::SweepResults& sweep) {
  py::list arrays;
  for (const jobs::Array& array : sweep.arrays) {
    const auto add = [&]<typename Number>(const std::vector<Number>& values) {
      const std::string type = (std::is_signed_v<Number> ? "i" : "u") + std::to_string(sizeof(Number));
      arrays.append(py::make_tuple(Text(array.name), array.shape, type, bytes_of<Number>(values),
                                   list_of(array.labels)));
    };
    std::visit(add, array.values);
  }
  return arrays;
}

auto fields_of(const jobs::Verdict& verdict) {
  return std::tuple(Text(name_of(verdict.finding)), verdict.as_expected, verdict.confirmed,
                    verdict.counterexamples, verdict.undecided, verdict.smallest_counterexample,
                    Text(verdict.text));
}

auto verdicts_of(const jobs::SweepResults& sweep) {
  std::vector<std::pair<Text, decltype(fields_of({}))>> verdicts;
  verdicts.reserve(sweep.claims.size());
  for (const jobs::Claim& claim : sweep.claims)
    verdicts.emplace_back(claim.name, fields_of(judge(claim, sweep.table())));
  return verdicts;
}

auto verdict_on(const jobs::SweepResults& sweep, const Text& then, const Text& when) {
  return fields_of(judge({.when = when, .then = then}, sweep.table()));
}

// Titles and SVG files, and how many figures are left out.
std::pair<TextPairs, std::size_t> drawings_of(const jobs::SweepResults& sweep, Call& call, std::size_t most) {
  const Call::Scope scope(call);
  TextPairs drawings;
  std::size_t omitted = 0;
  jobs::Figures figures;
  // One thread finds the same lines of play each time.
  jobs::with_threads(1, [&] { figures = figures_of(sweep, jobs::all_games(), {.most_per_gallery = most}); });
  for (const jobs::Gallery& gallery : figures.galleries()) {
    omitted += gallery.omitted;
    for (const jobs::Figure& figure : gallery.figures)
      drawings.emplace_back(figure.title,
                            jobs::picture::svg_file(jobs::picture::standalone(figure), figure.title));
  }
  return {std::move(drawings), omitted};
}

TextPairs provenance_of(const jobs::Results& results) {
  const jobs::Provenance& source = results.provenance;
  const auto pair = [](std::string_view name, const std::string& text) {
    return std::pair<Text, Text>(name, text);
  };
  return {pair("program_version", source.program_version),
          pair("commit", source.commit),
          pair("config", source.config_text),
          pair("command", source.command),
          pair("host", source.host),
          pair("written", source.written),
          pair("history", source.history)};
}

// Each keeps all of the results alive.
auto sweeps_of(const std::shared_ptr<jobs::Results>& results) {
  std::vector<std::pair<Text, std::shared_ptr<jobs::SweepResults>>> sweeps;
  for (jobs::SweepResults& sweep : results->sweeps)
    sweeps.emplace_back(sweep.name, std::shared_ptr<jobs::SweepResults>(results, &sweep));
  return sweeps;
}

}  // namespace

void bind_results(py::module_& module) {
  module.attr("EMPTY_INTEGER") = Table::empty_integer;
  py::class_<jobs::SweepResults, std::shared_ptr<jobs::SweepResults>>(module, "Sweep")
      .def("columns", columns_of)
      .def("arrays", arrays_of)
      .def("verdicts", verdicts_of, WithoutGil())
      .def("check", verdict_on, WithoutGil())
      .def("figures", drawings_of, WithoutGil());
  py::class_<jobs::Results, std::shared_ptr<jobs::Results>>(module, "Results")
      .def("sweeps", sweeps_of)
      .def("provenance", provenance_of);
}

}  // namespace gamesweep::python
