// The events that the rules of play raise on the EventBus. Guards are asked before each, and followers told after it,
// unless its comment says otherwise.
// A mod's guard may change anything, so a rule checks again what it relies on. Only the guards of access and of
// containers are held to changing nothing.
#pragma once

#include "server/rules/combat/harm.hpp"
#include "server/sessions/player.hpp"

namespace farvox::server {

// Bans, the allow list and the password have let them in. Followers find the player in the world, welcomed.
struct JoinEvent {
    std::string_view name;
    const PublicKey& key;
    bool is_bot = false;
};

// Only told, while the player is still in the world.
struct LeaveEvent {
    const Player& player;
};

// Only told: players, nature and entities have had their turn, and the tick's commit comes next.
struct TickEvent {};

// Only told: an admin has changed the world's mode or difficulty, and every player has their new mode.
struct WorldRulesEvent {
    message::WorldRules rules;
};

// Only told: the player has pressed a shortcut that a mod shows them.
struct ShortcutEvent {
    const Player& player;
    std::string_view name; // such as "base:journal"
};

// Only told: a member of staff has begun or ended spectating.
struct SpectateEvent {
    const Player& player;
};

struct ChatEvent {
    const Player& player;
    std::string_view text;
};

struct WhisperEvent {
    const Player& player;
    const Player& to;
    std::string_view text;
};

// Only asked: whether a player may go to a far place by their own wish, as with `home` or along a beacon's light.
struct TravelEvent {
    const Player& player;
    BlockPos pos;
    std::string_view cause;
};

// Only asked: whether a player may change or open whatever is in a cell. It comes before the world is looked at, so a
// refusal reveals nothing, and it may come many times for one request, or with none.
struct AccessEvent {
    const Player& player;
    BlockPos pos;
};

// Only asked: whether a player may be put down in a cell, as by a teleport. The world's border and closed regions
// refuse it. Whoever gets there all the same is put back within a tick.
struct EnterEvent {
    const Player& player;
    BlockPos feet;
};

// Only asked: whether a wild hostile creature may appear in a cell, or stay there.
struct HostileEvent {
    BlockPos pos;
};

// In survival it is asked when the digging time is over.
struct DigEvent {
    const Player& player;
    BlockPos pos;
    const BlockState& block;
};

struct PlaceEvent {
    const Player& player;
    BlockPos pos;
    const BlockState& block;
};

// Only told, just before the block appears: placing it has used up an item.
struct SpendEvent {
    const Player& player;
    BlockPos pos;
    const ItemStack& items;
};

struct UseEvent {
    const Player& player;
    BlockPos pos;
    const BlockState& block;
};

struct WriteEvent {
    const Player& player;
    BlockPos pos;
    std::string_view text;
};

struct CraftEvent {
    const Player& player;
    const Recipe& recipe;
    int times = 1;
};

// A move of items that changes a container, with all of its slots.
struct ContainerEvent {
    const Player& player;
    BlockPos pos;
    std::span<const ItemStack> before;
    std::span<const ItemStack> after;
};

// Food that nourishes does nothing by itself: what it is good for is up to the followers.
struct EatEvent {
    const Player& player;
    ItemId item = no_item;
    bool nourishes = false; // or else it heals
};

// Asked after a death's followers, if the player still has anything. Refused, they keep it. What the followers leave
// them falls to the ground.
struct SpillEvent {
    const Player& player;
};

struct HarmEvent {
    const Player& player;
    const Harm& harm;
};

// Refused, it leaves the player with one point of health. Followers are told before the player respawns.
struct DeathEvent {
    const Player& player;
    const Harm& harm;
};

} // namespace farvox::server
