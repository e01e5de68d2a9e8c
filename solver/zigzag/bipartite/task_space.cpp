#include "solver/zigzag/bipartite/task_space.hpp"

#include <algorithm>
#include <array>
#include <atomic>
#include <mutex>

#include "solver/zigzag/bipartite/graph.hpp"
#include "solver/zigzag/bipartite/plane.hpp"
#include "solver/zigzag/bipartite/saved_results.hpp"
#include "solver/zigzag/bipartite/search.hpp"
#include "solver/zigzag/bipartite/witness.hpp"

namespace gamesweep::zigzag::bipartite {
namespace {

// What is marked `cold` takes little of any run. It is compiled for size, which is quicker.
template <typename Geometry>
class SpaceIn final : public TaskSpace {
 public:
  using Set = typename Geometry::Set;
  using Table = ProofTable<Geometry::key_words>;

  static_assert(Geometry::key_words <= most_key_words);

  // What all the spaces of one attacker and colour share.
  struct Shared {
    const Rules& rules;
    const Terrain<Geometry>& terrain;
    std::span<const Mirror<Geometry>> mirrors;
    Table& table;
    SearchTeam& team;
    VectorLevel level;
  };

  explicit SpaceIn(const Shared& shared)
      : shared_(shared), expander_(shared.terrain, shared.table, shared.level) {}

  [[nodiscard]] std::vector<Cell> safe_moves(const Position& position) const override {
    Set targets;
    const Region<Geometry> region = terrain().compile(position, targets);
    const Set& cells = terrain().is_ours(position.token()) ? region.theirs : region.ours;
    std::vector<Cell> moves = shared_.rules.board.neighbours(position.token());
    std::erase_if(moves, [&](Cell move) { return !cells.test(terrain().bit(move)); });
    return moves;
  }

  [[nodiscard]] bool has_losing_reply(const Position& position) const override {
    Set targets;
    terrain().compile(position, targets);
    return std::ranges::any_of(shared_.rules.board.neighbours(position.token()),
                               [&](Cell reply) { return targets.test(terrain().bit(reply)); });
  }

  bool open(const Position& position, Reductions reductions) override {
    Set targets;
    Region<Geometry> region = terrain().compile(position, targets);
    const Set live = expander_.match_anew(region);
    return push_reduced(region, live, terrain().single(position.token()), reductions);
  }

  [[nodiscard]] std::uint32_t size() const override { return expander_.tasks.size(); }
  [[nodiscard]] std::size_t bytes_per_task() const override { return sizeof(Task<Geometry>); }
  void truncate(std::uint32_t size) override { expander_.tasks.truncate(size); }
  [[nodiscard, gnu::cold]] std::unique_ptr<TaskSpace> set_apart(std::uint32_t first,
                                                                std::uint32_t end) const override {
    auto space = std::make_unique<SpaceIn>(shared_);
    for (std::uint32_t task = first; task < end; ++task) copy_to(space->expander_, task);
    return space;
  }

  [[nodiscard]] Summary summary(std::uint32_t task) const override {
    return {.key = at(task).key,
            .hash = at(task).hash,
            .size = at(task).size,
            .part = at(task).part,
            .token = terrain().their_cell(at(task).head),
            .divides_exactly =
                at(task).part == Part::whole && Reducer<Geometry>::needs_every_cell(at(task).region),
            .has_replies = at(task).region.theirs.any()};
  }
  [[nodiscard]] std::vector<Cell> moves(std::uint32_t task) const override {
    return terrain().our_cells(terrain().geometry().ours_beside(at(task).heads) & at(task).region.ours);
  }
  [[nodiscard]] std::vector<Cell> replies(std::uint32_t task, std::optional<Cell> move) const override {
    return terrain().their_cells(reply_set(task, move));
  }

  std::optional<Decomposition> decompose(std::uint32_t task, std::size_t& tried) override {
    return Decompositions(expander_, task).next(tried);
  }
  std::span<const Choice> expand(std::uint32_t task, std::span<const Cell> ignored) override {
    expander_.choices.truncate(0);
    expander_.expand(task, set_of(ignored));
    return expander_.choices.view();
  }
  [[nodiscard]] Cell move_of(const Choice& choice) const override { return terrain().our_cell(choice.move); }

