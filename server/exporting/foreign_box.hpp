// Gives a box of the world the names of another game.
#pragma once

#include "server/exporting/world_box.hpp"
#include "server/mapping/translator.hpp"

namespace farvox::server {

// For SourceGame::farvox nothing is lost. For the others, `left_out` counts the data that they have no place for.
ForeignBuild foreign_box(const WorldBox& box, SourceGame game, const Content& content, const Translator& translator);

} // namespace farvox::server
