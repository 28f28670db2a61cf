// Carries events from the rules to their listeners. An event is any struct, so a new one needs no entry here.
#pragma once

#include "common/sim/outcome.hpp"

#include <functional>
#include <memory>
#include <string>
#include <typeindex>
#include <unordered_map>
#include <vector>

namespace farvox::server {

// How a request is answered.
struct Verdict {
    Verdict(Outcome result = Outcome::accepted, std::string words = {}) : outcome(result), text(std::move(words)) {}

    explicit operator bool() const { return outcome == Outcome::accepted; }

    Outcome outcome;
    std::string text; // plain text for the player; if it is empty, a refusal is put in the outcome's own words
};

// A rule asks the guards once all its own checks have passed. Unless one refuses, it acts and then tells the followers.
// So a follower sees only what really happened. Both run in the order that they were
// added, on the tick thread, and are never added from inside an event.
class EventBus {
public:
    template <typename Event>
    void guard(std::function<Verdict(const Event&)> listener) {
        listeners_of<Event>().guards.push_back(std::move(listener));
    }

    template <typename Event>
    void follow(std::function<void(const Event&)> listener) {
        listeners_of<Event>().followers.push_back(std::move(listener));
    }

    // The first refusal, if there is one.
    template <typename Event>
    [[nodiscard]] Verdict ask(const Event& event) const {
        for (const auto& listener : find<Event>().guards) {
            if (Verdict verdict = listener(event); !verdict) {
                return verdict;
            }
        }
        return {};
    }

    template <typename Event>
    void tell(const Event& event) const {
        for (const auto& listener : find<Event>().followers) {
            listener(event);
        }
    }

private:
    template <typename Event>
    struct Listeners {
        std::vector<std::function<Verdict(const Event&)>> guards;
        std::vector<std::function<void(const Event&)>> followers;
    };

    template <typename Event>
    Listeners<Event>& listeners_of() {
        std::shared_ptr<void>& listeners = by_event_[typeid(Event)];
        if (!listeners) {
            listeners = std::make_shared<Listeners<Event>>();
        }
        return *static_cast<Listeners<Event>*>(listeners.get());
    }

    template <typename Event>
    const Listeners<Event>& find() const {
        static const Listeners<Event> none;
        const auto found = by_event_.find(typeid(Event));
        return found == by_event_.end() ? none : *static_cast<const Listeners<Event>*>(found->second.get());
    }

    std::unordered_map<std::type_index, std::shared_ptr<void>> by_event_;
};

} // namespace farvox::server
