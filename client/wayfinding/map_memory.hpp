// A world's map, on a thread of its own: that paints the columns that the game has seen, saves them, draws pictures,
// and finds what markers reveal that the map lacks. No call waits for any of it.
#pragma once

#include "client/wayfinding/map_pages.hpp"
#include "common/map/map_reveal.hpp"
#include "protocol/wire/server_messages.hpp"

#include <condition_variable>
#include <deque>
#include <mutex>
#include <thread>

namespace farvox::client {

struct MapFiles {
    Path folder;      // of this world's pages and marks
    Path all_servers; // which holds that folder and shares a bound; empty for a local world
};

struct MapPicture {
    MapView view;
    Image image;
};

class MapMemory {
public:
    MapMemory(MapFiles files, MapPainter painter);

    // Its end waits until all that it was given is on disk.
    ~MapMemory() = default;

    void add(std::span<const ColumnChange> changes);
    void add(std::vector<message::MapTile> tiles);

    // Replaces the areas whose missing columns take_lacking() gives, in this order.
    void reveal(std::deque<MapReveal> areas);
    std::vector<ColumnKey> take_lacking(size_t most);

    // The picture has all that was added before. A later wish replaces one that is still waiting.
    void ask_for_picture(const MapView& view);
    std::optional<MapPicture> take_picture();

private:
    struct Work {
        std::unordered_map<ColumnKey, ColumnPtr, KeyHash> columns;
        std::vector<message::MapTile> tiles;
        std::optional<MapView> view;
    };

    void run(const std::stop_token& stop);
    bool needs_lacking() const { return lacking_.empty() && !areas_.empty(); }
    void carry_out(const Work& work, MapPages& pages);
    void find_lacking(MapPages& pages);

    MapFiles files_;
    MapPainter painter_;

    std::mutex mutex_; // for all below
    std::condition_variable_any wake_;
    Work work_;
    std::deque<MapReveal> areas_;
    std::vector<ColumnKey> lacking_; // of the area that was first; the next to take is last
    std::optional<MapPicture> picture_;

    std::jthread thread_;
};

} // namespace farvox::client
