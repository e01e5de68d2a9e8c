#include "jobs/report/table_writer.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>
#include <numeric>
#include <ostream>
#include <string>

#include "jobs/table/game_values.hpp"
#include "jobs/text/escape.hpp"

namespace gamesweep::jobs {
namespace {

using Escape = std::string (*)(std::string_view);
using Fields = std::vector<std::string>;

// A longer entry sticks out of its column, and does not widen every other row.
constexpr std::size_t widest_column = 60;

// All that the plain text of a game's value is made of.
constexpr std::string_view value_characters = "0123456789-/^v*{},|";

// A table as the text of one output language.
class FieldSource {
 public:
  FieldSource(const TableView& view, Escape escape, Escape escape_value = nullptr)
      : view_(view), escapes_(view.columns.size(), escape), escape_(escape) {
    for (const std::size_t i : view.game_values)
      escapes_[i] = escape_value != nullptr ? escape_value : escape;
  }

  [[nodiscard]] std::size_t rows() const { return view_.rows; }
  [[nodiscard]] Value value(std::size_t row, std::size_t i) const { return view_.at(row, i); }
  [[nodiscard]] std::string field(const Value& value, std::size_t i) const {
    const auto* text = std::get_if<std::string>(&value);
    return text != nullptr && !numeric(i) ? escapes_[i](*text) : entry_text(view_.columns[i], value);
  }

  [[nodiscard]] bool numeric(std::size_t i) const {
    const ColumnType type = view_.columns[i].type;
    return type == ColumnType::integer || type == ColumnType::real;
  }

  [[nodiscard]] Fields header() const {
    Fields fields;
    for (const Column& column : view_.columns) fields.push_back(escape_(column.name));
    return fields;
  }

  // Times are rounded, for readers.
  [[nodiscard]] Fields rounded_row(std::size_t row) const {
    Fields fields;
    fields.reserve(view_.columns.size());
    for (std::size_t i = 0; i < view_.columns.size(); ++i) fields.push_back(rounded(view_.at(row, i), i));
    return fields;
  }

  [[nodiscard]] std::vector<std::size_t> widths() const {
    std::vector<std::size_t> widths(view_.columns.size());
    const auto widen = [&widths](const Fields& fields) {
      for (std::size_t i = 0; i < fields.size(); ++i) {
        widths[i] = std::max(widths[i], std::min(text_width(fields[i]), widest_column));
      }
    };
    widen(header());
    for (std::size_t row = 0; row < rows(); ++row) widen(rounded_row(row));
    return widths;
  }

  [[nodiscard]] Fields aligned(Fields fields, const std::vector<std::size_t>& widths) const {
    for (std::size_t i = 0; i < fields.size(); ++i) {
      const std::size_t padding = widths[i] - std::min(widths[i], text_width(fields[i]));
      fields[i].insert(numeric(i) ? 0 : fields[i].size(), padding, ' ');
    }
    return fields;
  }

 private:
  [[nodiscard]] std::string rounded(const Value& value, std::size_t i) const {
    return std::holds_alternative<double>(value) ? rounded_entry_text(view_.columns[i], value)
                                                 : field(value, i);
  }

