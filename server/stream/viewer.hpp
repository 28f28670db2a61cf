// One player's stream: which pieces they hold, which they lack, and sending those within the link's budget.
#pragma once

#include "protocol/net/server_link.hpp"
#include "server/stream/holders.hpp"
#include "server/stream/piece_supply.hpp"
#include "server/world/drops.hpp"

#include <bitset>

namespace farvox::server {

// What every viewer works with.
struct StreamParts {
    ServerLink& link;
    World& world;
    const Drops& drops;
    PieceSupply& supply;
    Holders& holders;
    std::vector<Viewer*>& busy;     // those with something to plan or send
    std::vector<ColumnKey>& wanted; // room for whichever is planning
};

// A piece is always made at the moment it is sent, and changes go only to those who hold it, on the same ordered
// channel. So an edit is either in the piece or follows it, and is never lost in between.
class Viewer {
public:
    Viewer(StreamParts parts, PeerId peer, const View& view, bool has_cache);
    ~Viewer();

    Viewer(const Viewer&) = delete;
    Viewer& operator=(const Viewer&) = delete;

    void follow(BlockPos position, Gaze gaze);
    void set_settings(const ViewSettings& settings);

    // Far pieces could overtake the welcome, so they wait until the client shows that it has it.
    void open_far_channel();

    // An offered piece that the client does not have, or a far column that has changed.
    void owe(PieceKey key);
    void refresh(ColumnKey key);

    // `encoded` is `changed` as a message; if its edits are left out, `send_chunk` says to send the chunk first.
    struct Change {
        const message::BlocksChanged& changed;
        int32_t floor_before = 0;
        ByteView encoded;
        bool send_chunk = false;
    };

    void tell(const Change& change, TimePoint now);

    // Of the signs or drops in a column.
    void tell(ColumnKey column, ByteView encoded);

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
    };

    static size_t bit(int32_t y) { return static_cast<size_t>(y - lowest_chunk(0)); }

    void ask_for_plan();
    void plan();
    void unload_what_is_behind();
    void list_missing(ColumnKey key, std::vector<PieceKey>& missing) const;

    // Each tells whether the piece is dealt with.
    bool deliver_column(ColumnKey key, Priority priority, TimePoint now);
    bool deliver_chunk(PieceKey key, Priority priority, TimePoint now);

    bool offers(PieceKey key, bool owed) const { return has_cache_ && !owed && !view_.is_ground(key); }
    void offer(PieceKey key);
    void flush_offers();
    void send_piece(PieceKey key, const EncodedPiece& piece);
    void send_contents(ColumnKey key);
    void send(int level, const ServerMessage& message);

    StreamParts parts_;
    PeerId peer_;
    View view_;
    bool has_cache_;
    bool far_open_ = false;

    Gaze gaze_;
    bool view_changed_ = true;
    bool needs_plan_ = false;
    bool is_busy_ = false;
    std::unordered_map<ColumnKey, Held, KeyHash> held_;
    std::vector<PieceKey> queue_;          // the next to send is last
    std::array<message::Offer, 2> offers_; // of level 0 and of the far levels
};

} // namespace farvox::server
