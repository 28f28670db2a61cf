// The verbs for hunger, beds, graves and the journal, bound for Python.
#pragma once

#include "client/python/casters.hpp"

namespace farvox::bot {

inline void bind_living(pybind11::class_<Bot>& bot) {
    using namespace pybind11::literals;
    using WithoutGil = pybind11::call_guard<pybind11::gil_scoped_release>;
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
    const pybind11::none none;
    bot.def_property_readonly("difficulty", &Bot::difficulty, R"("peaceful", "normal" or "hard".)")
        .def_property_readonly("food", &Bot::food, "20 is a full belly, as it always is where there is no hunger.")
        .def_property_readonly("graves", &Bot::graves, "The cells of its own graves, nearest first.")
        .def("journal", journal, "The journal's goals by their ids, in their order.")
        .def("sleep", &Bot::sleep, "bed"_a, "timeout"_a = none, WithoutGil(),
             "Lie down in a bed within reach, until the night is over or something wakes it.")
        .def("recover_grave", &Bot::recover_grave, "timeout"_a = none, WithoutGil(),
             "Walk to its nearest grave, and take everything back.")
        .def("shortcut", &Bot::shortcut, "name"_a, WithoutGil(), "Press one of the HUD's shortcuts.");
}

} // namespace farvox::bot
