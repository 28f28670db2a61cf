// The verbs that tend animals.
#pragma once

#include "client/python/fighting_verbs.hpp"

namespace farvox::bot {

// Makes a verb take a record of Bot.entities, and run without the interpreter's lock.
template <typename Reply, typename... Arguments>
auto on_animal(Reply (Bot::*verb)(const Entity&, Arguments...)) {
    return [verb](Bot& self, const pybind11::object& animal, Arguments... arguments) {
        if (!is_record(animal, "Entity")) {
            throw pybind11::type_error("it takes one of Bot.entities, not " + std::string(pybind11::repr(animal)));
        }
        const Entity named{animal.attr("id").cast<uint64_t>()};
        const pybind11::gil_scoped_release released;
        return (self.*verb)(named, arguments...);
    };
}

inline void bind_tending(pybind11::class_<Bot>& bot) {
    bot.def("tend", on_animal(&Bot::tend))
        .def("feed", on_animal(&Bot::feed))
        .def("shear", on_animal(&Bot::shear))
        .def("milk", on_animal(&Bot::milk))
        .def("tame", on_animal(&Bot::tame))
        .def("ride", on_animal(&Bot::ride))
        .def("dismount", &Bot::dismount, WithoutGil())
        .def_property_readonly("riding", &Bot::riding)
        .def("name_animal", on_animal(&Bot::name_animal));
}

} // namespace farvox::bot
