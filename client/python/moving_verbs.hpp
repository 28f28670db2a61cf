// The verbs that look, hold keys and travel, bound for Python.
#pragma once

#include "client/python/casters.hpp"

#include <variant>

namespace farvox::bot {

using Destination = std::variant<Cell, Spot>;

inline void bind_moving(pybind11::class_<Bot>& bot) {
    const auto control = [](Bot& self, double forward, double right, bool jump, bool sneak, bool sprint, bool fly) {
        self.control({forward, right, jump, sneak, sprint, fly});
    };
    const auto walk_to = [](Bot& self, const Destination& pos, double within, Timeout timeout) {
        std::visit([&](auto goal) { self.walk_to(goal, within, timeout); }, pos);
    };
    const auto fly_to = [](Bot& self, const Destination& pos, double within, Timeout timeout) {
        std::visit([&](auto goal) { self.fly_to(goal, within, timeout); }, pos);
    };
    bot.def("look", &Bot::look)
        .def("look_at", &Bot::look_at)
        .def("control", control)
        .def("stop", &Bot::stop)
        .def("walk_to", walk_to, WithoutGil())
        .def("fly_to", fly_to, WithoutGil());
}

} // namespace farvox::bot
