#include "server/app/cli/command_line.hpp"

#include "server/app/data_folder.hpp"
#include "server/app/secrets.hpp"
#include "server/app/settings_file.hpp"
#include "server/tools/open_world.hpp"

#include <algorithm>
#include <cstdlib>

namespace farvox::server {

CommandLine::CommandLine() {
    const char* chosen = std::getenv("FARVOX_DATA");
    folder = chosen != nullptr && *chosen != '\0' ? chosen : "world";
}

CLI::App& CommandLine::add_world_command(const std::string& name, const std::string& help) {
    CLI::App& command = *app.add_subcommand(name, help);
    add_folder(command);
    return command;
}

void CommandLine::add_folder(CLI::App& command) {
    command.add_option("--data", folder, "The world's folder; also FARVOX_DATA")->type_name("DIR")->default_str(folder);
}

CLI::Option* CommandLine::add_key_file(CLI::App& command) {
    return command
        .add_option("--key-file", key_file, "The server's key, outside the folder, which then holds no secret")
        ->type_name("FILE");
}

CLI::Option* CommandLine::add_setting(CLI::App& command, std::string_view name) {
    const Setting& setting = *std::ranges::find(all_settings(), name, &Setting::name);
    const auto keep = [this, &setting](const std::string& text) {
        flags[std::string(setting.name)] = {text, setting.flag()};
    };
    return command.add_option_function<std::string>(setting.flag(), keep, std::string(setting.help))
        ->type_name(std::string(setting.form))
        ->default_str(std::string(setting.default_text));
}

void CommandLine::on(CLI::App& command, Action chosen) {
    command.callback([this, chosen = std::move(chosen)] { choose(chosen); });
}

void CommandLine::on_world(CLI::App& command, std::function<Result<>(const ServerSettings&)> tool, FolderUse use) {
    on(command, [this, tool = std::move(tool), use]() -> Result<> {
        const ServerSettings settings = FARVOX_TRY(load_settings());
        const Result<> prepared = prepare_folder(folder, settings);
        const bool may_run =
            prepared || (use == FolderUse::beside_a_server && is_kept_from_us(prepared.error(), folder));
        return with_restore_advice(may_run ? tool(settings) : prepared, folder, settings);
    });
}

void CommandLine::choose(Action chosen) {
    or_usage_error("", combine_settings({flags}));
    action = std::move(chosen);
}

Result<ServerSettings> CommandLine::load_settings() const {
    const SettingValues file = FARVOX_TRY(read_settings_file(folder));
    ServerSettings settings = FARVOX_TRY(combine_settings({file, read_environment(), flags}));
    settings.key_file = key_file.empty() ? key_file_of_profile(folder) : key_file;
    if (!settings.key_file.empty()) {
        settings.upkeep.redact = OutsideSecrets::redact;
    }
    return settings;
}

ServerSettings CommandLine::settings_or_defaults() const {
    const Result<ServerSettings> settings = load_settings();
    return settings ? *settings : *combine_settings({});
}

} // namespace farvox::server
