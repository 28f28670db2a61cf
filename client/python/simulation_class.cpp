#include "client/python/simulation_class.hpp"

#include "client/bot/driver.hpp"
#include "client/python/casters.hpp"
#include "client/simulation/playback.hpp"
#include "client/simulation/simulation.hpp"

#include <pybind11/stl/filesystem.h>

namespace farvox::simulation {
namespace {

namespace py = pybind11;
using bot::WithoutGil;

// A wrapper, since pybind11 holds nothing by a pointer to const.
struct PythonState {
    Simulation::State state;
};

[[noreturn]] void raise(const Error& error) {
    if (error.code == ErrorCode::not_allowed) {
        throw bot::Disconnected("closed", error.message);
    }
    if (error.code == ErrorCode::io || error.code == ErrorCode::disk_full || error.code == ErrorCode::not_found) {
        const py::gil_scoped_acquire gil;
        PyErr_SetObject(PyExc_OSError, py::bytes(error.message).attr("decode")("utf-8", "replace").ptr());
        throw py::error_already_set();
    }
    throw std::invalid_argument(error.message);
}

template <typename T>
T or_raise(Result<T> result) {
    if (!result) {
        raise(result.error());
    }
    if constexpr (!std::is_void_v<T>) {
        return *std::move(result);
    }
}

std::string run_command(Simulation& self, const std::string& line) {
    or_raise(self.step(0));
    Result<std::string> answer = self.command(line);
    if (!answer) {
        throw bot::Refused("failed", answer.error().message);
    }
    return *std::move(answer);
}

void hold_slot(bot::Bot& player, int slot) {
    if (slot < 0 || slot >= hotbar_slots) {
        throw std::invalid_argument(fmt::format("a slot of the hotbar is 0 to {}, not {}", hotbar_slots - 1, slot));
    }
    bot::Driver::of(player).with_client([&](client::Client& client) { client.hold(static_cast<Slot>(slot)); });
}

// The slot in hand, and for each the item's number, its name and how many there are.
auto hotbar_of(bot::Bot& player) {
    return bot::Driver::of(player).with_client([](client::Client& client) {
        std::vector<std::tuple<int, std::string, int>> stacks;
        for (const ItemStack& stack : std::span(client.inventory()).first(hotbar_slots)) {
            stacks.emplace_back(stack.item, stack.empty() ? "" : client.items()[stack.item].name, stack.count);
        }
        return std::pair(int{client.held_slot()}, stacks);
    });
}

void bind_playback(py::module_& module) {
    const auto start = [](const Path& file, const std::vector<Path>& mods, uint16_t port) {
        const py::gil_scoped_release released;
        log::set_level(log::Level::warn);
        return or_raise(Playback::start(file, mods, port));
    };
    py::class_<Playback>(module, "Playback")
        .def(py::init(start))
        .def_property_readonly("address", &Playback::address)
        .def(
            "serve", [](Playback& self, double seconds) { return or_raise(self.serve(from_seconds(seconds))); },
            WithoutGil());
}

} // namespace

void bind_simulation(py::module_& module, void (*while_waiting)()) {
    const auto start = [](std::map<std::string, std::string> settings, std::vector<Path> mods) {
        const py::gil_scoped_release released;
        return or_raise(Simulation::start({std::move(settings), std::move(mods)}));
    };
    const auto join = [while_waiting](Simulation& self, const std::string& name, const std::string& password,
                                      int32_t view, bot::Seconds timeout, bool paced) -> bot::Bot& {
        return self.join({name, "", password, view, timeout, paced, while_waiting});
    };
    const auto hold_buttons = [](Simulation& self, const bot::Bot& player, bool attack, bool use) {
        or_raise(self.hold_buttons(player, {attack, use}));
    };
    const auto record = [](Simulation& self, const Path& file, const bot::Bot& followed) {
        or_raise(self.record(file, followed));
    };

    module.def("set_shared_folder", set_shared_folder);
    module.def("hold_slot", hold_slot);
    module.def("hotbar", hotbar_of);
    py::class_<PythonState>(module, "State").def_property_readonly("tick", [](const PythonState& self) {
        return self.state->tick;
    });
    py::class_<Simulation>(module, "Simulation")
        .def(py::init(start))
        .def("join", join, py::return_value_policy::reference_internal, WithoutGil())
        .def("bots", &Simulation::bots, py::return_value_policy::reference_internal)
        .def("command", run_command, WithoutGil())
        .def("tick", &Simulation::tick)
        .def("hold_buttons", hold_buttons)
        .def("record", record, WithoutGil())
        .def(
            "step", [](Simulation& self, int64_t ticks) { or_raise(self.step(ticks)); }, WithoutGil())
        .def(
            "digest", [](Simulation& self) { return or_raise(self.digest()); }, WithoutGil())
        .def(
            "save", [](Simulation& self) { return PythonState{or_raise(self.save())}; }, WithoutGil())
        .def(
            "load", [](Simulation& self, const PythonState& saved) { or_raise(self.load(saved.state)); }, WithoutGil())
        .def(
            "stop_recording", [](Simulation& self) { or_raise(self.stop_recording()); }, WithoutGil())
        .def(
            "close", [](Simulation& self) { or_raise(self.close()); }, WithoutGil());
    bind_playback(module);
}

} // namespace farvox::simulation
