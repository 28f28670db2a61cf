// The HUD's elements, or the markers: what mods have put up for everyone or for one player. Each client is sent only
// what differs from what it has, once a tick.
#pragma once

#include "server/forms/byte_pacer.hpp"
#include "server/sessions/players.hpp"

namespace farvox::server {

// For HudElement and Marker. A name is "mod:id". A player's own entry hides everyone's of the same name.
template <typename Shown>
class Board {
public:
    Board(Players& players, size_t most_per_mod) : players_(players), most_per_mod_(most_per_mod) {}

    // A null `player` stands for everyone, also those who join later. It replaces the entry of the same name, in the
    // same place among the others.
    Result<> set(const Player* player, const std::string& mod, Shown shown, std::optional<TimePoint> until = {});
    void remove(const Player* player, const std::string& name);
    void remove_all_of(std::string_view mod);

    // What that player is shown under the name, or null.
    const Shown* find(const Player& player, std::string_view name) const;

    // Whether there is an entry of that name for that player alone, or with null for everyone.
    bool has(const Player* player, std::string_view name) const;

    // Whether any that the player is shown passes `test`.
    bool shows_any(const Player& player, const std::function<bool(const Shown&)>& test) const;

    // Sends those again that pass `test`. A marker that stands for a spectator is shown to nobody.
    void retell(const std::function<bool(const Shown&)>& test);

    void join(const Player& player);
    void leave(const Player& player) { viewers_.erase(player.peer); }

    void tick(TimePoint now);

    // Sends what has changed for that player, as far as their rate allows.
    void tell(const Player& player, TimePoint now);

private:
    struct Entry {
        std::string mod;
        Shown shown;
        std::optional<TimePoint> until;
    };

    using Entries = std::map<std::string, Entry, std::less<>>;

    struct Viewer {
        Entries own;
        std::map<std::string, uint32_t, std::less<>> told; // the key under which the client has each name
        std::set<std::string> changed;
        std::string last_told; // names take turns, so that a busy one starves no other
        BytePacer pacer;
    };

    void note_change(Viewer* only, const std::string& name);
    void remove_if(const std::function<bool(const Entry&)>& goes);
    void add_change(Viewer& viewer, const std::string& name, message::BoardChanges<Shown>& changes) const;

    Players& players_;
    size_t most_per_mod_;
    Entries shared_;
    std::map<PeerId, Viewer> viewers_; // those whose clients show it
    uint32_t last_key_ = 0;
    std::optional<TimePoint> next_expiry_; // no entry ends before it
};

} // namespace farvox::server
