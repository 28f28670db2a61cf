#include "server/stream/streamer.hpp"

namespace farvox {
namespace {

// More edits than this take more bytes than a usual chunk does.
constexpr size_t most_edits_as_delta = 512;

static_assert(most_edits_as_delta <= limits::edits_per_message);

} // namespace

Streamer::Streamer(const ColumnSource& source, World& world, ServerLink& link, Jobs& jobs)
    : world_(world), link_(link), supply_(source, world, jobs) {
    world.set_listener(*this);
}

Viewer& Streamer::add(PeerId peer, const View& view, bool has_cache) {
    return viewers_.try_emplace(peer, StreamParts{link_, world_, supply_}, peer, view, has_cache).first->second;
}

void Streamer::pump(TimePoint now) {
    now_ = now;
    for (auto& [peer, viewer] : viewers_) {
        viewer.pump(now);
    }
}

void Streamer::tidy(TimePoint now) {
    for (const ColumnKey key : supply_.invalidate(world_.stamps().publish(world_.saved_commit()))) {
        for (auto& [peer, viewer] : viewers_) {
            viewer.refresh(key);
        }
    }
    supply_.tidy(now);
}

void Streamer::blocks_changed(const message::BlocksChanged& changed, int32_t floor_before) {
    const bool send_chunk = changed.edits.size() > most_edits_as_delta;
    const Bytes encoded =
        encode_message(send_chunk ? message::BlocksChanged{changed.chunk, {}, changed.sky, changed.floor} : changed);
    for (auto& [peer, viewer] : viewers_) {
        viewer.tell({changed, floor_before, encoded, send_chunk}, now_);
    }
}

void Streamer::sign_changed(const Sign& sign) {
    const Bytes encoded = encode_message(message::Signs{{sign}});
    for (auto& [peer, viewer] : viewers_) {
        viewer.tell(sign.pos, encoded);
    }
}

} // namespace farvox