  bool push_replies(std::uint32_t task, std::optional<Cell> move) override {
    return expander_.add_whole_replies(region_after(task, move), reply_set(task, move));
  }

  bool push_reply(std::uint32_t task, std::optional<Cell> move, Cell reply, Reductions reductions) override {
    Region<Geometry> region = region_after(task, move);
    const Set token = terrain().single(reply);
    const Set landmarks = terrain().geometry().mates_of_theirs(region.matching, reply_set(task, move));
    region.theirs -= token;
    region.spares |= terrain().geometry().mates_of_theirs(region.matching, token);
    return push_reduced(region, matcher().downstream(region, region.spares, landmarks), token, reductions);
  }

  std::pair<Cell, std::vector<Edge>> pair_all_but_one(std::uint32_t core, Cell exit) override {
    assert(Reducer<Geometry>::needs_every_cell(at(core).region));
    const Set beside = terrain().geometry().ours_beside(terrain().single(exit)) & at(core).region.ours;
    const Cell entry = terrain().our_cell(beside.lowest());
    const Region<Geometry> region = region_after(core, entry);
    return {entry, Witness(terrain(), expander_.reducer()).pairs(region, region.ours)};
  }

  [[gnu::cold]] std::optional<double> open_cost(std::uint32_t task, const Choice& choice) override {
    const auto probe = [&](const Task<Geometry>& part) { return shared_.table.probe(part.key, part.hash); };
    if (recall(choice, expander_.tasks, probe) == Verdict::no) return std::nullopt;
    const MoveRater rater(terrain(), at(task));
    return rater.weigh_risks(choice, expander_.tasks) * rater.cost(choice, expander_.tasks);
  }

  [[nodiscard]] std::optional<bool> look_up(std::uint32_t task) const override {
    return shared_.table.probe(at(task).key, at(task).hash);
  }

  Finding search(const Root& root, Budget& budget, const std::function<void()>& survey) const override {
    Finding result;
    std::atomic_flag finished;
    const auto work = [&](TeamMember& member) -> std::optional<bool> {
      const Finding finding = search_as(member, root);
      if (finding.verdict == Verdict::unknown) return std::nullopt;
      if (!finished.test_and_set()) result = finding;
      return finding.verdict == Verdict::yes;
    };
    shared_.team.run(shared_.table, budget, work, survey, saved_version_2 | Geometry::bits);
    return result;
  }

 private:
  [[nodiscard]] const Terrain<Geometry>& terrain() const { return shared_.terrain; }
  [[nodiscard]] const Task<Geometry>& at(std::uint32_t task) const { return expander_.tasks[task]; }

  Matcher<Geometry>& matcher() { return expander_.reducer().matcher(); }

  [[nodiscard]] Set reply_set(std::uint32_t task, std::optional<Cell> move) const {
    if (!move) return at(task).heads;
    return terrain().geometry().theirs_beside(terrain().single(*move)) & at(task).region.theirs;
  }

  [[gnu::noinline]] Region<Geometry> region_after(std::uint32_t task, std::optional<Cell> move) {
    Region<Geometry> region = at(task).region;
    if (move) matcher().enter(region, terrain().single(*move));
    return region;
  }

  [[gnu::noinline]] bool push_reduced(Region<Geometry>& region, const Set& live, const Set& token,
                                      Reductions reductions) {
    if (reductions == nullptr) return expander_.add_reduced(region, live, token);
    if (!Witness(terrain(), expander_.reducer()).reduce(region, live, token, *reductions)) return false;
    expander_.add_rare_task(Part::whole, region, token);
    return true;
  }

  [[nodiscard]] Set set_of(std::span<const Cell> cells) const {
    Set set;
    for (const Cell cell : cells) set.set(terrain().bit(cell));
    return set;
  }

  [[gnu::noinline]] void copy_to(Expander<Geometry>& expander, std::uint32_t task) const {
    expander.tasks.reserve_more(1);  // First, since this may move the task.
    expander.tasks.push() = at(task);
  }

