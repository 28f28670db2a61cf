// The subcommands of `mod`.
#include "server/app/cli/command_line.hpp"
#include "server/app/cli/mod_sounds.hpp"
#include "server/app/cli/mod_tools.hpp"
#include "server/scripting/mod_tools.hpp"

#include <fmt/format.h>

namespace farvox::server {
namespace {

// Those that work on a mod's folder.
void add_mod_folder_tools(CommandLine& line, CLI::App& mod) {
    auto& options = line.new_options<ModToolOptions>();
    CLI::App& fresh = *mod.add_subcommand("new", "Write a starter that works, named after its folder");
    fresh.add_option("folder", options.folder, "It must be empty or missing")->type_name("FOLDER")->required();
    fresh.footer("Example:\n  farvox-server mod new world/mods/ruby");
    line.on(fresh, [&] { return write_starter_mod(options.folder); });

    const auto add = [&](const char* name, const char* help, Result<> (*tool)(const ModToolOptions&)) -> CLI::App& {
        CLI::App& command = *mod.add_subcommand(name, help);
        command.add_option("folder", options.folder, "The mod's folder")->type_name("FOLDER")->required();
        command.add_option("--mods", options.dependencies, "Where its dependencies are; by default beside it")
            ->type_name("DIR");
        command.footer(fmt::format("Example:\n  farvox-server mod {} world/mods/ruby", name));
        line.on(command, [&options, tool] { return tool(options); });
        return command;
    };
    add_json_flag(add("check", "Find the mistakes in a mod, without a world; exits 1 on one", check_mod), options.json);
    add("test", "Run a mod's tests, with scripted players; exits 1 if one fails", test_mod)
        .add_option("filter", options.filter, "Only those with this in their name or their file's")
        ->type_name("FILTER");

    CLI::App& sheet =
        add("sheet", "Draw a mod's creatures from several sides, and through each animation", draw_mod_sheet);
    sheet.add_option("kinds", options.sheet.kinds, "By default all of the mod's")->type_name("KIND");
    sheet.add_option("--out", options.sheet.out, "The PNG file to write")->type_name("FILE")->default_val("sheet.png");
    sheet.add_flag("--still", options.sheet.still, "Leave out the animations");

    CLI::App& sound = add("sound", "Write a mod's [[sound]] recipes as WAV files", write_mod_sounds);
    sound.add_option("names", options.sounds, "By default all of the mod's")->type_name("NAME");
    sound.add_option("--out", options.sound_folder, "The folder for each NAME.wav")->type_name("DIR")->default_val(".");
}

void add_api_printers(CommandLine& line, CLI::App& mod) {
    const auto add = [&](const char* name, const char* help, std::string (*text)()) {
        line.on(*mod.add_subcommand(name, help), [text] {
            fmt::print("{}", text());
            return Result<>();
        });
    };
    add("reference", "Print the reference of the Lua API, in Markdown", api_reference);
    add("types", "Print the API's definitions for lua-language-server", api_types);
}

// Those that work on a world's mods.
void add_mod_switches(CommandLine& line, CLI::App& mod) {
    CLI::App& list = *mod.add_subcommand("list", "List a world's mods, and say why one does not load");
    bool& json = line.new_options<bool>();
    line.add_folder(list);
    add_json_flag(list, json);
    line.on(list, [&] { return list_mods(line.folder, json); });

    auto& name = line.new_options<std::string>();
    for (const bool on : {true, false}) {
        CLI::App& turn = on ? *mod.add_subcommand("enable", "Switch a world's mod on again")
                            : *mod.add_subcommand("disable", "Switch a world's mod off; what it made is kept");
        line.add_folder(turn);
        turn.add_option("name", name, "As `mod list` gives it")->type_name("NAME")->required();
        line.on(turn, [&line, &name, on] { return switch_mod(line.folder, name, on); });
    }
}

} // namespace

void add_mod_commands(CommandLine& line) {
    CLI::App& mod = *line.app.add_subcommand("mod", "Make, check, test, list and switch mods")->require_subcommand(1);
    add_mod_folder_tools(line, mod);
    add_api_printers(line, mod);
    add_mod_switches(line, mod);
}

} // namespace farvox::server
