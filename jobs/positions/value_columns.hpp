#pragma once

#include <cstdint>
#include <vector>

#include "jobs/game/game.hpp"
#include "solver/positions/position.hpp"

// The key `values`, and the columns of a canonical form.
namespace gamesweep::jobs {

// What `values` asks for. It is no key column: a stored row serves a sweep only if it has all its columns.
enum class Detail : std::uint8_t { outcome, grundy, canonical };

// Declares the key `values`, and the columns that come with it.
Game with_values(Game game);
// By default `outcome` for a partisan game, and else `grundy`. Refuses `grundy` for a partisan game, and
// `canonical` in misère play.
Detail read_detail(const Parameters& parameters, bool is_partisan);

// `value`, `temperature`, `mean`, `left_stop` and `right_stop`.
std::vector<Column> canonical_columns();
// Appends all five or none. Throws Interrupted.
void add_value_answers(const positions::Position& position, JobContext& context, Row& row);
// The value alone, as `text_of` writes it.
std::string canonical_text(const positions::Position& position, MemoryPool& memory, Budget& budget,
                           std::size_t most = SIZE_MAX);

}  // namespace gamesweep::jobs
