// The verbs that look, hold keys and travel, bound for Python.
#pragma once

#include "client/python/bindings/targets.hpp"
#include "client/python/casters.hpp"

#include <variant>

namespace farvox::bot {

using Destination = std::variant<Cell, Spot>;

// To a cell, a spot, or one of Bot.entities or Bot.players.
inline void walk_to(Bot& bot, const pybind11::object& goal, const WalkOptions& options) {
    if (pybind11::detail::make_caster<Destination> place;
        !is_record(goal, "Entity") && !is_record(goal, "Player") && place.load(goal, true)) {
        const pybind11::gil_scoped_release released;
        std::visit([&](auto to) { bot.walk_to(to, options); }, pybind11::detail::cast_op<Destination>(place));
        return;
    }
    with_target(goal, [&](const auto& thing) { bot.walk_up_to(thing, options); });
}

inline void follow(Bot& bot, const pybind11::object& leader, const FollowOptions& options) {
    const auto start = [&]<typename Leader>(const Leader& named) {
        if constexpr (std::same_as<Leader, Player>) {
            bot.follow(named.name, options);
        } else {
            bot.follow(named, options);
        }
    };
    if (pybind11::detail::make_caster<std::string> name; name.load(leader, false)) {
        const pybind11::gil_scoped_release released;
        start(pybind11::detail::cast_op<std::string>(name));
        return;
    }
    with_target(leader, start);
}

inline void bind_moving(pybind11::class_<Bot>& bot) {
    const auto control = [](Bot& self, double forward, double right, bool jump, bool sneak, bool sprint, bool fly) {
        self.control({forward, right, jump, sneak, sprint, fly});
    };
    const auto walk = [](Bot& self, const pybind11::object& goal, double within, Timeout timeout, bool dig, bool build,
                         const std::optional<std::string>& material, bool sprint, bool boat, bool nearest, int damage,
                         bool glide, bool rope) {
        walk_to(self, goal,
                {within, timeout, dig, build, material.value_or(""), sprint, boat, nearest, damage, glide, rope});
    };
    const auto go_after = [](Bot& self, const pybind11::object& leader, double within, bool dig, bool build,
                             const std::optional<std::string>& material, bool boat) {
        follow(self, leader, {within, dig, build, material.value_or(""), boat});
    };
    const auto fly_to = [](Bot& self, const Destination& pos, double within, Timeout timeout) {
        std::visit([&](auto goal) { self.fly_to(goal, within, timeout); }, pos);
    };
    bot.def("look", &Bot::look)
        .def("look_at", &Bot::look_at)
        .def("control", control)
        .def("stop", &Bot::stop)
        .def("walk_to", walk)
        .def("follow", go_after)
        .def("ground", &Bot::ground<double, double>)
        .def_property_readonly("yaw", &Bot::yaw)
        .def_property_readonly("pitch", &Bot::pitch)
        .def_property_readonly("velocity", &Bot::velocity)
        .def("fly_to", fly_to, WithoutGil());
}

} // namespace farvox::bot
