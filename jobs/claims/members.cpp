#include "jobs/claims/members.hpp"

#include <isl/aff.h>
#include <isl/ctx.h>
#include <isl/options.h>
#include <isl/point.h>
#include <isl/set.h>
#include <isl/space.h>
#include <isl/val.h>

#include <algorithm>
#include <cstdlib>
#include <memory>
#include <new>
#include <utility>

#include "jobs/claims/condition.hpp"

namespace gamesweep::jobs {
namespace {

// For one class. The count is isl's own, so a verdict is the same on every machine.
constexpr unsigned long most_isl_operations = 3'000'000;

struct TooInvolved {};

// One of isl's counted objects. isl's functions use up their arguments, so `give` hands them a copy.
template <typename Object, Object* (*Copy)(Object*), Object* (*Free)(Object*)>
class Counted {
 public:
  Counted(Object* object) : object_(object, Free) {
    if (object == nullptr) throw TooInvolved{};
  }
  [[nodiscard]] Object* give() const { return Copy(object_.get()); }
  [[nodiscard]] Object* lend() const { return object_.get(); }

 private:
  std::shared_ptr<Object> object_;
};

using MemberSet = Counted<isl_set, isl_set_copy, isl_set_free>;
// A whole number for each member, and none for a member of which it is not known.
using Quantity = Counted<isl_pw_aff, isl_pw_aff_copy, isl_pw_aff_free>;

MemberSet operator&(const MemberSet& one, const MemberSet& other) {
  return isl_set_intersect(one.give(), other.give());
}
MemberSet operator|(const MemberSet& one, const MemberSet& other) {
  return isl_set_union(one.give(), other.give());
}
MemberSet operator-(const MemberSet& one, const MemberSet& other) {
  return isl_set_subtract(one.give(), other.give());
}

bool has_members(const MemberSet& set) {
  const isl_bool empty = isl_set_is_empty(set.lend());
  if (empty == isl_bool_error) throw TooInvolved{};
  return empty == isl_bool_false;
}

// The members of which a condition is known to be true, and known to be false.
struct Split {
  MemberSet yes;
  MemberSet no;
};

// A member is the point (the progressions' values..., i, j).
class Members {
 public:
  Members(const std::vector<Progression>& progressions, const Row& entries, bool finished)
      : progressions_(progressions),
        entries_(entries),
        finished_(finished),
        context_(new_context(), isl_ctx_free),
        space_(isl_set_universe(isl_space_set_alloc(context_.get(), 0, dimension(2)))),
        all_(space_) {
    for (const unsigned index : {0U, 1U})
      all_ = isl_set_lower_bound_si(all_.give(), isl_dim_set, dimension(index), 0);
    for (unsigned place = 0; place < progressions.size(); ++place) {
      Quantity value = number(progressions[place].least);
      for (const unsigned index : {0U, 1U}) {
        const Quantity step =
            isl_pw_aff_scale_val(variable(dimension(index)).give(), big(progressions[place].steps.at(index)));
        value = isl_pw_aff_add(value.give(), step.give());
      }
      all_ = all_ & isl_pw_aff_eq_set(variable(place).give(), value.give());
    }
  }

  MemberReport report(const Term& when, const Term& then) {
    const Split applies = split(when);
    const MemberSet suspects = all_ - applies.no;
    if (!has_members(suspects)) return {};
    const Split follows = split(then);
    const MemberSet counterexamples = all_ & applies.yes & follows.no;
    MemberReport result{.applies = has_members(all_ & applies.yes),
                        .may_apply = true,
                        .is_open = has_members(suspects - follows.yes - counterexamples),
                        .obstacle = obstacle_};
    if (has_members(counterexamples)) result.counterexample = least_of(counterexamples);
    return result;
  }

 private:
  static isl_ctx* new_context() {
    isl_ctx* context = isl_ctx_alloc();
    if (context == nullptr) throw std::bad_alloc();
    isl_options_set_on_error(context, ISL_ON_ERROR_CONTINUE);
    isl_ctx_set_max_operations(context, most_isl_operations);
    return context;
  }

