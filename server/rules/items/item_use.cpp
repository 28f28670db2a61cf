#include "server/rules/items/item_use.hpp"

#include "common/sim/aiming.hpp"
#include "common/sim/blocks/edit_rules.hpp"
#include "common/sim/sight.hpp"
#include "server/rules/combat/combat_events.hpp"
#include "server/rules/items/eating.hpp"

namespace farvox::server {
namespace {

// In creative any item is at hand.
ItemStack stack_to_use(const PlayParts& play, const Player& player, Slot slot, ItemId item) {
    if (slot < inventory_slots && player.inventory.stacks[slot].item == item) {
        return player.inventory.stacks[slot];
    }
    const bool is_free =
        player.mode == GameMode::creative && slot < inventory_slots && item < play.items.items().size();
    return is_free && item != no_item ? ItemStack{item, 1} : ItemStack();
}

Outcome check_aim(const PlayParts& play, const Player& player, BlockPos pos, TimePoint now) {
    const Body& body = player.mover.body();
    if (const Outcome reach = check_reach(body, pos); reach != Outcome::accepted) {
        return reach;
    }
    if (!play.world.load_now(chunk_of(pos), now)) {
        return Outcome::not_loaded;
    }
    const bool is_seen = player.mode == GameMode::creative || can_see_cell(play.world, body.eye(), pos) ||
                         is_aimed_at(play.world, body.eye(), player.mover.gaze().direction(), pos);
    return is_seen ? Outcome::accepted : Outcome::out_of_sight;
}

AimedBlock describe_aim(const PlayParts& play, const Player& player, const ItemAim& aim) {
    return {aim.pos, aim.face ? *aim.face : likely_face(play.world, player.mover.body().eye(), aim.pos),
            play.world.block(aim.pos).value_or(air)};
}

Verdict run_item_behaviour(const PlayParts& play, const UseItemEvent& use, std::optional<Duration> held_for) {
    if (play.items[use.stack.item].behaviour.empty()) {
        return {};
    }
    BehaviourOutcome outcome;
    bool is_refused = false;
    play.events.tell(ItemBehaviourEvent{use, held_for, outcome, is_refused});
    if (outcome.has_failed || !outcome.is_known) {
        return {Outcome::failed, "That does not work at the moment, because of a fault in a mod."};
    }
    if (is_refused) {
        return {outcome.text.empty() ? Outcome::cancelled : Outcome::not_allowed, outcome.text};
    }
    return {Outcome::accepted, outcome.text};
}

Verdict put_on(Player& player, const UseItemEvent& use, const Armour& armour) {
    ItemStack& held = player.inventory.stacks[use.slot];
    if (held != use.stack || held.count != 1) {
        return {Outcome::missing_items, "only armour from your inventory can be put on"};
    }
    std::swap(held, player.slot(slot_for(armour)));
    return {};
}

Verdict press(const PlayParts& play, Player& player, const UseItemEvent& use, TimePoint now) {
    if (Verdict allowed = play.events.ask(use); !allowed) {
        return allowed;
    }
    if (stack_to_use(play, player, use.slot, use.stack.item) != use.stack) { // a guard has taken it
        return Outcome::missing_items;
    }
    const ItemType& type = play.items[use.stack.item];
    if (type.is_shield && !is_sound_shield(use.stack, play.items)) {
        return {Outcome::not_allowed, "that shield is worn out; mend it"};
    }
    Verdict verdict =
        type.armour && type.behaviour.empty() ? put_on(player, use, *type.armour) : run_item_behaviour(play, use, {});
    if (!verdict) {
        // A carrot that cannot be sown there is eaten.
        const Verdict eaten = perform(play, player, message::Eat{.slot = use.slot}, now);
        return eaten ? eaten : verdict;
    }
    if (type.use == ItemUse::hold) {
        player.combat.use = {use.slot, use.stack.item, now};
    }
    play.events.tell(use);
    return verdict;
}

void tell_of_armour(const PlayParts& play, Player& player, TimePoint now) {
    const ArmourItems worn = items_of(player.armour);
    if (worn == player.info.armour || !player.view_rate.take(now)) {
        return;
    }
    const ArmourItems before = std::exchange(player.info.armour, worn);
    play.players.tell_others(player, message::PlayersJoined{{player.info}, true});
    for (Slot place = 0; place < armour_slots; ++place) {
        if (before[place] != worn[place]) {
            play.events.tell(
                EquipEvent{player, static_cast<Slot>(first_armour_slot + place), before[place], worn[place]});
        }
    }
}

} // namespace

Verdict perform(const PlayParts& play, Player& player, const message::UseItem& request, TimePoint now) {
    using Phase = message::UseItem::Phase;
    const std::optional<ItemInUse> held = std::exchange(player.combat.use, std::nullopt);
    const bool is_release = request.phase == Phase::release;
    if (request.phase == Phase::cancel || (is_release && (!held || held->item != request.item))) {
        return Outcome::cancelled;
    }
    if (!is_release && !player.use_rate.take(now)) {
        return Outcome::too_fast;
    }
    const Slot slot = is_release && held ? held->slot : request.slot;
    const ItemStack stack = stack_to_use(play, player, slot, request.item);
    if (stack.empty()) {
        return Outcome::missing_items;
    }
    if (play.items[stack.item].use == ItemUse::none) {
        return {Outcome::not_allowed, "that item has no use"};
    }

    player.entity.gaze = request.gaze;
    UseItemEvent use{player, slot, stack};
    if (request.aim) {
        // A bow is not refused for what happens to lie under the crosshair.
        if (const Outcome aim = check_aim(play, player, request.aim->pos, now); aim == Outcome::accepted) {
            use.aimed = describe_aim(play, player, *request.aim);
        } else if (play.items[stack.item].use == ItemUse::click) {
            return aim;
        }
    }
    Verdict verdict =
        is_release && held ? run_item_behaviour(play, use, now - held->since) : press(play, player, use, now);
    player.must_save = player.must_save || verdict; // so that Saved follows, whatever it changed
    return verdict;
}

void tick_equipment(const PlayParts& play, Player& player, TimePoint now) {
    std::optional<ItemInUse>& use = player.combat.use;
    if (use && stack_to_use(play, player, use->slot, use->item).empty()) {
        use.reset();
    }
    tell_of_armour(play, player, now);
}

} // namespace farvox::server
