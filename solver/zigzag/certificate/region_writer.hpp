#pragma once

// Kept for programs that include this path.
#include "solver/zigzag/bipartite/region_writer.hpp"  // IWYU pragma: export
