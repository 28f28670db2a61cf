// A running world: it owns the parts, passes messages to them, and calls them in order each tick.
#pragma once

#include "server/game/game_settings.hpp"
#include "server/game/tick_times.hpp"
#include "server/players/edits.hpp"
#include "server/stream/streamer.hpp"
#include "server/world/fill.hpp"
#include "server/world/world_folder.hpp"

namespace farvox {

// All of these outlive the game.
struct GameParts {
    WorldFolder& folder;
    ServerLink& link;
    Executor& executor;
    std::function<void()> wake; // called from any thread when service() has something to do; may be empty
};

struct GameStats {
    size_t players = 0;
    double tick_ms_p50 = 0; // of the last 30 s, with the work between ticks
    double tick_ms_p99 = 0;
    size_t resident_columns = 0;
    size_t cached_piece_bytes = 0;
    size_t jobs = 0;
    std::string save_error; // empty while saving works
};

// Belongs to one thread. It has no loop and waits for nothing, so a test can drive it with any clock.
class Game {
public:
    // Runs a command for a player, who is valid only during the call. Call `reply` once, at once or in a later tick.
    using Reply = std::function<void(const Result<std::string>&)>;
    using CommandHandler = std::function<void(const Player&, const std::string& line, Reply reply)>;

    static Result<std::unique_ptr<Game>> start(GameParts parts, GameSettings settings, TimePoint now);
    ~Game();

    void set_command_handler(CommandHandler handler) { run_command_ = std::move(handler); }

    // Call when the link's handle can be read, after a wake, and at the latest by the time that it returns.
    TimePoint service(TimePoint now);

    // Tells the players, and saves everything. Afterwards poll the link itself until it is idle.
    Result<> shut_down(TimePoint now);

    // For commands (game_commands.cpp). They load what they touch, anywhere in the world.

    Result<StateId> get_block(BlockPos pos);
    Result<> set_block(BlockPos pos, StateId state);
    Result<std::string> get_sign(BlockPos pos);
    Result<> set_sign(BlockPos pos, const std::string& text);

    // `done` gets the number of blocks that changed: at once for a small box, and in a later tick for a large one.
    void fill(BlockPos corner, BlockPos other_corner, StateId state, std::function<void(const Result<int64_t>&)> done);

    Result<> teleport(std::string_view name, BlockPos feet);
    Result<> announce(const std::string& text);
    double time_of_day() const { return day_clock().time_of_day; }
    void set_time_of_day(double time_of_day);

    const BlockRegistry& registry() const { return world_.registry(); }
    const Players::ByPeer& players() const { return players_.all(); }
    GameStats stats() const;

private:
    struct Newcomer {
        PublicKey key{};
        TimePoint connected_at;
    };

    struct QueuedFill {
        Fill fill;
        std::function<void(const Result<int64_t>&)> done;
    };

    Game(GameParts parts, GameSettings settings, std::span<const ChunkStamp> edited, DayClock clock, TimePoint now);

    void tick();
    void commit(bool with_positions);
    void tidy();
    DayClock day_clock() const { return clock_.after(now_ - clock_set_at_); }
    void send_time();
    void advance_fills();
    BlockPos spawn();
    glm::dvec3 free_spawn();

    // game_messages.cpp
    void handle(const LinkEvent& event);
    void join(PeerId peer, const message::Join& join);
    void drop(PeerId peer, CloseReason reason, const std::string& text);
    void handle(Player& player, std::monostate unknown);
    void handle(Player& player, const message::Join& join);
    void handle(Player& player, const message::SetView& set);
    void handle(Player& player, const message::Inputs& inputs);
    void handle(Player& player, const message::Want& want);
    void handle(Player& player, const message::SetBlock& set);
    void handle(Player& player, const message::WriteSign& write);
    void handle(Player& player, const message::Say& say);
    void handle(Player& player, const message::Command& command);
    bool admit_text(Player& player, Channel channel, RequestId id, const std::string& text);

    GameParts parts_;
    GameSettings settings_;
    TimePoint now_;
    DayClock clock_;
    TimePoint clock_set_at_;
    bool clock_unsaved_ = false;
    Bytes catalogue_;
    std::optional<BlockPos> generated_spawn_; // found when first needed

    std::unique_ptr<Jobs> jobs_;
    World world_;
    Streamer streamer_;
    Players players_;
    Edits edits_;
    std::map<PeerId, Newcomer> newcomers_; // connected, and yet to join
    std::deque<QueuedFill> fills_;
    CommandHandler run_command_;

    TimePoint started_at_;
    uint32_t tick_ = 0; // ticks that were skipped count too
    TickTimes tick_times_;
};

} // namespace farvox
