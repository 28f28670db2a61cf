// Finding players, reading where and how they are, speaking to them, and setting their mode, place, speed and health.

#include "common/base/text.hpp"
#include "protocol/wire/limits.hpp"
#include "server/content/mods/mod_names.hpp"
#include "server/game/game.hpp"
#include "server/scripting/binding/api.hpp"
#include "server/scripting/plain_text.hpp"
#include "server/scripting/types/entity_or_player.hpp"
#include "server/scripting/types/lua_stacks.hpp"
#include "server/scripting/types/player_handle.hpp"
#include "server/scripting/types/replies.hpp"

namespace farvox::server {
namespace {

constexpr int64_t steps_per_listed_player = 40;
constexpr int64_t steps_per_chat_line = 300;
constexpr int64_t steps_per_name_lookup = 6000; // in world.db
constexpr int64_t steps_per_override = 300;
constexpr int64_t steps_per_player_message = 5000; // so that no mod fills a player's connection with them
constexpr int64_t steps_per_death = 30'000;        // finding a safe place

struct PlayerLook {
    double yaw = 0;
    double pitch = 0;

    static constexpr RecordName lua_record{"Look", "Where a head is turned, in degrees."};
    static void fields(auto& field) {
        field("yaw", &PlayerLook::yaw, "0 faces north (-Z), and 90 east (+X)");
        field.optional("pitch", &PlayerLook::pitch, "from -90, down, to 90");
    }
};

struct OverrideOptions {
    bool keep = true;

    static constexpr RecordName lua_record{"Keeping", ""};
    static void fields(auto& field) {
        field.optional("keep", &OverrideOptions::keep,
                       "`false` ends it when they leave or the mod reloads, as suits a round of a game");
    }
};

// It ends all that the mod has set without keeping, so only a script that has started may have one.
class UnkeptOverrides {
public:
    explicit UnkeptOverrides(Script& script) : game_(script.game()), mod_(script.name()) {}
    UnkeptOverrides(const UnkeptOverrides&) = delete;
    UnkeptOverrides& operator=(const UnkeptOverrides&) = delete;
    ~UnkeptOverrides() { game_.overrides().forget_unkept(mod_); }

private:
    Game& game_;
    std::string mod_;
};

// How fast one script speaks to players.
class ChatLineRates {
public:
    explicit ChatLineRates(Script& script) : game_(script.game()) {}

