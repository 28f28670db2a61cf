// What the subcommands of farvox-server share: the world's folder, the settings, and the action that was asked for.
#pragma once

#include "server/settings/settings.hpp"

#include <CLI/CLI.hpp>

#include <functional>
#include <memory>

namespace farvox::server {

enum class FolderUse : bool { alone, beside_a_server };

// Parsing only chooses an action, so nothing runs until the whole line is known to be good.
class CommandLine {
public:
    using Action = std::function<Result<>()>;

    CommandLine();

    // A subcommand that takes --data.
    CLI::App& add_world_command(const std::string& name, const std::string& help);
    void add_folder(CLI::App& command);
    CLI::Option* add_key_file(CLI::App& command);
    CLI::Option* add_setting(CLI::App& command, std::string_view name);

    // Somewhere to parse a subcommand's options into, which lives as long as this.
    template <typename Options>
    Options& new_options() {
        const auto made = std::make_shared<Options>();
        options_.push_back(made);
        return *made;
    }

    // Chooses `chosen` if the line names `command`.
    void on(CLI::App& command, Action chosen);

    // Likewise, for a tool that writes to the world. An older world is upgraded first.
    void on_world(CLI::App& command, std::function<Result<>(const ServerSettings&)> tool,
                  FolderUse use = FolderUse::alone);

    // Throws CLI::ValidationError if a flag gives a setting a wrong value.
    void choose(Action chosen);

    // A flag beats the environment, which beats the folder's file.
    Result<ServerSettings> load_settings() const;

    // For the tools that must work whatever state the folder is in.
    ServerSettings settings_or_defaults() const;

    CLI::App app{"Serves a Farvox world, creating it if need be.", "farvox-server"};
    Action action;
    std::string folder;
    SettingValues flags;
    std::string key_file;

private:
    std::vector<std::shared_ptr<void>> options_;
};

// CLI11 reports wrong usage by throwing. `flag` may be empty.
template <typename T>
T or_usage_error(const std::string& flag, Result<T> result) {
    if (!result) {
        throw CLI::ValidationError((flag.empty() ? "" : flag + ": ") + result.error().message);
    }
    return *std::move(result);
}

// An option whose text `parse` turns into a Result.
template <typename Field, typename Parse>
CLI::Option* add_parsed(CLI::App& command, const std::string& name, Field& field, Parse parse,
                        const std::string& help) {
    const auto keep = [flag = name.substr(0, name.find(',')), &field, parse](const std::string& text) {
        field = or_usage_error(flag, parse(text));
    };
    return command.add_option_function<std::string>(name, keep, help);
}

inline CLI::Option* add_json_flag(CLI::App& command, bool& json) {
    return command.add_flag("--json", json, "Print one JSON object");
}

// Each adds a group of subcommands, from the file of its name.
void add_remote_commands(CommandLine& line);
void add_terrain_commands(CommandLine& line);
void add_upkeep_commands(CommandLine& line);
void add_mod_commands(CommandLine& line);

} // namespace farvox::server
