// The verbs for fields, waters, hearths and anvils, bound for Python.
#pragma once

#include "client/python/casters.hpp"

namespace farvox::bot {

inline void bind_homestead(pybind11::class_<Bot>& bot) {
    bot.def("till", &Bot::till, WithoutGil())
        .def("sow", &Bot::sow, WithoutGil())
        .def("harvest", &Bot::harvest, WithoutGil())
        .def("fill_bucket", &Bot::fill_bucket, WithoutGil())
        .def("pour", &Bot::pour, WithoutGil())
        .def("fish", &Bot::fish, WithoutGil())
        .def("smelt", &Bot::smelt, WithoutGil())
        .def("mend", &Bot::mend, WithoutGil())
        .def("uses_left", &Bot::uses_left);
}

} // namespace farvox::bot
