// Mods' data that a running game has checked, and can adopt.
#pragma once

#include "server/content/content.hpp"
#include "server/nature/nature_rules.hpp"

namespace farvox::server {

struct PreparedContent {
    Content content;
    NatureRulesPtr nature_rules;
};

// The game has adopted new content. Follow it to rebuild a table that goes by states, items or kinds of entity.
struct ContentEvent {};

} // namespace farvox::server
