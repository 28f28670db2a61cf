// Lakes above sea level, each in a bowl with a closed rim.
#pragma once

#include "server/terrain/land/landscape.hpp"

namespace farvox::server {

struct Lake {
    int32_t x = 0;
    int32_t z = 0;
    float shift_x = 0; // of the meanders at the centre
    float shift_z = 0;
    float radius = 0;
    float level = 0;
};

// Every lake that may change the land in `area`.
std::vector<Lake> find_lakes(const Landscape& landscape, const Area& area);

void sink_lake(const Lake& lake, std::vector<Site>& sites);

} // namespace farvox::server
