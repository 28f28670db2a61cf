// The command that takes players' changes back, and shows beforehand what that would do.

#include "server/admin/arguments.hpp"
#include "server/admin/selecting/selection.hpp"
#include "server/admin/task_command.hpp"
#include "server/editing/revert_tasks.hpp"
#include "server/game/staff_tools.hpp"
#include "server/land/land.hpp"

namespace farvox::server {
namespace {

class Rollbacks : public std::enable_shared_from_this<Rollbacks> {
public:
    explicit Rollbacks(const CommandParts& parts) : parts_(parts), moderation_(parts.moderation.moderation()) {}

    Result<AnswersLater> of_player(const Call& call, const std::string& who, int64_t seconds, FilterWords words,
                                   bool confirmed) {
        const bool is_plain = words.empty();
        words.push_back(fmt::format("since:{}s", seconds));
        Filters filters = FARVOX_TRY(parse(call, words));
        filters.by.insert(filters.by.begin(), who);
        return start(call, std::move(filters), confirmed, is_plain ? "" : "rollback confirm");
    }

    Result<AnswersLater> by_filters(const Call& call, const FilterWords& words, bool confirmed) {
        Filters filters = FARVOX_TRY(parse(call, words));
        if (!filters.since && !filters.first_seen) {
            return fail("say how far back to go, as in since:2h");
        }
        if (filters.by.empty() && !filters.first_seen && !filters.only_banned && !filters.only_harmful &&
            !filters.area) {
            return fail("say whose changes, with by:, new: or only:, or where, with near:, area: or region:");
        }
        return start(call, std::move(filters), confirmed, "rollback confirm");
    }

    // The very players, times and area of the preview, however long it was looked at and from where.
    Result<AnswersLater> confirm(const Call& call) {
        const auto previewed = previewed_.extract(call.caller.name);
        if (!previewed || parts_.now() > previewed.mapped().until) {
            return fail("there is no rollback that you have previewed in the last {} minutes", limits::preview_s / 60);
        }
        const Order& order = previewed.mapped();
        FARVOX_TRY(check_ranks(call.caller, order.selection));
        carry_out({order.request.player, order.request.command + " confirm"}, order.selection, call.reply);
        return AnswersLater();
    }

    Answer cancel(const Call& call) {
        previewed_.erase(call.caller.name);
        parts_.staff.preview_for(call.caller.name, "")({});
        return std::string("the preview is gone, and nothing was changed");
    }

private:
    struct Order {
        TaskRequest request;
        Selection selection;
        TimePoint until;
    };

    // Whatever comes of it, the earlier preview is no longer what `confirm` means.
    Result<Filters> parse(const Call& call, const FilterWords& words) {
        previewed_.erase(call.caller.name);
        return parse_filters(words, call.caller, moderation_.records());
    }

    Result<> check_ranks(const Caller& caller, const Selection& selection) const {
        for (const SelectedPlayer& player : selection.players) {
            FARVOX_TRY(check_not_superior(moderation_, caller, player));
        }
        return {};
    }

    Result<AnswersLater> start(const Call& call, Filters filters, bool confirmed, const std::string& confirmation) {
        const auto go_on = [self = shared_from_this(), caller = call.caller, request = request_of(call),
                            reply = call.reply, confirmed, confirmation](const Result<Selection>& selection) {
            if (const Result<> allowed = selection ? self->check_ranks(caller, *selection) : selection.error();
                !allowed) {
                reply(allowed.error());
            } else if (confirmed) {
                self->carry_out(request, *selection, reply);
            } else {
                self->preview(request, *selection, confirmation, reply);
            }
        };
        resolve_filters(parts_, call.caller, std::move(filters), Candidates::below_staff, go_on);
        return AnswersLater();
    }

    Rollback rollback_of(const TaskRequest& request, const Selection& selection, bool confirmed) const {
        return {.label = selection.label(),
                .filter = selection.filter(),
                .confirmed = confirmed,
                .is_of_many = selection.players.size() + selection.others.size() > 1,
                .on_preview = parts_.staff.preview_for(request.player, "Preview of the rollback"),
                .conclude = std::bind_front(&Rollbacks::free_claims, shared_from_this(), selection, confirmed)};
    }

    void preview(const TaskRequest& request, const Selection& selection, const std::string& confirmation,
                 const CommandReply& reply) {
        const TimePoint now = parts_.now();
        std::erase_if(previewed_, [&](const auto& entry) { return now > entry.second.until; });
        previewed_[request.player] = {request, selection, now + std::chrono::seconds(limits::preview_s)};
        Rollback rollback = rollback_of(request, selection, false);
        rollback.confirmation = confirmation;
        submit(parts_.editor, request, rollback_task(std::move(rollback)), reply);
    }

    void carry_out(const TaskRequest& request, const Selection& selection, const CommandReply& reply) {
        submit(parts_.editor, request, rollback_task(rollback_of(request, selection, true)), reply);
    }

    // Only of those who are banned and rolled back whole. Their earlier locks, guests and quota stay.
    std::string free_claims(const Selection& selection, bool confirmed, TaskContext& context) const {
        const ChangeScope& scope = selection.scope;
        Revocation taken;
        for (const SelectedPlayer& player : selection.players) {
            if (!scope.area && scope.kinds.all() && scope.until == INT64_MAX && is_banned(parts_, player.key)) {
                taken.merge({Revocation::of_owner(parts_.land.claims(), player.key, scope.since).claims});
            }
        }
        const size_t columns = taken.claims.size();
        if (confirmed && columns > 0) {
            context.save_operation();
            parts_.land.revoke(std::move(taken), context.operation.id);
        }
        return columns == 0 ? ""
                            : fmt::format("\n{} what banned players claimed: {}", confirmed ? "freed" : "would free",
                                          count_columns(columns));
    }

    const CommandParts& parts_;
    const Moderation& moderation_;
    std::map<std::string, Order> previewed_; // by whoever asked
};

} // namespace

std::vector<Command> rollback_commands(const CommandParts& parts) {
    using enum Effect;
    const auto rollbacks = std::make_shared<Rollbacks>(parts);
    const auto of_player = [rollbacks](const Call& call, const std::string& who, int64_t seconds,
                                       const FilterWords& words, bool confirmed = false) {
        return rollbacks->of_player(call, who, seconds, words, confirmed);
    };
    const auto by_filters = [rollbacks](const Call& call, const FilterWords& words, bool confirmed = false) {
        return rollbacks->by_filters(call, words, confirmed);
    };
    const auto confirm = [rollbacks](const Call& call, bool /*said*/) { return rollbacks->confirm(call); };
    const auto cancel = [rollbacks](const Call& call, bool /*said*/) { return rollbacks->cancel(call); };
    return {
        {"rollback",
         Role::moderator,
         {form("Show what taking back the edits of a player, or of mod:NAME, of the last 10m or 2h would do", acts,
               of_player, arg::name_or_key(), arg::duration(), arg::filters()),
          form("Take them back, under all of that player's names", stores, of_player, arg::name_or_key(),
               arg::duration(), arg::filters(), arg::keyword("confirm")),
          form("Show the same for filters such as since:2h near:20, or new:30m except:ada", acts, by_filters,
               arg::leading_filters()),
          form("Take those back", stores, by_filters, arg::leading_filters(), arg::keyword("confirm")),
          form("Do what your last preview showed", stores, confirm, arg::keyword("confirm")),
          form("Hide the preview", reads, cancel, arg::keyword("cancel"))}},
    };
}

} // namespace farvox::server
