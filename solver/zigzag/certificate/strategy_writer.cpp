#include "solver/zigzag/certificate/strategy_writer.hpp"

#include <algorithm>
#include <array>
#include <cassert>
#include <mutex>
#include <shared_mutex>
#include <stdexcept>
#include <utility>

#include "solver/core/proof_table.hpp"
#include "solver/zigzag/certificate/field.hpp"
#include "solver/zigzag/moves.hpp"

namespace gamesweep::zigzag::certificate {
namespace {

template <std::size_t Words>
class StrategyWriter {
 public:
  StrategyWriter(const Rules& rules, Prover& prover, std::shared_mutex& prover_mutex, Side hero,
                 bool draw_suffices, Position position, ProofLog& log)
      : rules_(rules),
        prover_(prover),
        prover_mutex_(prover_mutex),
        hero_(hero),
        draw_suffices_(draw_suffices),
        position_(std::move(position)),
        log_(log),
        reducer_(rules, hero, draw_suffices) {}

  void write() {
    const Field<Words> field = reducer_.field_of(position_);
    position_.to_move() == hero_ ? write_answer(field) : write_field(field);
  }

 private:
  using Bits = Bitboard<Words>;
  using Key = std::array<std::uint64_t, 2 * Words + 1>;

  static Key key_of(const Field<Words>& field) {
    Key key{field.token};
    std::ranges::copy(field.theirs.words, key.begin() + 1);
    std::ranges::copy(field.ours.words, key.begin() + 1 + Words);
    return key;
  }
  static std::uint64_t hash_of(const Key& key) { return ProofTable<2 * Words + 1>::hash(key); }

  static std::vector<Cell> cells_of(const Bits& bits) {
    std::vector<Cell> cells;
    bits.for_each([&](std::size_t bit) { cells.push_back(cell_at(bit)); });
    return cells;
  }

  static Field<Words> entered(Field<Words> field, std::size_t cell) {
    field.theirs.reset(cell);
    field.ours.reset(cell);
    field.token = cell;
    return field;
  }

  // The rival has just moved.
  void write_answer(const Field<Words>& field) {
    const Bits moves = reducer_.graph().neighbours(field.token) & field.ours;
    if (reducer_.traps().test(field.token) || moves.none()) return log_.halt(position_.token());
    const std::size_t move = choose_move(field, moves - reducer_.perils());
    position_.path.push_back(cell_at(move));
    write_field(entered(field, move));
    position_.path.pop_back();
    log_.reply(position_.token());
  }

  // A move to a field that is already proved needs nothing more, so it comes before the prover's choice.
  std::size_t choose_move(const Field<Words>& field, const Bits& moves) {
    assert(moves.any());
    if (moves.count() == 1) return moves.lowest();
    const std::size_t first_reduction = reductions_.size();
    for (Bits left = moves; left.any();) {
      Field<Words> next = entered(field, left.take_lowest().lowest());
      reducer_.reduce(next, reductions_);
      reductions_.resize(first_reduction);
      if (const Key key = key_of(next); log_.knows({key, hash_of(key)})) return next.token;
    }
    const std::optional<Cell> advice = ask(position_).move;
    if (advice && moves.test(index(*advice))) return index(*advice);
    // The prover's move was into a detour, which has left the field.
    for (const Cell move : cells_of(moves)) {
      if ((ask(after(position_, move)).verdict == Verdict::yes) != draw_suffices_) return index(move);
    }
    throw std::logic_error("the search and the certificate disagree on a position");
  }

  // The table answers nearly every question at a glance. The others need the prover to themselves.
  Finding ask(const Position& position) {
    const Side attacker = draw_suffices_ ? other(hero_) : hero_;
    if (!log_.alone() && prover_.allows_glances()) {
      const std::shared_lock lock(prover_mutex_);
      Budget glance = Budget::glance(log_.budget(), 1U << 14U);
      if (const Finding found = prover_.can_win(attacker, position, glance);
          found.verdict != Verdict::unknown)
        return found;
    }
    const std::scoped_lock lock(prover_mutex_);
    const Finding found = prover_.can_win(attacker, position, log_.budget());
    if (found.verdict == Verdict::unknown) throw Interrupted();
    return found;
  }

  // The hero has just moved.
  void write_field(Field<Words> field) {
    const std::size_t first_reduction = reductions_.size();
    reducer_.reduce(field, reductions_);
    const Key key = key_of(field);
    log_.once({key, hash_of(key)}, static_cast<std::size_t>((field.theirs | field.ours).count()), [&] {
      const std::optional<std::vector<Edge>> pairs = reducer_.pair_off(field);
      if (!pairs) return write_replies(field);
      log_.pairs(*pairs);
      log_.move(position_.token());
    });
    log_reductions(reductions_, first_reduction, log_);
  }

  void write_replies(const Field<Words>& field) {
    const Field<Words> sealed = reducer_.sealed_part(field);
    Bits replies = reducer_.replies(field) - sealed.theirs - reducer_.traps();
    if (replies.none() && !reducer_.rival_may_stick()) replies = way_on(field);
    replies.for_each([&](std::size_t reply) {
      position_.path.push_back(cell_at(reply));
      write_answer(entered(field, reply));
      position_.path.pop_back();
    });
    log_.join(static_cast<std::size_t>(replies.count()));
    log_.move(position_.token());
    if (sealed.theirs.any()) log_.seal(cells_of(sealed.theirs), cells_of(sealed.ours));
  }

  // One reply that shows that the token is not stuck. Beside the hero's goal none is needed.
  [[nodiscard]] Bits way_on(const Field<Words>& field) const {
    const Bits replies = reducer_.replies(field);
    if (replies.test(index(rules_.goal(hero_)))) return {};
    if ((replies & reducer_.traps()).any()) return (replies & reducer_.traps()).lowest_alone();
    // All replies are sealed off. The legal one that is nearest to the goal keeps the line short.
    const std::vector<int> distances = distances_from(rules_.board, rules_.goal(hero_), position_.path);
    const auto distance = [&](Cell cell) { return static_cast<unsigned>(distances[index(cell)]); };
    return Bits::single(index(std::ranges::min(cells_of(replies), {}, distance)));
  }

  const Rules& rules_;
  Prover& prover_;
  std::shared_mutex& prover_mutex_;
  Side hero_;
  bool draw_suffices_;
  Position position_;
  ProofLog& log_;
  FieldReducer<Words> reducer_;
  std::vector<Reduction> reductions_;  // Of the fields along the path.
};

}  // namespace

void log_strategy(const Rules& rules, Prover& prover, Side hero, bool draw_suffices, const Position& position,
                  ProofLog& log) {
  assert(!legal_moves(rules, position).empty());
  std::shared_mutex prover_mutex;
  const auto write = [&]<std::size_t Words>() {
    log.walk([&](ProofLog& own_log) {
      StrategyWriter<Words>(rules, prover, prover_mutex, hero, draw_suffices, position, own_log).write();
    });
  };
  if (rules.board.size() <= 64) return write.operator()<1>();
  if (rules.board.size() <= 192) return write.operator()<3>();
  write.operator()<max_searched_cells / 64>();
}

}  // namespace gamesweep::zigzag::certificate
