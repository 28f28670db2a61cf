// What staff do in the world, beyond what a command answers: they inspect blocks by a click, spectate, see previews,
// and give a player a mode of their own.
#pragma once

#include "server/editing/change_notes.hpp"
#include "server/game/preview_feed.hpp"

namespace farvox::server {

class Game;

// What a key has said in the chat since the server started.
struct Speech {
    int64_t lines = 0;
    bool has_flooded = false;
    RateLimit pace{1, 8}; // that nobody who types exceeds
};

class StaffTools {
public:
    explicit StaffTools(Game& game);
    StaffTools(const StaffTools&) = delete;
    StaffTools& operator=(const StaffTools&) = delete;

    void set_inspecting(Player& player, bool is_inspecting);

    // It is kept with their character. Ending it takes them back to where they began.
    void set_spectating(Player& player, bool is_spectating);

    // Of a player who may be away. With none they follow the world's mode again.
    Result<> set_own_mode(std::string_view name, std::optional<GameMode> mode);
    Result<std::optional<GameMode>> own_mode(std::string_view name);

    // Draws a task's sample for that player, if they are still there by then.
    SampleTaker preview_for(std::string name, std::string title);

    // Tells whether it could.
    bool show_form(Player& player, Form form);

    Speech speech_of(const PublicKey& key) const;

    UnixTime date() const;
    const HistoryReader& history() const;

    // Tells whether it has dealt with the action, as it does with the requests of whoever inspects or spectates.
    bool intercept(Player& player, const Action& action);

private:
    void inspect(Player& player, RequestId id, BlockPos pos, Outcome outcome);
    void show_history(const Player& player, BlockPos pos, std::span<const ChangeNote> notes);
    void show_state(Player& player);
    void count_line(const PublicKey& key);
    void tick();

    Game& game_;
    Players& players_;
    PreviewFeed previews_;
    std::set<PeerId> at_work_; // those who inspect or spectate
    std::map<PublicKey, Speech> speech_;
};

} // namespace farvox::server
