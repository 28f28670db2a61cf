// The command that brings another game's build into the running world.

#include "common/base/text.hpp"
#include "common/formats/file_kinds.hpp"
#include "server/admin/arguments.hpp"
#include "server/admin/command_parts.hpp"
#include "server/admin/task_command.hpp"
#include "server/editing/import_task.hpp"
#include "server/importing/packed_build.hpp"

namespace farvox::server {
namespace {

bool starts_position(std::string_view word) {
    return word.starts_with("--") || word.find_first_not_of("0123456789,.~+-") == std::string_view::npos;
}

// A shell has taken the quotes from a path with spaces, so a name runs on to the first word with a build's or a zip's
// extension, or else up to the position.
std::string_view take_build_name(Words& words) {
    const std::string_view line = words.rest();
    if (line.empty() || line.starts_with('"') || line.starts_with('\'')) {
        return words.take();
    }
    for (Words ahead = words; !ahead.empty();) {
        const std::string_view word = ahead.take();
        if (has_build_extension(word) || fold_case(word).ends_with(".zip")) {
            words = ahead;
            return {line.data(), word.data() + word.size()};
        }
    }
    std::string_view last = words.take();
    while (!starts_position(words.peek())) {
        last = words.take();
    }
    return {line.data(), last.data() + last.size()};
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
        std::optional<ForeignBuild> build = FARVOX_TRY(read_source_as_build(file));
        if (!build) {
            return fail("{} is no build; for a whole world, stop the server and run `farvox-server import`",
                        file.string());
        }
        return *std::move(build);
    };
    return submit(editor, call, std::make_unique<ImportTask>(name_of_build_source(file), read, corner, overwrites));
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
