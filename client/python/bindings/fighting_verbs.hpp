// The verbs that use items and fight, bound for Python.
#pragma once

#include "client/python/bindings/targets.hpp"

namespace farvox::bot {

inline void bind_fighting(pybind11::class_<Bot>& bot) {
    namespace py = pybind11;

    const auto attack = [](Bot& self, const py::object& target) {
        with_target(target, [&](const auto& named) { self.attack(named); });
    };
    const auto shoot = [](Bot& self, const py::object& target, const std::string& weapon) {
        if (py::detail::make_caster<Point> point;
            !is_record(target, "Entity") && !is_record(target, "Player") && point.load(target, true)) {
            const py::gil_scoped_release released;
            self.shoot(py::detail::cast_op<Point>(point), weapon);
            return;
        }
        with_target(target, [&](const auto& named) { self.shoot(named, weapon); });
    };
    bot.def("use_item", &Bot::use_item, WithoutGil())
        .def("release_item", &Bot::release_item, WithoutGil())
        .def("attack", attack)
        .def("shoot", shoot)
        .def("raise_shield", &Bot::raise_shield, WithoutGil())
        .def("lower_shield", &Bot::lower_shield, WithoutGil())
        .def("wear", &Bot::wear, WithoutGil())
        .def("take_off", &Bot::take_off, WithoutGil())
        .def_property_readonly("armour", &Bot::armour);
}

} // namespace farvox::bot
