// The commands about claims that a mod could not give: `claim` answers once a worker has read the history, and staff's
// must work whatever state the mods are in.

#include "server/admin/arguments.hpp"
#include "server/admin/command_parts.hpp"
#include "server/admin/list_form.hpp"
#include "server/admin/player_arguments.hpp"
#include "server/admin/task_command.hpp"
#include "server/land/land.hpp"
#include "server/land/limits.hpp"

#include <algorithm>
#include <unordered_map>

namespace farvox::server {
namespace {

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

// A task only so that it is an operation, which undo finds.
class RevokeTask final : public Task {
public:
    RevokeTask(Land& land, Revocation taken, std::string answer)
        : land_(land), taken_(std::move(taken)), answer_(std::move(answer)) {}

    Result<Progress> step(TaskContext& context) override {
        context.save_operation();
        land_.revoke(taken_, context.operation.id);
        return Progress::done;
    }

    std::string answer(const TaskContext& /*context*/) const override { return answer_ + "\nundo takes this back"; }

private:
    Land& land_;
    Revocation taken_;
    std::string answer_;
};

Result<AnswersLater> revoke_land(const CommandParts& parts, const Call& call, const Revocation& taken,
                                 std::string answer) {
    return submit(parts.editor, call, std::make_unique<RevokeTask>(parts.land, taken, std::move(answer)));
}

Result<AnswersLater> revoke_claims(const CommandParts& parts, const Call& call, const Subject& subject,
                                   int64_t within_s) {
    const Land& land = parts.land;
    const Revocation taken =
        Revocation::of_owner(land.claims(), subject.key, within_s > 0 ? land.date() - within_s : INT64_MIN);
    if (taken.claims.empty() && taken.owners.empty()) {
        return fail("{} has no claims {}", subject.label(), within_s > 0 ? "from that time" : "and no locks");
    }
    return revoke_land(parts, call, taken,
                       fmt::format("took {} from {}{}", count_columns(taken.claims.size()), subject.label(),
                                   taken.owners.empty() ? "" : ", and their locks no longer hold"));
}

Result<AnswersLater> revoke_of_banned(const CommandParts& parts, const Call& call, bool /*banned*/) {
    Revocation taken;
    for (const auto& [who, ban] : parts.moderation.moderation().records().bans) {
        if (const Result<PublicKey> key = parse_key(who); key && !ban.until) {
            taken.merge(Revocation::of_owner(parts.land.claims(), *key, INT64_MIN));
        }
    }
    if (taken.owners.empty()) {
        call.reply(std::string("nobody who is banned for good has claims or locks"));
        return AnswersLater();
    }
    return revoke_land(parts, call, taken,
                       fmt::format("took {} and all locks from those who are banned for good: {}",
                                   count_columns(taken.claims.size()), taken.owners.size()));
}

Result<AnswersLater> revoke_at(const CommandParts& parts, const Call& call, bool /*at*/, BlockPos pos) {
    const Plot plot = plot_of(pos);
    const Claims& claims = parts.land.claims();
    const Landowner* owner = claims.owner_of(plot);
    if (owner == nullptr) {
        return fail("nobody has claimed {}", extent_of_plot(plot));
    }
    FARVOX_TRY(check_not_superior(parts.moderation.moderation(), call.caller, {owner->key, owner->name}));
    return revoke_land(parts, call, {.claims = {{plot, {owner->key, claims.all().at(plot).time}}}},
                       fmt::format("took {} from {}", extent_of_plot(plot), owner->name));
}

Answer grant_at(Land& land, const Call& /*call*/, const Subject& subject, BlockPos pos) {
    if (subject.name.empty()) {
        return fail("grant takes a player's name, and not their key");
    }
    FARVOX_TRY(land.grant(subject.key, subject.name, plot_of(pos)));
    return fmt::format("{} is now {}'s", extent_of_plot(plot_of(pos)), subject.name);
}

Answer grant_here(Land& land, const Call& call, const Subject& subject) {
    return call.caller.feet ? grant_at(land, call, subject, block_at(*call.caller.feet))
                            : fail("the console stands nowhere, so give X Y Z");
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

    Lines lines{owners.empty()
                    ? "nobody has claimed land"
                    : fmt::format("{} claimed; owners: {}", count_columns(land.claims().all().size()), owners.size())};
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
    return {
        {.name = "claim",
         .role = Role::builder,
         .forms = {form("Protect the chunk column that you stand in", stores, given(claim_here, land, parts.play))},
         .group = "Land"},
        {"revoke",
         Role::moderator,
         {form("Take all claims and locks from everyone who is banned for good", stores, given(revoke_of_banned, parts),
               leading_word("banned")),
          form("Take away the claim at a place", stores, given(revoke_at, parts), leading_word("at"), arg::position()),
          form("Take away a player's claims and locks, or only their latest claims", stores,
               given(revoke_claims, parts), arg::subordinate(parts.players, moderation), arg::duration().optional())}},
        {"grant",
         Role::moderator,
         {form("Make the column at a place a player's land, whoever built there", stores, given(grant_at, land),
               arg::subject(parts.players), arg::position()),
          form("Or the one that you stand in", stores, given(grant_here, land), arg::subject(parts.players))}},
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
