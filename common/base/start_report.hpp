// The lines of `farvox-server --json`, which tell the program that started a server where it listens, or why it ended.
#pragma once

#include "common/base/json_line.hpp"
#include "common/base/result.hpp"

namespace farvox {

NLOHMANN_JSON_SERIALIZE_ENUM(ErrorCode, {{ErrorCode::other, "other"},
                                         {ErrorCode::bad_input, "bad_input"},
                                         {ErrorCode::not_found, "not_found"},
                                         {ErrorCode::not_allowed, "not_allowed"},
                                         {ErrorCode::disk_full, "disk_full"},
                                         {ErrorCode::io, "io"},
                                         {ErrorCode::damaged, "damaged"}})

struct Listening {
    std::string address; // "IP:PORT"
    std::string key;     // in hexadecimal
};

inline std::string format_start_report(const Result<Listening>& report) {
    if (!report) {
        return json_line({{"event", "failed"}, {"error", report.error().message}, {"code", report.error().code}});
    }
    return json_line({{"event", "listening"}, {"address", report->address}, {"key", report->key}});
}

// The line of a failure gives the server's own error.
inline Result<Listening> parse_start_report(std::string_view line) {
    try {
        const Json report = Json::parse(line);
        if (report.at("event") == "failed") {
            return Error{report.at("error"), report.at("code")};
        }
        return Listening{report.at("address"), report.at("key")};
    } catch (const Json::exception& error) {
        return fail(ErrorCode::bad_input, "the server's report cannot be read: {}", error.what());
    }
}

} // namespace farvox
