// What the tables of a block file may name: tools, properties, uses, stations, behaviours and textures.
#pragma once

#include "common/asset/asset.hpp"
#include "server/content/blocks/properties.hpp"
#include "server/content/data_files.hpp"

#include <map>
#include <set>

namespace farvox::server {

class BlockBasics {
public:
    // With what the files declare, and the mods' textures. `assets` give the colours of those, and may be none. The
    // files and the assets must outlive this.
    BlockBasics(DataFiles& files, std::span<const ModPtr> mods, std::span<const Asset> assets);

    // Each of these notes a mistake in the value that it is given.
    Tool tool(const DataValue& name) const;
    Property property(const DataValue& name_or_table) const;
    std::optional<DataValue> use(const DataValue& name) const;
    std::string texture(const DataValue& name) const;

    // The base game's station of that name, if it has one, and otherwise the mod's own.
    std::string station(const DataValue& name) const;

    // Always the mod's own, if it is bare: only its code can tell whether the base game's is meant.
    static std::string behaviour(const DataValue& name);

    // The mean of a texture's visible texels.
    Rgb colour_of(std::string_view texture) const;

    // One that is made from a block's model. Whoever reads the blocks adds these to the server's assets.
    void add_texture(Asset texture);
    std::span<const Asset> added_textures() const { return added_textures_; }

    std::span<const Asset> assets() const { return assets_; }
    const std::map<std::string, DataValue, std::less<>>& uses() const { return uses_; }

private:
    std::string advice_on_texture(const Mod& mod, std::string_view typed) const;

    std::vector<std::string> tools_{"none"};
    std::map<std::string, Property, std::less<>> properties_;
    std::map<std::string, DataValue, std::less<>> uses_;
    std::set<std::string, std::less<>> base_stations_;
    std::map<std::string, SharedBytes, std::less<>> textures_; // null where it was not decoded
    std::span<const Asset> assets_;
    std::vector<Asset> added_textures_;
    mutable bool has_advised_ = false;
};

} // namespace farvox::server
