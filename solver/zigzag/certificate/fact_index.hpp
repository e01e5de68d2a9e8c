#pragma once

// Kept for programs that include this path.
#include "solver/zigzag/fact_index.hpp"  // IWYU pragma: export
