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
    using namespace pybind11::literals;
    const py::call_guard<py::gil_scoped_release> no_gil;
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
    bot.def("fill", &Bot::fill, "corner"_a, "opposite"_a, "block"_a, no_gil,
            "Fill a box with a block, a list of blocks, or a dict of block and weight.")
        .def("replace", &Bot::replace, "corner"_a, "opposite"_a, "old"_a, "block"_a, no_gil,
             "Change what matches `old`, a pattern as for find(), within a box.")
        .def("walls", &Bot::walls, "corner"_a, "opposite"_a, "block"_a, no_gil,
             "Build the four upright sides of a box.")
        .def("hollow", &Bot::hollow, "corner"_a, "opposite"_a, "block"_a = py::none(), no_gil,
             "Build a box's six sides and empty it. Without a block, carve out what stands in it.")
        .def("line", &Bot::line, "start"_a, "end"_a, "block"_a, no_gil, "Draw a line between two cells.")
        .def("sphere", &Bot::sphere, "centre"_a, "radius"_a, "block"_a, "hollow"_a = false, no_gil, "Build a sphere.")
        .def("cylinder", &Bot::cylinder, "base"_a, "radius"_a, "height"_a, "block"_a, "hollow"_a = false, no_gil,
             "Build an upright cylinder.")
        .def("move", move, "corner"_a, "opposite"_a, "to"_a, py::kw_only(), "turn"_a = 0, "mirror"_a = false,
             "air"_a = true, no_gil, "Move a box so that its lowest corner is at `to`.")
        .def("stack", &Bot::stack, "corner"_a, "opposite"_a, "direction"_a, "count"_a, py::kw_only(), "air"_a = true,
             no_gil, "Repeat a box side by side, towards \"east\", \"up\" and so on.")
        .def("copy", copy, "corner"_a, "opposite"_a, "Give a box as a blueprint, which can be saved as a file.")
        .def("paste", paste, "blueprint"_a, "corner"_a, py::kw_only(), "turn"_a = 0, "mirror"_a = false, "air"_a = true,
             "Put a blueprint down with its lowest corner there: mirrored east to west, and then turned clockwise.")
        .def("read_build", read_build, "file"_a, no_gil,
             "Read another game's build, such as a .schem, in this server's blocks.")
        .def("raise_ground", &Bot::raise_ground, "centre"_a, "radius"_a, "height"_a = 2, no_gil, "Make a hill.")
        .def("lower_ground", &Bot::lower_ground, "centre"_a, "radius"_a, "depth"_a = 2, no_gil, "Make a hollow.")
        .def("smooth_ground", &Bot::smooth_ground, "centre"_a, "radius"_a, "strength"_a = 2, no_gil,
             "Even the ground out.")
        .def("paint_ground", &Bot::paint_ground, "centre"_a, "radius"_a, "block"_a, "depth"_a = 1, no_gil,
             "Change the top of the ground, or set plants on it.")
        .def("plant_trees", &Bot::plant_trees, "centre"_a, "radius"_a, "tree"_a = "", "density"_a = 2, no_gil,
             "Plant trees of one kind, by default those of the biome.")
        .def("undo", &Bot::undo, no_gil, "Take back this bot's last tool or, in creative, edit.")
        .def("redo", &Bot::redo, no_gil, "Repeat what undo() last took back.");
}

} // namespace farvox::bot
