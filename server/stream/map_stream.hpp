// The tiles of the map that players ask for. Workers paint them, so a client learns only the colours of a far place.
#pragma once

#include "common/base/rate_limit.hpp"
#include "common/jobs/jobs.hpp"
#include "protocol/net/server_link.hpp"
#include "server/stream/limits.hpp"
#include "server/world/world_folder.hpp"

#include <deque>
#include <map>

namespace farvox::server {

// Each player has one tile in the making, behind all terrain. Players take turns at the rate that they share.
class MapStream {
public:
    using IsRevealed = std::function<bool(PeerId peer, ColumnKey key)>;

    MapStream(const WorldFolder& folder, ServerLink& link, Jobs& jobs, IsRevealed is_revealed)
        : folder_(folder), link_(link), jobs_(jobs), is_revealed_(std::move(is_revealed)) {}

    // Those past limits::wanted_map_tiles are dropped.
    void want(PeerId peer, std::span<const PieceKey> columns);
    void remove(PeerId peer) { askers_.erase(peer); }

    void pump(TimePoint now);

private:
    struct Asker {
        std::deque<ColumnKey> wanted;
        JobHandle painting;           // of the first
        std::optional<Bytes> colours; // likewise; empty for a refusal
        RateLimit rate{limits::map_tiles_per_second, limits::map_tiles_per_second};
    };

    void serve(PeerId peer, Asker& asker, TimePoint now);
    void paint(Asker& asker, std::shared_ptr<TallyCount> count);

    const WorldFolder& folder_;
    ServerLink& link_;
    Jobs& jobs_;
    IsRevealed is_revealed_;
    std::map<PeerId, Asker> askers_;
    PeerId last_served_ = 0;
    RateLimit rate_{limits::all_map_tiles_per_second, limits::all_map_tiles_per_second};
};

} // namespace farvox::server
