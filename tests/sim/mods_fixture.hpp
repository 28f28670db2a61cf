// A flat world with mods, its commands and bots, in lockstep.
#pragma once

#include "client/lockstep/bot_simulation.hpp"
#include "common/base/temporary_folder.hpp"
#include "tests/support/mod_writer.hpp"

#include <gmock/gmock.h>

namespace farvox {

class ModdedWorld : public testing::Test {
protected:
    void write_code(const std::string& mod, const std::string& code, std::string_view depends = "") {
        write_mod(folder.path(), mod, {{"main.lua", code}}, depends);
    }

    // Grass at y = -1. The name "root" is an admin's.
    void start(GameMode mode = GameMode::creative) {
        server::GameSettings settings{.mode = mode, .spawn = BlockPos{0, 0, 0}};
        settings.admins = {lockstep::identity_of("root").public_key()};
        sim =
            *lockstep::BotSimulation::start({.folder = folder.path(), .terrain = server::TerrainType::flat}, settings);
    }

    // The answer, or "error: " and the error.
    std::string run(const std::string& line) {
        const Result<std::string> answer = sim->command(line);
        return answer ? *answer : "error: " + answer.error().message;
    }

    // The text of the refusal, or "accepted".
    static std::string refusal_of(const std::function<void()>& act) {
        try {
            act();
        } catch (const bot::Failure& failure) {
            return failure.what();
        }
        return "accepted";
    }

    // The lines of chat since the last call.
    std::string heard_by(bot::Bot& bot) {
        sim->step(3);
        std::string lines;
        for (const bot::Event& event : bot.events()) {
            lines += event.kind == bot::Event::Kind::chat ? event.text + "\n" : "";
        }
        return lines;
    }

    server::ModStatus status_of(const std::string& mod) {
        const std::vector<server::ModStatus> all = sim->lockstep().scripts().statuses();
        const auto found = std::ranges::find(all, mod, &server::ModStatus::name);
        return found != all.end() ? *found : server::ModStatus{.state = server::ModStatus::State::disabled};
    }

    TemporaryFolder folder;
    std::unique_ptr<lockstep::BotSimulation> sim;
};

} // namespace farvox
