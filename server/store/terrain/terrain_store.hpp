// terrain.db: a cache, capped in size, of whatever the server could compute again.
#pragma once

#include "common/base/bytes.hpp"
#include "common/base/limits.hpp"
#include "common/base/result.hpp"
#include "common/voxel/coords.hpp"

#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

namespace farvox::server {

struct TerrainKey {
    uint8_t kind = 0; // The caller's name for the blob's format.
    ChunkKey key;
};

struct TerrainEntry {
    TerrainKey key;
    uint64_t stamp = 0;
    Bytes blob;
};

struct TerrainStoreOptions {
    uint64_t max_bytes = limits::terrain_store_bytes;
    std::function<bool()> world_cannot_save = [] { return false; }; // called from any thread
};

// Every member may be called from any thread. The oldest entries make room for new ones. A file that is damaged,
// deleted or made by another generator is replaced by an empty one, on opening or later.
//
// It keeps to its share of the disk (DiskShare), and within a second deletes the file when that is exceeded or the
// world cannot save. Without a file it works all the same, and only misses.
class TerrainStore {
public:
    // The caller holds the folder's lock, as an open WorldStore does.
    TerrainStore(const std::string& folder, uint64_t generator_fingerprint, TerrainStoreOptions options = {});

    // Deletes the cache of a folder in which none is open.
    static void remove(const std::string& folder);

    // Deletes it only if it has more than its share. For a start, which must write to world.db before this is open.
    static void give_way(const std::string& folder);

    // Writes what is still queued.
    ~TerrainStore();

    // Gives exactly the bytes that were put with this stamp, or nothing.
    std::optional<Bytes> get(const TerrainKey& key, uint64_t stamp) const;

    // Never blocks: the entry is written shortly with others, or dropped if the disk is too far behind.
    void put(TerrainEntry entry);

    // Writes all the entries in one transaction before it returns.
    Result<> put_now(std::span<const TerrainEntry> entries);

    // Ends the writer thread, for a run that must replay: what the cache holds decides how soon a far piece is ready.
    // From then on only write_queued() and the store's end write.
    void write_only_when_asked();
    void write_queued();

    // Drops every entry, for a generator that has changed. No other thread may use the store meanwhile.
    void start_afresh(uint64_t generator_fingerprint);

    // What it can hold at present before the oldest entries go.
    uint64_t capacity_bytes() const;

private:
    class Engine;

    std::unique_ptr<Engine> engine_;
};

} // namespace farvox::server
