// Who is on the server: letting players in and out, remembering them, and speaking to them.
#pragma once

#include "server/moderation/moderation.hpp"
#include "server/sessions/name_registry.hpp"
#include "server/sessions/player.hpp"
#include "server/world/world.hpp"

namespace farvox::server {

struct Admission {
    PeerId peer = 0;
    StoredName name; // as apply_for gave it
    Role role = Role::builder;
};

class Players {
public:
    using ByPeer = std::map<PeerId, Player>;

    Players(ServerLink& link, WorldStore& store, Entities& entities, const ItemBook& items, size_t max_players,
            std::optional<PublicKey> owner, std::function<UnixTime()> wall_clock);

    // Those who are here stay.
    void set_max_players(size_t most) { max_players_ = most; }

    // Whether `key` may join under that name, and with which character.
    std::variant<StoredName, Refusal> apply_for(const message::Join& join, const PublicKey& key) const;

    // Whoever plays that character must be removed first. A new character has no place yet, and nor has one that an
    // outside tool has put where nobody can be.
    std::variant<Player*, Refusal> admit(const message::Join& join, const Admission& admission, TimePoint now);

    // Tells the newcomer who is here. Call it after the welcome.
    void introduce(const Player& player);
    void remove(PeerId peer);

    // To the others, a spectator leaves and comes again.
    void set_spectating(Player& player, bool is_spectating);
    bool is_spectating(PlayerId id) const { return spectators_.contains(id); }
    size_t count_seen() const { return players_.size() - spectators_.size(); }

    // Once a tick: tells everyone who came and went, in few messages however many there were.
    void tell_news();

    // Whether a body is where `state` would be.
    bool would_trap_anyone(const BlockState& state, BlockPos pos) const;

    Player* find(PeerId peer);
    Player* find(std::string_view name); // in any letter case

    Player* find_playing(const std::string& character);

    // These fail for a name that has never joined. Whoever plays its character must be removed before a rebind.
    Result<std::string> character_of(std::string_view name) const;
    Result<PublicKey> key_of(std::string_view name) const;
    Result<> rebind(std::string_view name, const PublicKey& key);

    Result<std::vector<std::string>> names_of(const PublicKey& key) const;
    Result<Visits> visits_of(const PublicKey& key) const { return names_.visits_of(key); }
    Result<std::vector<FirstSeen>> keys_first_seen_since(UnixTime time) const {
        return names_.keys_first_seen_since(time);
    }

    // Lets `edit` change the inventory and armour of the character that has that name, who may be away, and gives where
    // they are. Nothing if there is no such character.
    Result<std::optional<BlockPos>> edit_inventory(std::string_view name, const std::function<void(Stacks)>& edit);

    // The character that has that name, as it is now, whether or not anyone plays it.
    Result<StoredPlayer> find_character(std::string_view name);

    // Likewise for a character that nobody plays at the moment.
    Result<> edit_absent(std::string_view name, const std::function<void(StoredPlayer&)>& edit);

    const ItemBook& items() const { return items_; }
    UnixTime date() const { return wall_clock_(); }

    ByPeer& all() { return players_; }
    const ByPeer& all() const { return players_; }

    // Gives the size of the message.
    size_t send(const Player& player, Channel channel, const ServerMessage& message);

    Duration round_trip(const Player& player) const {
        return std::chrono::milliseconds(link_.stats(player.peer).round_trip_ms);
    }

    // Only if it has changed.
    void tell_inventory(Player& player);

    // Nothing of a spectator.
    void tell_others(const Player& player, const ServerMessage& message);

    // To everyone who does not ignore the speaker. An empty `from` is the server.
    void say(const std::string& from, const std::string& text);

    // Adds those who came, went or must be saved since the last commit, and with `moved_too` those who have moved.
    void add_to(Commit& commit, uint64_t sequence, bool moved_too);

    // Tells players which of their edits are on disk now.
    void report_saved(uint64_t saved_commit);

private:
    struct Departed {
        StoredPlayer record;
        uint64_t commit = 0; // 0 until it is in one
    };

    Result<std::optional<StoredPlayer>> recall(const std::string& character) const;
    void mark_spectating(Player& player, bool is_spectating);
    void send_list(const Player& player, std::span<const PlayerInfo> listed, bool were_here);
    StoredPlayer record_of(const Player& player) const;

    ServerLink& link_;
    WorldStore& store_;
    Entities& entities_;
    const ItemBook& items_;
    size_t max_players_;
    NameRegistry names_;
    std::function<UnixTime()> wall_clock_;
    PlayerId last_id_ = 0;
    ByPeer players_;
    std::vector<PlayerInfo> came_; // by rising id
    std::vector<PlayerId> went_;
    std::set<PlayerId> spectators_;
    std::unordered_map<PeerId, Player*> index_; // of players_, for the lookup that each message takes
    std::map<std::string, PeerId> by_name_;     // folded
    std::map<std::string, PeerId> by_character_;
    std::map<std::string, Departed> departed_; // by character, until they are saved
};

} // namespace farvox::server
