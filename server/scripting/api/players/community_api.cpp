// What players do among themselves: private messages, ignoring, and journeys of their own choosing.

#include "server/rules/placing/placing_players.hpp"
#include "server/scripting/state/listeners.hpp"
#include "server/scripting/types/player_handle.hpp"
#include "server/scripting/types/replies.hpp"

namespace farvox::server {
namespace {

constexpr int64_t steps_per_contact = 5000;
constexpr int64_t steps_per_ignored_key = 50;
constexpr int64_t steps_per_record_of_name = 3000; // it asks world.db
constexpr int64_t steps_per_arrival = 30'000;

struct WhisperRecord {
    PlayerHandle player;
    PlayerHandle to;
    std::string_view text;

    static constexpr RecordName lua_record{"WhisperEvent", ""};
    static void fields(auto& field) {
        field("player", &WhisperRecord::player, "");
        field("to", &WhisperRecord::to, "");
        field("text", &WhisperRecord::text, "");
    }
};

struct TravelRecord {
    PlayerHandle player;
    BlockPos pos;
    std::string_view cause;

    static constexpr RecordName lua_record{"TravelEvent", ""};
    static void fields(auto& field) {
        field("player", &TravelRecord::player, "who has not gone yet");
        field("pos", &TravelRecord::pos, "where to");
        field("cause", &TravelRecord::cause, "`spawn`, `home`, `warp`, `player`, `beacon`, or what a mod gave");
    }
};

std::optional<UnixTime> last_visit_of(Script& script, const PlayerHandle& handle) {
    if (handle.find(script) != nullptr) {
        return script.game().settings().wall_clock();
    }
    script.charge(steps_per_record_of_name);
    return or_throw(script.game().play().players.visits_of(handle.key(script))).last;
}

void set_ignored_keys(Script& script, const PlayerHandle& handle, const std::vector<std::string>& keys) {
    if (keys.size() > limits::ignored_keys) {
        throw_error("a player ignores at most {} keys", limits::ignored_keys);
    }
    script.charge(std::ssize(keys) * steps_per_ignored_key);
    std::set<PublicKey> ignored;
    for (const std::string& key : keys) {
        ignored.insert(or_throw(parse_key(key)));
    }
    handle.get(script).ignored = std::move(ignored);
}

std::optional<glm::dvec3> find_safe_arrival(Script& script, const PlayerHandle& handle, const glm::dvec3& pos) {
    script.charge(steps_per_arrival);
    if (std::max({std::abs(pos.x), std::abs(pos.y), std::abs(pos.z)}) >= limits::world_radius_blocks) {
        return std::nullopt;
    }
    const bool is_cell = pos.x == std::floor(pos.x) && pos.z == std::floor(pos.z);
    return find_arrival(script.game().play(), handle.get(script),
                        on_body_grid(is_cell ? pos + glm::dvec3(0.5, 0, 0.5) : pos), script.game().now());
}

void add_speech(Api& api) {
    api.topic("Between players", "Mutes, slow mode and ignoring are the engine's, so they hold for every mod.");
    api.method("whisper(to, text)",
               "Says a line to one other player, and keeps it out of the log. Gives `true`, or `false` and why.",
               [](Script& script, const PlayerHandle& player, const PlayerHandle& to, std::string_view text) {
                   script.charge(steps_per_contact + std::ssize(text));
                   return yes_or_why_not(script.game().whisper(player.get(script), to.get(script), text));
               });
    api.method("contact(to)",
               "Ask it before you show `to` a request of theirs. It is refused as a whisper would be, and in slow "
               "mode counts as a line.",
               [](Script& script, const PlayerHandle& player, const PlayerHandle& to) {
                   script.charge(steps_per_contact);
                   return yes_or_why_not(script.game().contact(player.get(script), to.get(script)));
               });
    api.method("set_ignored(keys)",
               "Until they leave, they get no chat, whisper or contact from these keys, unless from staff. All mods "
               "share the list, and the base game sets it for `ignore`.",
               set_ignored_keys);
    add_event<WhisperEvent>(api, "whisper", Heard::both, "A player says something to one other, as with `msg`.",
                            [](ScriptHost& /*host*/, const WhisperEvent& event) {
                                return WhisperRecord{event.player, event.to, event.text};
                            });
}

void add_journeys(Api& api) {
    api.topic("Journeys", "For a teleport that a player asks for: find the arrival, ask the guards, and `teleport`.");
    api.method("safe_arrival(pos)",
               "`pos` if they could stand there unharmed and get away, or else such a place within 12 blocks or on "
               "the surface above; nil if there is none. In creative they need no ground.",
               find_safe_arrival);
    api.method("may_travel(pos, cause)", "Asks the guards of `travel`. Gives `true`, or `false` and why.",
               [](Script& script, const PlayerHandle& player, BlockPos pos, const std::string& cause) {
                   script.charge(steps_per_contact);
                   return yes_or_why_not(script.game().events().ask(TravelEvent{player.get(script), pos, cause}));
               });
    add_event<TravelEvent>(api, "travel", Heard::before,
                           "May a player go to a far place by their own wish? It may be asked more than once for one "
                           "journey. `tp`, respawning and `player:teleport` do not ask.",
                           [](ScriptHost& /*host*/, const TravelEvent& event) {
                               return TravelRecord{event.player, event.pos, event.cause};
                           });
}

} // namespace

void community_api(Api& api) {
    add_speech(api);
    add_journeys(api);

    api.topic("Players");
    api.property("key",
                 "Their public key, in hexadecimal, which their bots may share. It can be read while they are away.",
                 [](Script& script, const PlayerHandle& player) { return format_key(player.key(script)); });
    api.property("last_visit",
                 "When their key was last here, as `farvox.unix_time` counts; nil if before visits were recorded. It "
                 "can be read while they are away.",
                 last_visit_of);
}

} // namespace farvox::server
