#include "jobs/config/read_claims.hpp"

#include "jobs/claims/classes.hpp"
#include "jobs/claims/term.hpp"
#include "jobs/table/status.hpp"

namespace gamesweep::jobs {
namespace {

std::string checked_condition(const Setting& setting, const std::vector<Column>& columns) {
  std::string text(trimmed(setting.text()));
  try {
    parse_condition(text, columns);
  } catch (const ConfigError& error) {
    setting.fail(error.what());
  }
  return text;
}

Claim read_claim(const Setting& setting, const std::vector<Column>& columns) {
  Claim claim;
  if (setting.is_scalar()) {
    claim.name = claim.then = checked_condition(setting, columns);
    return claim;
  }
  setting.allow_only({"name", "when", "then", "expected"});
  if (const auto when = setting.find("when")) claim.when = checked_condition(*when, columns);
  claim.then = checked_condition(setting.at("then"), columns);
  const auto name = setting.find("name");
  claim.name = name                 ? std::string(trimmed(name->text()))
               : claim.when.empty() ? claim.then
                                    : "if " + claim.when + " then " + claim.then;
  if (const auto expected = setting.find("expected")) {
    if (expected->is("proved") && !has_classes(columns))
      expected->fail("a sweep of single positions proves nothing: write `holds`");
    claim.expect_refuted = !expected->is("proved") && expected->choice({"holds", "refuted"}) == 1;
  }
  return claim;
}

}  // namespace

std::vector<Column> columns_that_users_see(const Game& game, const Sweep& sweep) {
  std::vector<Column> columns = sweep.columns();
  columns.insert(columns.end(), {status_column(), seconds_column()});
  if (game.derive == nullptr) return columns;
  Row pending = sweep.key(0);
  for (std::size_t index = pending.size(); index < columns.size(); ++index) {
    pending.push_back(columns[index].labels.empty() ? Value() : columns[index].labels.front());
  }
  Table jobs(columns);
  jobs.append(pending);
  const Derived derived = game.derive(jobs);
  return derived.summary ? derived.summary->columns() : columns;
}

std::vector<Claim> read_claims(const Setting& claims, const Game& game, const Sweep& sweep) {
  if (claims.is_empty()) return {};
  const std::vector<Column> columns = columns_that_users_see(game, sweep);
  if (!claims.is_list()) return {read_claim(claims, columns)};
  std::vector<Claim> result;
  for (const Setting& item : claims.items()) result.push_back(read_claim(item, columns));
  return result;
}

}  // namespace gamesweep::jobs
