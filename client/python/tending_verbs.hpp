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
    using namespace pybind11::literals;
    bot.def("tend", on_animal(&Bot::tend), "animal"_a, "item"_a = pybind11::none(),
            "Go up to an animal and use it, with an item or an empty hand, and give what the game replied.")
        .def("feed", on_animal(&Bot::feed), "animal"_a, "food"_a, "Feed an animal, to own, heal, raise or breed it.")
        .def("shear", on_animal(&Bot::shear), "animal"_a, "Take its wool, with shears.")
        .def("milk", on_animal(&Bot::milk), "animal"_a, "Fill a bucket with its milk.")
        .def("tame", on_animal(&Bot::tame), "animal"_a, "food"_a, "Feed it until it is tame.")
        .def("ride", on_animal(&Bot::ride), "animal"_a, "Get on a tame mount, saddling it first if need be.")
        .def("dismount", &Bot::dismount, pybind11::call_guard<pybind11::gil_scoped_release>(), "Get off, if it rides.")
        .def_property_readonly("riding", &Bot::riding, "Whether it is on a mount.")
        .def("name_animal", on_animal(&Bot::name_animal), "animal"_a, "name"_a, "Tie a name tag on it.");
}

} // namespace farvox::bot
