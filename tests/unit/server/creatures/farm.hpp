// A running world with the farm mod, whose code a test gives.
#pragma once

#include "tests/sim/mods_fixture.hpp"
#include "tests/support/farm_mod.hpp"

namespace farvox {

// `note` adds to what `notes` prints.
constexpr std::string_view farm_helpers = R"(
    local notes = {}
    function note(...) notes[#notes + 1] = table.concat({...}, ' ') end
    function at(x, y, z) return { x = x, y = y, z = z } end
    function hen() return farvox.entities_near(at(0, 0, 0), 100, 'hen')[1] end
    farvox.command('notes', {}, function() local all = table.concat(notes, '; ') notes = {} return all end)
)";

class Farm : public ModdedWorld {
protected:
    // Each of `steps` becomes a command: s0, s1 and so on.
    void start_with(const std::string& code, const std::vector<std::string>& steps = {},
                    GameMode mode = GameMode::survival) {
        files["main.lua"] = std::string(farm_helpers) + code;
        for (size_t step = 0; step < steps.size(); ++step) {
            files["main.lua"] += fmt::format("\nfarvox.command('s{}', {{}}, function() {} end)", step, steps[step]);
        }
        write_mod(folder.path(), "farm", files);
        start(mode);
        ASSERT_EQ(status_of("farm").cause, "");
        ada = &sim->join("ada");
    }

    bot::Entity hen() {
        sim->step(4);
        return ada->entities().at(0);
    }

    // The first notes, or none after that many seconds.
    std::string next_notes(int seconds = 30) {
        std::string notes;
        for (int waited = 0; waited < 2 * seconds && notes.empty(); ++waited) {
            sim->step(10);
            notes = run("notes");
        }
        return notes;
    }

    ModTexts files = farm_files();
    bot::Bot* ada = nullptr;
};

} // namespace farvox
