#include "solver/zigzag/strips/certificate.hpp"

#include <algorithm>
#include <array>
#include <unordered_map>
#include <vector>

#include "solver/verify/format.hpp"

namespace gamesweep::zigzag::strips {
namespace {

constexpr std::uint64_t certificate_version = 1;

void put(std::string& bytes, std::uint64_t value) {
  for (; value >= 128; value /= 128) bytes += static_cast<char>(value % 128 + 128);
  bytes += static_cast<char>(value);
}

template <typename... Values>
void put_all(std::string& bytes, Values... values) {
  (put(bytes, static_cast<std::uint64_t>(values)), ...);
}

// Writes the layers of an end, each after those of its parts that are new.
class EndWriter {
 public:
  EndWriter(End& end, std::string& bytes) : end_(end), types_(end.types()), bytes_(bytes) {}

  void write() {
    // The empty end goes without saying, and the last layer is the one from which they repeat.
    for (std::size_t cells = 1; cells + 1 < end_.layers().size(); ++cells)
      put_all(bytes_, Record::layer, name(end_.layers()[cells]));
    put_all(bytes_, Record::repeat, *end_.repeats_from());
  }

 private:
  enum class Record : std::uint8_t { formula, arrival, type, layer, repeat };
  using Names = std::unordered_map<std::uint32_t, std::size_t>;

  template <typename Id, typename Write>
  static std::size_t name_in(Names& names, Id id, Write write) {
    if (const auto known = names.find(number(id)); known != names.end()) return known->second;
    write();
    return names.emplace(number(id), names.size()).first->second;
  }

  std::size_t name(Formula formula) {
    return name_in(formula_names_, formula, [&] {
      std::string terms;
      std::size_t count = 0;
      each_term(types_.terms(formula), [&](Words term) {
        put_list(terms, term);
        ++count;
      });
      put_all(bytes_, Record::formula, count);
      bytes_ += terms;
    });
  }

  std::size_t name(ArrivalId id) {
    return name_in(arrival_names_, id, [&] {
      const Arrival arrival = types_[id];
      const std::size_t entry = arrival.can_enter ? name(arrival.entry) + 1 : 0;
      const std::size_t rest = name(arrival.rest);
      put_all(bytes_, Record::arrival, arrival.slot, arrival.mover, entry, rest);
    });
  }

  std::size_t name(Type type) {
    return name_in(type_names_, type, [&] {
      std::string arrivals;
      put_list(arrivals, types_.arrivals(type));
      put_all(bytes_, Record::type);
      bytes_ += arrivals;
    });
  }

  // In ascending order, each as its distance from the one before.
  void put_list(std::string& bytes, Words arrivals) {
    std::vector<std::size_t> names;
    for (const std::uint32_t id : arrivals) names.push_back(name(ArrivalId{id}));
    std::ranges::sort(names);
    put(bytes, names.size());
    for (std::size_t place = 0; place < names.size(); ++place)
      put(bytes, names[place] - (place == 0 ? 0 : names[place - 1]));
  }

  const End& end_;
  Types& types_;
  std::string& bytes_;
  Names formula_names_;
  Names arrival_names_;
  Names type_names_{{number(Type::lost), 0}, {number(Type::empty), 1}};
};

// A win is shown by the winner's ends, and a draw by those of both players as attackers that a draw
// satisfies.
bool rests_on(Outcome outcome, Question question) {
  if (question.draw_suffices) return outcome == Outcome::draw;
  return outcome == (question.attacker == Side::a ? Outcome::first : Outcome::second);
}

}  // namespace

std::optional<std::string> certify_strip(StripSolver& solver, const Strip& strip, const OutcomeTable& table,
                                         std::optional<Start> start, Budget& budget) try {
  std::string bytes = "gamesweep proof of a strip\n";
  put_all(bytes, certificate_version, strip.rows, strip.grid, strip.upright, strip.stuck);
  for (const Goal goal : strip.goals) put_all(bytes, goal.row, goal.in_last_column);
  const Start shown = start.value_or(Start{});
  put_all(bytes, shown.cols, shown.place.row, shown.place.col);
  put_all(bytes, table.before.from, table.before.period, table.after.from, table.after.period);
  for (const Outcome outcome : table.outcomes) put_all(bytes, outcome);

  // With even periods, the members of a class have the same sample.
  const OutcomeTable even{
      strip.rows, {table.before.from, 2 * table.before.period}, {table.after.from, 2 * table.after.period}};
  const std::vector<Start> starts = even.least_starts();
  std::vector<End*> ends;
  for (const Question question : all_questions) {
    for (const Start& sample : sample_starts) {
      const bool needed = std::ranges::any_of(starts, [&](const Start& each) {
        return sample_of(each) == sample_of(sample) && rests_on(table.at(each), question);
      });
      for (End* end : needed ? solver.whole_ends(strip, sample, question, budget) : std::array<End*, 2>{}) {
        if (needed && std::ranges::count(ends, end) == 0) ends.push_back(end);
        put_all(bytes, needed ? std::ranges::find(ends, end) - ends.begin() + 1 : 0);
      }
    }
  }
  for (End* end : ends) EndWriter(*end, bytes).write();
  const std::uint32_t checksum = verify::crc32(bytes);
  for (unsigned shift = 0; shift < 32; shift += 8) bytes += static_cast<char>(checksum >> shift);
  return bytes;
} catch (const Interrupted&) {
  return std::nullopt;
}

}  // namespace gamesweep::zigzag::strips