  [[nodiscard]] unsigned dimension(unsigned index) const {
    return static_cast<unsigned>(progressions_.size()) + index;
  }
  [[nodiscard]] isl_val* big(std::int64_t value) const { return isl_val_int_from_si(context_.get(), value); }
  [[nodiscard]] MemberSet nobody() const { return space_ - space_; }
  [[nodiscard]] Quantity number(std::int64_t value) const {
    return isl_pw_aff_val_on_domain(space_.give(), big(value));
  }
  [[nodiscard]] Quantity variable(unsigned place) const {
    return isl_pw_aff_var_on_domain(isl_local_space_from_space(isl_set_get_space(space_.lend())), isl_dim_set,
                                    place);
  }

  Quantity not_known(std::string_view why) {
    if (obstacle_.empty() || obstacle_ == an_empty_entry) obstacle_ = why;
    return isl_pw_aff_intersect_domain(number(0).give(), nobody().give());
  }

  [[nodiscard]] std::vector<std::string> least_of(const MemberSet& set) const {
    const Counted<isl_point, isl_point_copy, isl_point_free> point =
        isl_set_sample_point(isl_set_lexmin(set.give()));
    std::vector<std::string> values;
    for (int place = 0; place < std::ssize(progressions_); ++place) {
      const Counted<isl_val, isl_val_copy, isl_val_free> value =
          isl_point_get_coordinate_val(point.lend(), isl_dim_set, place);
      const std::unique_ptr<char, void (*)(void*)> digits(isl_val_to_str(value.lend()), std::free);
      if (!digits) throw TooInvolved{};
      values.emplace_back(digits.get());
    }
    return values;
  }

  [[nodiscard]] unsigned place_of(const Term& column) const {
    return static_cast<unsigned>(std::ranges::find(progressions_, column.column, &Progression::column) -
                                 progressions_.begin());
  }

  [[nodiscard]] bool varies(const Term& term) const {
    if (term.operation == Operation::known) return false;
    if (term.operation != Operation::variable)
      return std::ranges::any_of(term.operands, [&](const Term& operand) { return varies(operand); });
    return place_of(term) < progressions_.size() &&
           progressions_[place_of(term)].steps != std::array<std::int64_t, 2>{};
  }

  // Texts are only ever compared for equality, so any distinct numbers can stand for them.
  Quantity fixed(const Term& term) {
    const Evaluated result = evaluate(term, entries_, finished_);
    if (const auto* integer = std::get_if<std::int64_t>(&result.value)) return number(*integer);
    const auto* text = std::get_if<std::string>(&result.value);
    if (text == nullptr) return not_known(result.fault.empty() ? an_empty_entry : result.fault);
    if (std::ranges::count(texts_, *text) == 0) texts_.push_back(*text);
    return number(std::ranges::find(texts_, *text) - texts_.begin());
  }

  static Quantity either(const Split& condition, const Quantity& yes, const Quantity& no) {
    return isl_pw_aff_union_add(isl_pw_aff_intersect_domain(yes.give(), condition.yes.give()),
                                isl_pw_aff_intersect_domain(no.give(), condition.no.give()));
  }

  Quantity quantity(const Term& term) {
    if (term.type == TermType::real) return not_known("a number that is not whole");
    if (!varies(term)) return fixed(term);
    const std::vector<Term>& operands = term.operands;
    if (term.operation == Operation::choose)
      return either(split(operands[0]), quantity(operands[1]), quantity(operands[2]));
    if (term.type == TermType::truth) return either(split(term), number(1), number(0));
    if (term.operation == Operation::variable) return variable(place_of(term));
    Quantity result = quantity(operands[0]);
    if (term.operation == Operation::abs) return isl_pw_aff_max(result.give(), isl_pw_aff_neg(result.give()));
    if (operands.size() == 1) return not_known(nonlinear);
    for (std::size_t next = 1; next < operands.size(); ++next)
      result = combined(term, result, operands[next]);
    return result;
  }

