// The graphics driver, as far as it must be known before any shader is built.
#pragma once

#include "common/base/result.hpp"

namespace farvox::client {

struct Driver {
    bool is_software = false; // there is no GPU, and the processor draws
};

// Loads the functions of the current GL context. Fails if it is too old.
Result<Driver> load_driver(void* (*find_gl_function)(const char* name));

} // namespace farvox::client
