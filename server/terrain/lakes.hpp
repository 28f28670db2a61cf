// Lakes above sea level, each in a bowl with a closed rim.
#pragma once

#include "server/terrain/sites.hpp"

#include <functional>

namespace farvox {

// Sinks the lakes around `area` into `sites`. `survey` gives the land without lakes, from which each takes its level.
void add_lakes(uint64_t seed, float chance, const std::function<Sites(Points)>& survey, const Area& area, Sites& sites);

} // namespace farvox
