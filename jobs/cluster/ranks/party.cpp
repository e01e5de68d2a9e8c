#include "jobs/cluster/ranks/party.hpp"

#include <utility>

namespace gamesweep::jobs {

void Letterbox::add(PartyName party, std::size_t sender, Packet& packet) {
  if (bytes_ > most_bytes_) return;
  bytes_ += packet.rest().size();
  letters_.emplace_back(party, Partners::Letter{sender, packet.take_rest<std::uint64_t>()});
}

std::vector<Partners::Letter> Letterbox::take(PartyName party) {
  std::vector<Partners::Letter> taken;
  for (auto& [name, letter] : std::exchange(letters_, {})) {
    if (name == party) taken.push_back(std::move(letter));
  }
  bytes_ = 0;
  return taken;
}

void PartyMember::send(const TeamNote::Words& words) {
  const Post::Lock lock = post_.lock();
  if (!words.empty()) post_.send(others_, Packet(Subject::letter).put(name_).put_rest(words));
  post_.turn();
}

std::vector<Partners::Letter> PartyMember::receive() {
  const Post::Lock lock = post_.lock();
  return letters_.take(name_);
}

void PartyMember::set_members(std::vector<std::size_t> ranks) {
  others_ = std::move(ranks);
  std::erase(others_, post_.seat().rank);
  processes_ = others_.size() + 1;
}

}  // namespace gamesweep::jobs
