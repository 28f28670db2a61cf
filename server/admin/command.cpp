#include "server/admin/command.hpp"

namespace farvox::server {

CommandSyntax Command::syntax_of(const CommandForm& form) const {
    CommandSyntax syntax{name, form.summary};
    for (const AnyArgument& argument : form.arguments) {
        syntax.arguments.push_back({argument.label, argument.kind, argument.fallback.has_value()});
    }
    return syntax;
}

} // namespace farvox::server
