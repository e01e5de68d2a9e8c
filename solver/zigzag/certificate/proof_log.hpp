#pragma once

// Kept for programs that include this path.
#include "solver/zigzag/proof_log.hpp"  // IWYU pragma: export
