// How much of its disk terrain.db may have.
#pragma once

#include <cstdint>
#include <string>

namespace farvox::server {

// The spare room is what would be free without the cache, less a reserve and room for one backup of the world. The
// cache grows to a quarter of that, and is deleted once it has more than half. Its own growth leaves the spare room as
// it is, so it is deleted again only when others have halved that.
class DiskShare {
public:
    static DiskShare measure(const std::string& folder);

    uint64_t held_bytes() const { return held_; } // with its log
    uint64_t allowed_bytes() const;               // 0 where a cache is not worth keeping
    bool is_exceeded() const { return held_ > spare_ / 2; }

private:
    uint64_t held_ = 0;
    uint64_t spare_ = 0;
};

} // namespace farvox::server
