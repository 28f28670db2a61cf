#include "common/base/log.hpp"

#include "common/base/assert.hpp"
#include "common/base/text.hpp"

#include <spdlog/logger.h>
#include <spdlog/sinks/stdout_color_sinks.h>

#include <cstdlib>

namespace farvox {
namespace log {
namespace {

spdlog::logger& logger() {
    static spdlog::logger instance = [] {
        spdlog::logger made("farvox", std::make_shared<spdlog::sinks::stderr_color_sink_mt>());
        made.set_pattern("%Y-%m-%d %H:%M:%S.%e %^%-7l%$ %v");
        return made;
    }();
    return instance;
}

spdlog::level::level_enum to_spdlog(Level level) {
    switch (level) {
    case Level::debug:
        return spdlog::level::debug;
    case Level::info:
        return spdlog::level::info;
    case Level::warn:
        return spdlog::level::warn;
    case Level::error:
        break;
    }
    return spdlog::level::err;
}

} // namespace

void set_level(Level level) {
    logger().set_level(to_spdlog(level));
}

void write(Level level, std::string_view text) {
    if (logger().should_log(to_spdlog(level))) {
        logger().log(to_spdlog(level), spdlog::string_view_t(escape_controls(text)));
    }
}

} // namespace log

void assertion_failed(const char* condition, const char* file, int line) {
    log::error("bug: {} ({}:{})", condition, file, line);
    std::abort();
}

} // namespace farvox
