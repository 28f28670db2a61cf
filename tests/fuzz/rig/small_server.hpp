// A real Game with its commands and its mods' code, on a world of its own, and the link of one admin who may send
// anything.
#pragma once

#include "common/base/temporary_folder.hpp"
#include "server/game/game.hpp"
#include "server/scripting/script_host.hpp"
#include "server/store/sql/database.hpp"
#include "tests/support/mod_writer.hpp"

namespace farvox::fuzz {

using namespace server;

// Making a world takes far longer than an input does, so one serves many, and goes back to a copy now and then.
class SmallServer {
public:
    // Above a stone floor, beside a chest, a sign, a door, a bed and a furnace in a row along X.
    static constexpr BlockPos spawn{16, 2000, 16};
    static constexpr BlockPos furniture{14, 2000, 14};

    // Unless `mod` is empty, it is the files of a mod named "probe".
    explicit SmallServer(GameMode mode, const ModTexts& mod = {});
    SmallServer(const SmallServer&) = delete;
    SmallServer& operator=(const SmallServer&) = delete;
    ~SmallServer();

    // The world as it is now becomes the one to go back to.
    void keep_world();

    // Starts the game again on the world that was kept, after `change` to its file. Only this may follow a failure.
    Result<> restart(const std::function<void(sql::Database&)>& change = [](sql::Database& /*world*/) {});

    // Counts an input, and restarts if the game has had its share or is left with work that would slow the next.
    void begin_input();
    bool is_busy() const;

    // Starts a new connection. With `join`, the player "ada" is in the game afterwards, unless she has banned herself.
    void connect(bool join);
    bool has_player() { return !game().players().empty(); }

    void send(Channel channel, ByteView message);
    void tick(int count = 1);

    // As "ada" from the game, and never as the console, which may name files anywhere.
    Result<std::string> command(std::string_view line);

    // As the mod "probe", with the player as `ada` and a free cell as `at`. Then it ticks until the mod has credit.
    Result<> run_code(std::string_view code);

    // Nothing that a player sends or types may raise an error in the base game's code.
    void assert_no_script_failed() const;

    Game& game();
    ScriptHost& scripts();
    sql::Database& kept_world() { return kept_; }

private:
    struct Running;

    Result<> start();

    GameMode mode_;
    TemporaryFolder files_;
    TimePoint now_ = TimePoint() + std::chrono::hours(1);
    Identity ada_{Identity::Seed{1}};
    std::unique_ptr<Executor> executor_ = make_inline_executor();
    std::unique_ptr<WorldFolder> folder_;
    sql::Database file_;
    sql::Database kept_ = *sql::Database::in_memory();
    DerivedContent derived_;
    CompiledLua compiled_;
    std::unique_ptr<Running> running_;
};

} // namespace farvox::fuzz
