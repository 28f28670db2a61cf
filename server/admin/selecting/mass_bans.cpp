#include "server/admin/selecting/mass_bans.hpp"

#include "common/base/text.hpp"
#include "server/admin/selecting/selection.hpp"
#include "server/game/staff_tools.hpp"

#include <algorithm>

namespace farvox::server {
namespace {

using Keys = std::vector<SelectedPlayer>;

// Hands `act` the players, once it is known that the caller may sanction each.
Result<AnswersLater> with_keys(const CommandParts& parts, const Call& call, const FilterWords& words,
                               std::function<Answer(Keys)> act) {
    const Moderation& moderation = parts.moderation.moderation();
    Filters filters = FARVOX_TRY(parse_filters(words, call.caller, moderation.records()));
    if ((!filters.first_seen && filters.by.empty()) || filters.area || filters.kinds || filters.before) {
        return fail("choose keys with new: or by:, and narrow them with except: or only:, as in new:30m except:ada");
    }
    const auto check_and_act = [&moderation, caller = call.caller,
                                act = std::move(act)](Result<Selection> selection) -> Answer {
        FARVOX_TRY(selection);
        for (const SelectedPlayer& player : selection->players) {
            FARVOX_TRY(check_subordinate(moderation, caller, player));
        }
        return act(std::move(selection->players));
    };
    resolve_filters(parts, call.caller, std::move(filters), Candidates::below_staff,
                    [check_and_act, reply = call.reply](Result<Selection> selection) {
                        reply(check_and_act(std::move(selection)));
                    });
    return AnswersLater();
}

// "except ada" and "except:ada bob" would ban the very players who were meant to be spared.
Result<> check_is_reason(const std::string& reason, const Keys& players) {
    for (Words words(reason); !words.empty();) {
        const std::string word = fold_case(words.take());
        const auto is_named = [&](const SelectedPlayer& player) {
            return std::ranges::count(player.names, word, fold_case) > 0;
        };
        if (word == "except" || is_filter(word) || std::ranges::any_of(players, is_named)) {
            return fail("nobody was banned, since \"{}\" in the reason may be meant to spare someone; write that "
                        "before it, as except:ada,bob",
                        word);
        }
    }
    return reason.empty() ? Result<>() : check_chat_text(reason);
}

std::string count_keys(const Keys& players) {
    return fmt::format("{} key{}", players.size(), players.size() == 1 ? "" : "s");
}

} // namespace

Result<AnswersLater> ban_many(const CommandParts& parts, const Call& call, const FilterWords& words,
                              std::optional<int64_t> seconds, const std::string& reason) {
    return with_keys(parts, call, words, [&parts, seconds, reason](Keys players) -> Answer {
        FARVOX_TRY(check_is_reason(reason, players));
        std::erase_if(players, [&](const SelectedPlayer& player) { return is_banned(parts, player.key); });
        if (players.empty()) {
            return std::string("that leaves nobody to ban");
        }
        const UnixTime now = parts.staff.date();
        Sanction sanction{"", seconds ? std::optional(now + *seconds) : std::nullopt, reason};
        FARVOX_TRY(parts.moderation.moderate([&](ModerationRecords& records) -> Result<> {
            for (const SelectedPlayer& player : players) {
                sanction.name = player.name;
                records.bans[player.hex()] = sanction;
            }
            return {};
        }));
        return fmt::format("banned {} {}\n{}", count_keys(players), describe(sanction, now),
                           names_in_brief(players, limits::listed_items));
    });
}

Result<AnswersLater> unban_many(const CommandParts& parts, const Call& call, const FilterWords& words) {
    return with_keys(parts, call, words, [&parts](Keys players) -> Answer {
        std::erase_if(players, [&](const SelectedPlayer& player) { return !is_banned(parts, player.key); });
        if (players.empty()) {
            return fail("none of those keys is banned");
        }
        FARVOX_TRY(parts.moderation.moderate([&](ModerationRecords& records) -> Result<> {
            for (const SelectedPlayer& player : players) {
                records.bans.erase(player.hex());
            }
            return {};
        }));
        return fmt::format("{} may join again: {}", count_keys(players), names_in_brief(players, limits::listed_items));
    });
}

} // namespace farvox::server
