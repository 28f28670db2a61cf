// One world's pieces on the client's disk, so that a second join sends only what changed.
#pragma once

#include "protocol/wire/server_messages.hpp"

#include <cstdio>
#include <unordered_map>

namespace farvox::client {

// Two append-only files: when the newer is half the limit, it replaces the older. An entry's checksum covers the
// world, the key and the stamp too, so damage of any kind is a miss. A disk that fails only makes it miss as well.
class PieceCache {
public:
    // `world` must differ wherever untouched pieces do. Removes the caches of the worlds that were seen longest ago.
    PieceCache(const std::string& folder, uint64_t world, size_t max_bytes = limits::client_cache_bytes);

    // Deletes every world's cache if the disk runs low, since local worlds are saved on it. Tells whether it does.
    static bool give_way(const std::string& folder);

    std::optional<Bytes> get(const StampedPiece& piece);
    void put(const StampedPiece& piece, ByteView encoded);

private:
    struct FileCloser {
        void operator()(std::FILE* file) const { std::fclose(file); }
    };

    struct Pack {
        std::unique_ptr<std::FILE, FileCloser> file;
        std::unordered_map<uint64_t, long> offsets; // by entry id
        size_t size = 0;

        static Pack open(const std::string& path);
        std::optional<Bytes> read(uint64_t id) const;
    };

    uint64_t id_of(const StampedPiece& piece) const;

    // Closes the files while the disk is low, and opens them otherwise.
    void fit_to_disk();

    std::string folder_;
    std::string newer_path_;
    std::string older_path_;
    uint64_t world_;
    size_t max_bytes_;
    size_t unchecked_bytes_ = 0; // put since the last look at the disk
    Pack newer_;
    Pack older_;
};

} // namespace farvox::client
