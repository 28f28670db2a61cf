// Turns the name of a block or an item, as someone typed it, into the spelling of the catalogue.
#pragma once

#include "server/admin/parsing/words.hpp"

#include <functional>
#include <string>

namespace farvox::server {

struct CatalogueName {
    std::string name;     // "oak_stairs" for "Minecraft:Oak-Stairs"
    std::string brackets; // as typed, from the opening one; or empty

    // "oak_stairs[facing=north,half=top]" for "[ Facing = north  half:'top' ]".
    std::string as_state() const;
};

// A name that is not known goes on into the next words if that makes one that is, as "iron ingot" does.
CatalogueName read_catalogue_name(Words& words, const std::function<bool(std::string_view)>& is_known);

// In lower case, and without "minecraft:" or "farvox:", since the base game's names have no prefix.
std::string plain_name(std::string_view typed);

} // namespace farvox::server
