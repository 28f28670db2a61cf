// Pictures for Python: each of their lists is a buffer that NumPy views without a copy. See farvox/picture.py.
#pragma once

#include "client/python/casters.hpp"

#include <memory>

namespace farvox::bot {

// One of the lists of a picture, which it keeps alive.
struct PictureLayer {
    enum class Kind : uint8_t { colours, depth, states, entities };

    std::shared_ptr<Picture> picture;
    Kind kind = Kind::colours;

    pybind11::buffer_info buffer() const {
        switch (kind) {
        case Kind::depth:
            return rows_of(picture->depth);
        case Kind::states:
            return rows_of(picture->states);
        case Kind::entities:
            return rows_of(picture->entities);
        case Kind::colours:
            break;
        }
        return {picture->colours.data(), {picture->height, picture->width, 3}, {3 * picture->width, 3, 1}};
    }

    template <typename Value>
    pybind11::buffer_info rows_of(std::vector<Value>& values) const {
        constexpr int size = sizeof(Value);
        return {values.data(), {picture->height, picture->width}, {picture->width * size, size}};
    }
};

inline void bind_pictures(pybind11::module_& module, pybind11::class_<Bot>& bot) {
    namespace py = pybind11;
    const auto layer = [](PictureLayer::Kind kind) {
        return [kind](const PictureLayer& self) { return PictureLayer{self.picture, kind}; };
    };
    const auto seen = [](const PictureLayer& self) {
        py::list all;
        for (const Seen& each : self.picture->seen) {
            all.append(py::make_tuple(each.id, each.kind, each.name, each.pixels));
        }
        return all;
    };
    py::class_<PictureLayer>(module, "PictureLayer", py::buffer_protocol())
        .def(py::init<const PictureLayer&>())
        .def("_depth", layer(PictureLayer::Kind::depth))
        .def("_states", layer(PictureLayer::Kind::states))
        .def("_entities", layer(PictureLayer::Kind::entities))
        .def("_seen", seen)
        .def_buffer([](const PictureLayer& self) { return self.buffer(); });

    bot.def("picture",
            [](Bot& self, int width, int height, double fov, std::optional<double> yaw, std::optional<double> pitch) {
                std::optional<py::gil_scoped_release> released(std::in_place);
                PictureLayer colours{std::make_shared<Picture>(self.picture(width, height, {fov, yaw, pitch}))};
                released.reset();
                return py::module_::import("farvox.picture").attr("Picture")(std::move(colours));
            });
}

} // namespace farvox::bot
