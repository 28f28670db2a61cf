#include "client/lobby/local_mods.hpp"

#include "client/lobby/server_program.hpp"
#include "common/base/json_line.hpp"

namespace farvox::client {
namespace {

ModSummary read_mod_summary(const Json& entry, const std::string& folder) {
    using State = ModSummary::State;
    ModSummary mod{entry.at("name"), entry.at("version"), State::broken, entry.at("detail")};
    if (entry.at("state") != "broken") {
        mod.state = entry.at("state") == "on" ? State::on : State::off;
    }

    // The screen shows the folder once.
    for (size_t at = 0; (at = mod.detail.find((Path(folder) / "").string())) != std::string::npos;) {
        mod.detail.erase(at, folder.size() + 1);
    }
    return mod;
}

} // namespace

Result<ModListing> LocalMods::list() const {
    const std::string output =
        FARVOX_TRY(run_server_tool({"mod", "list", "--json", "--data=" + world_folder.string()}, log_file));
    try {
        const Json answer = Json::parse(output);
        ModListing listing{answer.at("folder")};
        for (const Json& entry : answer.at("mods")) {
            listing.mods.push_back(read_mod_summary(entry, listing.folder));
        }
        std::error_code ignored; // a world may be read-only
        std::filesystem::create_directory(listing.folder, ignored);
        return listing;
    } catch (const Json::exception& error) {
        return fail(ErrorCode::bad_input, "the server's list of mods cannot be read: {}", error.what());
    }
}

Result<> LocalMods::turn(const std::string& name, bool on) const {
    FARVOX_TRY(
        run_server_tool({"mod", on ? "enable" : "disable", "--data=" + world_folder.string(), "--", name}, log_file));
    return {};
}

} // namespace farvox::client
