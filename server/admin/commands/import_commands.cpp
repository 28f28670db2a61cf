// The command that brings another game's build into the running world.

#include "common/formats/build_files.hpp"
#include "common/formats/file_kinds.hpp"
#include "server/admin/arguments.hpp"
#include "server/admin/command_parts.hpp"
#include "server/admin/task_command.hpp"
#include "server/editing/import_task.hpp"

namespace farvox::server {
namespace {

// A shell has taken the quotes from a path with spaces, so a name runs on to the first word with a build's extension.
std::string_view take_build_name(Words& words) {
    const std::string_view line = words.rest();
    for (Words ahead = words; !ahead.empty() && !line.starts_with('"') && !line.starts_with('\'');) {
        const std::string_view word = ahead.take();
        if (has_build_extension(word)) {
            words = ahead;
            return {line.data(), word.data() + word.size()};
        }
    }
    return words.take();
}

// Being an admin of the game gives no say over the machine's files.
Argument<Path> build_file_argument() {
    const auto read = [](ParseContext& context) -> Result<Path> {
        const std::string_view name = take_build_name(context.words);
        if (!context.caller.is_console()) {
            return fail(ErrorCode::not_allowed, "import reads the server's own files, so it is for the console and "
                                                "ctl; to bring a file of yours, drop it on the game's window");
        }
        return context.caller.path_of(name);
    };
    return {"FILE", ArgumentKind::word, read};
}

Result<AnswersLater> import_file(Editor& editor, const Call& call, const Path& file, BlockPos corner, bool overwrites) {
    const auto read = [file]() -> Result<ForeignBuild> {
        if (is_named_like_world(file)) {
            return fail("{} is a whole world; stop the server, and run `farvox-server import`", file.string());
        }
        return read_build_file(file);
    };
    return submit(editor, call, std::make_unique<ImportTask>(file.filename().string(), read, corner, overwrites));
}

} // namespace

std::vector<Command> import_commands(const CommandParts& parts) {
    return {{"import",
             Role::admin,
             {form("Put a build's file, such as a .schem, down with its lowest corner there; undo takes it back",
                   Effect::stores, given(import_file, parts.editor), build_file_argument(),
                   arg::position().after("--at"), arg::keyword("overwrite").optional())}}};
}

} // namespace farvox::server
