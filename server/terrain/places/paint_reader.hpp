// Reads palettes: the paints, spots and joints that a piece's characters stand for.
#pragma once

#include "server/content/data_file.hpp"
#include "server/terrain/places/place_book.hpp"
#include "server/terrain/terrain_files.hpp"

namespace farvox::server::placing {

struct PaletteEntry {
    DataValue source;
    PaintId paint = air_paint;
    std::optional<SpotMark> spot;
    std::optional<Joint> joint;
    bool has_facing = false; // a joint without one faces the side of the box that it lies on

    bool is_mark() const { return spot || joint; }
};

using PaletteEntryPtr = std::shared_ptr<const PaletteEntry>;
using Palette = std::array<PaletteEntryPtr, 256>; // by character

// "3 stone" is stone with the weight 3.
WeightedText read_weighted(const DataValue& value);

// One such text, or a list of them.
std::vector<WeightedText> read_weighted_list(const DataValue& value);

// One number for both, or a list of the two.
Bounds read_bounds(const DataValue& value, Bounds fallback, int min, int max);

// None if it is absent.
std::vector<DataValue> short_list(const DataValue& list);

class PaintReader {
public:
    // The book must have its styles.
    PaintReader(const TerrainMods& mods, const BlockRegistry& blocks, PlaceBook& book);

    // `palette` with the entries of `table`, which may be absent.
    Palette extend(Palette palette, const DataValue& table);

    // A character of the palette, or a paint of its own.
    PaletteEntryPtr entry(const DataValue& value, const Palette& palette);
    PaintId paint(const DataValue& value, const Palette& palette);

    // Finds the blocks of a paint in a style that some place gives it.
    void resolve(PaintId paint, size_t style, std::string_view place);

    // A pool may be named before its pieces are read, so each mention gets an empty one, to be filled afterwards.
    struct PoolMention {
        DataValue source;
        std::string name;
        std::optional<Joint> joint; // by which its pieces are entered
    };

    PoolId mention_pool(PoolMention mention);
    std::span<const PoolMention> pool_mentions() const { return mentions_; } // from PoolId 1 on

private:
    struct TypedPaint {
        DataValue source;
        std::vector<WeightedText> texts;
    };

    PaletteEntryPtr read_entry(const DataValue& value);
    Joint read_joint(const DataValue& table);
    PaintId intern(const DataValue& value);
    BlockMix::Choice choice_of(const DataValue& source, std::string text, std::string_view context) const;

    const TerrainMods& mods_;
    const BlockRegistry& blocks_;
    PlaceBook& book_;
    std::map<std::string, PaintId> ids_; // by mod and texts
    std::map<PaintId, TypedPaint> typed_;
    std::vector<PoolMention> mentions_;
};

} // namespace farvox::server::placing