  Quantity combined(const Term& term, const Quantity& left, const Term& operand) {
    const Quantity right = quantity(operand);
    switch (term.operation) {
      case Operation::add:
        return isl_pw_aff_add(left.give(), right.give());
      case Operation::subtract:
        return isl_pw_aff_sub(left.give(), right.give());
      case Operation::min:
        return isl_pw_aff_min(left.give(), right.give());
      case Operation::max:
        return isl_pw_aff_max(left.give(), right.give());
      case Operation::multiply:
        if (varies(term.operands[0]) && varies(operand)) return not_known(nonlinear);
        return isl_pw_aff_mul(left.give(), right.give());
      case Operation::divide:
      case Operation::remainder: {
        if (varies(operand)) return not_known(nonlinear);
        if (evaluate(operand, entries_, finished_).value == Value(std::int64_t{0}))
          return not_known("a division by zero");
        Quantity quotient = isl_pw_aff_floor(isl_pw_aff_div(left.give(), right.give()));
        if (term.operation == Operation::divide) return quotient;
        return isl_pw_aff_sub(left.give(), isl_pw_aff_mul(quotient.give(), right.give()));
      }
      default:
        return not_known(nonlinear);
    }
  }

  Split split(const Term& term) {
    using enum Operation;
    if (!varies(term) || term.operation == choose) return compared(equal, quantity(term), number(1));
    if (term.operation == logical_not) {
      const Split operand = split(term.operands[0]);
      return {operand.no, operand.yes};
    }
    if (term.operation != logical_and && term.operation != logical_or)
      return compared(term.operation, quantity(term.operands[0]), quantity(term.operands[1]));
    Split result = split(term.operands[0]);
    for (std::size_t next = 1; next < term.operands.size(); ++next) {
      const Split other = split(term.operands[next]);
      result = term.operation == logical_and ? Split{result.yes & other.yes, result.no | other.no}
                                             : Split{result.yes | other.yes, result.no & other.no};
    }
    return result;
  }

  [[nodiscard]] Split compared(Operation operation, const Quantity& left, const Quantity& right) const {
    const auto where = [&](isl_set* (*relation)(isl_pw_aff*, isl_pw_aff*)) {
      return all_ & relation(left.give(), right.give());
    };
    switch (operation) {
      case Operation::equal:
        return {where(isl_pw_aff_eq_set), where(isl_pw_aff_ne_set)};
      case Operation::not_equal:
        return {where(isl_pw_aff_ne_set), where(isl_pw_aff_eq_set)};
      case Operation::less:
        return {where(isl_pw_aff_lt_set), where(isl_pw_aff_ge_set)};
      case Operation::less_equal:
        return {where(isl_pw_aff_le_set), where(isl_pw_aff_gt_set)};
      case Operation::greater:
        return {where(isl_pw_aff_gt_set), where(isl_pw_aff_le_set)};
      case Operation::greater_equal:
        return {where(isl_pw_aff_ge_set), where(isl_pw_aff_lt_set)};
      default:
        return {nobody(), nobody()};
    }
  }

  static constexpr std::string_view nonlinear =
      "it is not linear: only sums, and multiples, quotients and remainders by constants, can be decided";

  const std::vector<Progression>& progressions_;
  const Row& entries_;
  bool finished_;
  std::unique_ptr<isl_ctx, void (*)(isl_ctx*)> context_;  // Outlives the sets.
  MemberSet space_;
  MemberSet all_;
  std::vector<std::string> texts_;
  std::string obstacle_;
};

}  // namespace

MemberReport examine_members(const Term& when, const Term& then, const std::vector<Progression>& progressions,
                             const Row& entries, bool finished) try {
  return Members(progressions, entries, finished).report(when, then);
} catch (const TooInvolved&) {
  return {.may_apply = true, .is_open = true, .obstacle = "it takes too many steps to decide"};
}

}  // namespace gamesweep::jobs
