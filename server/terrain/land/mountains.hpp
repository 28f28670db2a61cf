// The height that mountain ranges add to the land.
#pragma once

#include "server/terrain/land/continents.hpp"

namespace farvox::server {

// Smooth domes make the massifs, gullies that run down their slopes part them into spurs and peaks, and ridges join the
// peaks. The gullies follow the domes alone, because they would crumple where the way downhill turns sharply.
class Mountains {
public:
    Mountains(uint64_t seed, const LandData& land);

    // Ignores the points' shifts. The result is 0 wherever `shapes.mountain` is.
    Field operator()(const Continents& continents, const Points& points, const Continents::Shapes& shapes) const;

private:
    Field massifs(const Points& points, const Field& mountain) const;

    float height_;
    Noise domes_;
    Noise ridges_;
    Noise gullies_;
};

} // namespace farvox::server
