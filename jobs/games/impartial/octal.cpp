#include <map>

#include "jobs/games/impartial/games.hpp"
#include "jobs/games/impartial/octal_costs.hpp"
#include "jobs/games/impartial/settings.hpp"
#include "jobs/positions/sweeps.hpp"
#include "solver/core/pace.hpp"
#include "solver/impartial/octal/position.hpp"

namespace gamesweep::jobs {
namespace {

using impartial::Heap;
using impartial::OctalCode;
using impartial::OctalSequence;

// `{digits: 2}` stands for 0.01 to 0.77.
std::vector<std::string> all_code_texts(const Setting& setting) {
  setting.allow_only({"digits"});
  const std::int64_t digits = setting.at("digits").integer(1, 5);
  std::vector<std::string> texts;
  for (unsigned code = 1; code < 1U << 3 * digits; ++code) {
    std::string& text = texts.emplace_back(".");
    for (std::int64_t place = digits; place-- > 0;) text += static_cast<char>('0' + (code >> 3 * place & 7));
  }
  return texts;
}

std::vector<OctalCode> read_codes(const Setting& setting) {
  std::map<std::string, OctalCode> distinct;
  for (const Setting& item : setting.items()) {
    for (const std::string& text : item.is_map() ? all_code_texts(item) : std::vector{item.text()}) {
      const OctalCode code = read_setting(item, [&] { return OctalCode(text); });
      distinct.emplace(code.text(), code);
    }
  }
  std::vector<OctalCode> codes;
  codes.reserve(distinct.size());
  for (const auto& entry : distinct) codes.push_back(entry.second);
  return codes;
}

// The product of the codes and the numbers under one key.
template <typename Base>
class CodeSweep : public Base {
 public:
  template <typename Columns>
  CodeSweep(const Columns& columns, const Parameters& parameters, std::string_view heap_key)
      : Base(columns, read_convention(parameters)),
        codes_(read_codes(parameters["code"])),
        heaps_(parameters[heap_key].integers(0, impartial::largest_heap)),
        size_(parameters.count_jobs({codes_.size(), heaps_.size()})),
        has_heaps_(parameters.has(heap_key)) {
    if (!this->is_misere()) return;
    for (const OctalCode& code : codes_)
      check_misere_heap(parameters[heap_key], code, static_cast<Heap>(heaps_.back()));
  }

  [[nodiscard]] std::size_t size() const override { return size_; }
  [[nodiscard]] Row own_key(std::size_t job) const override { return {code(job).text(), integer(heap(job))}; }
  [[nodiscard]] JobEstimate own_estimate(std::size_t job) const override {
    return octal_estimate(code(job), heap(job), heaps_.size(), this->convention());
  }
  [[nodiscard]] std::unique_ptr<Workspace> open_workspace(std::size_t job,
                                                          MemoryPool& memory) const override {
    return workspace_with(std::make_shared<OctalSequence>(code(job), memory), this->convention(), memory);
  }

 protected:
  [[nodiscard]] const OctalCode& code(std::size_t job) const { return codes_[job / heaps_.size()]; }
  [[nodiscard]] Heap heap(std::size_t job) const {
    constexpr Heap default_for_slow_codes = 10'000;
    return has_heaps_ || code(job).is_octal() ? static_cast<Heap>(heaps_[job % heaps_.size()])
                                              : default_for_slow_codes;
  }

 private:
  std::vector<OctalCode> codes_;
  Integers heaps_;
  std::size_t size_;
  bool has_heaps_;
};

Column code_column() { return key_column("code", ColumnType::text, "The game's octal code"); }

PositionColumns octal_heap_columns() {
  return {{code_column(), key_column("heap", ColumnType::integer, "The number of objects")},
          Answers::grundy_and_genus,
          "What to leave: nothing (0), one heap (5) or more (2+3)"};
}

class OctalValues final : public CodeSweep<PositionSweep> {
 public:
  explicit OctalValues(const Parameters& parameters) : CodeSweep(octal_heap_columns(), parameters, "heap") {}

