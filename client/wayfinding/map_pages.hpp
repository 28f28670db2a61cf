// All that a player has seen of one world from above, at every level, in a folder of files.
#pragma once

#include "client/wayfinding/limits.hpp"
#include "common/asset/pixels.hpp"
#include "common/base/files.hpp"
#include "common/map/map_view.hpp"

#include <unordered_map>

namespace farvox::client {

// A pyramid of pictures, cut into pages of 8 by 8 columns. A tile goes into its own level, and shrinks into each one
// above. Every pixel knows the level that it came from, and yields only to one that is as fine or finer.
//
// A page is one checksummed file, replaced whole. One that is damaged counts as blank, and the level above shows there.
class MapPages {
public:
    explicit MapPages(Path folder, size_t max_bytes = limits::map_bytes);

    void add(ColumnKey key, const MapTile& tile);

    // Whether all of the column is known, at its own level or a finer one.
    bool knows(ColumnKey key);

    // Each place from the finest level that is known and suits the scale.
    Image draw(const MapView& view);

    // Writes the pages that have changed. Those that fail are tried again by the next call.
    Result<> save();

    // Frees the memory of those that are saved.
    void release();

private:
    // A pixel's alpha is its fineness. The key is that of the column which has the page's area.
    struct Page {
        Image image;
        bool is_saved = true;
        uint64_t used_at = 0;
    };

    struct Area;

    Page* find(ColumnKey area);
    Page& find_or_add(ColumnKey area);
    void shrink(const Area& area);
    Path file_of(ColumnKey area) const;
    Result<> save(ColumnKey area, Page& page);

    Path folder_;
    size_t max_bytes_;
    size_t untrimmed_bytes_ = 0; // written since the folder was last held to its bound
    std::unordered_map<ColumnKey, Page, KeyHash> pages_;
    uint64_t uses_ = 0;
};

// Deletes pages anywhere below `folder` until they fit, and nothing else.
void trim_map_pages(const Path& folder, size_t max_bytes);

} // namespace farvox::client
