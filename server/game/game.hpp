// A running world: it owns the parts, passes messages to them, and calls them in order each tick.
#pragma once

#include "common/base/pausable_clock.hpp"
#include "protocol/wire/steady_messages.hpp"
#include "server/editing/editor.hpp"
#include "server/entities/entity_system.hpp"
#include "server/forms/player_screens.hpp"
#include "server/game/catalogue_forms.hpp"
#include "server/game/controls.hpp"
#include "server/game/game_settings.hpp"
#include "server/game/game_stats.hpp"
#include "server/game/item_ledger.hpp"
#include "server/game/protection.hpp"
#include "server/game/save_timer.hpp"
#include "server/game/save_waiters.hpp"
#include "server/game/tick_times.hpp"
#include "server/modding/mod_world.hpp"
#include "server/nature/nature.hpp"
#include "server/rules/combat/projectiles.hpp"
#include "server/rules/override_rules.hpp"
#include "server/rules/play_parts.hpp"
#include "server/rules/player_actions.hpp"
#include "server/sessions/snapshots.hpp"
#include "server/stream/map_stream.hpp"
#include "server/stream/streamer.hpp"
#include "server/toolbox/tool_channel.hpp"
#include "server/toolbox/translation_channel.hpp"
#include "server/world/world_folder.hpp"

namespace farvox::server {

class Land;
class StaffTools;

// The game has adopted new content. Follow it to rebuild a table that goes by states, items or kinds of entity.
struct ContentEvent {};

// What a start works out from the content. A game that follows another in the same WorldFolder may take it over.
struct DerivedContent {
    Bytes catalogue;
    NatureRulesPtr nature_rules;
};

// All of these outlive the game.
struct GameParts {
    WorldFolder& folder;
    ServerLink& link;
    Executor& executor;
    std::function<void()> wake; // called from any thread when service() has something to do; may be empty
    DerivedContent derived{};   // may be empty
};

// Belongs to one thread. It has no loop and waits for nothing, so a test can drive it with any clock.
class Game final : public WorldControl, public PlayerControl, public ModerationControl, public SaveControl {
public:
    static Result<std::unique_ptr<Game>> start(GameParts parts, GameSettings settings, TimePoint now);
    ~Game();

    // Null for none.
    void set_command_handler(CommandHandler* handler);

    // Asks the handler what each role may use, and tells the players for whom that has changed.
    void tell_commands();
    void tell_commands_soon() { commands_changed_ = true; }

    // Hears when a local world's owner asks to open or close it.
    void on_share(std::function<void(const message::Share&)> follow) { follow_share_ = std::move(follow); }
    void tell_owner(const message::Sharing& sharing);

    // A game with nothing to do ticks once a second. This asks for the next tick to come on time.
    void stay_awake() { stays_awake_ = true; }

    // For a simulation whose clock stands: does not wait for the next tick.
    void tell_entities() { entities_.tell(tick_); }

    // Call when the link's handle can be read, after a wake, and at the latest by the time that it returns.
    TimePoint service(TimePoint now);

    // Tells the players, and saves everything. Afterwards poll the link itself until it is idle.
    Result<> shut_down(TimePoint now);

    // A reload of data (game_content.cpp). Preparing changes nothing that runs, and adopting cannot fail. The first
    // form reads one mod's folder again. The second, given what mods() was before, is the way back.
    Result<Content> prepare_content(std::string_view mod);
    Result<Content> prepare_content(ModSet mods);
    void adopt_content(Content prepared);

    // For commands (game_commands.cpp, game_rules.cpp and game_moderation.cpp), as controls.hpp describes.

    Result<StateId> get_block(BlockPos pos) override;
    Result<> set_block(BlockPos pos, StateId state, TaskRequest request = {});
    Result<std::string> get_sign(BlockPos pos) override;
    Result<> set_sign(BlockPos pos, const std::string& text, TaskRequest request = {}) override;
    double time_of_day() const override { return day_clock().time_of_day; }
    void set_time_of_day(double time_of_day) override;
    DayClock day_clock() const override { return clock_.after(now_ - clock_set_at_); }
    Result<> set_weather(WeatherSetting weather) override;
    int32_t slow_mode_s() const override { return settings_.slow_mode_s; }
    Result<> set_slow_mode(int32_t seconds) override;
    message::WorldRules rules() const override { return {settings_.mode, settings_.difficulty}; }
    Result<> set_mode(GameMode mode) override;
    Result<> set_difficulty(Difficulty difficulty) override;

