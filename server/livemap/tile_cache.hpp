// The tiles that were last asked for, in memory alone, and which of them may be out of date.
#pragma once

#include "server/livemap/tile.hpp"

#include <list>

namespace farvox::server {

class TileCache {
public:
    struct Entry {
        TileKey key;
        TilePtr tile;
        bool is_doubtful = false; // its stamps may have changed
    };

    explicit TileCache(size_t max_bytes) : max_bytes_(max_bytes) {}

    // Null if there is none. It counts as a use.
    const Entry* find(TileKey key) {
        const auto found = places_.find(key);
        if (found == places_.end()) {
            return nullptr;
        }
        entries_.splice(entries_.end(), entries_, found->second);
        return &*found->second;
    }

    void put(Entry entry) {
        remove(entry.key);
        bytes_ += entry.tile->bytes();
        const TileKey key = entry.key;
        places_[key] = entries_.insert(entries_.end(), std::move(entry));
        while (bytes_ > max_bytes_) {
            remove(entries_.front().key);
        }
    }

    void doubt(TileKey key) {
        if (const auto found = places_.find(key); found != places_.end()) {
            found->second->is_doubtful = true;
        }
    }

    void doubt_all() {
        for (Entry& entry : entries_) {
            entry.is_doubtful = true;
        }
    }

private:
    void remove(TileKey key) {
        if (const auto place = places_.extract(key)) {
            bytes_ -= place.mapped()->tile->bytes();
            entries_.erase(place.mapped());
        }
    }

    size_t max_bytes_;
    size_t bytes_ = 0;
    std::list<Entry> entries_; // the least recently used first
    std::map<TileKey, std::list<Entry>::iterator> places_;
};

} // namespace farvox::server
