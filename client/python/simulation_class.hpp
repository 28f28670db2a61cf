// farvox._native.Simulation and Playback, which farvox/simulation.py and farvox/watch.py wrap.
#pragma once

#include <pybind11/pybind11.h>

namespace farvox::simulation {

// `while_waiting` is for the bots, and raises what Ctrl-C does.
void bind_simulation(pybind11::module_& module, void (*while_waiting)());

} // namespace farvox::simulation
