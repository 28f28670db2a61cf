#include "common/base/temporary_folder.hpp"
#include "protocol/wire/limits.hpp"
#include "protocol/wire/server_messages.hpp"
#include "server/admin/arguments.hpp"
#include "server/admin/command_dispatcher.hpp"
#include "server/game/save_waiters.hpp"

#include <gmock/gmock.h>

#include <filesystem>

namespace farvox::server {
namespace {

using testing::HasSubstr;

// The test says when the disk is done, and how.
class Registry : public testing::Test, public SaveControl {
protected:
    const std::string& save_error() const override { return error; }
    void when_saved(SaveWaiters::Done done) override { waiters.add(std::move(done)); }

    static Command doubling(std::string name, Effect effect = Effect::reads) {
        const auto run = [](const Call& /*call*/, int64_t number) -> Answer { return std::to_string(2 * number); };
        return {std::move(name), Role::builder, {form("Doubles", effect, run, arg::integer("N", 0, 9).optional(4))}};
    }

    const std::string& run(std::string_view line, Role role = Role::builder) {
        heard = "nothing yet";
        dispatcher.run({"ada", role}, line,
                       [this](const Answer& answer) { heard = answer ? *answer : "error: " + answer.error().message; });
        return heard;
    }

    TemporaryFolder folder;
    std::string error;
    std::string heard;
    SaveWaiters waiters;
    CommandRegistry registry;
    AuditLog audit_log{folder.file("audit.log")};
    CommandDispatcher dispatcher{registry, *this, audit_log};
};

TEST_F(Registry, ACommandThatIsAddedGetsErrorsAndCompletionFromItsArguments) {
    int changes = 0;
    registry.on_change([&] { ++changes; });
    ASSERT_TRUE(registry.add(doubling("twice")));
    EXPECT_EQ(run("/TWICE 3"), "6");
    EXPECT_EQ(run("twice"), "8");
    EXPECT_THAT(run("twice 10"), HasSubstr("from 0 to 9"));
    EXPECT_THAT(run("twice 1 2"), HasSubstr("usage: twice [N]"));
    EXPECT_THAT(run("twice 1", Role::visitor), HasSubstr("only the server's builders"));
    EXPECT_EQ(registry.syntax_for(Role::admin),
              (std::vector<CommandSyntax>{{"twice", "Doubles", {{"N", ArgumentKind::number, true}}}}));
    EXPECT_TRUE(registry.syntax_for(Role::visitor).empty());

    EXPECT_FALSE(registry.add(doubling("twice")));
    EXPECT_FALSE(registry.add(doubling("two words")));
    registry.remove("twice");
    EXPECT_THAT(run("twice 3"), HasSubstr("there is no command"));
    EXPECT_EQ(changes, 2);
}

TEST_F(Registry, ACommandThatYieldsIsBackWhenTheOtherOfItsNameGoes) {
    const auto stay = [](const Call& /*call*/) -> Answer { return std::string("at home"); };
    ASSERT_TRUE(registry.add(
        {.name = "home", .role = Role::builder, .forms = {form("Goes", Effect::reads, stay)}, .yields = true}));
    ASSERT_TRUE(registry.add(doubling("home")));
    EXPECT_EQ(run("home"), "8");
    EXPECT_EQ(registry.usable_by(Role::admin).size(), 1);
    registry.remove("home");
    EXPECT_EQ(run("home"), "at home");
}

TEST_F(Registry, ACommandMayRemoveItself) {
    const auto vanish = [this, farewell = std::string(100, 'x')](const Call& call) -> Answer {
        registry.remove(call.command);
        return farewell;
    };
    ASSERT_TRUE(registry.add({"once", Role::builder, {form("Goes", Effect::reads, vanish)}}));
    EXPECT_EQ(run("once"), std::string(100, 'x'));
    EXPECT_FALSE(registry.find("once"));
}

TEST_F(Registry, ItHoldsNoMoreThanAClientAccepts) {
    const std::vector<std::string> choices(100, std::string(limits::asset_name_bytes, 'a'));
    const auto pick = [](const Call& /*call*/, size_t /*choice*/) -> Answer { return ""; };
    for (size_t n = 0; n < limits::command_forms; ++n) {
        ASSERT_TRUE(registry.add(
            {fmt::format("c{}", n), Role::admin, {form("", Effect::reads, pick, arg::choice("A", choices))}}));
    }
    EXPECT_FALSE(registry.add(doubling("more")));
    const Bytes encoded = encode_message(message::Commands{registry.syntax_for(Role::admin)});
    EXPECT_LE(encoded.size(), limits::max_server_message_bytes);
    EXPECT_TRUE(decode_server_message(encoded));
}

TEST_F(Registry, NeitherTheAnswerNorTheAuditComesBeforeTheDisk) {
    ASSERT_TRUE(registry.add(doubling("keep", Effect::stores)));
    EXPECT_EQ(run("keep 1"), "nothing yet");
    waiters.committed(7);
    waiters.answer(6, "");
    EXPECT_EQ(heard, "nothing yet");
    EXPECT_FALSE(std::filesystem::exists(folder.file("audit.log")));

    waiters.answer(7, "a later commit failed");
    EXPECT_EQ(heard, "2");
    EXPECT_TRUE(std::filesystem::exists(folder.file("audit.log")));
}

} // namespace
} // namespace farvox::server
