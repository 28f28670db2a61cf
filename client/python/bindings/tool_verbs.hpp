// The verbs of the building tools, bound for Python.
#pragma once

#include "client/python/casters.hpp"

#include <pybind11/stl/filesystem.h>

namespace pybind11::detail {

// A name, a sequence of names, or a mapping from name to weight.
template <>
struct type_caster<farvox::bot::Mix> {
    static constexpr auto name = const_name("str | Sequence[str] | Mapping[str, float]");

    template <typename T>
    using cast_op_type = const farvox::bot::Mix&;
    operator const farvox::bot::Mix&() const { return value; }

    bool load(handle source, bool convert) {
        value.parts.clear();
        if (isinstance<str>(source)) {
            value.parts.push_back({source.cast<std::string>()});
        } else if (make_caster<std::vector<std::string>> names; names.load(source, convert)) {
            for (const std::string& block : cast_op<const std::vector<std::string>&>(names)) {
                value.parts.push_back({block});
            }
        } else if (make_caster<std::vector<std::pair<std::string, double>>> pairs;
                   hasattr(source, "items") && pairs.load(list(source.attr("items")()), convert)) {
            for (const auto& [block, weight] : cast_op<const std::vector<std::pair<std::string, double>>&>(pairs)) {
                value.parts.push_back({block, weight});
            }
        }
        return !value.parts.empty();
    }

    farvox::bot::Mix value = "air";
};

template <>
struct type_caster<farvox::bot::Changes> {
    static constexpr auto name = const_name("object");

    static handle cast(const farvox::bot::Changes& value, return_value_policy, handle) {
        return farvox::bot::make_record("Changes", value.changed, value.protected_blocks, value.spared, value.unknown,
                                        value.unknown_names, value.quota_left, value.text);
    }
};

template <>
struct type_caster<farvox::bot::Build> {
    static constexpr auto name = const_name("object");

    static handle cast(const farvox::bot::Build& value, return_value_policy, handle) {
        return farvox::bot::make_record("Build", value.size, value.palette, value.cells,
                                        bytes(std::string(value.blueprint.begin(), value.blueprint.end())),
                                        value.report);
    }
};

} // namespace pybind11::detail

namespace farvox::bot {

inline void bind_tools(pybind11::class_<Bot>& bot) {
    namespace py = pybind11;
    const auto move = [](Bot& self, Cell corner, Cell opposite, Cell to, int turn, bool mirror, bool with_air) {
        return self.move(corner, opposite, to, {turn, mirror, with_air});
    };
    const auto copy = [](Bot& self, Cell corner, Cell opposite) {
        const Blueprint copied = (py::gil_scoped_release(), self.copy(corner, opposite));
        return py::bytes(std::string(copied.begin(), copied.end()));
    };
    const auto paste = [](Bot& self, const py::bytes& blueprint, Cell corner, int turn, bool mirror, bool with_air) {
        const std::string bytes = blueprint;
        const py::gil_scoped_release released;
        return self.paste({bytes.begin(), bytes.end()}, corner, {turn, mirror, with_air});
    };
    const auto read_build = [](Bot& self, const std::filesystem::path& file) { return self.read_build(file.string()); };
    bot.def("fill", &Bot::fill, WithoutGil())
        .def("replace", &Bot::replace, WithoutGil())
        .def("walls", &Bot::walls, WithoutGil())
        .def("hollow", &Bot::hollow, WithoutGil())
        .def("line", &Bot::line, WithoutGil())
        .def("sphere", &Bot::sphere, WithoutGil())
        .def("cylinder", &Bot::cylinder, WithoutGil())
        .def("move", move, WithoutGil())
        .def("stack", &Bot::stack, WithoutGil())
        .def("copy", copy)
        .def("paste", paste)
        .def("read_build", read_build, WithoutGil())
        .def("raise_ground", &Bot::raise_ground, WithoutGil())
        .def("lower_ground", &Bot::lower_ground, WithoutGil())
        .def("smooth_ground", &Bot::smooth_ground, WithoutGil())
        .def("paint_ground", &Bot::paint_ground, WithoutGil())
        .def("plant_trees", &Bot::plant_trees, WithoutGil())
        .def("undo", &Bot::undo, WithoutGil())
        .def("redo", &Bot::redo, WithoutGil());
}

} // namespace farvox::bot
