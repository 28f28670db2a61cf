// The verbs for fields, waters, hearths and anvils, bound for Python.
#pragma once

#include "client/python/casters.hpp"

namespace farvox::bot {

inline void bind_homestead(pybind11::class_<Bot>& bot) {
    using namespace pybind11::literals;
    using Unlocked = pybind11::call_guard<pybind11::gil_scoped_release>;
    bot.def("till", &Bot::till, "pos"_a, Unlocked(), "Make a field of that ground, and give the seeds that turned up.")
        .def("sow", &Bot::sow, "field"_a, "seed"_a, Unlocked(), "Sow a seed on that farmland.")
        .def("harvest", &Bot::harvest, "pos"_a, Unlocked(),
             "Pick a ripe crop, which grows again, and give what it gained.")
        .def("fill_bucket", &Bot::fill_bucket, "pos"_a, Unlocked(), "Take up a source of water or lava.")
        .def("pour", &Bot::pour, "pos"_a, "bucket"_a = "water_bucket", Unlocked(),
             "Empty a bucket into that cell, or beside the block in it. On a field it waters those around.")
        .def("fish", &Bot::fish, "water"_a, Unlocked(),
             "Cast into water within reach, wait for a bite, and give the catch.")
        .def("smelt", &Bot::smelt, "hearth"_a, "item"_a, "count"_a = 1, Unlocked(),
             "Load a furnace or a campfire for at least `count` of an item, wait, take them, and give how many.")
        .def("mend", &Bot::mend, "station"_a, "item"_a, Unlocked(),
             "Mend an item at a workbench or an anvil, as far as the material goes, and give the pieces that it took.")
        .def("uses_left", &Bot::uses_left, "item"_a, "Of the most worn such item that it carries, or None.");
}

} // namespace farvox::bot
