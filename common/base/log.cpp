#include "common/base/log.hpp"

#include "common/base/assert.hpp"
#include "common/base/json_line.hpp"
#include "common/base/log_format.hpp"
#include "common/base/text.hpp"

#include <spdlog/logger.h>
#include <spdlog/sinks/stdout_color_sinks.h>

#include <cstdlib>

namespace farvox {
namespace log {
namespace {

struct Output {
    spdlog::logger logger{"farvox", std::make_shared<spdlog::sinks::stderr_color_sink_mt>()};
    Format format = Format::text;

    Output() { use(format); }

    void use(Format wanted) {
        format = wanted;
        if (format == Format::json) {
            logger.set_pattern(R"({"time":"%Y-%m-%dT%H:%M:%S.%eZ","level":"%l","message":%v})",
                               spdlog::pattern_time_type::utc);
        } else {
            logger.set_pattern("%Y-%m-%d %H:%M:%S.%e %^%-7l%$ %v");
        }
    }
};

Output& output() {
    static Output instance;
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
    output().logger.set_level(to_spdlog(level));
}

void set_format(Format format) {
    output().use(format);
}

void write(Level level, std::string_view text) {
    if (output().logger.should_log(to_spdlog(level))) {
        const std::string safe = output().format == Format::json ? json_line(text) : escape_controls(text);
        output().logger.log(to_spdlog(level), spdlog::string_view_t(safe));
    }
}

} // namespace log

void assertion_failed(const char* condition, const char* file, int line) {
    log::error("bug: {} ({}:{})", condition, file, line);
    std::abort();
}

} // namespace farvox
