// A modded world in which a test runs pieces of Lua as one mod or another.
#pragma once

#include "tests/sim/mods_fixture.hpp"

namespace farvox {

class ScriptedWorld : public ModdedWorld {
protected:
    using Pieces = std::map<std::string, std::string>;

    // Each piece becomes a command of that name, which answers with all that the piece returns.
    void write_pieces(const std::string& mod, const Pieces& pieces, const std::string& code = "",
                      const std::string& blocks = "") {
        std::string main = R"(
            local function at(x, y, z) return { x = x, y = y, z = z } end
            local function piece(name, run)
                farvox.command(name, { role = "builder" }, function(player)
                    local results = table.pack(run(player))
                    for n = 1, results.n do results[n] = tostring(results[n]) end
                    return table.concat(results, " ")
                end)
            end
        )" + code;
        for (const auto& [name, body] : pieces) {
            main += fmt::format("\npiece('{}', function(player) {} end)", name, body);
        }
        write_mod(folder.path(), mod, {{"main.lua", main}, {"blocks.toml", blocks}});
    }

    void write_crab(const std::string& mod) {
        write_mod(folder.path(), mod,
                  {{"creatures.toml", "[[creature]]\nname = 'crab'\nbody = { width = 8, height = 8 }"}});
    }

    void crash_and_restart() { ASSERT_TRUE(sim->restart(lockstep::BotSimulation::Ending::crash)); }

    server::ModWorld& mod_world() { return sim->lockstep().game().mod_world(); }
};

} // namespace farvox
