#include "jobs/table/table.hpp"
