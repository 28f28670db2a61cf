// The audit log: who ran which privileged command, and how it ended, as one JSON object a line.
#pragma once

#include "common/base/result.hpp"

namespace farvox::server {

struct AuditEntry {
    std::string who; // Empty for the console and ctl.
    std::string key;
    std::string command;
};

// Past its size limit the file gets ".1" added to its name. A failure to write is logged, and stops nothing.
void write_audit_entry(const std::string& path, const AuditEntry& entry, const Result<std::string>& outcome);

} // namespace farvox::server
