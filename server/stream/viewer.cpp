#include "server/stream/viewer.hpp"

#include "common/voxel/plain_column.hpp"
#include "protocol/wire/steady_messages.hpp"
#include "server/stream/limits.hpp"
#include "server/stream/stream_order.hpp"

#include <algorithm>
#include <utility>

namespace farvox::server {
namespace {

// The client loads a whole offer from its cache at once.
constexpr size_t pieces_per_offer = 24;

// Turning further than this puts the queue in a new order.
constexpr int replan_turn = angle_turn / 8;

// How often changes may take a packet of their own. The rest wait for the next snapshot.
constexpr double hurried_per_second = 20;
constexpr double hurried_burst = 20;

Channel channel_of(int level) {
    return level == 0 ? Channel::world : Channel::far;
}

} // namespace

Viewer::Viewer(StreamParts parts, PeerId peer, const View& view, ViewerAbilities abilities)
    : parts_(parts), peer_(peer), view_(view), abilities_(abilities), signs_(parts.world), assets_(parts.assets),
      hurry_rate_(hurried_per_second, hurried_burst) {
    signs_.follow(view.centre);
    ask_for_plan();
}

Viewer::~Viewer() {
    std::erase(parts_.busy, this);
    for (const auto& [key, held] : held_) {
        parts_.holders.remove(key, *this);
    }
}

void Viewer::follow(BlockPos position, Gaze gaze, glm::dvec2 lead) {
    lead_ = lead;
    const auto square = [](int32_t a, int32_t b) {
        return (static_cast<double>(a) - b) * (static_cast<double>(a) - b);
    };
    const BlockPos centre = view_.centre;
    if (square(position.x, centre.x) + square(position.y, centre.y) + square(position.z, centre.z) >=
        square(View::step_blocks, 0)) {
        view_.centre = position;
        view_changed_ = true;
    }
    signs_.follow(position);
    if (signs_.is_busy()) {
        ask_to_pump();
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

void Viewer::aim(ViewFocus wanted, TimePoint now) {
    if (const ViewFocus focus = focus_.follow(wanted, now); focus != view_.focus) {
        view_.focus = focus;
        view_changed_ = true;
        ask_for_plan();
    }
}

void Viewer::open_far_channel() {
    far_open_ = true;
    if (const SharedBytes encoded = std::exchange(new_content_, nullptr)) {
        parts_.link.send(peer_, Channel::far, *encoded);
    }
    ask_for_plan();
}

void Viewer::owe(PieceKey key) {
    const auto found = held_.find(key.column);
    if (found == held_.end()) {
        return;
    }
    Held& held = found->second;
    // The floor may have sunk past a chunk that was offered, and that the client turns out to lack.
    if (key.is_column() || (held.floor && key.y >= *held.floor)) {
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

void Viewer::want(std::span<const AssetHash> assets) {
    for (const AssetHash& hash : assets) {
        assets_.want(hash);
    }
    ask_to_pump();
}

void Viewer::tell_new_content(const SharedBytes& encoded, bool changes_blocks) {
    assets_.follow_shelf();
    parts_.link.send(peer_, Channel::world, *encoded);
    if (changes_blocks) {
        new_content_ = encoded;
    }
    if (changes_blocks && far_open_) {
        open_far_channel();
    }
}

void Viewer::owe_all() {
    for (const auto& [key, held] : held_) {
        owe({key});
    }
}

bool Viewer::pump(TimePoint now) {
    if (std::exchange(needs_plan_, false)) {
        plan();
    }
    if (terrain_went_last_ && has_ground() && send_sign_or_asset(now)) {
        terrain_went_last_ = false;
    }
    send_pieces(now);
    while (has_ground() && send_sign_or_asset(now)) {
    }
    is_busy_ =
        needs_plan_ || !queue_.empty() || transfers_[0] || transfers_[1] || signs_.is_busy() || assets_.is_busy();
    return is_busy_;
}

void Viewer::send_pieces(TimePoint now) {
    continue_transfer(transfers_[0]);

    // Those that are not ready stay, in order, and hold up only the end of the window.
    size_t waiting = 0;
    for (size_t place = queue_.size(); place > 0 && waiting < limits::loads_per_viewer;) {
        const PieceKey key = queue_[--place];
        const Priority priority = view_.is_ground(key) ? ground_priority : static_cast<Priority>(1 + waiting);
        const bool is_free = !transfers_[key.column.level == 0 ? 0 : 1];
        if (is_free &&
            (key.is_column() ? deliver_column(key.column, priority, now) : deliver_chunk(key, priority, now))) {
            queue_.erase(queue_.begin() + static_cast<ptrdiff_t>(place));
        } else {
            ++waiting;
        }
    }
    flush_offers();
    continue_transfer(transfers_[1]);
}

void Viewer::continue_transfer(std::optional<Transfer>& transfer) {
    while (transfer && !transfer->rest.empty() && parts_.link.may_send_bulk(peer_)) {
        transfer->rest = send_part({transfer->key}, *transfer->piece, transfer->rest);
    }
    if (!transfer || !transfer->rest.empty()) {
        return;
    }

    const Transfer done = *std::exchange(transfer, std::nullopt);
    for (BundleReader changes(done.changes.bytes()); !changes.at_end();) {
        send_change(done.key, changes.next().value_or(ByteView()));
    }
    send_signs(done.key);
    if (!view_.keeps(done.key)) {
        view_changed_ = true;
        ask_for_plan();
    }
}

// Tells whether it sent a message.
bool Viewer::send_sign_or_asset(TimePoint now) {
    if ((!signs_.is_busy() && !assets_.is_busy()) || !parts_.link.may_send_bulk(peer_)) {
        return false;
    }
    if (std::optional<message::Signs> batch = signs_.next(now)) {
        send(0, *std::move(batch));
        return true;
    }
    if (assets_.is_busy()) {
        parts_.link.send(peer_, Channel::far, encode_transient(assets_.next()));
        return true;
    }
    return false;
}

void Viewer::ask_to_pump() {
    if (!std::exchange(is_busy_, true)) {
        parts_.busy.push_back(this);
    }
}

void Viewer::ask_for_plan() {
    needs_plan_ = true;
    ask_to_pump();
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
    sort_for_sending(queue_, view_, gaze_, lead_);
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
        if (!view_.keeps(key) && transfer_of(key) == nullptr) {
            unload({key});
            signs_.remove_column(key);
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
    const EncodedPiece* piece = offers({key}, owed) ? nullptr : request({key}, priority, now);
    if ((piece == nullptr && !offers({key}, owed)) || !parts_.link.may_send_bulk(peer_)) {
        return false;
    }

    if (view_.only_focus_wants(key) && !focus_.may_send_column(now)) {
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
    const uint64_t content = piece == nullptr || key.level == 0 ? 0 : hash_bytes(piece->bytes);
    if (piece == nullptr) {
        offer({key});
    } else if (key.level == 0 || content != held.content) { // most edits are too small to show from afar
        send_column(key, *piece);
    }
    held = {.content = content};
    signs_.remove_column(key);
    if (transfer_of(key) == nullptr) {
        send_signs(key);
    }
    return true;
}

bool Viewer::deliver_chunk(PieceKey key, Priority priority, TimePoint now) {
    Held* held = find_current(key.column);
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
    const EncodedPiece* piece = offers(key, owed) ? nullptr : request(key, priority, now);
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

const EncodedPiece* Viewer::request(PieceKey key, Priority priority, TimePoint now) {
    const bool would_be_wasted = parts_.supply.is_made_on_request(key) && !parts_.link.may_send_bulk(peer_);
    return would_be_wasted ? nullptr : parts_.supply.request(key, priority, now);
}

void Viewer::offer(PieceKey key) {
    message::Offer& batch = offers_[key.column.level == 0 ? 0 : 1];
    const Stamp stamp = parts_.world.stamps().of(key);

    // The client reads a message's edited pieces before its untouched ones, and must meet a column before its chunks.
    if (batch.pieces.size() >= pieces_per_offer || (stamp != 0 && !key.is_column())) {
        flush_offers();
    }
    batch.pieces.push_back({key, stamp});
    terrain_went_last_ = true;
}

void Viewer::flush_offers() {
    for (int level = 0; level < 2; ++level) {
        if (!offers_[level].pieces.empty()) {
            parts_.link.send(peer_, channel_of(level), encode_transient(std::exchange(offers_[level], {})));
        }
    }
}

void Viewer::send_column(ColumnKey key, const EncodedPiece& piece) {
    if (key.level > 0 && !abilities_.takes_far_detail) {
        const auto plain = std::make_shared<const EncodedPiece>(
            EncodedPiece{piece.stamp, piece.damaged, without_far_detail(piece.bytes)});
        if (plain->bytes.size() <= limits::piece_at_once_bytes) {
            send_piece({key}, *plain);
        } else {
            transfers_[1] = Transfer{key, plain, plain->bytes};
        }
        return;
    }
    if (piece.bytes.size() <= limits::piece_at_once_bytes) {
        send_piece({key}, piece);
        return;
    }
    const std::shared_ptr<const EncodedPiece> shared = parts_.supply.share({key});
    transfers_[key.level == 0 ? 0 : 1] = Transfer{key, shared, shared->bytes};
}

void Viewer::send_piece(PieceKey key, const EncodedPiece& piece) {
    for (ByteView rest = piece.bytes; !rest.empty();) {
        rest = send_part(key, piece, rest);
    }
}

// Gives what is left of `rest`.
ByteView Viewer::send_part(PieceKey key, const EncodedPiece& piece, ByteView rest) {
    const Stamp label = piece.damaged ? ~piece.stamp : piece.stamp;
    const ByteView part = rest.first(std::min(rest.size(), limits::piece_part_bytes));
    send(key.column.level, message::Piece{key, label, part, part.size() < rest.size()});
    terrain_went_last_ = true;
    return rest.subspan(part.size());
}

void Viewer::send_signs(ColumnKey key) {
    if (key.level != 0 || parts_.world.stamps().of({key}) == 0) {
        return;
    }
    for (message::Signs& batch : signs_.add_column(key)) {
        send(0, std::move(batch));
    }
}

// Offers that wait go first, since what follows may rest on them.
void Viewer::send(int level, const ServerMessage& message) {
    flush_offers();
    parts_.link.send(peer_, channel_of(level), encode_transient(message));
}

} // namespace farvox::server
