// What another program prints, as JSON.
#pragma once

#include "common/base/result.hpp"

#include <nlohmann/json.hpp>

#include <cstdio>
#include <memory>

namespace farvox {

inline Result<nlohmann::json> json_output_of(const std::string& shell_command) {
    const std::unique_ptr<FILE, int (*)(FILE*)> output(popen(shell_command.c_str(), "r"), pclose);
    const nlohmann::json printed = output ? nlohmann::json::parse(output.get(), nullptr, false) : nlohmann::json();
    if (printed.is_discarded() || printed.is_null()) {
        return fail("{} printed no JSON", shell_command);
    }
    return Result<nlohmann::json>(printed);
}

} // namespace farvox
