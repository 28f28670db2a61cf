// farvox._native: the C++ bot library, bound for Python. Every verb that waits or searches lets go of the GIL.
#include "client/python/casters.hpp"
#include "client/python/fighting_verbs.hpp"
#include "client/python/form_verbs.hpp"
#include "client/python/homestead_verbs.hpp"
#include "client/python/living_verbs.hpp"
#include "client/python/tending_verbs.hpp"
#include "client/python/tool_verbs.hpp"
#include "common/base/version.hpp"

#include <variant>

namespace farvox::bot {
namespace {

namespace py = pybind11;
using namespace pybind11::literals;
using Destination = std::variant<Cell, Spot>;
using WithoutGil = py::call_guard<py::gil_scoped_release>;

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
    bot.def_property_readonly("name", &Bot::name, "The name that it joined with.")
        .def_property_readonly("public_key", &Bot::public_key, "As a server's `admins` setting takes it.")
        .def_property_readonly("mode", &Bot::mode, "\"creative\" or \"survival\".")
        .def_property_readonly("position", &Bot::position, "The middle of the feet.")
        .def_property_readonly("block_position", &Bot::block_position, "The cell at the feet.")
        .def_property_readonly("on_ground", &Bot::on_ground, "Whether it stands on something.")
        .def_property_readonly("players", &Bot::players, "The other players on the server.")
        .def_property_readonly("drops", &Bot::drops, "The items that lie in the loaded world, nearest first.")
        .def_property_readonly("time_of_day", &Bot::time_of_day, "0 is midnight and 0.5 is noon.")
        .def_property_readonly("stats", &Bot::stats, "Figures about the connection.")
        .def_property_readonly("palette", &Bot::palette,
                               "Every block state, by the numbers in blocks(). Keep the list.")
        .def("block", &Bot::block, "pos"_a, "The block's name, or None where nothing is loaded.")
        .def("state", &Bot::state, "pos"_a, "The block's name and properties, or None where nothing is loaded.")
        .def("sign", &Bot::sign, "pos"_a, "The sign's text, or None where no sign is loaded.")
        .def("surface", &Bot::surface<double, double>, "x"_a, "z"_a,
             "The cell on top of the highest ground, roof, leaves or water, or None where nothing is loaded.")
        .def("blocks", &Bot::blocks, "corner"_a, "opposite"_a, WithoutGil(), "The box between two cells, as one array.")
        .def("find", &Bot::find, "block"_a, "radius"_a = 32, "limit"_a = 100, WithoutGil(),
             "The nearest loaded cells of a block, such as \"iron_ore\", \"door[half=bottom]\" or \"*_log\".")
        .def("raycast", &Bot::raycast, "direction"_a = py::none(), "origin"_a = py::none(), "distance"_a = 64.0,
             "The first block along a ray, by default from the eye along the look, or None.")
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
        .def("place_all", place_all, "edits"_a,
             "Make many edits, given as a dict or as pairs of cell and block, as fast as the server allows. \"air\" "
             "digs, and a cell that is already as asked counts as done. Raises EditsRefused at the end if any were "
             "refused.")
        .def("dig", &Bot::dig, "pos"_a, "collect"_a = false, WithoutGil(),
             "Remove a block within reach, with the best tool at hand. With `collect`, fetch what it drops.")
        .def("use", &Bot::use, "pos"_a, WithoutGil(), "Swing a door, or make a bed the place to respawn.")
        .def("write_sign", &Bot::write_sign, "pos"_a, "text"_a, WithoutGil(), "Write up to four lines on a sign.")
        .def("say", &Bot::say, "text"_a, WithoutGil(), "Send one line of chat.")
        .def("command", &Bot::command, "text"_a, WithoutGil(), "Run a server command and give what it printed.")
        .def("dress", &Bot::dress, "skin"_a, "hair"_a, "shirt"_a, "trousers"_a, "Set the figure's colours, as RGB.");
}

void bind_moving(py::class_<Bot>& bot) {
    const auto control = [](Bot& self, double forward, double right, bool jump, bool sneak, bool sprint, bool fly) {
        self.control({forward, right, jump, sneak, sprint, fly});
    };
    const auto walk_to = [](Bot& self, const Destination& pos, double within, Timeout timeout) {
        std::visit([&](auto goal) { self.walk_to(goal, within, timeout); }, pos);
    };
    const auto fly_to = [](Bot& self, const Destination& pos, double within, Timeout timeout) {
        std::visit([&](auto goal) { self.fly_to(goal, within, timeout); }, pos);
    };
    const py::arg_v no_timeout = "timeout"_a = py::none();
    bot.def("look", &Bot::look, "yaw"_a, "pitch"_a = 0.0, "In degrees: yaw 0 faces -Z and 90 faces +X.")
        .def("look_at", &Bot::look_at, "point"_a, "Turn the eyes to a point.")
        .def("control", control, py::kw_only(), "forward"_a = 0.0, "right"_a = 0.0, "jump"_a = false, "sneak"_a = false,
             "sprint"_a = false, "fly"_a = false, "Hold these keys until the next call. With none, stand still.")
        .def("stop", &Bot::stop, "Hold still, and end a journey that another thread or task is on.")
        .def("walk_to", walk_to, "pos"_a, "within"_a = 0.0, no_timeout, WithoutGil(),
             "Walk, jump, swim and climb to a cell at most `within` blocks from `pos`, or raise NoPath. With (x, z) it "
             "goes to the ground, or the water's surface, there.")
        .def("fly_to", fly_to, "pos"_a, "within"_a = 0.0, no_timeout, WithoutGil(),
             "Fly to a cell at most `within` blocks from `pos` and hover there, or raise NoPath. With (x, z) it ends "
             "anywhere above the ground there.");
}

void bind_surviving(py::class_<Bot>& bot) {
    const py::arg_v all = "count"_a = py::none();
    bot.def_property_readonly("health", &Bot::health, "Up to 20.")
        .def_property_readonly("breath", &Bot::breath, "The seconds of air that are left.")
        .def_property_readonly("inventory", &Bot::inventory, "How many it has of each item, by name.")
        .def_property_readonly("held", &Bot::held, "The item in its hand, or None.")
        .def_property_readonly("recipes", &Bot::recipes, "All that can be crafted on this server.")
        .def("hold", &Bot::hold, "item"_a, "Take an item of the inventory in hand.")
        .def("craft", py::overload_cast<const std::string&, int, bool>(&Bot::craft), "item"_a, "count"_a = 1,
             "parts"_a = false, WithoutGil(),
             "Make at least `count` from the inventory; with `parts`, also the parts that it lacks.")
        .def("eat", &Bot::eat, "item"_a, WithoutGil(), "Eat one, against hunger or to regain health.")
        .def("drop", &Bot::drop, "item"_a, all, WithoutGil(), "Throw `count` of an item ahead, by default all.")
        .def("collect", &Bot::collect, "radius"_a = 8.0, WithoutGil(), "Fetch the drops nearby, and give the gain.")
        .def("chest", &Bot::chest, "pos"_a, WithoutGil(), "What a chest within reach holds.")
        .def("store", &Bot::store, "chest"_a, "item"_a, all, WithoutGil(),
             "Put `count` of an item into a chest, by default all that fit, and give how many.")
        .def("take", &Bot::take, "chest"_a, "item"_a, all, WithoutGil(),
             "Take `count` of an item from a chest, by default all that fit, and give how many.");
}

void bind_entities(py::class_<Bot>& bot) {
    const auto on_entity = [](void (Bot::*verb)(const Entity&)) {
        return [verb](Bot& self, const py::object& entity) {
            if (!py::isinstance(entity, py::module_::import("farvox.records").attr("Entity"))) {
                throw py::type_error("it takes one of Bot.entities, not " + std::string(py::repr(entity)));
            }
            const Entity named{entity.attr("id").cast<uint64_t>()};
            const py::gil_scoped_release released;
            (self.*verb)(named);
        };
    };
    bot.def_property_readonly("entities", &Bot::entities, "The creatures that are near, nearest first.")
        .def("use_entity", on_entity(&Bot::use_entity), "entity"_a,
             "Use a creature within reach, as a right click does.");
}

void bind(py::module_& module) {
    py::register_local_exception_translator(translate);
    module.def("version", version);
    module.def("public_key", public_key_of, "profile"_a);
    module.def(
        "build_size", [](const std::filesystem::path& file) { return build_size(file.string()); }, "file"_a,
        pybind11::call_guard<pybind11::gil_scoped_release>(),
        "The size of the build in a file that Bot.read_build takes. It needs no server.");
    bind_blocks(module);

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
    bind_tools(bot);
    bind_entities(bot);
    bind_fighting(bot);
    bind_homestead(bot);
    bind_tending(bot);
    bind_moving(bot);
    bind_surviving(bot);
    bind_living(bot);
    bind_forms(bot);
}

} // namespace
} // namespace farvox::bot

PYBIND11_MODULE(_native, module) {
    farvox::bot::bind(module);
}
