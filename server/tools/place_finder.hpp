// `farvox-server places`: lists the places of a seed, and draws one. It is for those who write places as data.
#pragma once

#include "server/tools/place_picture.hpp"

namespace farvox::server {

struct PlaceFinderOptions {
    std::string kind;
    uint64_t seed = 0;
    std::string mod;
    std::optional<std::array<int32_t, 2>> near;
    int nth = 1;
    bool json = false;
    std::string out;
    PlaceView view;
};

Result<> run_place_finder(const PlaceFinderOptions& options);

} // namespace farvox::server