  const TableView& view_;
  std::vector<Escape> escapes_;  // Of each column's entries.
  Escape escape_;
};

std::string joined_fields(const Fields& fields, std::string_view separator) {
  return fmt::to_string(fmt::join(fields, separator));
}

void write_aligned(std::ostream& out, const FieldSource& source) {
  const std::vector<std::size_t> widths = source.widths();
  const auto write = [&](const Fields& fields) {
    std::string line = joined_fields(source.aligned(fields, widths), "  ");
    line.erase(line.find_last_not_of(' ') + 1);
    out << line << '\n';
  };
  write(source.header());
  for (std::size_t row = 0; row < source.rows() && out; ++row) write(source.rounded_row(row));
}

// A value can call no function of a spreadsheet, and an apostrophe would spoil it for every program.
std::string csv_value(std::string_view text) {
  static const std::string harmless = std::string(value_characters) + "+ ().";
  if (text.find_first_not_of(harmless) != std::string_view::npos) return csv_field(text);
  return text.find(',') == std::string_view::npos ? std::string(text) : '"' + std::string(text) + '"';
}

void write_csv(std::ostream& out, const FieldSource& source) {
  Fields fields = source.header();
  out << joined_fields(fields, ",") << '\n';
  for (std::size_t row = 0; row < source.rows() && out; ++row) {
    for (std::size_t i = 0; i < fields.size(); ++i) fields[i] = source.field(source.value(row, i), i);
    const std::string line = joined_fields(fields, ",");
    out << (line.empty() ? "\"\"" : line) << '\n';  // Readers skip a blank line.
  }
}

std::string json_value(const FieldSource& source, std::size_t row, std::size_t i) {
  const Value value = source.value(row, i);
  const auto* real = std::get_if<double>(&value);
  const bool absent = real != nullptr ? !std::isfinite(*real) : std::holds_alternative<std::monostate>(value);
  return absent ? "null" : source.field(value, i);
}

void write_json(std::ostream& out, const FieldSource& source) {
  const Fields names = source.header();
  out << '[';
  for (std::size_t row = 0; row < source.rows() && out; ++row) {
    std::string line = row == 0 ? "\n  {" : ",\n  {";
    for (std::size_t i = 0; i < names.size(); ++i) {
      line.append(i == 0 ? "" : ", ").append(names[i]).append(": ").append(json_value(source, row, i));
    }
    out << line << '}';
  }
  out << "\n]\n";
}

void write_markdown(std::ostream& out, const FieldSource& source) {
  const std::vector<std::size_t> widths = source.widths();
  const auto write = [&](const Fields& fields) {
    out << "| " << joined_fields(source.aligned(fields, widths), " | ") << " |\n";
  };
  write(source.header());
  out << '|';
  for (std::size_t i = 0; i < widths.size(); ++i) {
    out << std::string(widths[i] + 1, '-') << (source.numeric(i) ? ":|" : "-|");
  }
  out << '\n';
  for (std::size_t row = 0; row < source.rows() && out; ++row) write(source.rounded_row(row));
}

// A long entry becomes several lines, since TeX limits the length of a line and the width of a box.
std::string latex_lines(Fields lines, Escape escape) {
  for (std::string& line : lines) line = escape(line);
  return lines.size() == 1 ? lines[0] : "\\shortstack[l]{" + joined_fields(lines, "\\\\\n") + "}";
}

std::string latex_entry(std::string_view text) {
  return text.empty() ? "" : latex_lines(wrapped_lines(text, widest_column), latex_text);
}

std::string latex_formula(std::string_view value) {
  std::string formula = "$";
  for (const char sign : value) {
    constexpr std::array<std::string_view, 6> commands{"\\{",         "\\}",           "\\mid ",
                                                       "{\\uparrow}", "{\\downarrow}", "{*}"};
    const std::size_t place = std::string_view("{}|^v*").find(sign);
    formula += place == std::string_view::npos ? std::string_view(&sign, 1) : commands[place];
  }
  return formula + '$';
}

// As a formula, whose lines end between two options.
std::string latex_value(std::string_view text) {
  if (text.empty() || text.find_first_not_of(value_characters) != std::string_view::npos)
    return latex_entry(text);
  Fields lines;
  while (!text.empty()) {
    const std::size_t last = std::min(text.find_first_of(",|}", widest_column), text.size() - 1);
    lines.emplace_back(text.substr(0, last + 1));
    text.remove_prefix(last + 1);
  }
  return latex_lines(std::move(lines), latex_formula);
}

// LaTeX sets \@nodocument to \relax at \begin{document}, which tells whether the file is being \input.
constexpr std::string_view latex_opening = R"(% Compile this file as it is, or \input it: it needs no package.
\expandafter\ifx\csname @nodocument\endcsname\relax
  \def\gamesweepend{{}}
\else
  \documentclass{{article}}
  \usepackage[paperwidth={}pt, paperheight=700pt, margin=36pt]{{geometry}}
  \def\gamesweepend{{\end{{document}}}}
  \begin{{document}}
\fi
)";

void write_latex(std::ostream& out, const FieldSource& source) {
  constexpr std::size_t rows_per_page = 45;
  std::string alignment;
  std::size_t paper_width = 72;
  for (const std::size_t width : source.widths()) {
    alignment += source.numeric(alignment.size()) ? 'r' : 'l';
    paper_width += 12 + 6 * width;
  }
  out << fmt::format(latex_opening, std::clamp<std::size_t>(paper_width, 300, 14000));
  std::size_t row = 0;
  do {
    out << "\n\\noindent\n\\begin{tabular}{" << alignment << "}\n\\hline\n"
        << joined_fields(source.header(), " & ") << " \\\\\n\\hline\n";
    for (const std::size_t end = std::min(source.rows(), row + rows_per_page); row < end; ++row) {
      out << joined_fields(source.rounded_row(row), " & ") << " \\\\\n";
    }
    out << "\\hline\n\\end{tabular}\n";
  } while (row < source.rows() && out);
  out << "\n\\gamesweepend\n";
}

}  // namespace

std::optional<TableFormat> find_table_format(std::string_view name) {
  const auto* found = std::find(table_format_names.begin(), table_format_names.end(), name);
  if (found == table_format_names.end()) return std::nullopt;
  return static_cast<TableFormat>(found - table_format_names.begin());
}

TableView view_of(const Table& table, std::vector<std::size_t> columns) {
  TableView view{.rows = table.size()};
  for (const std::size_t column : columns) {
    if (holds_game_values(table.columns(), column)) view.game_values.push_back(view.columns.size());
    view.columns.push_back(table.columns()[column]);
  }
  view.at = [&table, chosen = std::move(columns)](std::size_t row, std::size_t i) {
    return table.at(row, chosen[i]);
  };
  return view;
}

TableView view_of(const Table& table) {
  std::vector<std::size_t> all(table.columns().size());
  std::iota(all.begin(), all.end(), 0);
  return view_of(table, std::move(all));
}

void write_table(std::ostream& out, const Table& table, TableFormat format) {
  write_table(out, view_of(table), format);
}

void write_table(std::ostream& out, const Table& table, TableFormat format,
                 const std::vector<std::size_t>& columns) {
  write_table(out, view_of(table, columns), format);
}

void write_table(std::ostream& out, const TableView& view, TableFormat format) {
  switch (format) {
    case TableFormat::text:
      return write_aligned(out, {view, terminal_text});
    case TableFormat::csv:
      return write_csv(out, {view, csv_field, csv_value});
    case TableFormat::json:
      return write_json(out, {view, json_string});
    case TableFormat::markdown:
      return write_markdown(out, {view, markdown_text});
    case TableFormat::latex:
      return write_latex(out, {view, latex_entry, latex_value});
  }
}

}  // namespace gamesweep::jobs
