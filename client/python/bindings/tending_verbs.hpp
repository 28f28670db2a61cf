// The verbs that tend animals, bound for Python.
#pragma once

#include "client/python/bindings/targets.hpp"

namespace farvox::bot {

inline void bind_tending(pybind11::class_<Bot>& bot) {
    bot.def("tend", on_entity(&Bot::tend))
        .def("feed", on_entity(&Bot::feed))
        .def("shear", on_entity(&Bot::shear))
        .def("milk", on_entity(&Bot::milk))
        .def("tame", on_entity(&Bot::tame))
        .def("ride", on_entity(&Bot::ride))
        .def("dismount", &Bot::dismount, WithoutGil())
        .def_property_readonly("riding", &Bot::riding)
        .def("name_animal", on_entity(&Bot::name_animal));
}

} // namespace farvox::bot
