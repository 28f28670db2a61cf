// The subcommands that look after a world's folder: create, check, restore, prune, seed and remove-secrets.
#include "common/platform/disk.hpp"
#include "common/platform/file_system.hpp"
#include "server/app/cli/command_line.hpp"
#include "server/app/data_folder.hpp"
#include "server/tools/upkeep.hpp"

namespace farvox::server {
namespace {

// A bare name that is not in the current folder is looked for among the backups.
std::string find_backup(const CommandLine& line, const std::string& file) {
    const Path among_backups = Path(line.folder) / line.settings_or_defaults().upkeep.backup_folder / file;
    const bool is_elsewhere = !file.empty() && !Path(file).has_parent_path() && !file_exists(file);
    return is_elsewhere && file_exists(among_backups) ? among_backups.string() : file;
}

void add_create(CommandLine& line) {
    CLI::App& create = line.add_world_command("create", "Make a new world, also in a folder that has lost its own");
    line.add_setting(create, "seed");
    line.add_setting(create, "terrain");
    line.on(create, [&]() -> Result<> {
        const ServerSettings settings = FARVOX_TRY(line.load_settings());
        return create_world(line.folder, settings);
    });
}

void add_check(CommandLine& line) {
    CLI::App& check = line.add_world_command("check", "Verify every edited chunk and the history; exits 1 on damage");
    auto& options = line.new_options<CheckOptions>();
    check.add_option("file", options.file, "A backup to check instead of the world")->type_name("FILE");
    add_json_flag(check, options.json);
    line.on(check, [&] {
        options.folder = line.folder;
        options.file = find_backup(line, options.file);
        const Result<> outcome = run_check(options);
        return options.file.empty() ? with_restore_advice(outcome, line.folder, line.settings_or_defaults()) : outcome;
    });
}

void add_restore(CommandLine& line) {
    CLI::App& restore = line.add_world_command("restore", "Verify a backup and make it the world, keeping the old one");
    auto& options = line.new_options<RestoreOptions>();
    restore.add_option("file", options.order.file, "The backup")->type_name("FILE")->required();
    restore.add_flag("--with-moderation", options.order.with_moderation,
                     "Take the backup's bans, roles, names and regions too, in place of the present ones");
    restore.add_flag("--allow-damaged-chunks", options.allow_damaged_chunks,
                     "Take it even so; they stay closed to edits");
    line.on(restore, [&] {
        options.order.folder = line.folder;
        options.order.file = find_backup(line, options.order.file);
        options.order.backup_folder = line.settings_or_defaults().upkeep.backup_folder;
        return run_restore(options);
    });
}

void add_prune(CommandLine& line) {
    CLI::App& prune = line.add_world_command("prune", "Remove history older than history_days, and the terrain cache");
    auto& options = line.new_options<PruneOptions>();
    line.add_setting(prune, "history_days");
    prune.add_flag("--keep-terrain", options.keep_terrain, "Leave terrain.db as it is");
    prune.add_flag("--trust-clock", options.trust_clock, "Also count the time since the server last ran");
    line.on_world(prune, [&](const ServerSettings& settings) {
        options.folder = line.folder;
        options.history_lifetime_s = settings.upkeep.history_lifetime_s();
        return run_prune(options);
    });
}

void add_seed(CommandLine& line) {
    CLI::App& seed = line.add_world_command("seed", "Print the seed of a world, or a line for each of several");
    auto& folders = line.new_options<std::vector<std::string>>();
    seed.add_option("folders", folders, "In place of --data")->type_name("DIR");
    line.on(seed, [&] { return print_seeds(folders.empty() ? std::vector{line.folder} : folders); });
}

void add_remove_secrets(CommandLine& line) {
    CLI::App& remove =
        line.add_world_command("remove-secrets", "Take the key and password out of a folder and its backups");
    bool& erases = line.new_options<bool>();
    line.add_key_file(remove)->required();
    remove.add_flag("--erase", erases, "For a world about to be deleted: delete what is kept outside it");
    line.on(remove, [&] {
        keep_new_files_private();
        return erases ? erase_secrets(line.folder, line.key_file) : remove_secrets(line.folder, line.key_file);
    });
}

} // namespace

void add_upkeep_commands(CommandLine& line) {
    add_create(line);
    add_check(line);
    add_restore(line);
    add_prune(line);
    add_seed(line);
    add_remove_secrets(line);
}

} // namespace farvox::server
