#include "server/rules/player_actions.hpp"

#include "server/entities/entity_columns.hpp"

#include <glm/geometric.hpp>

namespace farvox::server {
namespace {

constexpr uint32_t ticks_per_digging_stroke = 5;

// Of a player's actions in one tick, the last in this order is shown.
constexpr std::array<std::string_view, 4> rising_actions{"swing", "eat", "hurt", "die"};

} // namespace

PlayerActions::PlayerActions(Players& players, EventBus& events, const uint32_t& tick) : players_(players) {
    events.follow<DigEvent>([this](const DigEvent& event) { show(event.player, "swing"); });
    events.follow<PlaceEvent>([this](const PlaceEvent& event) { show(event.player, "swing"); });
    events.follow<UseEvent>([this](const UseEvent& event) { show(event.player, "swing"); });
    events.follow<EatEvent>([this](const EatEvent& event) { show(event.player, "eat"); });
    events.follow<HarmEvent>([this](const HarmEvent& event) { show(event.player, "hurt"); });
    events.follow<DeathEvent>([this](const DeathEvent& event) { show(event.player, "die"); });
    events.follow<TickEvent>([this, &tick](const TickEvent& /*event*/) { send(tick); });
}

void PlayerActions::show(const Player& player, std::string_view animation) {
    const auto [found, is_new] = seen_.try_emplace(player.info.id);
    Seen& seen = found->second;
    if (is_new ||
        std::ranges::find(rising_actions, animation) > std::ranges::find(rising_actions, seen.action.animation)) {
        seen = {{player.info.id, std::string(animation)}, player.entity.body.position};
    }
}

void PlayerActions::send(uint32_t tick) {
    const std::set<PlayerId> struck_before = std::exchange(striking_, {});
    for (const auto& [peer, player] : players_.all()) {
        const bool strikes = player.combat.swing_ticks > 0;
        if (strikes) {
            striking_.insert(player.info.id);
        }
        if ((player.dig && tick % ticks_per_digging_stroke == 0) ||
            (strikes && !struck_before.contains(player.info.id))) {
            show(player, "swing");
        }
    }
    for (const auto& [peer, viewer] : players_.all()) {
        if (viewer.info.is_bot) {
            continue;
        }
        message::Entities told{.tick = tick};
        for (const auto& [id, seen] : seen_) {
            const bool is_own_stroke = id == viewer.info.id && seen.action.animation == "swing";
            if (!is_own_stroke && told.player_actions.size() < limits::entities_per_message &&
                glm::distance(seen.position, viewer.entity.body.position) < entity_range_blocks) {
                told.player_actions.push_back(seen.action);
            }
        }
        if (!told.player_actions.empty()) {
            players_.send(viewer, Channel::world, std::move(told));
        }
    }
    seen_.clear();
}

} // namespace farvox::server
