#include "server/stream/streamer.hpp"

namespace farvox::server {
namespace {

// More edits than this take more bytes than a usual chunk does.
constexpr size_t most_edits_as_delta = 512;

static_assert(most_edits_as_delta <= limits::edits_per_message);

} // namespace

Streamer::Streamer(const ColumnSource& source, World& world, Drops& drops, ServerLink& link, Jobs& jobs)
    : world_(world), drops_(drops), link_(link), supply_(source, world, jobs) {
    world.add_listener(*this);
}

Viewer& Streamer::add(PeerId peer, const View& view, bool has_cache) {
    const StreamParts parts{link_, world_, drops_, supply_, holders_, busy_, wanted_};
    return viewers_.try_emplace(peer, parts, peer, view, has_cache).first->second;
}

void Streamer::pump(TimePoint now) {
    now_ = now;
    for (const ColumnKey column : drops_.settle()) {
        tell_holders(column, message::Drops{column, drops_.in(column)});
    }
    refresh(supply_.take_refined());
    std::erase_if(busy_, [&](Viewer* viewer) { return !viewer->pump(now); });
}

void Streamer::tidy(TimePoint now) {
    refresh(supply_.invalidate(world_.stamps().publish(world_.saved_commit())));
    supply_.tidy(now, [this](ColumnKey key) { return !holders_.of(key).empty(); });
}

void Streamer::refresh(std::span<const ColumnKey> far_columns) {
    for (const ColumnKey key : far_columns) {
        for (Viewer* viewer : holders_.of(key)) {
            viewer->refresh(key);
        }
    }
}

void Streamer::blocks_edited(const BlocksEdited& edit) {
    const message::BlocksChanged& changed = edit.changed;
    const bool send_chunk = changed.edits.size() > most_edits_as_delta;
    const Bytes encoded =
        encode_message(send_chunk ? message::BlocksChanged{changed.chunk, {}, changed.sky, changed.floor} : changed);
    for (Viewer* viewer : holders_.of(changed.chunk.column())) {
        viewer->tell({changed, edit.floor_before, encoded, send_chunk}, now_);
    }
}

// The stand-in went out under the stamp that the mended chunk may well have again.
void Streamer::chunk_mended(ChunkKey key) {
    supply_.forget({key.column()});
    supply_.forget({key.column(), key.y});
    for (auto& [peer, viewer] : viewers_) {
        viewer.owe({key.column()});
    }
}

void Streamer::data_edited(const DataEdited& edit) {
    const auto is_sign = [](const BlockData* data) { return data != nullptr && data->kind == BlockDataKind::sign; };
    if (is_sign(edit.before) || is_sign(edit.after)) {
        tell_holders(column_of(edit.pos), message::Signs{{{edit.pos, is_sign(edit.after) ? edit.after->bytes : ""}}});
    }
}

void Streamer::tell_holders(ColumnKey column, const ServerMessage& message) {
    const Bytes encoded = encode_message(message);
    for (Viewer* viewer : holders_.of(column)) {
        viewer->tell(column, encoded);
    }
}

} // namespace farvox::server
