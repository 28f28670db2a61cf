// The base game and its mapping, loaded once for all tests.
#pragma once

#include "server/content/mods/mod_folders.hpp"
#include "server/mapping/translator.hpp"

#include <gmock/gmock.h>

namespace farvox::server {

class BaseMapping : public testing::Test {
protected:
    static const Content& content() {
        static const Content loaded = *load_content({.loaded = {*read_base_mod()}}, {.decodes_assets = false});
        return loaded;
    }

    static const Translator& translator() {
        static const TranslatorPtr loaded = *load_translator(content());
        return *loaded;
    }

    static const BlockRegistry& blocks() { return *content().blocks; }
    static StateId id_of(std::string_view text) { return *blocks().parse(text); }

    // Each foreign state becomes the one of ours beside it.
    static void expect_blocks(std::initializer_list<std::pair<std::string_view, std::string_view>> pairs) {
        for (const auto& [foreign, ours] : pairs) {
            EXPECT_EQ(blocks()[translator().block(foreign).state].text, blocks()[id_of(ours)].text) << foreign;
        }
    }
};

} // namespace farvox::server
