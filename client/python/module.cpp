// farvox._native: the C++ bot library, bound for Python. Every verb that waits lets go of the GIL.
#include "client/python/casters.hpp"
#include "common/base/version.hpp"

namespace farvox::bot {
namespace {

namespace py = pybind11;
using namespace pybind11::literals;
using WithoutGil = py::call_guard<py::gil_scoped_release>;

void raise(const char* type_name, const Failure& failure) {
    const py::object type = py::module_::import("farvox.errors").attr(type_name);
    const py::object error = type(py::bytes(failure.what()).attr("decode")("utf-8", "replace"));
    error.attr("reason") = failure.reason();
    PyErr_SetObject(type.ptr(), error.ptr());
}

void translate(std::exception_ptr thrown) { // NOLINT(performance-unnecessary-value-param): pybind11 asks for this type
    try {
        std::rethrow_exception(thrown);
    } catch (const Refused& failure) {
        raise("Refused", failure);
    } catch (const JoinRefused& failure) {
        raise("JoinRefused", failure);
    } catch (const Disconnected& failure) {
        raise("Disconnected", failure);
    } catch (const TimedOut& failure) {
        raise("TimedOut", failure);
    }
}

// Python runs its signal handlers only when asked, and Ctrl-C's raises KeyboardInterrupt.
void run_signal_handlers() {
    const py::gil_scoped_acquire gil;
    if (PyErr_CheckSignals() != 0) {
        throw py::error_already_set();
    }
}

std::unique_ptr<Bot> connect(const std::string& address, const std::string& name, const std::string& profile,
                             int32_t view, Seconds timeout, bool paced) {
    const py::gil_scoped_release released;
    return std::make_unique<Bot>(address, Options{name, profile, view, timeout, paced, run_signal_handlers});
}

void bind_seeing(py::class_<Bot>& bot) {
    bot.def_property_readonly("name", &Bot::name)
        .def_property_readonly("public_key", &Bot::public_key, "As a server's `admins` setting takes it.")
        .def_property_readonly("position", &Bot::position, "The middle of the feet.")
        .def_property_readonly("block_position", &Bot::block_position, "The cell at the feet.")
        .def_property_readonly("on_ground", &Bot::on_ground)
        .def_property_readonly("players", &Bot::players, "The other players on the server.")
        .def_property_readonly("time_of_day", &Bot::time_of_day, "0 is midnight and 0.5 is noon.")
        .def_property_readonly("stats", &Bot::stats)
        .def("block", &Bot::block, "pos"_a, "The block's name, or None where nothing is loaded.")
        .def("state", &Bot::state, "pos"_a, "The block's name and properties, or None where nothing is loaded.")
        .def("sign", &Bot::sign, "pos"_a, "The sign's text, or None where no sign is loaded.")
        .def("events", &Bot::events, "timeout"_a = 0.0, WithoutGil(),
             "What has happened since the last call. Waits up to `timeout` seconds for something, and may give [].");
}

void bind_waiting(py::class_<Bot>& bot) {
    const py::arg_v timeout = "timeout"_a = py::none();
    bot.def("wait_for", &Bot::wait_for, "pos"_a, timeout, WithoutGil(), "Wait until the cell is loaded.")
        .def("wait_for_view", &Bot::wait_for_view, timeout, WithoutGil(), "Wait until the whole view is loaded.")
        .def("wait_saved", &Bot::wait_saved, timeout, WithoutGil(), "Wait until all of this bot's edits are on disk.");
}

void bind_acting(py::class_<Bot>& bot) {
    bot.def("place", &Bot::place, "pos"_a, "block"_a, WithoutGil(), "Place a block within reach, or raise Refused.")
        .def("dig", &Bot::dig, "pos"_a, WithoutGil(), "Remove a block within reach, or raise Refused.")
        .def("write_sign", &Bot::write_sign, "pos"_a, "text"_a, WithoutGil(), "Write up to four lines on a sign.")
        .def("say", &Bot::say, "text"_a, WithoutGil(), "Send one line of chat.")
        .def("command", &Bot::command, "text"_a, WithoutGil(), "Run a server command and give what it printed.");
}

void bind_moving(py::class_<Bot>& bot) {
    const auto control = [](Bot& self, double forward, double right, bool jump, bool sneak, bool sprint, bool fly) {
        self.control({forward, right, jump, sneak, sprint, fly});
    };
    bot.def("look", &Bot::look, "yaw"_a, "pitch"_a = 0.0, "In degrees: yaw 0 faces -Z and 90 faces +X.")
        .def("control", control, py::kw_only(), "forward"_a = 0.0, "right"_a = 0.0, "jump"_a = false, "sneak"_a = false,
             "sprint"_a = false, "fly"_a = false, "Hold these keys until the next call. With none, stand still.")
        .def("walk", &Bot::walk, "pos"_a, "timeout"_a = py::none(), WithoutGil(),
             "Go in a straight line until over or under the cell, jumping at what is in the way.");
}

void bind(py::module_& module) {
    py::register_local_exception_translator(translate);
    module.def("version", version);
    module.def("public_key", public_key_of, "profile"_a);

    py::class_<Bot> bot(module, "Bot", "A player that a program steers. farvox.connect() makes one.");
    bot.def(py::init(&connect))
        .def("close", &Bot::close, WithoutGil(), "Leave the server. Closing twice does no harm.")
        .def("__enter__", [](py::object self) { return self; })
        .def("__exit__", [](Bot& self, const py::args&) {
            const py::gil_scoped_release released;
            self.close();
        });
    bind_seeing(bot);
    bind_waiting(bot);
    bind_acting(bot);
    bind_moving(bot);
}

} // namespace
} // namespace farvox::bot

PYBIND11_MODULE(_native, module) {
    farvox::bot::bind(module);
}