    // Takes a changed copy of settings(), which holds at once (game_settings.cpp).
    void change_settings(GameSettings changed);

    std::vector<OnlinePlayer> online() const override;
    Result<PublicKey> key_of(std::string_view name) const override { return players_.key_of(name); }
    Result<std::vector<std::string>> names_of(const PublicKey& key) const override { return players_.names_of(key); }
    Result<> rebind(std::string_view name, const PublicKey& key) override;
    Result<> teleport(std::string_view name, BlockPos feet) override;
    Result<> give(std::string_view name, std::string_view item, uint16_t count) override;
    Result<> kick(std::string_view name, const std::string& text) override;
    Result<> announce(const std::string& text) override;

    // From one player to another (game_chat.cpp). Contact is for a request or the like, which the caller then tells.
    Verdict whisper(Player& player, const Player& to, std::string_view text);
    Verdict contact(Player& player, const Player& to);

    void set_door(Door door) { moderation_.set_door(std::move(door)); }
    const Moderation& moderation() const override { return moderation_; }
    UnixTime date() const override { return settings_.wall_clock(); }
    Result<> moderate(const std::function<Result<>(ModerationRecords&)>& edit) override;

    const std::string& save_error() const override { return world_.save_error(); }
    void when_saved(SaveWaiters::Done done) override;

    // Runs the commands that take longer than a tick.
    Editor& editor() { return editor_; }
    Toolbox& tools() { return toolbox_; }
    StaffTools& staff() { return *staff_; }

    // Claims, locks, the flags of regions and the world's border.
    Land& land() { return *land_; }

    // For those who guard or follow the events of server/rules/events.hpp and server/nature/nature_events.hpp.
    EventBus& events() { return events_; }

    // What mods keep, and their edits.
    ModWorld& mod_world() { return mod_world_; }

    // Whether no region, nor the protected spawn, keeps what is at `from` out of the cell `to`.
    bool may_reach(BlockPos from, BlockPos to) { return nature_.may_reach(from, to); }

    const BlockRegistry& registry() const { return world_.registry(); }
    const ItemBook& items() const { return play_.items; }
    const Players::ByPeer& players() const { return players_.all(); }
    Entities& entities() { return entities_.entities(); }
    PlayerScreens& screens() { return screens_; }
    OverrideRules& overrides() { return overrides_; }
    const WorldFolder& folder() const { return parts_.folder; }
    const Content& content() const { return parts_.folder; }
    const ModSet& mods() const { return parts_.folder.mods; }
    const Jobs& jobs() const { return *jobs_; } // a reload waits for these
    const Identity& identity() const { return parts_.link.identity(); }
    const PlayParts& play() const { return play_; }
    const GameSettings& settings() const { return settings_; }
    TimePoint now() const { return now_; }
    uint32_t tick_number() const { return tick_; }
    GameStats stats() const;
    DerivedContent derived_content() const { return {catalogue_.encoded(), nature_.shared_rules()}; }

private:
    struct Newcomer {
        PublicKey key{};
        TimePoint connected_at;
    };

    // What is read from world.db and the data files at the start.
    struct Stored {
        std::vector<ChunkStamp> edited;
        EntityCensus entities;
        std::vector<StoredUpdates> pending_updates;
        NatureRulesPtr nature_rules;
        DayClock clock;
        ModerationRecords moderation;
        ClaimRecords claims;
        HistoryEnd history;
        ModRecords mods;
    };

    Game(GameParts parts, GameSettings settings, const Stored& stored, TimePoint now);

    void tick();
    void commit(bool with_positions);
    void answer_save_waiters();
    void tidy();
    void turn_away_slow_newcomers();
    void send_time();
    void tick_player(Player& player);
    void listen_to_events();

    // game_chat.cpp
    void handle(Player& player, const message::Say& say);
    Verdict check_slow_mode(const Player& player) const;
    void announce_slow_mode();

    // game_commands.cpp
    static OnlinePlayer describe_player(const Player& player);

