// Loads the farm mod, with changes to its files, beside the base game.
#pragma once

#include "common/entity/model_asset.hpp"
#include "server/content/assets.hpp"
#include "server/content/content.hpp"
#include "server/content/mods/mod_folders.hpp"
#include "tests/support/farm_mod.hpp"

#include <gmock/gmock.h>

namespace farvox::server {

using testing::AllOf;
using testing::HasSubstr;

class FarmContent : public testing::Test {
protected:
    // The base game's assets are decoded once for all tests.
    Result<Content> load() const {
        static const Content base = *load_content({.loaded = {*read_base_mod()}});
        const Mod farm{.name = "farm", .folder = "farm", .files = {files.begin(), files.end()}};
        return load_content({.loaded = {base.mods.loaded.front(), std::make_shared<const Mod>(farm)}},
                            {.running = &base});
    }

    std::string mistake() const {
        const Result<Content> content = load();
        return content ? "none" : content.error().message;
    }

    Bytes asset(AssetKind kind, std::string_view name) const {
        const Content content = *load();
        const Asset* found = find_asset(content.assets, kind, name);
        return found != nullptr ? *found->bytes : Bytes();
    }

    void replace(const std::string& path, std::string_view from, std::string_view to) {
        std::string& text = files.at(path);
        text.replace(text.find(from), from.size(), to);
    }

    ModTexts files = farm_files();
};

} // namespace farvox::server
