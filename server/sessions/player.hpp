// One connected player: their session, and the entity that it steers.
#pragma once

#include "common/base/rate_limit.hpp"
#include "protocol/net/server_link.hpp"
#include "server/entities/limits.hpp"
#include "server/sessions/combat_state.hpp"
#include "server/sessions/container_view.hpp"
#include "server/sessions/mover.hpp"
#include "server/sessions/overrides.hpp"
#include "server/store/world/moderation_records.hpp"
#include "server/world/stored_stacks.hpp"

#include <deque>
#include <set>

namespace farvox::server {

// What a player asks for that takes effect in order.
using Action =
    std::variant<message::SetBlock, message::WriteSign, message::UseBlock, message::MoveItems, message::Craft,
                 message::Eat, message::Hold, message::CloseContainer, message::TouchEntity, message::UseItem>;

struct Player {
    struct UnsavedEdits {
        uint64_t commit = 0;
        RequestId through = 0;
    };

    // Of the first of `actions`.
    struct Dig {
        StateId block = air;
        TimePoint ends_at;
        TimePoint body_ends_at; // by Mover::clock()
    };

    PlayerInfo info;
    std::shared_ptr<const std::string> character; // shared with the commits that save where the player is
    PeerId peer = 0;
    PublicKey key{};
    Ip ip;
    uint64_t session = 0; // as in Join
    Role role = Role::builder;
    bool shows_forms = false;
    Entity& entity;
    Mover mover;
    bool has_place = true; // false from a first join until the rules have found one

    // Of staff. Whatever lists, shows or looks for players must pass over a spectator, unless it does so for staff.
    bool is_spectating = false;
    bool is_inspecting = false; // their clicks show a block's history, and change nothing

    // OverrideRules works out the five below it.
    Overrides overrides;
    GameMode mode = GameMode::creative;
    float speed = 1;
    float jump = 1;
    bool may_fight = false;
    std::optional<BlockPos> respawn_point; // outranks the bed

    std::optional<bool> region_fighting; // the flag of the region that they are in, which outranks `pvp`

    StoredStacks inventory;
    ArmourStacks armour;
    std::optional<BlockPos> bed;
    int breath_ticks = full_breath * ticks_per_second;
    int ticks_until_harm = 0;
    Slot held = 0;
    ItemId held_in_creative = no_item;           // only for others to see
    std::optional<BlockPos> container;           // that is open
    std::optional<ContainerView> container_view; // of a form; it binds while that container is the open one

    std::deque<Action> actions;
    std::optional<Dig> dig;
    TimePoint edit_asked_at; // when the last SetBlock came, by Mover::clock()
    CombatState combat;

    std::set<PublicKey> ignored;
    std::optional<TimePoint> spoke_at; // for slow mode

    // What the client was last told.
    message::Mode told_mode;
    std::optional<Glider> told_glider; // its figures, which a reload may change
    std::vector<ItemStack> told_inventory;
    ArmourStacks told_armour;
    std::optional<std::string> told_container;

    BlockPos loaded_around;   // where the world was last asked to stay loaded
    bool has_welcome = false; // until then, only the world channel is sure to arrive after it
    std::deque<UnsavedEdits> unsaved_edits;
    glm::dvec3 saved_position{0};
    EntityId mount = no_entity; // that they ride
    bool must_save = true;      // with the next commit, because it goes with changes to the world

    RateLimit edit_rate{limits::edits_per_second, limits::edit_burst};
    RateLimit chat_rate{limits::chat_lines_per_second, limits::chat_burst};
    RateLimit use_rate{limits::item_uses_per_second, limits::item_use_burst};
    RateLimit sound_rate{limits::effects_per_second, limits::effect_burst};
    RateLimit particle_rate{limits::effects_per_second, limits::effect_burst};
    RateLimit view_rate{limits::view_changes_per_second, limits::view_change_burst};
    std::optional<ViewSettings> next_view; // both wait for view_rate
    std::optional<Outfit> next_outfit;

    // Staff are always heard.
    bool ignores(const Player& speaker) const {
        return speaker.role < Role::moderator && speaker.key != key && ignored.contains(speaker.key);
    }

    message::Vitals vitals() const {
        return {static_cast<uint8_t>(entity.health),
                static_cast<uint8_t>((breath_ticks + ticks_per_second - 1) / ticks_per_second)};
    }

    PlayerPose pose() const {
        if (combat.use) {
            return {entity.pose(), info.id, combat.use->item, true};
        }
        if (entity.body.gliding) {
            return {entity.pose(), info.id, told_mode.glider};
        }
        return {entity.pose(), info.id, held_in_creative != no_item ? held_in_creative : inventory.stacks[held].item};
    }

    // Of the inventory or the armour.
    ItemStack& slot(Slot number) {
        FARVOX_ASSERT(number < player_slots);
        return number < first_armour_slot ? inventory.stacks[number] : armour[number - first_armour_slot];
    }

    // The inventory and then the armour, as they are saved.
    StoredStacks belongings() const {
        StoredStacks all = inventory;
        all.stacks.insert(all.stacks.end(), armour.begin(), armour.end());
        return all;
    }

    void set_belongings(StoredStacks all) {
        FARVOX_ASSERT(all.stacks.size() == player_slots);
        std::copy(all.stacks.begin() + first_armour_slot, all.stacks.end(), armour.begin());
        all.stacks.resize(inventory_slots);
        inventory = std::move(all);
    }
};

} // namespace farvox::server
