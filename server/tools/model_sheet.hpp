// farvox-server mod sheet: writes a picture of kinds of entity from several sides, and through each animation.
#pragma once

#include "common/base/files.hpp"
#include "common/entity/entity_kind.hpp"

namespace farvox::server {

struct SheetOptions {
    std::vector<std::string> kinds; // none for all of the mod's
    std::string out;                // a PNG file
    bool still = false;             // leaves out the animations
};

Result<> write_model_sheet(const EntityKinds& kinds, std::string_view mod, const SheetOptions& options);

} // namespace farvox::server
