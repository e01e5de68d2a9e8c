#pragma once

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <limits>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "jobs/input/bounds.hpp"
#include "jobs/input/error.hpp"
#include "jobs/input/integers.hpp"
#include "jobs/text/names.hpp"

namespace gamesweep::jobs {

// A cell of a board, one number for each dimension: row, column, layer...
using Coordinates = std::vector<std::int64_t>;

inline constexpr std::int64_t no_maximum = std::numeric_limits<std::int64_t>::max();

// What YAML leaves out of a text. It matters where lines and `#` have a meaning of their own, as in a
// drawing.
struct TextLayout {
  bool folded = false;                // Line breaks were read as spaces.
  std::vector<std::string> comments;  // Those just before and after a text without quotes.
};

// A value of a config: text, a list or a map, with the place where it was written. Cheap to copy.
// Whatever cannot be read as asked throws a ConfigError that names the file, the line and the key.
class Setting {
 public:
  static Setting make_scalar(std::string text, Place place = {}, TextLayout layout = {});
  static Setting make_list(std::vector<Setting> items, Place place = {});
  static Setting make_map(std::vector<Setting> entries, Place place = {});  // Each from `named`.
  [[nodiscard]] Setting named(std::string key, const Place& key_place) const;

  [[nodiscard]] const std::string& key() const { return key_; }  // As written. Items have their list's.
  [[nodiscard]] const Place& place() const { return place_; }
  [[nodiscard]] Place key_place() const { return {place_.file, key_line_}; }
  [[noreturn]] void fail(const std::string& cause) const;

  [[nodiscard]] bool is_scalar() const;
  [[nodiscard]] bool is_empty() const;  // Nothing was written, or `[]` or `{}`.
  [[nodiscard]] bool is_list() const;
  [[nodiscard]] bool is_map() const;
  [[nodiscard]] bool is(std::string_view name) const;  // A scalar with `same_name`.
  [[nodiscard]] bool is_integer() const;
  [[nodiscard]] bool is_range() const;  // `3..9`, `3-9`, or a map with `from` or `to`.

  // A list's items, or a scalar's parts between commas (`1,3,4`), or else the value alone. Never empty.
  [[nodiscard]] std::vector<Setting> items() const;
  // The same for numbers up to `most`. It refuses commas that may set off thousands.
  [[nodiscard]] std::vector<Setting> numeric_items(std::int64_t most = no_maximum) const;

  // Of a map. Keys are compared by `same_name`.
  [[nodiscard]] const std::vector<Setting>& entries() const;
  [[nodiscard]] std::optional<Setting> find(std::string_view name) const;
  [[nodiscard]] Setting at(std::string_view name) const;
  void allow_only(const std::vector<std::string>& names) const;

  // One value.
  [[nodiscard]] const std::string& text() const;  // Exactly as written, so `0.10` keeps its zero.
  [[nodiscard]] const TextLayout& layout() const;
  [[nodiscard]] std::int64_t integer(std::int64_t least = 0, std::int64_t most = no_maximum) const;
  [[nodiscard]] bool boolean() const;
  [[nodiscard]] std::size_t choice(const std::vector<std::string>& names) const;  // An index of `names`.
  [[nodiscard]] std::size_t bytes() const;
  [[nodiscard]] double seconds() const;
  [[nodiscard]] Coordinates cell(const Coordinates& extents = {}) const;  // As `parse_cell_text` reads it.
  [[nodiscard]] std::filesystem::path file() const;  // An existing file, relative to the config.

  // One value or several, without duplicates.
  // A number, a range, or a list of numbers and ranges.
  [[nodiscard]] Integers integers(std::int64_t least = 0, std::int64_t most = no_maximum) const;
  // In the order of `names`.
  [[nodiscard]] std::vector<std::size_t> choices(const std::vector<std::string>& names) const;
  // A cell or a list of cells, sorted. A coordinate may be a range: `[0..2, 3]` is three cells. On a board of
  // these extents, it may be `last`, or a range up to that.
  [[nodiscard]] std::vector<Coordinates> cells(const Coordinates& extents = {}) const;
  // Whether a cell anywhere in the value is written as in chess.
  [[nodiscard]] bool has_chess_names() const;

 private:
  struct Content;
  Setting(std::shared_ptr<const Content> content, Place place);

  std::shared_ptr<const Content> content_;  // Shared, so that an alias is never expanded.
  std::string key_;
  Place place_;
  std::size_t key_line_ = 0;
};

}  // namespace gamesweep::jobs