    // Of 0, for everyone.
    bool may_say_line_to(PlayerId id) {
        if (line_rates_.size() > 2 * game_.players().size() + 2) {
            line_rates_.clear(); // most have left
        }
        return line_rates_.try_emplace(id, limits::mod_chat_lines_per_second, limits::mod_chat_burst)
            .first->second.take(game_.now());
    }

private:
    Game& game_;
    std::map<PlayerId, RateLimit> line_rates_;
};

// Binds a property that is read from the player in the world.
template <typename Read>
void add_player_fact(Api& api, std::string_view name, std::string doc, Read read) {
    api.property(name, std::move(doc),
                 [read](Script& script, const PlayerHandle& player) { return read(player.get(script)); });
}

std::vector<PlayerHandle> list_players(Script& script) {
    script.charge(std::ssize(script.game().players()) * steps_per_listed_player);
    std::vector<const Player*> players;
    for (const auto& [peer, player] : script.game().players()) {
        if (!player.is_spectating) {
            players.push_back(&player);
        }
    }
    std::ranges::sort(players, {}, [](const Player* player) { return player->info.id; });
    std::vector<PlayerHandle> handles;
    for (const Player* player : players) {
        handles.emplace_back(*player);
    }
    return handles;
}

std::optional<PlayerHandle> find_online_player(Script& script, std::string_view name) {
    const Player* player =
        name.size() <= limits::asset_name_bytes ? script.game().play().players.find(trim(name)) : nullptr;
    return player != nullptr && !player->is_spectating ? std::optional<PlayerHandle>(*player) : std::nullopt;
}

std::optional<PlayerHandle> find_known_player(Script& script, std::string_view name) {
    script.charge(steps_per_name_lookup);
    const Result<PublicKey> key = name.size() <= limits::asset_name_bytes ? script.game().key_of(trim(name)) : Error();
    for (const std::string& known : key ? or_throw(script.game().names_of(*key)) : std::vector<std::string>()) {
        if (fold_case(known) == fold_case(trim(name))) {
            return PlayerHandle(known);
        }
    }
    return std::nullopt;
}

// A null `player` stands for everyone. False if a line was past the mod's rate.
bool say_lines(Script& script, const Player* player, std::string_view text) {
    Players& players = script.game().play().players;
    script.charge(std::ssize(text));
    for (const std::string_view line : split(text, '\n')) {
        script.charge(steps_per_chat_line +
                      (player != nullptr ? 0 : std::ssize(players.all()) * steps_per_listed_player));
        if (!script.state<ChatLineRates>().may_say_line_to(player != nullptr ? player->info.id : 0)) {
            return false;
        }
        if (player != nullptr) {
            players.send(*player, Channel::world, message::Chat{"", as_plain_line(line)});
        } else {
            players.say("", as_plain_line(line));
        }
    }
    return true;
}

template <typename Value>
void set_override(Script& script, const PlayerHandle& handle, Overrides::Setting setting,
                  const std::optional<Value>& value, const std::optional<OverrideOptions>& options) {
    script.charge(steps_per_override);
    handle.get(script);
    script.when_started([&script, handle, setting, value, keep = options.value_or(OverrideOptions()).keep] {
        if (Player* player = handle.find(script)) {
            script.state<UnkeptOverrides>();
            script.game().overrides().set(*player, script.name(), setting,
                                          value ? std::optional<Overrides::Value>(*value) : std::nullopt, keep);
        }
    });
}

template <Overrides::Setting setting>
void set_movement_factor(Script& script, const PlayerHandle& player, std::optional<double> factor,
                         const std::optional<OverrideOptions>& options) {
    if (factor && (*factor < 0 || *factor > limits::movement_factor)) {
        throw_error("the factor runs from 0 to {}, and is not {}", limits::movement_factor, *factor);
    }
    set_override(script, player, setting, factor, options);
}

void turn_player(Script& script, const PlayerHandle& handle, PlayerLook look) {
    script.charge(steps_per_player_message);
    const Gaze gaze = Gaze::from_degrees(std::fmod(look.yaw, 360), std::clamp(look.pitch, -90.0, 90.0));
    Player& player = handle.get(script);
    player.entity.gaze = gaze;
    script.game().play().players.send(player, Channel::world, message::Turn{gaze});
}

YesOrWhyNot teleport_player(Script& script, const PlayerHandle& handle, const glm::dvec3& pos,
                            std::optional<PlayerLook> look) {
    script.charge(steps_per_player_message);
    Player& player = handle.get(script);
    if (std::abs(pos.x) >= limits::world_radius_blocks || std::abs(pos.z) >= limits::world_radius_blocks ||
        std::abs(pos.y) > limits::world_radius_blocks) {
        throw_error("{} {} {} is outside the world", pos.x, pos.y, pos.z);
    }
    const bool is_cell = pos.x == std::floor(pos.x) && pos.z == std::floor(pos.z);
    const glm::dvec3 feet = on_body_grid(is_cell ? pos + glm::dvec3(0.5, 0, 0.5) : pos);
    if (const Verdict allowed = script.game().events().ask(EnterEvent{player, block_at(feet)}); !allowed) {
        return {false, allowed.text};
    }
    or_throw(script.game().teleport(player.info.name, block_at(feet)));
    player.mover.teleport(feet);
    if (look) {
        turn_player(script, handle, *look);
    }
    return {true, std::nullopt};
}

bool hurt_player(Script& script, const PlayerHandle& handle, uint16_t amount,
                 const std::optional<HarmOptions>& options) {
    script.charge(steps_per_player_message);
    Player& player = handle.get(script);
    script.charge(amount >= player.entity.health ? steps_per_death : 0);
    const HarmResult result = hurt_for(script, player.entity, amount, options.value_or(HarmOptions()), script.name());
    return result == HarmResult::hurt || result == HarmResult::killed;
}

void set_player_health(Script& script, const PlayerHandle& handle, int health) {
    Player& player = handle.get(script);
    if (health <= 0) {
        hurt_player(script, handle, player.entity.health, {});
    } else if (const int bounded = std::min<int>(health, full_health);
               player.entity.health > 0 && player.entity.health != bounded) {
        script.charge(steps_per_player_message);
        player.entity.health = static_cast<uint16_t>(bounded);
        player.must_save = true;
        script.game().play().players.send(player, Channel::world, player.vitals());
    }
}

void add_player_facts(Api& api) {
    add_player_fact(api, "is_bot", "", [](const Player& player) { return player.info.is_bot; });
    add_player_fact(api, "unseen",
                    "Whether they spectate. `farvox.players`, `player` and `players_near` then pass over them; tell "
                    "nobody but staff that they are there.",
                    [](const Player& player) { return player.is_spectating; });
    add_player_fact(api, "role", "", [](const Player& player) { return player.role; });
    api.method("has_role(role)", "Whether their role is that one or higher.",
               [](Script& script, const PlayerHandle& player, Role role) { return player.get(script).role >= role; });
    api.property("muted", "Whether a moderator has barred them from chat and signs. Show nobody else their words.",
                 [](Script& script, const PlayerHandle& player) {
                     return !script.game().moderation().check_speech(player.get(script).key, script.game().date());
                 });
    add_player_fact(api, "position", "The middle of their feet.",
                    [](const Player& player) { return player.mover.body().position; });
    add_player_fact(api, "eye", "Where they see from.", [](const Player& player) { return player.mover.body().eye(); });
    add_player_fact(api, "look", "", [](const Player& player) {
        return PlayerLook{player.mover.gaze().yaw_degrees(), player.mover.gaze().pitch_degrees()};
    });
    add_player_fact(api, "direction", "Their look, as a vector of length 1.",
                    [](const Player& player) { return player.mover.gaze().direction(); });
    add_player_fact(api, "velocity", "In blocks a second.",
                    [](const Player& player) { return player.mover.body().velocity; });
    add_player_fact(api, "on_ground", "", [](const Player& player) { return player.mover.body().on_ground; });
    add_player_fact(api, "flying", "", [](const Player& player) { return player.mover.body().flying; });
    add_player_fact(api, "gliding", "", [](const Player& player) { return player.mover.body().gliding; });
    add_player_fact(api, "swimming", "", [](const Player& player) { return player.mover.body().swimming; });
    add_player_fact(api, "sneaking", "", [](const Player& player) { return player.mover.body().sneaking; });
    add_player_fact(api, "mode", "", [](const Player& player) { return player.mode; });
    add_player_fact(api, "speed", "The factors of all mods together.",
                    [](const Player& player) { return double{player.speed}; });
    add_player_fact(api, "health", "Up to 20.", [](const Player& player) { return int{player.entity.health}; });
    add_player_fact(api, "bed", "Where it was last set.", [](const Player& player) { return player.bed; });
    add_player_fact(api, "held_slot", "The slot in their hand, counted from 1.",
                    [](const Player& player) { return player.held + 1; });
    api.property("held",
                 "What is in their hand. In creative that is one of any item, which their inventory need not have.",
                 [](Script& script, const PlayerHandle& handle) {
                     const Player& player = handle.get(script);
                     const bool is_free = player.mode == GameMode::creative && player.held_in_creative != no_item;
                     return to_lua_unless_empty(script, is_free ? ItemStack{player.held_in_creative, 1}
                                                                : player.inventory.stacks[player.held]);
                 });
}

void add_player_settings(Api& api) {
    using Setting = Overrides::Setting;
    using Options = std::optional<OverrideOptions>;
    api.topic(
        "A player's mode, place, speed and health",
        "A mode, a speed, a jump and a place to respawn are saved with the player under the mod's name, and count "
        "only while the mod runs. `nil` takes one back. Where mods disagree, the last has its way, and factors "
        "multiply.");
    api.method("set_mode(mode, options)", "Their game follows at once. Losing flight in the air does no harm.",
               [](Script& script, const PlayerHandle& player, std::optional<GameMode> mode, const Options& options) {
                   set_override(script, player, Setting::mode, mode, options);
               });
    api.method("set_speed(factor, options)", "Multiplies their speed on foot and in water, by 0 to 8.",
               set_movement_factor<Setting::speed>);
    api.method("set_jump(factor, options)", "Multiplies the height of their jump, by 0 to 8.",
               set_movement_factor<Setting::jump>);
    api.method("set_respawn(pos, options)",
               "After a death they come back at the nearest safe place to it, rather than at their bed.",
               [](Script& script, const PlayerHandle& player, std::optional<BlockPos> pos, const Options& options) {
                   set_override(script, player, Setting::respawn, pos, options);
               });
    api.method("set_pvp(allowed, options)",
               "Overrules the setting `pvp` for them. Two players can hurt each other if both may, and neither is at "
               "the protected spawn.",
               [](Script& script, const PlayerHandle& player, std::optional<bool> allowed, const Options& options) {
                   set_override(script, player, Setting::pvp, allowed, options);
               });
    api.method("set_bed(pos)",
               "They respawn beside that block, for as long as one with a behaviour stands there. All mods share it.",
               [](Script& script, const PlayerHandle& handle, std::optional<BlockPos> pos) {
                   Player& player = handle.get(script);
                   player.bed = pos;
                   player.must_save = true;
               });
    api.method("teleport(pos, look)",
               "Puts their feet there; with a whole X and Z, in the middle of that cell. It ends a fall. Gives "
               "`false` and why beyond the world's border, and in a region that they may not enter.",
               teleport_player);
    api.method("set_look(look)", "Turns their head.", turn_player);
    api.method("set_health(health)",
               "At most 20. It raises no event, except that 0 is as `hurt` by all that they have.", set_player_health);
    api.method("hurt(amount, options)",
               "Asks the guards of `harm` and `death`, and tells whether it hurt. Nobody is hurt in creative. The "
               "cause is the mod's name unless given.",
               hurt_player);
}

} // namespace

void player_api(Api& api) {
    api.topic("Players",
              "Only `name` and `online` can be read of a player who has left, so check `online` in a timer.");
    api.function("players()", "Everyone in the world, in the order that they joined.", list_players);
    api.function("player(name)", "In any letter case; `nil` unless they are in the world.", find_online_player);
    api.function("known_player(name)", "As `player`, for anyone who has ever joined.", find_known_player);
    api.function("broadcast(text)",
                 "Says it in everyone's chat and in the log. Gives `false` if lines were dropped for coming too fast.",
                 [](Script& script, std::string_view text) { return say_lines(script, nullptr, text); });
    api.method("tell(text)", "Says it in their chat alone. Gives `false` if they have left, or lines came too fast.",
               [](Script& script, const PlayerHandle& handle, std::string_view text) {
                   const Player* player = handle.find(script);
                   return player != nullptr && say_lines(script, player, text);
               });
    add_player_facts(api);
    add_player_settings(api);

    api.on_start([](ScriptHost& host) {
        host.game().overrides().is_running = [&host](std::string_view mod) { return host.find(mod) != nullptr; };
    });
}

} // namespace farvox::server
