#pragma once

// Kept for programs that include this path.
#include "solver/zigzag/opening.hpp"  // IWYU pragma: export
