#pragma once

#include "common/base/temporary_folder.hpp"
