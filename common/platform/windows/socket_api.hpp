// Where this system declares socket addresses and their text.
#pragma once

#include "common/platform/windows/system.hpp"

#include <ws2tcpip.h>
