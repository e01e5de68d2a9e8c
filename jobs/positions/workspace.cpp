#include "jobs/positions/workspace.hpp"

#include "solver/impartial/misere/search.hpp"

namespace gamesweep::jobs {

void MisereWorkspace::save(ProgressWriter& writer) const {
  if (misere_ && search_) search_->save(writer);
}

void MisereWorkspace::restore(ProgressReader& reader) {
  if (misere_) search_ = impartial::MisereSearch::restored(reader, memory_, games());
}

std::shared_ptr<impartial::MisereSearch> MisereWorkspace::search() {
  if (!search_) search_ = std::make_shared<impartial::MisereSearch>(memory_, games());
  return search_;
}

std::shared_ptr<const impartial::MiserePosition> in_misere_play(positions::PositionPtr normal,
                                                                JobContext& context) {
  auto* const shared = dynamic_cast<MisereWorkspace*>(context.workspace);
  return std::make_shared<const impartial::MiserePosition>(
      std::move(normal), shared != nullptr ? shared->search() : impartial::make_misere_search(context.memory),
      context.budget);
}

}  // namespace gamesweep::jobs
