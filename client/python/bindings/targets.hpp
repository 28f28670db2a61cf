// The records of creatures and players, as the arguments of verbs.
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

// Makes a verb take a record of Bot.entities, and run without the interpreter's lock.
template <typename Reply, typename... Arguments>
auto on_entity(Reply (Bot::*verb)(const Entity&, Arguments...)) {
    return [verb](Bot& self, const pybind11::object& entity, Arguments... arguments) {
        if (!is_record(entity, "Entity")) {
            throw pybind11::type_error("it takes one of Bot.entities, not " + std::string(pybind11::repr(entity)));
        }
        const Entity named{entity.attr("id").cast<uint64_t>()};
        const pybind11::gil_scoped_release released;
        return (self.*verb)(named, arguments...);
    };
}

} // namespace farvox::bot
