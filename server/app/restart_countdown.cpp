#include "server/app/restart_countdown.hpp"

#include "common/base/log.hpp"
#include "common/base/text.hpp"
#include "server/admin/arguments.hpp"

#include <algorithm>
#include <array>

namespace farvox::server {
namespace {

constexpr int64_t default_countdown_s = 30;
constexpr int64_t longest_countdown_s = 86'400;
constexpr std::array<int64_t, 13> calls_s{3600, 1800, 600, 300, 60, 30, 10, 5, 4, 3, 2, 1, 0};

std::string span_in_words(int64_t seconds) {
    std::string words;
    for (const auto& [length, unit] : {std::pair(3600, "hour"), {60, "minute"}, {1, "second"}}) {
        if (const int64_t count = seconds / length; count > 0) {
            words += fmt::format("{}{} {}{}", words.empty() ? "" : " ", count, unit, count == 1 ? "" : "s");
        }
        seconds %= length;
    }
    return words;
}

std::string countdown_line(int64_t seconds, const std::string& reason) {
    return fmt::format("The server restarts in {}{}", span_in_words(seconds), reason.empty() ? "." : ": " + reason);
}

} // namespace

Command RestartCountdown::command() {
    const auto soon = [this](const Call& /*call*/) {
        return begin(players_.online().empty() ? 0 : default_countdown_s, "");
    };
    const auto later = [this](const Call& /*call*/, int64_t seconds, const std::string& reason) {
        return begin(seconds, reason);
    };
    const auto at_once = [this](const Call& /*call*/, bool /*word*/, const std::string& reason) {
        return begin(0, reason);
    };
    const auto never = [this](const Call& /*call*/, bool /*word*/) { return cancel(); };
    const Argument<std::string> reason = arg::text("REASON").optional();
    return {"restart",
            Role::admin,
            {form("Count down 30 seconds if anyone plays, save, and start again; games reconnect", Effect::acts, soon),
             form("Restart after that long", Effect::acts, later, arg::duration(), reason),
             form("Restart with no countdown", Effect::acts, at_once, arg::keyword("now"), reason),
             form("Call a restart off", Effect::acts, never, arg::keyword("cancel"))}};
}

Answer RestartCountdown::begin(int64_t seconds, const std::string& reason) {
    if (seconds > longest_countdown_s) {
        return fail("a countdown lasts at most a day");
    }
    FARVOX_TRY(check_chat_text(countdown_line(longest_countdown_s - 1, reason)));
    FARVOX_TRY(check_());
    ends_at_ = clock_now() + std::chrono::seconds(seconds);
    next_call_s_ = seconds;
    reason_ = reason;
    wake_();
    return seconds == 0 ? "saving and restarting"
                        : fmt::format("restarting in {}; `restart cancel` calls it off", span_in_words(seconds));
}

Answer RestartCountdown::cancel() {
    if (!ends_at_) {
        return fail("no restart is planned");
    }
    ends_at_.reset();
    announce("The restart is called off.");
    return "the restart is called off";
}

TimePoint RestartCountdown::service(TimePoint now) {
    while (ends_at_ && now >= *ends_at_ - std::chrono::seconds(next_call_s_)) {
        if (next_call_s_ > 0) {
            announce(countdown_line(next_call_s_, reason_));
            next_call_s_ = *std::ranges::find_if(calls_s, [this](int64_t call) { return call < next_call_s_; });
            continue;
        }
        ends_at_.reset();
        const Result<> ready = check_();
        is_over_ = static_cast<bool>(ready);
        if (!ready) {
            log::error("{}", ready.error().message);
            announce("The restart is called off.");
        }
    }
    return ends_at_ ? *ends_at_ - std::chrono::seconds(next_call_s_) : TimePoint::max();
}

std::string RestartCountdown::farewell() const {
    return reason_.empty() ? "" : "The server is restarting: " + reason_;
}

void RestartCountdown::announce(const std::string& text) {
    static_cast<void>(players_.announce(text)); // begin() has checked it
}

} // namespace farvox::server
