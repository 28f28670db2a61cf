// A first look at a source, before any world is made or changed.
#pragma once

#include "server/importing/foreign_world.hpp"

namespace farvox::server::importing {

struct SourceSurvey {
    // Some of it is water at the level of the sea, and most of it is land or water there. A flat world, islands in the
    // sky and the End have no sea.
    bool has_sea = false;
};

// Reads a sample of the columns. Fails, and says why, if the source has no block that would lie in our world when
// raised by `raise`.
Result<SourceSurvey> survey_source(const ForeignWorld& source, int32_t raise);

} // namespace farvox::server::importing
