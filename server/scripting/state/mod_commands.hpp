// The commands `mods` and `reload`, and the place in the registry of those that mods add.
#pragma once

#include "server/admin/command_registry.hpp"
#include "server/scripting/script.hpp"

namespace farvox::server {

// Also adds those of the scripts that run.
void add_mod_commands(ScriptHost& host, CommandRegistry& registry);

// A script's commands, which are in the host's registry from its start to its end. One whose name is taken is
// registered as `mod:name`, but those of the base game give way.
class ScriptCommands {
public:
    explicit ScriptCommands(Script& script) : script_(script) {}
    ScriptCommands(const ScriptCommands&) = delete;
    ScriptCommands& operator=(const ScriptCommands&) = delete;
    ~ScriptCommands();

    // A second command of one name is another form of it, with the same role.
    Result<> add(Command command);

    void publish();

private:
    void withdraw();

    Script& script_;
    std::vector<Command> commands_;
    std::vector<std::pair<std::string, bool>> published_; // each name, and whether it yields
};

} // namespace farvox::server
