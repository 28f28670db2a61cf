// The command that lists the keys that have only just come, with what each has done.

#include "server/admin/arguments.hpp"
#include "server/admin/limits.hpp"
#include "server/admin/selecting/selection.hpp"
#include "server/admin/task_command.hpp"
#include "server/game/staff_tools.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace farvox::server {
namespace {

constexpr int64_t usual_span_s = 3600;
constexpr size_t names_in_advice = 8;

std::string describe(const CommandParts& parts, const SelectedPlayer& player, const ConductByName& all) {
    const Conduct conduct = conduct_of(player, all);
    const Speech speech = parts.staff.speech_of(player.key);
    std::vector<std::string> deeds;
    const auto add = [&](int64_t count, std::string_view verb, std::string_view what) {
        if (count > 0) {
            deeds.push_back(fmt::format("{} {}{}", verb, count, what));
        }
    };
    add(conduct.broke, "broke", " of others");
    add(conduct.took, "took", " from others");
    add(conduct.killed, "killed", "");
    add(speech.lines, speech.has_flooded ? "flooded" : "said", speech.lines == 1 ? " line" : " lines");
    add(conduct.placed, "placed", "");
    add(conduct.dug, "dug", "");
    return fmt::format("{} ({} ago{}): {}", player.label(), short_duration(parts.staff.date() - player.first_seen),
                       is_banned(parts, player.key) ? ", banned" : "",
                       deeds.empty() ? "nothing to note" : fmt::to_string(fmt::join(deeds, ", ")));
}

// Exactly, and as briefly as that allows.
std::string duration_text(int64_t seconds) {
    return seconds % 60 == 0 ? fmt::format("{}m", seconds / 60) : fmt::format("{}s", seconds);
}

std::string advise_ban(int64_t seconds, std::span<const SelectedPlayer> harmless) {
    std::vector<std::string> names(harmless.size());
    std::ranges::transform(harmless, names.begin(), &Subject::label);
    const std::string except =
        names.size() > names_in_advice ? " only:harmful" : fmt::format(" except:{}", fmt::join(names, ","));
    return fmt::format("to keep out those who did harm: ban new:{}{}", duration_text(seconds),
                       names.empty() ? "" : except);
}

// A person's chat has room for a few lines of each group.
std::string report(const CommandParts& parts, std::vector<SelectedPlayer> players, const ConductByName& conduct,
                   int64_t seconds, size_t most_lines) {
    const auto harmful = std::ranges::stable_partition(
        players, [&](const SelectedPlayer& player) { return !is_harmful(parts.staff, player, conduct); });
    const std::span<const SelectedPlayer> harmless(players.begin(), harmful.begin());
    std::vector<std::string> lines;
    const auto add_group = [&](std::span<const SelectedPlayer> group, std::string_view verdict) {
        if (!group.empty()) {
            lines.push_back(fmt::format("{} new key{} did {}:", group.size(), group.size() == 1 ? "" : "s", verdict));
        }
        for (const SelectedPlayer& player : group.first(std::min(group.size(), most_lines))) {
            lines.push_back("  " + describe(parts, player, conduct));
        }
        if (group.size() > most_lines) {
            lines.push_back("  also " + names_in_brief(group.subspan(most_lines), limits::listed_items));
        }
    };
    add_group({harmful.begin(), harmful.end()}, "harm");
    add_group(harmless, "no harm");
    if (!std::ranges::all_of(harmful, [&](const SelectedPlayer& player) { return is_banned(parts, player.key); })) {
        lines.push_back(advise_ban(seconds, harmless));
    }
    return lines.empty() ? "no key was first seen in that time" : fmt::to_string(fmt::join(lines, "\n"));
}

Result<AnswersLater> list_newcomers(const CommandParts& parts, const Call& call, int64_t seconds) {
    constexpr size_t lines_for_bot = 60;
    const size_t lines_for_player = call.caller.is_bot ? lines_for_bot : limits::page_lines / 3;
    const size_t most_lines = call.caller.is_console() ? SIZE_MAX : lines_for_player;
    const auto start = [&parts, seconds, most_lines, request = request_of(call),
                        reply = call.reply](const Result<Selection>& selection) {
        if (!selection) {
            reply(selection.error());
            return;
        }
        const auto sum_up = [&parts, players = selection->players, seconds, most_lines](const ConductByName& conduct) {
            return report(parts, players, conduct, seconds, most_lines);
        };
        submit(parts.editor, request, conduct_task(selection->filter(), sum_up), reply);
    };
    resolve_filters(parts, call.caller, {.first_seen = seconds}, Candidates::below_staff, start);
    return AnswersLater();
}

} // namespace

std::vector<Command> newcomer_commands(const CommandParts& parts) {
    return {
        {"newcomers",
         Role::moderator,
         {form("List the keys first seen in the last hour, or 10m or 1d, and what harm each did", Effect::reads,
               given(list_newcomers, parts), arg::duration().optional(usual_span_s))}},
    };
}

} // namespace farvox::server
