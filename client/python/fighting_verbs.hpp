// The verbs that use items and fight, and the records that name their targets.
#pragma once

#include "client/python/casters.hpp"

namespace farvox::bot {

inline bool is_record(const pybind11::object& value, const char* name) {
    return pybind11::isinstance(value, pybind11::module_::import("farvox.records").attr(name));
}

// Calls `verb` with the Entity or the Player that `target` is, and without the interpreter's lock.
template <typename Verb>
void with_target(const pybind11::object& target, const Verb& verb) {
    const auto call = [&](const auto& named) {
        const pybind11::gil_scoped_release released;
        verb(named);
    };
    if (is_record(target, "Entity")) {
        call(Entity{target.attr("id").cast<uint64_t>()});
    } else if (is_record(target, "Player")) {
        call(Player{target.attr("name").cast<std::string>()});
    } else {
        throw pybind11::type_error("it takes one of Bot.entities or Bot.players, not " +
                                   std::string(pybind11::repr(target)));
    }
}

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