    // game_moderation.cpp
    std::optional<Refusal> check_join(const message::Join& join, const PublicKey& key, const Ip& ip);
    void handle(Player& player, const message::Share& share);

    // game_land.cpp
    void start_land(const ClaimRecords& stored);
    void protect_from_nature();

    // game_rules.cpp
    void announce_rules();
    std::optional<Refusal> check_up_to_date(GameMode mode, bool is_bot, bool shows_forms) const;
    void turn_away_outdated_games();

    // game_tools.cpp
    PermitParts permit_parts();
    void handle(Player& player, const message::UseTool& use);
    void handle(Player& player, const message::WantBlueprint& want);
    void handle(Player& player, const message::BlueprintPart& part);
    void handle(Player& player, const message::WantTranslation& want);

    // game_pause.cpp
    void follow_pause();

    // game_messages.cpp
    void handle(const LinkEvent& event);
    void join(PeerId peer, const message::Join& join);
    void refuse(PeerId peer, const Refusal& refusal);
    void drop(PeerId peer, CloseReason reason, const std::string& text);
    void handle(Player& player, std::monostate unknown);
    void handle(Player& player, const message::Join& join);
    void handle(Player& player, const message::SetView& set);
    void handle(Player& player, const message::Inputs& inputs);
    void handle(Player& player, const message::Want& want);
    void handle(Player& player, const message::WantAssets& want);
    void handle(Player& player, const message::WantMap& want);
    bool is_revealed(PeerId peer, ColumnKey key);
    void handle(Player& player, const message::Pause& pause);
    void handle(Player& player, const message::SetOutfit& set);
    void handle(Player& player, const message::StopDigging& stop);
    void handle(Player& player, Action action);
    void handle(Player& player, const message::Command& command);
    void handle(Player& player, const message::AnswerForm& answer);
    void handle(Player& player, const message::CloseForm& close);
    Verdict press_shortcut(Player& player, const std::string& name);
    void tell_changes(Player& player);
    bool admit_text(Player& player, Channel channel, RequestId id, const std::string& text);

    GameParts parts_;
    GameSettings settings_;
    TimePoint real_now_; // for connections, which a pause does not stop
    TimePoint now_;      // for the world: real time less its pauses
    PausableClock world_time_;
    std::optional<PlayerId> wants_pause_;
    DayClock clock_;
    TimePoint clock_set_at_;
    bool clock_unsaved_ = false;
    CatalogueForms catalogue_;
    uint32_t content_serial_ = 0;

    std::unique_ptr<Jobs> jobs_;
    EventBus events_;
    World world_;
    EntitySystem entities_;
    Players players_;
    OverrideRules overrides_{players_, settings_.mode, settings_.pvp};
    Recorder recorder_;
    ItemLedger item_ledger_;
    Editor editor_;
    Streamer streamer_;
    Nature nature_;
    ModWorld mod_world_;
    Snapshots snapshots_;
    Spawn spawn_;
    Moderation moderation_;
    Protection protection_;
    Projectiles projectiles_;
    PlayParts play_;
    PlayerScreens screens_{play_};
    std::unique_ptr<Land> land_;
    MapStream map_stream_{parts_.folder, parts_.link, *jobs_, std::bind_front(&Game::is_revealed, this)};
    Toolbox toolbox_{permit_parts(), editor_, {*parts_.folder.generator, nature_}, settings_.tool_quota};
    ToolChannel tool_channel_{toolbox_, players_, world_.registry(), *jobs_,
                              [this](SaveWaiters::Done done) { when_saved(std::move(done)); }};
    TranslationChannel translation_channel_{parts_.folder, players_, *jobs_};
    std::unique_ptr<StaffTools> staff_;
    std::map<PeerId, Newcomer> newcomers_; // connected, and yet to join
    ClientMessageReader reader_;
    std::function<void(const message::Share&)> follow_share_;
    CommandHandler* command_handler_ = nullptr;
    std::map<Role, message::Commands> told_commands_;
    bool commands_changed_ = false;
    bool stays_awake_ = false;
    Commit next_commit_;

    TimePoint started_at_;
    uint32_t tick_ = 0; // ticks that were skipped count too
    PlayerActions player_actions_{players_, events_, tick_};
    TickTimes tick_times_;
    SaveTimer save_timer_;
    SaveWaiters save_waiters_;
};

} // namespace farvox::server
