// Cuboid, for the tasks.
#pragma once

#include "common/voxel/cuboid.hpp"
