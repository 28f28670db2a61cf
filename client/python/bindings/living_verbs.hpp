// The verbs for hunger, beds, graves and the journal, bound for Python.
#pragma once

#include "client/python/casters.hpp"

namespace farvox::bot {

inline void bind_living(pybind11::class_<Bot>& bot) {
    const auto journal = [](Bot& self) {
        std::optional<pybind11::gil_scoped_release> released(std::in_place);
        const std::vector<JournalGoal> goals = self.journal();
        released.reset();
        const pybind11::object record = pybind11::module_::import("farvox.records").attr("Goal");
        pybind11::dict all;
        for (const JournalGoal& goal : goals) {
            all[pybind11::str(goal.id)] = record(goal.chapter, goal.title, goal.hint, goal.reached);
        }
        return all;
    };
    bot.def_property_readonly("difficulty", &Bot::difficulty)
        .def_property_readonly("food", &Bot::food)
        .def_property_readonly("graves", &Bot::graves)
        .def("journal", journal)
        .def("sleep", &Bot::sleep, WithoutGil())
        .def("recover_grave", &Bot::recover_grave, WithoutGil())
        .def("shortcut", &Bot::shortcut, WithoutGil());
}

} // namespace farvox::bot
