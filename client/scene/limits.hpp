// The scene's bounds on meshes and light. A few hundred bytes from a server can make megabytes of quads.
#pragma once

#include "common/base/limits.hpp"

namespace farvox::limits {

constexpr size_t column_mesh_bytes = 32 * mib;   // of one job; the chunks above get no faces
constexpr size_t waiting_mesh_bytes = 128 * mib; // made and not yet uploaded; further jobs are put off

constexpr size_t light_probe_chunks = 64; // whose light is kept for lighting entities

} // namespace farvox::limits
