// The command `restart`, and the countdown in the chat that leads up to it.
#pragma once

#include "common/base/clock.hpp"
#include "server/admin/command.hpp"
#include "server/game/controls.hpp"

namespace farvox::server {

class RestartCountdown {
public:
    // `check` says why the server would not come up again. It is asked at the command, and once more at the end.
    // `wake` asks for a call of service().
    RestartCountdown(PlayerControl& players, std::function<Result<>()> check, std::function<void()> wake)
        : players_(players), check_(std::move(check)), wake_(std::move(wake)) {}

    // It must not outlive this.
    Command command();

    // Announces what is due, and gives the time of the next call.
    TimePoint service(TimePoint now);

    bool is_over() const { return is_over_; }

    // What the players are told as they are let go.
    std::string farewell() const;

private:
    Answer begin(int64_t seconds, const std::string& reason);
    Answer cancel();
    void announce(const std::string& text);

    PlayerControl& players_;
    std::function<Result<>()> check_;
    std::function<void()> wake_;
    std::optional<TimePoint> ends_at_;
    int64_t next_call_s_ = 0; // how many seconds are left at the next announcement
    std::string reason_;
    bool is_over_ = false;
};

} // namespace farvox::server
