#include "server/admin/selecting/selection.hpp"

#include "common/base/text.hpp"
#include "server/game/staff_tools.hpp"
#include "server/land/land.hpp"
#include "server/rules/play_parts.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace farvox::server {
namespace {

constexpr size_t names_in_label = 3;

class Selector {
public:
    Selector(const CommandParts& parts, const Filters& filters, Candidates candidates)
        : parts_(parts), moderation_(parts.moderation.moderation()), filters_(filters), candidates_(candidates),
          now_(parts.staff.date()) {}

    Result<Selection> run() {
        FARVOX_TRY(set_scope());
        for (const std::string& who : filters_.except) {
            FARVOX_TRY(exclude(who));
        }
        if (filters_.first_seen) {
            FARVOX_TRY(add_newcomers(now_ - *filters_.first_seen));
        }
        for (const std::string& who : filters_.by) {
            FARVOX_TRY(add_named(who));
        }
        if (!filters_.first_seen && filters_.by.empty()) {
            FARVOX_TRY(add_everyone_active());
            FARVOX_TRY(filters_.only_banned ? add_recent_claimants() : Result<>());
        }
        if (filters_.only_banned || filters_.only_harmful) {
            selection_.others.clear();
        }
        return std::move(selection_);
    }

private:
    Result<> set_scope() {
        ChangeScope& scope = selection_.scope;
        scope.since = now_ - filters_.since.value_or(filters_.first_seen.value_or(now_));
        scope.until = filters_.before ? now_ - *filters_.before : scope.until;
        scope.area = filters_.area;
        scope.kinds = filters_.kinds.value_or(scope.kinds);
        if (scope.until < scope.since) {
            return fail(
                "no time is left between since: and before:; for the hour before last, write since:2h before:1h");
        }
        return {};
    }

    // A player of that name comes before a mod.
    std::optional<std::string> as_mod(const std::string& who) const {
        const std::string folded = fold_case(who);
        if (!mod_of_actor(folded).empty()) {
            return folded;
        }
        return parts_.mods.find(folded) && !parts_.players.key_of(who) ? std::optional(mod_actor(folded))
                                                                       : std::nullopt;
    }

    Result<> exclude(const std::string& who) {
        if (const std::optional<std::string> mod = as_mod(who)) {
            settled_others_.insert(*mod);
            return {};
        }
        const Subject subject = FARVOX_TRY(find_subject(parts_.players, who));
        settled_.insert(subject.key);
        return {};
    }

    Result<> add_named(const std::string& who) {
        if (const std::optional<std::string> mod = as_mod(who)) {
            add_other(*mod);
            return {};
        }
        const Subject subject = FARVOX_TRY(find_subject(parts_.players, who));
        return add_player({subject});
    }

    Result<> add_newcomers(UnixTime since) {
        const std::vector<FirstSeen> keys = FARVOX_TRY(parts_.play.players.keys_first_seen_since(since));
        for (const FirstSeen& seen : keys) {
            FARVOX_TRY(is_candidate(seen.key) ? add_player({{seen.key, seen.name}, {}, seen.time}) : Result<>());
        }
        return {};
    }

    Result<> add_everyone_active() {
        const std::vector<std::string> names = FARVOX_TRY(parts_.staff.history().actors_since(selection_.scope.since));
        for (const std::string& name : names) {
            const Result<PublicKey> key =
                name.empty() || !mod_of_actor(name).empty() ? Error() : parts_.players.key_of(name);
            if (key && is_candidate(*key)) {
                FARVOX_TRY(add_player({{*key, name}}));
            } else if (!key && candidates_ == Candidates::everyone) {
                add_other(name);
            }
        }
        return {};
    }

    // A raider may have done nothing but claim land, which the history does not hold.
    Result<> add_recent_claimants() {
        const Claims& claims = parts_.land.claims();
        for (const auto& [key, owner] : claims.owners()) {
            const auto is_recent = [&](Plot plot) { return claims.all().at(plot).time >= selection_.scope.since; };
            if (is_banned(parts_, key) && is_candidate(key) && std::ranges::any_of(owner.plots, is_recent)) {
                FARVOX_TRY(add_player({{key, owner.name}}));
            }
        }
        return {};
    }

