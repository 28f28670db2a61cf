// The commands that exist at the moment, for ctl, standard input and chat alike.
#pragma once

#include "server/admin/command.hpp"

#include <memory>

namespace farvox::server {

// Shared, so that a command may be removed while it runs.
using CommandPtr = std::shared_ptr<const Command>;

class CommandRegistry {
public:
    // Refuses a name that is taken, unless just one of the two yields, and whatever could not be told to a client.
    Result<> add(Command command);
    void remove(std::string_view name, bool yields = false);

    // `changed` is called after each of those two.
    void on_change(std::function<void()> changed) { changed_ = std::move(changed); }

    // By its name or else an alias, in any letter case.
    Result<CommandPtr> find(std::string_view name) const;

    // Those of the lowest role first, and then in the order in which they were added.
    std::vector<CommandPtr> usable_by(Role role) const;

    // Their forms, with the choices that the arguments have now.
    std::vector<CommandSyntax> syntax_for(Role role) const;

private:
    void list_usable();

    std::vector<CommandPtr> added_;
    std::vector<CommandPtr> commands_; // those that do not yield at the moment, by role
    std::function<void()> changed_ = [] {};
};

} // namespace farvox::server
