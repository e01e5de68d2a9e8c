#include "jobs/input/graph/comments.hpp"

#include <algorithm>

#include "jobs/text/names.hpp"

namespace gamesweep::jobs {
namespace {

Fields filled_fields(std::string_view line, Separator separator) {
  Record record;
  split_record(line, separator, record);
  record.drop_empty_fields();
  return record.fields;
}

// `#7` is, and `# seven` and `###` are not.
bool is_glued(std::string_view from_hash) {
  return from_hash.size() > 1 && std::string_view(" \t#").find(from_hash[1]) == std::string_view::npos;
}

enum class Hash : std::uint8_t { comment, doubtful_comment, name };

Hash leading_hash(const CommentRule& rule, std::string_view line, std::size_t at) {
  if (!is_glued(line.substr(at))) return Hash::comment;
  const bool quoted = at > 0 && line[at - 1] == '"';
  const Fields fields = filled_fields(line, rule.separator);
  if (rule.hashed_names.contains(fields.front())) return Hash::name;
  if (fields.size() < 2 || (rule.separator == Separator::blank && !quoted)) return Hash::comment;
  return rule.is_csv || quoted || (is_digit(line[at + 1]) && !rule.numbered) ? Hash::name
                                                                             : Hash::doubtful_comment;
}

Hash later_hash(const CommentRule& rule, std::string_view line, std::size_t at) {
  const bool glued = is_glued(line.substr(at));
  const bool ends_edge = filled_fields(line.substr(0, at), rule.separator).size() >= 2;
  if (rule.separator == Separator::blank)
    return glued && !ends_edge && is_digit(line[at + 1]) ? Hash::name : Hash::comment;
  const Fields fields = filled_fields(line, rule.separator);
  if (!ends_edge)
    return fields.size() >= 2 && (glued || fields.front().find('#') != std::string_view::npos)
               ? Hash::name
               : Hash::comment;
  const auto holder =
      std::ranges::find_if(fields, [&](std::string_view field) { return field.end() > line.begin() + at; });
  if (holder != fields.end() && rule.hashed_names.contains(*holder)) return Hash::name;
  if (!glued) return Hash::comment;
  return rule.is_csv || (is_digit(line[at + 1]) && !rule.numbered) ? Hash::name : Hash::doubtful_comment;
}

}  // namespace

CommentRule::Stripped CommentRule::strip(std::string_view line) const {
  const std::size_t first = line.find_first_not_of(" \t,;\"");
  if (first == std::string_view::npos || line[first] == '%' || line.substr(first).starts_with("//"))
    return {};
  if (line.starts_with("```")) return {};  // Copied from Markdown.
  if (starts_with_spreadsheet_error(line.substr(first))) return {line};
  if (line[first] == '#') {
    const Hash hash = leading_hash(*this, line, first);
    if (hash != Hash::name) return {{}, hash == Hash::doubtful_comment};
  }
  Stripped stripped{line};
  bool in_quotes = false;
  for (std::size_t at = 0; at < stripped.line.size(); ++at) {
    in_quotes ^= line[at] == '"';
    if (at <= first || in_quotes || (line[at - 1] != ' ' && line[at - 1] != '\t')) continue;
    const Hash hash = line[at] == '#'                     ? later_hash(*this, line, at)
                      : line.substr(at).starts_with("//") ? Hash::comment
                                                          : Hash::name;
    if (hash != Hash::name) stripped = {line.substr(0, at), hash == Hash::doubtful_comment};
  }
  while (stripped.line.ends_with(' ') || stripped.line.ends_with('\t')) stripped.line.remove_suffix(1);
  return stripped;
}

void CommentRule::learn_names(std::string_view line) {
  if (separator == Separator::blank || line.find('#') == std::string_view::npos) return;
  const Fields fields = filled_fields(strip(line).line, separator);
  if (fields.size() < 2) return;
  for (const std::string_view name : {fields[0], fields[1]}) {
    if (name.find('#') != std::string_view::npos) hashed_names.emplace(name);
  }
}

}  // namespace gamesweep::jobs
