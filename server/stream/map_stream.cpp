#include "server/stream/map_stream.hpp"

#include "common/base/log.hpp"
#include "common/map/map_painter.hpp"
#include "common/voxel/column_codec.hpp"
#include "protocol/wire/limits.hpp"
#include "protocol/wire/steady_messages.hpp"

namespace farvox::server {
namespace {

constexpr Priority map_tile_priority = 1'000'000;

// A tile, or else the count of the edits under it, which takes further steps.
struct TileStep {
    Bytes colours;
    std::shared_ptr<TallyCount> count;
};

Result<TileStep> take_tile_step(const WorldFolder& folder, ColumnKey key, std::shared_ptr<TallyCount> count) {
    const std::optional<EncodedPiece> piece = FARVOX_TRY(folder.source->piece_in_steps(key, count));
    if (!piece) {
        return TileStep{.count = std::move(count)};
    }
    const Generator& generator = *folder.generator;
    const Column column =
        FARVOX_TRY(decode_column(key, piece->bytes, {generator.registry()->size(), generator.biomes().size()}));
    return TileStep{.colours = encode_map_tile(MapPainter(generator.registry(), generator.biomes()).paint(column))};
}

} // namespace

void MapStream::want(PeerId peer, std::span<const PieceKey> columns) {
    std::deque<ColumnKey>& wanted = askers_[peer].wanted;
    for (const PieceKey& key : columns.first(std::min(columns.size(), limits::wanted_map_tiles - wanted.size()))) {
        wanted.push_back(key.column);
    }
}

void MapStream::pump(TimePoint now) {
    auto next = askers_.upper_bound(last_served_);
    for (size_t left = askers_.size(); left > 0; --left, ++next) {
        next = next == askers_.end() ? askers_.begin() : next;
        serve(next->first, next->second, now);
    }
}

void MapStream::serve(PeerId peer, Asker& asker, TimePoint now) {
    if (asker.colours && link_.may_send_bulk(peer)) {
        link_.send(peer, Channel::far, encode_transient(message::MapTile{asker.wanted.front(), *asker.colours}));
        asker.colours.reset();
        asker.wanted.pop_front();
    }
    if (asker.wanted.empty() || asker.colours || asker.painting.pending() || !asker.rate.take(now) ||
        !rate_.take(now)) {
        return;
    }
    last_served_ = peer;
    if (is_revealed_(peer, asker.wanted.front())) {
        paint(asker, nullptr);
    } else {
        asker.colours.emplace();
    }
}

void MapStream::paint(Asker& asker, std::shared_ptr<TallyCount> count) {
    asker.painting = jobs_.submit(
        map_tile_priority,
        [&folder = folder_, key = asker.wanted.front(), count = std::move(count)] {
            return take_tile_step(folder, key, count);
        },
        [this, &asker](Result<TileStep> step) {
            if (!step) {
                log::error("{}", step.error().message);
                asker.colours.emplace();
            } else if (step->count) {
                paint(asker, std::move(step->count));
            } else {
                asker.colours = std::move(step->colours);
            }
        });
}

} // namespace farvox::server
