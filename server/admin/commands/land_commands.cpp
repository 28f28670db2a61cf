// The commands about claims that a mod could not give: `claim` answers once a worker has read the history, and staff's
// must work whatever state the mods are in.

#include "server/admin/arguments.hpp"
#include "server/admin/command_parts.hpp"
#include "server/admin/list_form.hpp"
#include "server/admin/player_arguments.hpp"
#include "server/land/land.hpp"
#include "server/land/limits.hpp"

#include <algorithm>
#include <unordered_map>

namespace farvox::server {
namespace {

std::string count_columns(size_t columns) {
    return fmt::format("{} column{}", columns, columns == 1 ? "" : "s");
}

std::string extent_of_plot(Plot plot) {
    const Cuboid box = box_of(plot);
    return fmt::format("X {} to {}, Z {} to {}", box.low.x, box.high.x, box.low.z, box.high.z);
}

// It takes no other word, so a mistake gets the error of the form that names a player.
Argument<bool> leading_word(const std::string& word) {
    const auto read = [word](ParseContext& context) -> Result<bool> {
        return context.words.take_if(word) ? Result<bool>(true) : fail("this form starts with {}", word);
    };
    return Argument<bool>(word, ArgumentKind::word, read).offering(std::vector{word});
}

Result<AnswersLater> claim_here(Land& land, const PlayParts& play, const Call& call) {
    const Player* player = play.players.find(call.caller.name);
    if (player == nullptr) {
        return fail("only a player can claim land; protect makes a region");
    }
    const Plot plot = plot_of(block_at(player->mover.body().position));
    FARVOX_TRY(land.claim(*player, plot, [&land, plot, key = player->key, reply = call.reply](const Result<>& claimed) {
        const Landowner* owner = land.claims().find_owner(key);
        reply(claimed ? Answer(fmt::format("this land is yours: {}\nyou have claimed {} of {}", extent_of_plot(plot),
                                           owner != nullptr ? owner->plots.size() : 0, land.quota_of(key)))
                      : claimed.error());
    }));
    return AnswersLater{};
}

Answer revoke_claims(Land& land, const Call& /*call*/, const Subject& subject, int64_t within_s) {
    if (land.claims().find_owner(subject.key) == nullptr) {
        return fail("{} has no claims and no locks", subject.label());
    }
    const size_t taken = land.revoke(subject.key, within_s > 0 ? land.date() - within_s : INT64_MIN);
    const bool is_all = land.claims().find_owner(subject.key) == nullptr;
    return fmt::format("took {} from {}{}", count_columns(taken), subject.label(),
                       is_all ? ", and their locks no longer hold" : "");
}

Answer revoke_of_banned(Land& land, const Moderation& moderation, const Call& /*call*/) {
    size_t owners = 0;
    size_t columns = 0;
    for (const auto& [who, ban] : moderation.records().bans) {
        if (const Result<PublicKey> key = parse_key(who);
            key && !ban.until && land.claims().find_owner(*key) != nullptr) {
            ++owners;
            columns += land.revoke(*key, INT64_MIN);
        }
    }
    return fmt::format("took {} and all locks from those who are banned for good: {}", count_columns(columns), owners);
}

Answer revoke_at(Land& land, const Moderation& moderation, const Call& call, bool /*at*/, BlockPos pos) {
    const Landowner* owner = land.claims().owner_of(plot_of(pos));
    if (owner == nullptr) {
        return fail("nobody has claimed {}", extent_of_plot(plot_of(pos)));
    }
    const Subject subject{owner->key, owner->name};
    FARVOX_TRY(check_not_superior(moderation, call.caller, subject));
    land.release(plot_of(pos));
    return fmt::format("took {} from {}", extent_of_plot(plot_of(pos)), subject.label());
}

Answer set_own_quota(Land& land, const Call& /*call*/, const Subject& subject, int64_t columns) {
    FARVOX_TRY(land.set_quota(subject.key, subject.label(),
                              columns >= 0 ? std::optional(static_cast<int32_t>(columns)) : std::nullopt));
    return fmt::format("{} may claim {}", subject.label(),
                       count_columns(static_cast<size_t>(land.quota_of(subject.key))));
}

// Those who claimed last come first, since that is where a raid shows.
Lines list_landowners(const Land& land, const Call& /*call*/) {
    constexpr size_t most_listed = 500;
    std::vector<std::pair<UnixTime, const Landowner*>> owners;
    std::unordered_map<const Landowner*, UnixTime> newest;
    for (const auto& [plot, claim] : land.claims().all()) {
        newest[claim.owner] = std::max(newest[claim.owner], claim.time);
    }
    for (const auto& [owner, time] : newest) {
        owners.emplace_back(time, owner);
    }
    std::ranges::sort(owners, {}, [](const auto& entry) { return std::pair(-entry.first, entry.second->key); });

    Lines lines{fmt::format("{} claimed; owners: {}", count_columns(land.claims().all().size()), owners.size())};
    for (const auto& [time, owner] : std::span(owners).first(std::min(owners.size(), most_listed))) {
        const BlockPos corner = box_of(*owner->plots.begin()).low;
        lines.push_back(fmt::format("{}: {}, one at X {} Z {}; days away: {}", owner->name,
                                    count_columns(owner->plots.size()), corner.x, corner.z,
                                    land.claims().days_run() - owner->last_day));
    }
    return lines;
}

} // namespace

std::vector<Command> land_commands(const CommandParts& parts) {
    using enum Effect;
    Land& land = parts.land;
    const Moderation& moderation = parts.moderation.moderation();
    const auto revoke_banned = [&land, &moderation](const Call& call, bool /*banned*/) {
        return revoke_of_banned(land, moderation, call);
    };
    return {
        {.name = "claim",
         .role = Role::builder,
         .forms = {form("Protect the chunk column that you stand in", stores, given(claim_here, land, parts.play))},
         .group = "Land"},
        {"revoke",
         Role::moderator,
         {form("Take all claims and locks from everyone who is banned for good", stores, revoke_banned,
               leading_word("banned")),
          form("Take away the claim at a place", stores, given(revoke_at, land, moderation), leading_word("at"),
               arg::position()),
          form("Take away a player's claims and locks, or only their latest claims", stores, given(revoke_claims, land),
               arg::subordinate(parts.players, moderation), arg::duration().optional())}},
        {"allot",
         Role::moderator,
         {form("Give a player a quota of claims of their own; with no number, the setting's again", stores,
               given(set_own_quota, land), arg::subject(parts.players),
               arg::integer("COLUMNS", 0, limits::claim_quota).optional(-1))}},
        {"landowners",
         Role::moderator,
         {list_form("List who has claimed land, the latest first", given(list_landowners, land))}},
    };
}

} // namespace farvox::server
