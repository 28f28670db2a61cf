#include "server/land/border_feed.hpp"

#include "protocol/wire/form_limits.hpp"
#include "server/land/limits.hpp"

#include <algorithm>
#include <cstdlib>

namespace farvox::server {

void BorderFeed::note_changes(const std::set<Plot>& plots) {
    constexpr size_t too_many_to_sort_out = 64;
    for (auto& entry : viewers_) {
        Viewer& viewer = entry.second;
        const Landowner* own = claims_.find_owner(players_.find(entry.first)->key);
        const auto matters = [&](Plot plot) {
            const int32_t apart = std::max(std::abs(plot.x - viewer.centre.x), std::abs(plot.z - viewer.centre.z));
            return apart <= limits::told_border_columns + 1 || viewer.told.contains(plot) ||
                   (own != nullptr && own->plots.contains(plot));
        };
        viewer.is_outdated |= plots.size() > too_many_to_sort_out || std::ranges::any_of(plots, matters);
    }
}

void BorderFeed::note_change_everywhere() {
    for (auto& [peer, viewer] : viewers_) {
        viewer.is_outdated = true;
    }
}

// An empty set costs next to nothing, and takes no turn.
void BorderFeed::tick() {
    Players::ByPeer& players = players_.all();
    size_t selections_left = limits::border_selections_per_tick;
    auto next = players.upper_bound(last_selected_);
    for (size_t left = players.size(); left > 0 && selections_left > 0; --left, ++next) {
        next = next != players.end() ? next : players.begin();
        Player& player = next->second;
        Viewer& viewer = viewers_[player.peer];
        const Plot plot = plot_of(block_at(player.entity.body.position));
        if (!std::exchange(viewer.is_outdated, false) && plot == viewer.centre) {
            continue;
        }
        viewer.centre = plot;
        Borders wanted = select(player, plot);
        selections_left -= wanted.empty() ? 0 : 1;
        last_selected_ = player.peer;

        std::vector<Cuboid> barriers;
        for (const auto& [source, border] : wanted) {
            if (border.is_barrier()) {
                barriers.push_back(border.box);
            }
        }
        player.mover.set_barriers(std::move(barriers));
        if (player.shows_forms) {
            tell(player, viewer, std::move(wanted));
        }
    }
}

BorderFeed::Borders BorderFeed::select(const Player& player, Plot centre) const {
    constexpr int32_t reach = limits::told_border_columns;
    Borders borders;
    claims_.for_each_within(
        {centre.x - reach, centre.z - reach}, {centre.x + reach, centre.z + reach},
        [&](Plot plot, const Claim& claim) { borders[plot] = border_of(player, plot, *claim.owner); });
    if (const Landowner* own = claims_.find_owner(player.key)) {
        for (const Plot plot : own->plots) {
            borders[plot] = border_of(player, plot, *own);
        }
    }
    for (const Zones::Zone* zone : zones_.closed_to(player, box_of(centre).grown(reach * chunk_size))) {
        borders[zone->name] = {.kind = BorderKind::closed, .name = zone->name, .box = zone->box()};
    }
    for (const auto& [side, box] : zones_.beyond_border()) { // no region's name has a space
        borders[fmt::format("side {}", side)] = {
            .kind = BorderKind::world, .box = box, .sides = static_cast<uint8_t>(1U << side)};
    }
    return borders;
}

Border BorderFeed::border_of(const Player& player, Plot plot, const Landowner& owner) const {
    Border border{.name = owner.name, .box = box_of(plot).clipped_to_world(), .sides = 0};
    if (owner.admits(player.key)) {
        border.kind = owner.key == player.key ? BorderKind::own : BorderKind::shared;
    }
    for (size_t side = 0; side < border_sides.size(); ++side) {
        const Plot beside{plot.x + border_sides[side][0], plot.z + border_sides[side][1]};
        border.sides |= static_cast<uint8_t>(owner.plots.contains(beside) ? 0 : 1U << side);
    }
    return border;
}

void BorderFeed::tell(const Player& player, Viewer& viewer, Borders wanted) {
    message::Borders changes;
    const auto send_from = [&](size_t least) {
        if (changes.hidden.size() + changes.shown.size() >= least) {
            players_.send(player, Channel::world, std::exchange(changes, {}));
        }
    };
    for (const auto& [source, border] : viewer.told) {
        if (!wanted.contains(source)) {
            changes.hidden.push_back(border.key);
            send_from(limits::hud_changes_per_message);
        }
    }
    for (auto& [source, border] : wanted) {
        const auto told = viewer.told.find(source);
        border.key = told != viewer.told.end() ? told->second.key : ++viewer.last_key;
        if (told == viewer.told.end() || told->second != border) {
            changes.shown.push_back(border);
            send_from(limits::hud_changes_per_message);
        }
    }
    send_from(1);
    viewer.told = std::move(wanted);
}

} // namespace farvox::server
