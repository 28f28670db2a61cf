// How a viewer passes on the changes to what its client holds.

#include "server/stream/limits.hpp"
#include "server/stream/viewer.hpp"

#include <utility>

namespace farvox::server {

void Viewer::fall_behind(ColumnKey key, ChangeLog::Place place) {
    Held* held = find_current(key);
    if (held == nullptr || held->first_unsent) {
        return;
    }
    if (behind_.empty() && is_congested()) {
        owe({key});
        return;
    }
    held->first_unsent = place;
    behind_.push_back(key);
}

void Viewer::catch_up() {
    for (const ColumnKey key : behind_) {
        Held* held = find_current(key);
        if (held == nullptr || !held->first_unsent) {
            continue;
        }
        for (const ChangeLog::Message& message : parts_.changes.since(key, *std::exchange(held->first_unsent, {}))) {
            if (!message.below_floor || message.moves_sky || held->chunks[bit(message.y)]) {
                send_change(key, message.encoded);
            }
        }
    }
    behind_.clear();
}

void Viewer::hurry_changes(TimePoint now) {
    if ((!behind_.empty() || link_holds_changes_) && hurry_rate_.take(now)) {
        catch_up();
        parts_.link.send_held(peer_);
        link_holds_changes_ = false;
    }
}

void Viewer::tell(const LargeChange& change, TimePoint now) {
    const ChunkKey key = change.changed.chunk;
    Held* held = find_current(key.column());
    if (held == nullptr) {
        return;
    }
    catch_up();

    const int32_t floor = change.changed.floor;
    const bool holds_chunk = key.y >= change.floor_before || held->chunks[bit(key.y)];
    const auto may_send = [&] { return !transfers_[0] && !is_congested(); };
    const auto send_chunk = [&](int32_t y) {
        send_piece({key.column(), y}, parts_.supply.encode_resident(key.column().chunk(y), now));
    };
    bool is_told = may_send();
    if (is_told && change.send_chunk && holds_chunk) {
        send_chunk(key.y);
    }
    for (int32_t uncovered = floor; is_told && uncovered < change.floor_before; ++uncovered) {
        if (!held->chunks[bit(uncovered)] || held->owed_chunks[bit(uncovered)]) {
            send_chunk(uncovered);
        }
        held->chunks.reset(bit(uncovered));
        held->owed_chunks.reset(bit(uncovered));
        is_told = may_send();
    }
    if (!is_told) {
        owe({key.column()});
        return;
    }

    for (int32_t covered = change.floor_before; covered < floor; ++covered) {
        held->chunks.set(bit(covered));
    }
    held->floor = floor;
    if (holds_chunk || !change.changed.sky.empty()) {
        send_change(key.column(), change.encoded);
    }
}

void Viewer::tell(const Sign& sign, bool is_crowded, ByteView encoded) {
    const ColumnKey key = column_of(sign.pos);
    if (find_current(key) == nullptr || transfer_of(key) != nullptr || !signs_.takes_edit(sign, is_crowded)) {
        return;
    }
    if (is_congested()) {
        owe({key});
        return;
    }
    catch_up();
    send_change(key, encoded);
}

Viewer::Held* Viewer::find_current(ColumnKey key) {
    const auto found = held_.find(key);
    return found == held_.end() || found->second.owed ? nullptr : &found->second;
}

bool Viewer::is_congested() const {
    const size_t waiting = transfers_[0] ? transfers_[0]->changes.bytes().size() : 0;
    return parts_.link.stats(peer_).unacknowledged_bytes + waiting > limits::congested_bytes;
}

Viewer::Transfer* Viewer::transfer_of(ColumnKey key) {
    std::optional<Transfer>& transfer = transfers_[key.level == 0 ? 0 : 1];
    return transfer && transfer->key == key ? &*transfer : nullptr;
}

void Viewer::send_change(ColumnKey key, ByteView encoded) {
    if (Transfer* transfer = transfer_of(key)) {
        transfer->changes.add(encoded);
    } else {
        parts_.link.send_with_next(peer_, encoded);
        link_holds_changes_ = true;
    }
}

} // namespace farvox::server
