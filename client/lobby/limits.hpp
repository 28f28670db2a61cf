// The bounds on what the lobby looks through.
#pragma once

#include "common/base/limits.hpp"

namespace farvox::limits {

constexpr size_t searched_save_folders = 1024; // in each of the usual places
constexpr size_t import_source_bytes = 4 * kib;

} // namespace farvox::limits
