#include "server/land/zone_rules.hpp"

#include "server/rules/placing/placing_players.hpp"

namespace farvox::server {
namespace {

constexpr Duration rest_after_failing = std::chrono::seconds(5);

bool is_masterless_creature(const Entity* entity) {
    return entity != nullptr && entity->creature && entity->creature->owner.name.empty();
}

} // namespace

ZoneRules::ZoneRules(const PlayParts& play, EventBus& events, const Zones& zones) : play_(play), zones_(zones) {
    events.guard<EnterEvent>([this](const EnterEvent& event) { return zones_.check_entry(event.player, event.feet); });
    events.guard<TravelEvent>([this](const TravelEvent& event) { return zones_.check_entry(event.player, event.pos); });
    events.guard<AccessEvent>([this](const AccessEvent& event) {
        return event.player.role < Role::moderator ? zones_.check_entry(event.player, event.pos) : Verdict();
    });
    events.guard<HostileEvent>([this](const HostileEvent& event) {
        return zones_.flag(RegionFlag::creatures, event.pos) == false ? Outcome::protected_area : Outcome::accepted;
    });
    events.guard<HarmEvent>([this](const HarmEvent& event) {
        const bool is_sheltered = is_masterless_creature(event.harm.attacker) &&
                                  !play_.events.ask(HostileEvent{block_at(event.player.entity.body.position)});
        return is_sheltered ? Outcome::protected_area : Outcome::accepted;
    });
}

void ZoneRules::tick(TimePoint now) {
    std::erase_if(resting_, [&](const auto& entry) { return entry.second <= now; });
    for (auto& [peer, player] : play_.players.all()) {
        const BlockPos feet = block_at(player.entity.body.position);
        player.region_fighting = zones_.flag(RegionFlag::fighting, feet);
        if (const Verdict allowed = zones_.check_entry(player, feet); !allowed && !resting_.contains(player.info.id)) {
            put_back(player, allowed, now);
        }
    }
}

void ZoneRules::put_back(Player& player, const Verdict& refusal, TimePoint now) {
    move_to_safety(play_, player, zones_.way_out(player, block_at(player.entity.body.position)), now);
    if (zones_.check_entry(player, block_at(player.entity.body.position))) {
        play_.players.send(player, Channel::world, message::Chat{"", fmt::format("You were moved: {}.", refusal.text)});
    } else {
        resting_[player.info.id] = now + rest_after_failing;
    }
}

} // namespace farvox::server
