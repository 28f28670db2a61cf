// The long-lived parts of the program that a world's parts work with.
#pragma once

#include "client/play/notice.hpp"
#include "client/render/renderer.hpp"
#include "client/settings/settings.hpp"
#include "common/jobs/executor.hpp"

namespace farvox::client {

struct Services {
    Settings& settings;
    Renderer& renderer;
    Executor& workers;
    Notice& notice;
};

} // namespace farvox::client
