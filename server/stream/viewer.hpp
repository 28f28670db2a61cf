// One player's stream: which pieces they hold, which they lack, and sending those within the link's budget.
#pragma once

#include "common/base/rate_limit.hpp"
#include "protocol/net/bundle.hpp"
#include "protocol/net/server_link.hpp"
#include "server/stream/asset_stream.hpp"
#include "server/stream/change_log.hpp"
#include "server/stream/focus_tracker.hpp"
#include "server/stream/holders.hpp"
#include "server/stream/piece_supply.hpp"
#include "server/stream/sign_stream.hpp"
#include "server/world/world.hpp"

#include <bitset>

namespace farvox::server {

// What every viewer works with.
struct StreamParts {
    ServerLink& link;
    World& world;
    PieceSupply& supply;
    Holders& holders;
    ChangeLog& changes;
    const AssetShelf& assets;
    std::vector<Viewer*>& busy;     // those with something to plan or send
    std::vector<ColumnKey>& wanted; // room for whichever is planning
};

struct ViewerAbilities {
    bool has_cache = false;
    bool takes_far_detail = true;
};

// A piece is always made at the moment it is sent, and changes go only to those who hold it, on the same ordered
// channel. So an edit is either in the piece or follows it, and is never lost in between.
//
// Small changes wait in the ChangeLog until anything else is sent to this player, which at the latest is their next
// snapshot. They then go first, merged and in one packet, so every message still follows the changes made before it.
class Viewer {
public:
    Viewer(StreamParts parts, PeerId peer, const View& view, ViewerAbilities abilities);
    ~Viewer();

    Viewer(const Viewer&) = delete;
    Viewer& operator=(const Viewer&) = delete;

    void follow(BlockPos position, Gaze gaze, glm::dvec2 lead = glm::dvec2(0)); // see lead.hpp
    void set_settings(const ViewSettings& settings);
    const ViewSettings& settings() const { return view_.settings; }

    // Each tick: where the player looks, and how much what they look through magnifies.
    void aim(ViewFocus wanted, TimePoint now);

    // Far pieces could overtake the welcome, so they wait until the client shows that it has it.
    void open_far_channel();

    // An offered piece that the client does not have, or a far column that has changed.
    void owe(PieceKey key);
    void refresh(ColumnKey key);

    void want(std::span<const AssetHash> assets);

    // Sends an encoded NewContent ahead of every piece that could need it. The channels are not ordered with each
    // other, so one that changes the blocks goes on both.
    void tell_new_content(const SharedBytes& encoded, bool changes_blocks);

    // Every column that the client has is sent again.
    void owe_all();

    // A small change has been put into the log.
    void fall_behind(ColumnKey key, ChangeLog::Place place);

    // Hands the link what the log has for this player, to go with the next message.
    void catch_up();

    // Sends those changes now, unless they come too often for a packet each.
    void hurry_changes(TimePoint now);

    // A change that needs pieces, because it is large or moves the floor. `encoded` is `changed` as a message; if its
    // edits are left out, `send_chunk` says to send the chunk first.
    struct LargeChange {
        const ChunkChange& changed;
        int32_t floor_before = 0;
        ByteView encoded;
        bool send_chunk = false;
    };

    void tell(const LargeChange& change, TimePoint now);
    void tell(const Sign& sign, bool is_crowded, ByteView encoded);

    // Sends what is ready, and keeps the workers busy with what comes next. Tells whether it is still busy; if not, it
    // lists itself again when it is.
    bool pump(TimePoint now);

private:
    using ChunkSet = std::bitset<highest_chunk(0) - lowest_chunk(0) + 1>;

    struct Held {
        bool owed = false;            // the client lacks it, or has an old one
        bool outdated = false;        // it has an old one, which is better than a provisional one
        uint64_t content = 0;         // a hash of what was last sent, for the far levels
        std::optional<int32_t> floor; // of level 0, once it has been needed
        ChunkSet chunks;              // held below the floor
        ChunkSet owed_chunks;
        std::optional<ChangeLog::Place> first_unsent;
    };

    // A column that is too large to hand to the link at once. No other piece may use its channel until it is through.
    struct Transfer {
        ColumnKey key;
        std::shared_ptr<const EncodedPiece> piece;
        ByteView rest;
        BundleWriter changes; // made since, which must follow it
    };

    static size_t bit(int32_t y) { return static_cast<size_t>(y - lowest_chunk(0)); }

    // viewer_changes.cpp

    // Null unless the client has the column as it is, or will have.
    Held* find_current(ColumnKey key);
    bool is_congested() const;
    bool has_ground() const { return queue_.empty() || !view_.is_ground(queue_.back()); }
    Transfer* transfer_of(ColumnKey key);
    void send_change(ColumnKey key, ByteView encoded);

    // viewer.cpp

    void ask_to_pump();
    void ask_for_plan();
    void plan();
    void unload_what_is_behind();
    void list_missing(ColumnKey key, std::vector<PieceKey>& missing) const;

    void send_pieces(TimePoint now);
    void continue_transfer(std::optional<Transfer>& transfer);
    bool send_sign_or_asset(TimePoint now);

    // Each tells whether the piece is dealt with.
    bool deliver_column(ColumnKey key, Priority priority, TimePoint now);
    bool deliver_chunk(PieceKey key, Priority priority, TimePoint now);

    bool offers(PieceKey key, bool owed) const { return abilities_.has_cache && !owed && !view_.is_ground(key); }
    const EncodedPiece* request(PieceKey key, Priority priority, TimePoint now);
    void offer(PieceKey key);
    void flush_offers();
    void send_column(ColumnKey key, const EncodedPiece& piece);
    void send_piece(PieceKey key, const EncodedPiece& piece);
    ByteView send_part(PieceKey key, const EncodedPiece& piece, ByteView rest);
    void send_signs(ColumnKey key);
    void send(int level, const ServerMessage& message);

    StreamParts parts_;
    PeerId peer_;
    View view_;
    ViewerAbilities abilities_;
    bool far_open_ = false;
    SharedBytes new_content_; // for the far channel, until that opens

    Gaze gaze_;
    glm::dvec2 lead_{0};
    bool view_changed_ = true;
    bool needs_plan_ = false;
    bool is_busy_ = false;
    std::unordered_map<ColumnKey, Held, KeyHash> held_;
    std::vector<PieceKey> queue_;                      // the next to send is last
    std::array<message::Offer, 2> offers_;             // of level 0 and of the far levels
    std::array<std::optional<Transfer>, 2> transfers_; // likewise
    bool terrain_went_last_ = true; // once the ground is there, terrain takes turns with signs and assets

    FocusTracker focus_;
    SignStream signs_;
    AssetStream assets_;
    std::vector<ColumnKey> behind_; // the columns that may have a first_unsent
    bool link_holds_changes_ = false;
    RateLimit hurry_rate_;
};

} // namespace farvox::server
