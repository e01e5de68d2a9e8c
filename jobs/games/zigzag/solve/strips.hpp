#pragma once

#include <cstddef>
#include <filesystem>
#include <memory>
#include <optional>

#include "jobs/game/game.hpp"

// What the rest of the game calls for boards too long to search, and for `cols: all`.
namespace gamesweep::jobs {

// Null if the keys name no such board. Throws ConfigError.
std::unique_ptr<Sweep> plan_long_boards(const Parameters& parameters);
std::unique_ptr<Sweep> plan_every_length(const Parameters& parameters);

// Those that only `cols: all` has.
std::vector<Column> class_columns();

// The table of classes. Nothing if the jobs are not those of `cols: all`.
std::optional<Table> class_table(const Table& jobs);

void draw_classes(const Table& table, Figures& figures);

// See `Game::check_certificate`.
std::optional<Facts> check_strip_certificate(const std::filesystem::path& file, std::size_t memory);

}  // namespace gamesweep::jobs
