#include "server/forms/board.hpp"

#include "protocol/wire/form_limits.hpp"
#include "server/forms/limits.hpp"

#include <algorithm>
#include <utility>

namespace farvox::server {
namespace {

bool is_withheld(const HudElement& /*element*/, const Players& /*players*/) {
    return false;
}

bool is_withheld(const Marker& marker, const Players& players) {
    return players.is_spectating(marker.player);
}

} // namespace

template <typename Shown>
Result<> Board<Shown>::set(const Player* player, const std::string& mod, Shown shown, std::optional<TimePoint> until) {
    FARVOX_TRY(check_shown(shown));
    if (player != nullptr && !viewers_.contains(player->peer)) {
        return {};
    }
    Viewer* viewer = player != nullptr ? &viewers_.at(player->peer) : nullptr;
    Entries& entries = viewer != nullptr ? viewer->own : shared_;
    const auto earlier = entries.find(shown.name);
    const auto is_of_mod = [&](const auto& entry) { return entry.second.mod == mod; };
    if (earlier == entries.end() && std::cmp_greater_equal(std::ranges::count_if(entries, is_of_mod), most_per_mod_)) {
        return fail("a mod may show at most {} of these to everyone, and as many more to each player", most_per_mod_);
    }

    shown.key = earlier != entries.end() ? earlier->second.shown.key : ++last_key_;
    const bool is_news = earlier == entries.end() || earlier->second.shown != shown;
    if (until) {
        next_expiry_ = std::min(next_expiry_.value_or(*until), *until);
    }
    const std::string name = shown.name;
    entries.insert_or_assign(name, Entry{mod, std::move(shown), until});
    if (is_news) {
        note_change(viewer, name);
    }
    return {};
}

template <typename Shown>
void Board<Shown>::remove(const Player* player, const std::string& name) {
    if (player != nullptr && !viewers_.contains(player->peer)) {
        return;
    }
    Viewer* viewer = player != nullptr ? &viewers_.at(player->peer) : nullptr;
    if ((viewer != nullptr ? viewer->own : shared_).erase(name) > 0) {
        note_change(viewer, name);
    }
}

template <typename Shown>
void Board<Shown>::remove_all_of(std::string_view mod) {
    remove_if([&](const Entry& entry) { return entry.mod == mod; });
}

template <typename Shown>
const Shown* Board<Shown>::find(const Player& player, std::string_view name) const {
    const auto viewer = viewers_.find(player.peer);
    const Entries& entries =
        viewer != viewers_.end() && viewer->second.own.contains(name) ? viewer->second.own : shared_;
    const auto entry = entries.find(name);
    return entry != entries.end() ? &entry->second.shown : nullptr;
}

template <typename Shown>
bool Board<Shown>::has(const Player* player, std::string_view name) const {
    if (player == nullptr) {
        return shared_.contains(name);
    }
    const auto viewer = viewers_.find(player->peer);
    return viewer != viewers_.end() && viewer->second.own.contains(name);
}

template <typename Shown>
bool Board<Shown>::shows_any(const Player& player, const std::function<bool(const Shown&)>& test) const {
    const auto viewer = viewers_.find(player.peer);
    if (viewer == viewers_.end()) {
        return false;
    }
    const Entries& own = viewer->second.own;
    return std::ranges::any_of(own, [&](const auto& entry) { return test(entry.second.shown); }) ||
           std::ranges::any_of(
               shared_, [&](const auto& entry) { return test(entry.second.shown) && !own.contains(entry.first); });
}

template <typename Shown>
void Board<Shown>::remove_if(const std::function<bool(const Entry&)>& goes) {
    const auto sweep = [&](Viewer* viewer, Entries& entries) {
        for (auto entry = entries.begin(); entry != entries.end();) {
            if (goes(entry->second)) {
                const auto gone = entries.extract(entry++);
                note_change(viewer, gone.key());
            } else {
                ++entry;
            }
        }
    };
    sweep(nullptr, shared_);
    for (auto& [peer, viewer] : viewers_) {
        sweep(&viewer, viewer.own);
    }
}

// A name that came and went unseen is forgotten, so a viewer's backlog is never longer than what exists or was told.
template <typename Shown>
void Board<Shown>::note_change(Viewer* only, const std::string& name) {
    const auto note = [&](Viewer& viewer) {
        if (viewer.told.contains(name) || viewer.own.contains(name) || shared_.contains(name)) {
            viewer.changed.insert(name);
        } else {
            viewer.changed.erase(name);
        }
    };
    if (only != nullptr) {
        note(*only);
        return;
    }
    for (auto& [peer, viewer] : viewers_) {
        if (!viewer.own.contains(name)) {
            note(viewer);
        }
    }
}

template <typename Shown>
void Board<Shown>::retell(const std::function<bool(const Shown&)>& test) {
    const auto sweep = [&](Viewer* viewer, const Entries& entries) {
        for (const auto& [name, entry] : entries) {
            if (test(entry.shown)) {
                note_change(viewer, name);
            }
        }
    };
    sweep(nullptr, shared_);
    for (auto& [peer, viewer] : viewers_) {
        sweep(&viewer, viewer.own);
    }
}

template <typename Shown>
void Board<Shown>::join(const Player& player) {
    if (player.shows_forms) {
        Viewer& viewer =
            viewers_.emplace(player.peer, Viewer{.pacer = BytePacer(limits::board_bytes_per_second)}).first->second;
        for (const auto& [name, entry] : shared_) {
            viewer.changed.insert(name);
        }
    }
}

template <typename Shown>
void Board<Shown>::add_change(Viewer& viewer, const std::string& name, message::BoardChanges<Shown>& changes) const {
    const Entries& entries = viewer.own.contains(name) ? viewer.own : shared_;
    const auto entry = entries.find(name);
    const bool is_shown = entry != entries.end() && !is_withheld(entry->second.shown, players_);
    const auto told = viewer.told.extract(name);
    if (told && (!is_shown || entry->second.shown.key != told.mapped())) {
        changes.hidden.push_back(told.mapped());
    }
    if (is_shown) {
        changes.shown.push_back(entry->second.shown);
        viewer.told[name] = entry->second.shown.key;
    }
}

template <typename Shown>
void Board<Shown>::tell(const Player& player, TimePoint now) {
    const auto found = viewers_.find(player.peer);
    if (found == viewers_.end()) {
        return;
    }
    for (Viewer& viewer = found->second; !viewer.changed.empty() && viewer.pacer.may_send(now);) {
        message::BoardChanges<Shown> changes;
        for (size_t count = 0; count < limits::hud_changes_per_message && !viewer.changed.empty(); ++count) {
            const auto next = viewer.changed.upper_bound(viewer.last_told);
            viewer.last_told =
                viewer.changed.extract(next != viewer.changed.end() ? next : viewer.changed.begin()).value();
            add_change(viewer, viewer.last_told, changes);
        }
        viewer.pacer.count(players_.send(player, Channel::world, changes), now);
    }
}

template <typename Shown>
void Board<Shown>::tick(TimePoint now) {
    if (next_expiry_ && *next_expiry_ <= now) {
        next_expiry_.reset();
        remove_if([&](const Entry& entry) {
            if (entry.until && *entry.until > now) {
                next_expiry_ = std::min(next_expiry_.value_or(*entry.until), *entry.until);
            }
            return entry.until && *entry.until <= now;
        });
    }
    for (const auto& [peer, viewer] : viewers_) {
        if (!viewer.changed.empty()) {
            tell(*players_.find(peer), now);
        }
    }
}

template class Board<HudElement>;
template class Board<Marker>;

} // namespace farvox::server
