#include <nlohmann/json.hpp>

#include "jobs/claims/claim.hpp"

namespace gamesweep::jobs {

std::string encode_claims(const std::vector<Claim>& claims) {
  auto list = nlohmann::json::array();
  for (const Claim& claim : claims) {
    list.push_back({{"name", claim.name},
                    {"when", claim.when},
                    {"then", claim.then},
                    {"expected", claim.expect_refuted ? "refuted" : "holds"}});
  }
  return list.dump(-1, ' ', false, nlohmann::json::error_handler_t::replace);
}

std::vector<Claim> decode_claims(std::string_view text) {
  std::vector<Claim> claims;
  if (text.empty()) return claims;
  try {
    const auto list = nlohmann::json::parse(text);
    for (const auto& entry : list.get_ref<const nlohmann::json::array_t&>()) {
      claims.push_back(
          {entry.at("name"), entry.at("when"), entry.at("then"), entry.at("expected") == "refuted", true});
    }
  } catch (const nlohmann::json::exception& error) {
    throw std::runtime_error(std::string("the stored claims are damaged: ") + error.what());
  }
  return claims;
}

}  // namespace gamesweep::jobs
