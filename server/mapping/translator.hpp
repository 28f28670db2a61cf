// Translates other games' blocks, items and biomes to ours and back, by the tables of docs/modding/mapping.md.
#pragma once

#include "common/translation/conversion.hpp"
#include "server/content/content.hpp"

namespace farvox::server {

struct MappingTables;
class BlockGuesser;
class BlockLikeness;

// Any number of threads may share one, and any text is safe to give it. A call takes some microseconds, or a hundred
// for a guess, so keep the answers for a palette. It reads the tables of its Content: load another after a reload.
class Translator {
public:
    Translator(const Content& content, MappingTables tables);
    ~Translator();

    Translator(const Translator&) = delete;
    Translator& operator=(const Translator&) = delete;

    // An entry of a palette, as ForeignBuild has them. `data_version` is Minecraft's, or 0.
    Translation block(std::string_view text, int32_t data_version = 0) const;

    // Takes an item_name(). Gives no_item for one that we lack.
    ItemId item(std::string_view text) const;

    TranslatedNames translate(const ForeignNames& names) const;

    // convert_build() of the translated names.
    ConvertedBuild convert(const ForeignBuild& build) const;

    // The place in `ours` for "minecraft:plains", or for a number of before 1.18, "legacy:1".
    uint8_t biome(std::string_view name, std::span<const Biome> ours) const;

    // Luanti stores no biomes, but an entry of its palette may suggest one: "default:dirt_with_dry_grass".
    std::optional<uint8_t> biome_of_ground(std::string_view text, std::span<const Biome> ours) const;

    // The nearest entry for a palette of Minecraft 1.20.4, or of Minetest Game.
    std::string export_block(StateId id, SourceGame game) const;

    // Empty if that game has nothing like it.
    std::string export_item(ItemId id, SourceGame game) const;

private:
    std::shared_ptr<const BlockRegistry> blocks_;
    std::shared_ptr<const ItemBook> items_;
    std::unique_ptr<const MappingTables> tables_;
    std::unique_ptr<const BlockLikeness> likeness_;
    std::unique_ptr<const BlockGuesser> guesser_;
};

using TranslatorPtr = std::shared_ptr<const Translator>;

// The admin's table, which need not exist.
Path mapping_file(const Path& world_folder);

// Reads the tables of the base game and the mods, and then those of `files` that exist: the last has the last word. It
// takes some tens of milliseconds, so it waits for the first import. An error names the file, the line and the cause.
Result<TranslatorPtr> load_translator(const Content& content, std::span<const Path> files = {});

} // namespace farvox::server
