// What a picture needs of a client, copied out so that the network is not kept waiting.
#pragma once

#include "client/core/client.hpp"
#include "client/picture/software_renderer.hpp"

#include <farvox/picture.hpp>

namespace farvox::bot {

struct Sighting {
    client::PictureScene scene;
    std::vector<Seen> figures; // beside the scene's
};

Sighting sighting_of(const client::Client& client, TimePoint now, const PictureOptions& options);

} // namespace farvox::bot
