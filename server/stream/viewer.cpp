#include "server/stream/viewer.hpp"

#include "protocol/wire/steady_messages.hpp"
#include "server/stream/stream_order.hpp"

#include <algorithm>
#include <utility>

namespace farvox::server {
namespace {

// The client loads a whole offer from its cache at once.
constexpr size_t pieces_per_offer = 24;

// Turning further than this puts the queue in a new order.
constexpr int replan_turn = angle_turn / 8;

// A client with more than this on its way gets a changed column again later, rather than each change now.
constexpr size_t congested_bytes = 256 * limits::kib;

// Among more players than this, a change travels with the viewer's next snapshot or answer. Each would otherwise take a
// datagram of its own and one to acknowledge it, for everyone who sees it.
constexpr size_t crowd_connections = 32;

Channel channel_of(int level) {
    return level == 0 ? Channel::world : Channel::far;
}

} // namespace

Viewer::Viewer(StreamParts parts, PeerId peer, const View& view, bool has_cache)
    : parts_(parts), peer_(peer), view_(view), has_cache_(has_cache) {
    ask_for_plan();
}

Viewer::~Viewer() {
    std::erase(parts_.busy, this);
    for (const auto& [key, held] : held_) {
        parts_.holders.remove(key, *this);
    }
}

void Viewer::follow(BlockPos position, Gaze gaze) {
    const auto square = [](int32_t a, int32_t b) {
        return (static_cast<double>(a) - b) * (static_cast<double>(a) - b);
    };
    const BlockPos centre = view_.centre;
    if (square(position.x, centre.x) + square(position.y, centre.y) + square(position.z, centre.z) >=
        square(View::step_blocks, 0)) {
        view_.centre = position;
        view_changed_ = true;
    }
    if (view_changed_ || std::abs(static_cast<int16_t>(gaze.yaw - gaze_.yaw)) > replan_turn) {
        gaze_ = gaze;
        if (view_changed_ || !queue_.empty()) {
            ask_for_plan();
        }
    }
}

void Viewer::set_settings(const ViewSettings& settings) {
    view_.settings = settings;
    view_changed_ = true;
    ask_for_plan();
}

void Viewer::open_far_channel() {
    far_open_ = true;
    ask_for_plan();
}

void Viewer::owe(PieceKey key) {
    const auto found = held_.find(key.column);
    if (found == held_.end()) {
        return;
    }
    Held& held = found->second;
    if (key.is_column()) {
        held = {.owed = true};
    } else if (held.chunks[bit(key.y)]) {
        held.owed_chunks.set(bit(key.y));
    }
    ask_for_plan();
}

void Viewer::refresh(ColumnKey key) {
    if (const auto found = held_.find(key); found != held_.end() && !found->second.owed) {
        found->second.owed = true;
        found->second.outdated = true;
        ask_for_plan();
    }
}

void Viewer::tell(const Change& change, TimePoint now) {
    const ChunkKey key = change.changed.chunk;
    const auto found = held_.find(key.column());
    if (found == held_.end() || found->second.owed) {
        return;
    }
    if (parts_.link.stats(peer_).unacknowledged_bytes > congested_bytes) {
        owe({key.column()});
        return;
    }

    Held& held = found->second;
    const auto send_chunk = [&](int32_t y) {
        send_piece({key.column(), y}, parts_.supply.encode_resident({key.column(), y}, now));
    };
    const int32_t floor = change.changed.floor;
    const bool holds_chunk = key.y >= change.floor_before || held.chunks[bit(key.y)];
    if (change.send_chunk && holds_chunk) {
        send_chunk(key.y);
    }
    for (int32_t uncovered = floor; uncovered < change.floor_before; ++uncovered) {
        send_chunk(uncovered);
        held.chunks.reset(bit(uncovered));
        held.owed_chunks.reset(bit(uncovered));
    }
    for (int32_t covered = change.floor_before; covered < floor; ++covered) {
        held.chunks.set(bit(covered));
    }
    held.floor = floor;
    if (!holds_chunk && change.changed.sky.empty()) {
        return;
    }
    if (parts_.link.connection_count() > crowd_connections) {
        parts_.link.send_with_next(peer_, change.encoded);
    } else {
        parts_.link.send(peer_, Channel::world, change.encoded);
    }
}

void Viewer::tell(ColumnKey column, ByteView encoded) {
    if (const auto found = held_.find(column); found != held_.end() && !found->second.owed) {
        parts_.link.send(peer_, Channel::world, encoded);
    }
}

bool Viewer::pump(TimePoint now) {
    if (std::exchange(needs_plan_, false)) {
        plan();
    }

    // Those that are not ready stay, in order, and hold up only the end of the window.
    size_t waiting = 0;
    for (size_t place = queue_.size(); place > 0 && waiting < limits::loads_per_viewer;) {
        const PieceKey key = queue_[--place];
        const Priority priority = view_.is_ground(key) ? ground_priority : static_cast<Priority>(1 + waiting);
        if (key.is_column() ? deliver_column(key.column, priority, now) : deliver_chunk(key, priority, now)) {
            queue_.erase(queue_.begin() + static_cast<ptrdiff_t>(place));
        } else {
            ++waiting;
        }
    }
    flush_offers();
    is_busy_ = !queue_.empty();
    return is_busy_;
}

void Viewer::ask_for_plan() {
    needs_plan_ = true;
    if (!std::exchange(is_busy_, true)) {
        parts_.busy.push_back(this);
    }
}

void Viewer::plan() {
    if (std::exchange(view_changed_, false)) {
        send(0, message::ViewMoved{view_});
        unload_what_is_behind();
    }

    queue_.clear();
    for (int level = 0; level <= (far_open_ ? view_.settings.top_level() : 0); ++level) {
        view_.columns(level, parts_.wanted);
        for (const ColumnKey key : parts_.wanted) {
            list_missing(key, queue_);
        }
    }
    for (const auto& [key, held] : held_) {
        if (held.owed && !view_.wants(key)) {
            queue_.push_back({key});
        }
    }
    sort_for_sending(queue_, view_, gaze_);
    std::ranges::reverse(queue_);
}

void Viewer::list_missing(ColumnKey key, std::vector<PieceKey>& missing) const {
    static constexpr Held nothing{.owed = true};
    const auto found = held_.find(key);
    const Held& held = found == held_.end() ? nothing : found->second;
    if (held.owed) {
        missing.push_back({key});
    }
    view_.for_each_buried(key, held.floor.value_or(highest_chunk(0) + 1), [&](int32_t y) {
        if (!held.chunks[bit(y)] || held.owed_chunks[bit(y)]) {
            missing.push_back({key, y});
        }
    });
}

void Viewer::unload_what_is_behind() {
    std::array<message::Unload, 2> unloads;
    const auto unload = [&](PieceKey key) {
        message::Unload& batch = unloads[key.column.level == 0 ? 0 : 1];
        batch.pieces.push_back(key);
        if (batch.pieces.size() == limits::keys_per_message) {
            send(key.column.level, std::exchange(batch, {}));
        }
    };

    for (auto entry = held_.begin(); entry != held_.end();) {
        auto& [key, held] = *entry;
        if (!view_.keeps(key)) {
            unload({key});
            parts_.holders.remove(key, *this);
            entry = held_.erase(entry);
            continue;
        }
        const int32_t end = held.floor && held.chunks.any() ? *held.floor : lowest_chunk(0);
        for (int32_t y = lowest_chunk(0); y < end; ++y) {
            if (held.chunks[bit(y)] && !view_.keeps(key.chunk(y))) {
                unload({key, y});
                held.chunks.reset(bit(y));
                held.owed_chunks.reset(bit(y));
            }
        }
        ++entry;
    }
    for (int level = 0; level < 2; ++level) {
        if (!unloads[level].pieces.empty()) {
            send(level, unloads[level]);
        }
    }
}

bool Viewer::deliver_column(ColumnKey key, Priority priority, TimePoint now) {
    const bool owed = held_.contains(key);
    const EncodedPiece* piece = offers({key}, owed) ? nullptr : parts_.supply.request({key}, priority, now);
    if ((piece == nullptr && !offers({key}, owed)) || !parts_.link.may_send_bulk(peer_)) {
        return false;
    }

    if (!owed) {
        parts_.holders.add(key, *this);
    }
    Held& held = held_[key];
    if (piece != nullptr && piece->provisional && held.outdated) {
        held = {.content = held.content};
        return true;
    }
    const uint64_t content = piece == nullptr ? 0 : hash_bytes(piece->bytes);
    if (piece == nullptr) {
        offer({key});
    } else if (key.level == 0 || content != held.content) { // most edits are too small to show from afar
        send_piece({key}, *piece);
    }
    held = {.content = content};
    send_contents(key);
    return true;
}

bool Viewer::deliver_chunk(PieceKey key, Priority priority, TimePoint now) {
    const auto found = held_.find(key.column);
    Held* held = found == held_.end() || found->second.owed ? nullptr : &found->second;
    if (held == nullptr || !held->floor) {
        const ResidentColumn* resident = parts_.world.request(key.column, priority, now);
        if (held == nullptr || resident == nullptr) {
            return resident != nullptr && key.y >= resident->saved.column.floor;
        }
        held->floor = resident->saved.column.floor;
    }

    const bool owed = held->owed_chunks[bit(key.y)];
    if (key.y >= held->floor || (held->chunks[bit(key.y)] && !owed)) {
        return true;
    }
    const EncodedPiece* piece = offers(key, owed) ? nullptr : parts_.supply.request(key, priority, now);
    if ((piece == nullptr && !offers(key, owed)) || !parts_.link.may_send_bulk(peer_)) {
        return false;
    }

    if (piece == nullptr) {
        offer(key);
    } else {
        send_piece(key, *piece);
    }
    held->chunks.set(bit(key.y));
    held->owed_chunks.reset(bit(key.y));
    return true;
}

void Viewer::offer(PieceKey key) {
    message::Offer& batch = offers_[key.column.level == 0 ? 0 : 1];
    const Stamp stamp = parts_.world.stamps().of(key);

    // The client reads a message's edited pieces before its untouched ones, and must meet a column before its chunks.
    if (batch.pieces.size() >= pieces_per_offer || (stamp != 0 && !key.is_column())) {
        flush_offers();
    }
    batch.pieces.push_back({key, stamp});
}

void Viewer::flush_offers() {
    for (int level = 0; level < 2; ++level) {
        if (!offers_[level].pieces.empty()) {
            parts_.link.send(peer_, channel_of(level), encode_transient(std::exchange(offers_[level], {})));
        }
    }
}

void Viewer::send_piece(PieceKey key, const EncodedPiece& piece) {
    const Stamp label = piece.damaged ? ~piece.stamp : piece.stamp;
    for (ByteView rest = piece.bytes; !rest.empty();) {
        const ByteView part = rest.first(std::min(rest.size(), limits::piece_part_bytes));
        rest = rest.subspan(part.size());
        send(key.column.level, message::Piece{key, label, part, !rest.empty()});
    }
}

void Viewer::send_contents(ColumnKey key) {
    if (const message::Drops drops{key, parts_.drops.in(key)}; !drops.drops.empty()) {
        send(0, drops);
    }
    if (key.level != 0 || parts_.world.stamps().of({key}) == 0) {
        return;
    }
    message::Signs batch;
    for (Sign& sign : parts_.world.signs_in(key)) {
        batch.signs.push_back(std::move(sign));
        if (batch.signs.size() == limits::items_per_message) {
            send(0, std::exchange(batch, {}));
        }
    }
    if (!batch.signs.empty()) {
        send(0, batch);
    }
}

// Offers that wait go first, since what follows may rest on them.
void Viewer::send(int level, const ServerMessage& message) {
    flush_offers();
    parts_.link.send(peer_, channel_of(level), encode_transient(message));
}

} // namespace farvox::server