  [[gnu::noinline]] Finding search_as(TeamMember& member, const Root& root) const {
    Search<Geometry> search(terrain(), shared_.table, member, shared_.level, shared_.mirrors);
    if (root.task) {
      copy_to(search.expander(), *root.task);
      const Verdict verdict = search.find_move(0, set_of(root.ignored));
      if (verdict != Verdict::yes) return {verdict};
      return {verdict, terrain().our_cell(search.winning_move())};
    }
    for (std::uint32_t task = 0; task < size(); ++task) copy_to(search.expander(), task);
    const Verdict verdict = search.prove_all();
    if (verdict != Verdict::no) return {verdict};
    return {verdict, terrain().their_cell(at(search.lost_task()).head)};
  }

  Shared shared_;
  Expander<Geometry> expander_;
};

template <typename Geometry>
class SpacesIn final : public TaskSpaces {
 public:
  SpacesIn(const Rules& rules, MemoryPool& memory) : rules_(rules), table_(memory) {}
  [[gnu::cold]] ~SpacesIn() override = default;

  std::unique_ptr<TaskSpace> make(Side attacker, std::uint8_t colour, const Layout& layout,
                                  SearchTeam& team) override {
    const std::size_t place = 2 * static_cast<std::size_t>(attacker) + colour;
    std::call_once(terrains_made_[place], [&] {
      terrains_[place] = std::make_unique<Terrain<Geometry>>(rules_, attacker, layout, colour);
    });
    if constexpr (!is_plane<Geometry>) {
      std::call_once(mirrors_made_[colour],
                     [&] { mirrors_[colour] = Mirror<Geometry>::all_of(rules_, *terrains_[place]); });
    }
    return std::make_unique<SpaceIn<Geometry>>(typename SpaceIn<Geometry>::Shared{
        rules_, *terrains_[place], mirrors_[colour], table_, team, level_});
  }

  void save(ProgressWriter& writer, const NodeTally& tally) const override {
    save_results<Geometry>(writer, tally, table_);
  }
  std::uint64_t restore(ProgressReader& reader, NodeTally& tally) override {
    return restore_results<Geometry>(reader, tally, table_);
  }

 private:
  const Rules& rules_;
  std::array<std::unique_ptr<Terrain<Geometry>>, 4> terrains_;  // By attacker and colour.
  std::array<std::vector<Mirror<Geometry>>, 2> mirrors_;        // By colour.
  std::array<std::once_flag, 4> terrains_made_;
  std::array<std::once_flag, 2> mirrors_made_;
  ProofTable<Geometry::key_words> table_;
  VectorLevel level_ = vector_level();
};

// Uses the first of the geometries that has so many bits. The last has room for any board.
template <typename Geometry, typename... Wider>
std::unique_ptr<TaskSpaces> make_narrowest(const Rules& rules, std::size_t bits, MemoryPool& memory) {
  if constexpr (sizeof...(Wider) > 0) {
    if (bits > Geometry::bits) return make_narrowest<Wider...>(rules, bits, memory);
  }
  return std::make_unique<SpacesIn<Geometry>>(rules, memory);
}

}  // namespace

std::unique_ptr<TaskSpaces> make_spaces(const Rules& rules, const Layouts& layouts, bool on_plane,
                                        MemoryPool& memory) {
  const std::size_t bits = std::max(layouts[0].bits, layouts[1].bits);
  if (!on_plane) return make_narrowest<Graph<1>, Graph<3>, Graph<16>>(rules, bits, memory);
  // 41 bits hold 12x12 in a key of four words, 51 hold 13x13 in five, 64 hold 15x15 in seven, 83 hold 17x17
  // in eight, 128 hold 21x21 in a vector, and 512 hold any board of 1,024 cells.
  return make_narrowest<Plane<41>, Plane<51>, Plane<64>, Plane<83>, Plane<128>, Plane<189>, Plane<512>>(
      rules, bits, memory);
}

}  // namespace gamesweep::zigzag::bipartite
