// The audit log: who ran which privileged command, and how it ended, as one JSON object a line.
#pragma once

#include "common/base/result.hpp"

namespace farvox::server {

struct AuditEntry {
    std::string who; // Empty for the console and ctl.
    std::string key;
    std::string command;
};

// Past its size limit the file gets ".1" added to its name.
class AuditLog {
public:
    explicit AuditLog(std::string path) : path_(std::move(path)) {}

    // A line that cannot be written stops nothing. It goes to the log, and waits for flush().
    void write(const AuditEntry& entry, const Result<std::string>& outcome);

    // Writes the lines that wait, if there are any.
    Result<> flush();

private:
    std::string path_;
    std::string unwritten_;
};

} // namespace farvox::server
