// The subcommands that talk to a running server: ctl, status and find.
#include "protocol/net/invitation.hpp"
#include "server/admin/control_socket.hpp"
#include "server/app/cli/command_line.hpp"
#include "server/app/cli/status_output.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace farvox::server {
namespace {

struct QueryOptions {
    std::optional<Invitation> server;
    double timeout_s = 3;
    bool json = false;
};

void add_ctl(CommandLine& line) {
    CLI::App& ctl = line.add_world_command("ctl", "Run one command on the running server; `ctl help` lists them");
    ctl.prefix_command()->footer("Example:\n  farvox-server ctl --data world setblock 0 100 -5 brick");
    ctl.callback([&line, &ctl] {
        const std::vector<std::string> words = ctl.remaining();
        const std::string command = fmt::to_string(fmt::join(words, " "));
        if (command.empty() || command.starts_with('-')) {
            throw CLI::ValidationError("ctl needs a command after its flags; `ctl help` lists them");
        }
        if (std::ranges::any_of(words, [](const std::string& word) { return word.starts_with("--data"); })) {
            throw CLI::ValidationError("--data goes before the command: ctl --data DIR COMMAND");
        }
        line.choose([&line, command]() -> Result<> {
            const std::string answer = FARVOX_TRY(call_server(line.folder, command));
            fmt::print("{}\n", answer);
            return {};
        });
    });
}

QueryOptions& add_query_options(CommandLine& line, CLI::App& command) {
    auto& options = line.new_options<QueryOptions>();
    command.add_option("--timeout", options.timeout_s, "Seconds to wait")
        ->check(CLI::Range(0.01, 600.0))
        ->capture_default_str();
    add_json_flag(command, options.json);
    return options;
}

Result<std::vector<Address>> own_addresses(const CommandLine& line) {
    const ServerSettings settings = FARVOX_TRY(line.load_settings());
    const bool is_everywhere = settings.address.ip == any_ip || settings.address.ip == any_ipv4;
    return std::vector{is_everywhere ? Address{loopback_ip, settings.address.port} : settings.address};
}

void add_status(CommandLine& line) {
    CLI::App& status = line.add_world_command("status", "Ask a server for its name, players and version");
    QueryOptions& options = add_query_options(line, status);
    add_parsed(status, "server", options.server, parse_invitation,
               "The server; by default the one that the settings of --data describe")
        ->type_name("HOST[:PORT]");
    line.on(status, [&]() -> Result<> {
        const std::vector<Address> addresses =
            FARVOX_TRY(options.server ? resolve_all(options.server->server) : own_addresses(line));
        return print_status(addresses, from_seconds(options.timeout_s), options.json);
    });
}

void add_find(CommandLine& line) {
    CLI::App& find = *line.app.add_subcommand("find", "List the servers on the local network");
    const QueryOptions& options = add_query_options(line, find);
    line.on(find, [&] { return print_local_servers(from_seconds(options.timeout_s), options.json); });
}

} // namespace

void add_remote_commands(CommandLine& line) {
    add_ctl(line);
    add_status(line);
    add_find(line);
}

} // namespace farvox::server
