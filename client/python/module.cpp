// farvox._native: the C++ bot library, bound for Python. Every verb that waits or searches lets go of the GIL.
// Names, defaults and documentation are declared in farvox/verbs, which passes every argument in order.
#include "client/core/session.hpp"
#include "client/python/bindings/fighting_verbs.hpp"
#include "client/python/bindings/form_verbs.hpp"
#include "client/python/bindings/homestead_verbs.hpp"
#include "client/python/bindings/living_verbs.hpp"
#include "client/python/bindings/moving_verbs.hpp"
#include "client/python/bindings/picture_verbs.hpp"
#include "client/python/bindings/targets.hpp"
#include "client/python/bindings/tending_verbs.hpp"
#include "client/python/bindings/tool_verbs.hpp"
#include "client/python/casters.hpp"
#include "client/python/simulation_class.hpp"
#include "common/base/version.hpp"

namespace farvox::bot {
namespace {

namespace py = pybind11;

py::object make_error(const char* type_name, const Failure& failure) {
    const py::object type = py::module_::import("farvox.errors").attr(type_name);
    py::object error = type(py::bytes(failure.what()).attr("decode")("utf-8", "replace"));
    error.attr("reason") = failure.reason();
    return error;
}

py::object to_python_error(const std::exception_ptr& thrown) {
    try {
        std::rethrow_exception(thrown);
    } catch (const EditsRefused& failure) {
        py::object error = make_error("EditsRefused", failure);
        error.attr("refused") = failure.refused();
        return error;
    } catch (const Refused& failure) {
        return make_error("Refused", failure);
    } catch (const NoPath& failure) {
        return make_error("NoPath", failure);
    } catch (const JoinRefused& failure) {
        return make_error("JoinRefused", failure);
    } catch (const Disconnected& failure) {
        return make_error("Disconnected", failure);
    } catch (const TimedOut& failure) {
        return make_error("TimedOut", failure);
    }
}

void translate(std::exception_ptr thrown) { // NOLINT(performance-unnecessary-value-param): pybind11 asks for this type
    const py::object error = to_python_error(thrown);
    PyErr_SetObject(py::type::of(error).ptr(), error.ptr());
}

// Python runs its signal handlers only when asked, and Ctrl-C's raises KeyboardInterrupt.
void check_interruptions() {
    const py::gil_scoped_acquire gil;
    if (PyErr_CheckSignals() != 0) {
        throw py::error_already_set();
    }
    py::module_::import("farvox._cancelling").attr("check")();
}

std::unique_ptr<Bot> connect(const std::string& address, const std::string& name, const std::string& profile,
                             const std::string& password, int32_t view, Seconds timeout, bool paced) {
    const py::gil_scoped_release released;
    return std::make_unique<Bot>(address, Options{name, profile, password, view, timeout, paced, check_interruptions});
}

void place_all(Bot& bot, const py::iterable& given) {
    std::vector<Edit> edits;
    for (const py::handle pair : py::hasattr(given, "items") ? py::iterable(given.attr("items")()) : given) {
        py::detail::make_caster<std::pair<Cell, std::string>> edit;
        if (!edit.load(pair, true)) {
            throw py::type_error("an edit is ((x, y, z), block), not " + std::string(py::repr(pair)));
        }
        const auto loaded = py::detail::cast_op<std::pair<Cell, std::string>>(edit);
        edits.push_back({loaded.first, loaded.second});
    }
    const py::gil_scoped_release released;
    bot.place_all(edits);
}

void bind_blocks(py::module_& module) {
    const auto buffer = [](Blocks& box) {
        constexpr size_t cell = sizeof(uint16_t);
        return py::buffer_info(box.states.data(), box.shape,
                               std::array{box.shape[1] * box.shape[2] * cell, box.shape[2] * cell, cell});
    };
    py::class_<Blocks>(module, "Blocks", py::buffer_protocol(),
                       "A box of the world. numpy.asarray() and memoryview() view it without a copy, indexed [x, y, z] "
                       "from `origin`. Each value is a place in Bot.palette, or NOT_LOADED.")
        .def_readonly("origin", &Blocks::origin, "The corner with the lowest coordinates.")
        .def_property_readonly("shape", [](const Blocks& box) { return py::tuple(py::cast(box.shape)); })
        .def_buffer(buffer);
    module.attr("NOT_LOADED") = Blocks::not_loaded;
}

void bind_seeing(py::class_<Bot>& bot) {
    bot.def_property_readonly("name", &Bot::name)
        .def_property_readonly("public_key", &Bot::public_key)
        .def_property_readonly("mode", &Bot::mode)
        .def_property_readonly("position", &Bot::position)
        .def_property_readonly("block_position", &Bot::block_position)
        .def_property_readonly("on_ground", &Bot::on_ground)
        .def_property_readonly("players", &Bot::players)
        .def_property_readonly("drops", &Bot::drops)
        .def_property_readonly("time_of_day", &Bot::time_of_day)
        .def_property_readonly("stats", &Bot::stats)
        .def_property_readonly("palette", &Bot::palette)
        .def("block", &Bot::block)
        .def("state", &Bot::state)
        .def("sign", &Bot::sign)
        .def("surface", &Bot::surface<double, double>)
        .def("blocks", &Bot::blocks, WithoutGil())
        .def("find", &Bot::find, WithoutGil())
        .def("raycast", &Bot::raycast)
        .def("events", &Bot::events, WithoutGil());
}

void bind_waiting(py::class_<Bot>& bot) {
    bot.def("wait_for", &Bot::wait_for, WithoutGil())
        .def("wait_for_view", &Bot::wait_for_view, WithoutGil())
        .def("wait_saved", &Bot::wait_saved, WithoutGil());
}

void bind_acting(py::class_<Bot>& bot) {
    bot.def("place", &Bot::place, WithoutGil())
        .def("place_all", place_all)
        .def(
            "dig", [](Bot& self, Cell cell, bool collect) { return self.dig(cell, DigOptions{collect}); }, WithoutGil())
        .def("use", &Bot::use, WithoutGil())
        .def("write_sign", &Bot::write_sign, WithoutGil())
        .def("say", &Bot::say, WithoutGil())
        .def("command", &Bot::command, WithoutGil())
        .def("dress", &Bot::dress);
}

void bind_surviving(py::class_<Bot>& bot) {
    bot.def_property_readonly("health", &Bot::health)
        .def_property_readonly("breath", &Bot::breath)
        .def_property_readonly("inventory", &Bot::inventory)
        .def_property_readonly("held", &Bot::held)
        .def_property_readonly("recipes", &Bot::recipes)
        .def("hold", &Bot::hold)
        .def("craft", py::overload_cast<const std::string&, int, bool>(&Bot::craft), WithoutGil())
        .def("eat", &Bot::eat, WithoutGil())
        .def("drop", &Bot::drop, WithoutGil())
        .def("collect", &Bot::collect, WithoutGil())
        .def("chest", &Bot::chest, WithoutGil())
        .def("store", &Bot::store, WithoutGil())
        .def("take", &Bot::take, WithoutGil());
}

void bind_entities(py::class_<Bot>& bot) {
    bot.def_property_readonly("entities", &Bot::entities).def("use_entity", on_entity(&Bot::use_entity));
}

void bind(py::module_& module) {
    py::register_local_exception_translator(translate);
    module.def("version", version);
    module.def("default_profile", [] { return std::filesystem::path(client::default_profile()); });
    module.def("public_key", public_key_of);
    module.def(
        "build_size", [](const std::filesystem::path& file) { return build_size(file.string()); }, WithoutGil());
    bind_blocks(module);

    py::class_<Bot> bot(module, "Bot");
    bot.def(py::init(&connect)).def("close", &Bot::close, WithoutGil());
    bind_seeing(bot);
    bind_pictures(module, bot);
    bind_waiting(bot);
    bind_acting(bot);
    bind_tools(bot);
    bind_entities(bot);
    bind_fighting(bot);
    bind_homestead(bot);
    bind_tending(bot);
    bind_moving(bot);
    bind_surviving(bot);
    bind_living(bot);
    bind_forms(bot);
    simulation::bind_simulation(module, check_interruptions);
}

} // namespace
} // namespace farvox::bot

PYBIND11_MODULE(_native, module) {
    farvox::bot::bind(module);
}
