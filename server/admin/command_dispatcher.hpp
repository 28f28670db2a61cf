// Takes a typed line to its answer: finds the command, reads its arguments, runs it, waits for the disk, and audits.
#pragma once

#include "server/admin/audit_log.hpp"
#include "server/admin/command_registry.hpp"
#include "server/game/controls.hpp"

namespace farvox::server {

class CommandDispatcher {
public:
    CommandDispatcher(const CommandRegistry& registry, SaveControl& saving, AuditLog& audit_log)
        : registry_(registry), saving_(saving), audit_log_(audit_log) {}

    // Calls `reply` once. What a command stored is on disk before a success is audited and answered.
    void run(const Caller& caller, std::string_view typed, const CommandReply& reply) const;

private:
    Result<CommandPtr> find_usable(const Caller& caller, std::string_view name) const;
    CommandReply audited(const Caller& caller, std::string_view line, CommandReply reply) const;
    CommandReply once_saved(CommandReply reply) const;

    const CommandRegistry& registry_;
    SaveControl& saving_;
    AuditLog& audit_log_;
};

} // namespace farvox::server