  [[nodiscard]] positions::PositionPtr position(std::size_t job, JobContext& context) const override {
    const auto& values = solver_of<OctalSequence>(context);
    values->reach(heap(job), context.budget);
    return octal_position(values, {heap(job)});
  }
};

std::vector<Column> octal_period_columns() {
  return {
      code_column(),
      key_column("max_heap", ColumnType::integer, "The largest heap that the search may use"),
      key_column("dataset", ColumnType::text, "Where the results file holds the values, if they are stored"),
      answer_column("preperiod", ColumnType::integer, "The least heap from which the values repeat"),
      answer_column("period", ColumnType::integer,
                    "The least period; empty if none is proved up to max_heap"),
      answer_column("largest_value", ColumnType::integer, "The largest Grundy value up to max_heap"),
      answer_column("largest_at", ColumnType::integer, "The first heap that has it")};
}

template <typename Number>
Array stored_values(std::string name, const OctalSequence& game, std::size_t count) {
  std::vector<Number> values(count);
  for (Heap heap = 0; heap < count; ++heap) values[heap] = static_cast<Number>(game.at(heap));
  return {std::move(name), {"heap"}, {count}, std::move(values)};
}

class OctalPeriods final : public CodeSweep<ConventionSweep> {
 public:
  explicit OctalPeriods(const Parameters& parameters)
      : CodeSweep(octal_period_columns(), parameters, "max_heap"),
        stores_(parameters["store_values"].boolean()) {}

  [[nodiscard]] Row own_key(std::size_t job) const override {
    Row key = CodeSweep::own_key(job);
    key.emplace_back(stores_ ? dataset(job) : "");
    return key;
  }

 private:
  [[nodiscard]] std::string dataset(std::size_t job) const {
    return "values/" + code(job).text() + "-to-" + std::to_string(heap(job));
  }

  void fill(std::size_t job, JobContext& context, Answer& answer) const override {
    OctalSequence& game = *solver_of<OctalSequence>(context);
    const std::optional<impartial::Period> period = game.prove_period(heap(job), context.budget);
    const std::size_t count = period ? period->start + period->length : heap(job) + 1;
    Heap largest_at = 0;
    std::uint64_t largest = 0;
    Pace pace(context.budget);
    for (Heap size = 0; size < count; ++size, pace.step()) {
      const std::uint64_t value = number(game.at(size));
      if (value > largest) largest_at = size;
      largest = std::max(largest, value);
    }
    answer.values = {period ? integer(period->start) : Value{}, period ? integer(period->length) : Value{},
                     integer(largest), integer(largest_at)};
    if (!stores_) return;
    const std::size_t bytes = largest < 128 ? 1 : largest < 65'536 ? 2 : 4;
    const Reservation copy(context.memory, count * bytes);
    const auto stored = bytes == 1   ? stored_values<std::int8_t>
                        : bytes == 2 ? stored_values<std::uint16_t>
                                     : stored_values<std::int32_t>;
    answer.arrays.push_back(stored(dataset(job), game, count));
  }

  bool stores_;
};

std::unique_ptr<Sweep> plan_octal(const Parameters& parameters) {
  parameters.exclude("heap", "max_heap");
  parameters.exclude("heap", "store_values");
  if (parameters.has("heap")) return std::make_unique<OctalValues>(parameters);
  if (read_convention(parameters) == impartial::Convention::misere) {
    parameters["misere"].fail("no theorem here proves a period of misère values: give `heap`, such as 1..60");
  }
  return std::make_unique<OctalPeriods>(parameters);
}

}  // namespace

Game octal_game() {
  return with_misere_play(
      {.name = "octal",
       .summary = "Take from a heap and perhaps split it, as an octal code allows",
       .rules = "Digit k of the code says what may be left of a heap after k objects are taken from it, as "
                "the sum "
                "of 1 (nothing), 2 (one heap), 4 (two heaps) and 8 (three). Whoever cannot move loses. "
                "Without `heap`, a row "
                "is a search for a period, which the Guy-Smith theorem proves.",
       .keys = {{"code", "",
                 "Such as 0.77, 4.07, 0.3F, 0.30[3] or 4!.0; kayles, dawsons-kayles, dawsons-chess, officers "
                 "or grundy; {digits: 3} is every code from 0.001 to 0.777"},
                {"heap", "", "The number of objects; up to 10^18 once a period is proved"},
                {"max_heap", "1000000",
                 "How far to search for a period. The default is 10000 for a hexadecimal or repeating code"},
                {"store_values", "true",
                 "Whether a period search stores the values, up to the end of the first period"}},
       .columns = joined_columns({octal_heap_columns().list(), octal_period_columns()}),
       .plan = plan_octal,
       .option_columns = {{"dataset"}}});
}

}  // namespace gamesweep::jobs