    bool is_candidate(const PublicKey& key) const {
        return candidates_ == Candidates::everyone || moderation_.role_of(key) < Role::moderator;
    }

    Result<> add_player(SelectedPlayer player) {
        if (!settled_.insert(player.key).second || (filters_.only_banned && !is_banned(parts_, player.key))) {
            return {};
        }
        player.names = FARVOX_TRY(parts_.players.names_of(player.key));
        if (player.names.empty()) {
            return fail(ErrorCode::not_found, "nobody has ever joined this server with the key {}", player.hex());
        }
        selection_.players.push_back(std::move(player));
        return {};
    }

    void add_other(const std::string& actor) {
        if (settled_others_.insert(actor).second) {
            selection_.others.push_back(actor);
        }
    }

    const CommandParts& parts_;
    const Moderation& moderation_;
    const Filters& filters_;
    Candidates candidates_;
    UnixTime now_;
    std::set<PublicKey> settled_; // added or left out
    std::set<std::string> settled_others_;
    Selection selection_;
};

void keep_harmful(const CommandParts& parts, const std::string& asker, const Selection& all,
                  const std::function<void(Result<Selection>)>& done) {
    const auto selection = std::make_shared<Selection>(all);
    const auto sift = [&staff = parts.staff, selection](const ConductByName& conduct) {
        std::erase_if(selection->players,
                      [&](const SelectedPlayer& each) { return !is_harmful(staff, each, conduct); });
        return std::string();
    };
    parts.editor.submit({asker}, conduct_task(all.filter(), sift), [selection, done](const Result<TaskReport>& report) {
        done(report ? Result<Selection>(*selection) : report.error());
    });
}

} // namespace

HistoryFilter Selection::filter() const {
    HistoryFilter all{others, scope};
    for (const SelectedPlayer& player : players) {
        all.names.insert(all.names.end(), player.names.begin(), player.names.end());
    }
    return all;
}

std::string Selection::label() const {
    std::vector<std::string> parts = others;
    if (players.size() == 1) {
        parts.push_back(players.front().label());
    } else if (!players.empty() || others.empty()) {
        parts.push_back(players.empty()
                            ? "anyone"
                            : fmt::format("{} players ({})", players.size(), names_in_brief(players, names_in_label)));
    }
    return fmt::to_string(fmt::join(parts, " and "));
}

void resolve_filters(const CommandParts& parts, const Caller& caller, Filters filters, Candidates candidates,
                     std::function<void(Result<Selection>)> done) {
    const bool reads_history = filters.by.empty() && !filters.first_seen;
    const auto resolve = [&parts, asker = caller.name, filters = std::move(filters), candidates,
                          done = std::move(done)](const Result<>& /*saved*/) {
        Result<Selection> selection = Selector(parts, filters, candidates).run();
        if (selection && filters.only_harmful) {
            keep_harmful(parts, asker, *selection, done);
        } else {
            done(std::move(selection));
        }
    };
    reads_history ? parts.saving.when_saved(resolve) : resolve({});
}

bool is_banned(const CommandParts& parts, const PublicKey& key) {
    return find_active(parts.moderation.moderation().records().bans, format_key(key), parts.staff.date()) != nullptr;
}

Conduct conduct_of(const SelectedPlayer& player, const ConductByName& all) {
    Conduct sum;
    for (const std::string& name : player.names) {
        if (const auto found = all.find(fold_case(name)); found != all.end()) {
            sum += found->second;
        }
    }
    return sum;
}

bool is_harmful(const StaffTools& staff, const SelectedPlayer& player, const ConductByName& all) {
    return conduct_of(player, all).did_harm() || staff.speech_of(player.key).has_flooded;
}

std::string names_in_brief(std::span<const SelectedPlayer> players, size_t most) {
    std::vector<std::string> names;
    for (const SelectedPlayer& player : players.first(std::min(most, players.size()))) {
        names.push_back(player.label());
    }
    const size_t rest = players.size() - names.size();
    return fmt::format("{}{}", fmt::join(names, ", "), rest > 0 ? fmt::format(" and {} more", rest) : "");
}

} // namespace farvox::server
