// A survival world with the mod `m`, whose command `do` runs any of its numbered steps for the player `ada`.
#pragma once

#include "tests/sim/mods_fixture.hpp"

#include <fmt/ranges.h>

namespace farvox {

using testing::HasSubstr;
using testing::Not;

class ModdedPlay : public ModdedWorld {
protected:
    // In a step, `p` is ada and `note(...)` keeps words for notes(). What it returns is the command's answer.
    void write_steps(const std::vector<std::string>& steps, const std::string& prelude = "",
                     const std::string& mod = "m") {
        write_code(mod, fmt::format(R"(
            local notes = {{}}
            local function words(...) local all = table.pack(...) for i = 1, all.n do all[i] = tostring(all[i]) end return table.concat(all, ' ') end
            local function note(...) notes[#notes + 1] = words(...) end
            farvox.command('{0}_notes', {{}}, function() local all = table.concat(notes, '; ') notes = {{}} return all end)
            {1}
            for number, step in ipairs {{ function(p) {2} end }} do
                farvox.command('{0}_' .. (number - 1), {{}}, function() return words(step(farvox.player('ada'))) end)
            end)",
                                    mod, prelude, fmt::join(steps, " end, function(p) ")));
    }

    bot::Bot& play(const std::vector<std::string>& steps, const std::string& prelude = "") {
        write_steps(steps, prelude);
        start(GameMode::survival);
        EXPECT_EQ(status_of("m").cause, "");
        return sim->join("ada");
    }

    std::string step(int number, const std::string& mod = "m") {
        std::string answer = run(fmt::format("{}_{}", mod, number));
        sim->step(3);
        return answer;
    }

    // The message of the error that a step raises.
    std::string error_of(int number) {
        EXPECT_THAT(step(number), testing::StartsWith("error")) << number;
        return status_of("m").cause;
    }

    std::string notes() {
        sim->step(3);
        return run("m_notes");
    }

    static std::string reason_of(const std::function<void()>& act) {
        try {
            act();
        } catch (const bot::Failure& failure) {
            return failure.reason();
        }
        return "accepted";
    }

    client::Client& connect(const std::string& name, bool shows_forms = true) {
        client::Client& client = sim->lockstep().connect(
            lockstep::identity_of(name), {.name = name, .view = {16, 16, 16}, .shows_forms = shows_forms});
        EXPECT_TRUE(sim->lockstep().run_until([&] { return client.joined() && client.progress().ground; }));
        sim->step(5);
        return client;
    }

    Outcome outcome(client::Client& client, RequestId id) {
        EXPECT_TRUE(sim->lockstep().run_until([&] { return client.answer(id).has_value(); }));
        return client.answer(id).value_or(message::Answer{id, Outcome::failed}).outcome;
    }
};

} // namespace farvox
