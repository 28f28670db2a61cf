// The textures of one world by name: those that its server has replaced or added, and otherwise the installed ones.
#pragma once

#include "common/textures/texture_files.hpp"

#include <map>

namespace farvox {

struct TextureSet {
    std::map<std::string, std::shared_ptr<const Image>, std::less<>> from_server;
    bool is_complete = true; // otherwise a texture that is missing may yet come

    Result<Image> load(std::string_view name) const {
        const auto found = from_server.find(name);
        return found != from_server.end() ? *found->second : load_texture_file(name);
    }
};

using TextureSetPtr = std::shared_ptr<const TextureSet>;

} // namespace farvox
