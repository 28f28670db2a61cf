// Ties the forms, HUD and markers of a mod to the script that showed them.
#pragma once

#include "server/game/game.hpp"
#include "server/scripting/script.hpp"

namespace farvox::server {

// A script's state. It takes back all that the mod shows, so only a script that has started may have one.
class ShownByScript {
public:
    explicit ShownByScript(Script& script) : screens_(script.game().screens()), mod_(script.name()) {}
    ShownByScript(const ShownByScript&) = delete;
    ShownByScript& operator=(const ShownByScript&) = delete;
    ~ShownByScript() { screens_.remove_all_of(mod_); }

private:
    PlayerScreens& screens_;
    std::string mod_;
};

inline void charge_for_showing(Script& script, bool is_for_everyone) {
    constexpr int64_t steps_per_entry = 500;
    constexpr int64_t steps_per_viewer = 150;
    script.charge(steps_per_entry + (is_for_everyone ? std::ssize(script.game().players()) * steps_per_viewer : 0));
}

inline std::optional<TimePoint> end_of_showing(const Script& script, std::optional<double> seconds) {
    constexpr double longest_seconds = 1'000'000;
    if (!seconds) {
        return std::nullopt;
    }
    return script.game().now() + from_seconds(std::clamp(*seconds, 0.0, longest_seconds));
}

// While a script loads, the version before it still has the screens, and keeps them if the load fails. So what it shows
// then waits until it has started, and an error can only be logged.
inline Result<> show_when_started(Script& script, std::function<Result<>(PlayerScreens&)> show) {
    const auto run = [&script, show = std::move(show)] {
        script.state<ShownByScript>();
        return show(script.game().screens());
    };
    if (script.has_started() || script.has_stopped()) {
        return run();
    }
    script.when_started([&script, run] {
        if (const Result<> shown = run(); !shown) {
            script.log(shown.error().message);
        }
    });
    return {};
}

} // namespace farvox::server
