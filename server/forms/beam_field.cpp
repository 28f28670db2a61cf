#include "server/forms/beam_field.hpp"

#include "protocol/wire/form_limits.hpp"
#include "server/forms/limits.hpp"

#include <algorithm>
#include <cmath>

namespace farvox::server {
namespace {

constexpr double beam_circle_slack_blocks = 512;
constexpr double beam_circle_blocks = limits::max_view_blocks + beam_circle_slack_blocks;
constexpr Duration beam_newness = std::chrono::seconds(2);

double level_distance(const glm::dvec3& from, const glm::dvec3& to) {
    const glm::dvec3 way = to - from;
    return std::sqrt(way.x * way.x + way.z * way.z);
}

} // namespace

void BeamField::Viewer::want(uint32_t key) {
    wanted.insert(key);
    changed.insert(key);
}

void BeamField::Viewer::drop(uint32_t key) {
    // A circle that was cut down for want of room may grow again.
    is_outdated |= wanted.erase(key) > 0 && radius < beam_circle_blocks;
    if (told.contains(key)) {
        changed.insert(key);
    } else {
        changed.erase(key);
    }
}

Result<> BeamField::set(const std::string& mod, Beam beam, bool rises, TimePoint now) {
    FARVOX_TRY(check_shown(beam));
    auto named = keys_.find(beam.name);
    if (named == keys_.end()) {
        if (counts_[mod] >= limits::beams_per_mod) {
            return fail("a mod may have at most {} beams", limits::beams_per_mod);
        }
        ++counts_[mod];
        named = keys_.emplace(beam.name, ++last_key_).first;
        entries_.emplace(last_key_, Entry{mod, {}, rises ? now + beam_newness : now});
    }
    const uint32_t key = named->second;
    beam.key = key;
    Beam& kept = entries_.at(key).beam;
    if (kept == beam) {
        return {};
    }
    kept = std::move(beam);

    for (auto& [peer, viewer] : viewers_) {
        if (level_distance(viewer.centre, kept.foot) > viewer.radius) {
            viewer.drop(key);
        } else if (viewer.wanted.size() < limits::beams_per_player || viewer.wanted.contains(key)) {
            viewer.want(key);
        } else {
            viewer.is_outdated = true;
        }
    }
    return {};
}

void BeamField::remove(std::string_view name) {
    const auto named = keys_.find(name);
    if (named == keys_.end()) {
        return;
    }
    const uint32_t key = named->second;
    keys_.erase(named);
    --counts_.at(entries_.at(key).mod);
    entries_.erase(key);
    for (auto& [peer, viewer] : viewers_) {
        viewer.drop(key);
    }
}

void BeamField::remove_all_of(std::string_view mod) {
    for (auto entry = entries_.begin(); entry != entries_.end();) {
        const Entry& passed = (entry++)->second;
        if (passed.mod == mod) {
            remove(passed.beam.name);
        }
    }
}

void BeamField::join(const Player& player) {
    if (player.shows_forms) {
        viewers_.emplace(player.peer, Viewer{.pacer = BytePacer(limits::board_bytes_per_second)});
    }
}

void BeamField::select(Viewer& viewer, const glm::dvec3& centre) const {
    std::vector<std::pair<double, uint32_t>> near;
    for (const auto& [key, entry] : entries_) {
        if (const double distance = level_distance(centre, entry.beam.foot); distance <= beam_circle_blocks) {
            near.emplace_back(distance, key);
        }
    }
    double radius = beam_circle_blocks;
    if (near.size() > limits::beams_per_player) {
        const auto first_left_out = near.begin() + limits::beams_per_player;
        std::ranges::nth_element(near, first_left_out);
        radius = first_left_out->first;
        near.erase(first_left_out, near.end());
    }

    std::set<uint32_t> gone = viewer.wanted;
    for (const auto& [distance, key] : near) {
        if (gone.erase(key) == 0) {
            viewer.want(key);
        }
    }
    for (const uint32_t key : gone) {
        viewer.drop(key);
    }
    viewer.centre = centre;
    viewer.radius = radius;
    viewer.is_outdated = false;
}

void BeamField::tell(const Player& player, TimePoint now) {
    const auto found = viewers_.find(player.peer);
    if (found == viewers_.end()) {
        return;
    }
    for (Viewer& viewer = found->second; !viewer.changed.empty() && viewer.pacer.may_send(now);) {
        message::Beams changes;
        for (size_t count = 0; count < limits::hud_changes_per_message && !viewer.changed.empty(); ++count) {
            const uint32_t key = viewer.changed.extract(viewer.changed.begin()).value();
            if (viewer.wanted.contains(key)) {
                const Entry& entry = entries_.at(key);
                changes.shown.emplace_back(entry.beam).is_new = now < entry.new_until;
                viewer.told.insert(key);
            } else {
                changes.hidden.push_back(key);
                viewer.told.erase(key);
            }
        }
        viewer.pacer.count(players_.send(player, Channel::world, changes), now);
    }
}

void BeamField::tick(TimePoint now) {
    size_t selections_left = limits::beam_selections_per_tick;
    auto next = viewers_.upper_bound(last_selected_);
    for (size_t left = viewers_.size(); left > 0; --left, ++next) {
        next = next != viewers_.end() ? next : viewers_.begin();
        auto& [peer, viewer] = *next;
        const Player& player = *players_.find(peer);
        const glm::dvec3& place = player.entity.body.position;
        viewer.is_outdated |= level_distance(viewer.centre, place) > beam_circle_slack_blocks;
        if (viewer.is_outdated && selections_left > 0) {
            --selections_left;
            last_selected_ = peer;
            select(viewer, place);
        }
        tell(player, now);
    }
}

} // namespace farvox::server
