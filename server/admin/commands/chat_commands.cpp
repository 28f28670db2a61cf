// The command that slows the chat down.

#include "server/admin/arguments.hpp"
#include "server/admin/command_parts.hpp"
#include "server/admin/parsing/times.hpp"
#include "server/admin/parsing/values.hpp"

namespace farvox::server {
namespace {

// In seconds, which is also the unit of a bare number.
Argument<int64_t> pause_argument() {
    constexpr int64_t longest_s = 3600;
    const auto read = [](ParseContext& context) -> Result<int64_t> {
        const std::string_view rest = context.words.rest();
        if (context.words.take_if("off")) {
            return 0;
        }
        if (rest.find_first_not_of("0123456789") == std::string_view::npos) {
            return parse_integer(context.words.take(), 0, longest_s);
        }
        const int64_t seconds = FARVOX_TRY(read_duration(context.words));
        return seconds <= longest_s ? Result<int64_t>(seconds) : fail("slow mode's pause is an hour at most");
    };
    return Argument<int64_t>("DURATION|off", ArgumentKind::duration, read)
        .offering(std::vector<std::string>{"5s", "30s", "2m", "off"});
}

Answer describe_slow_mode(const WorldControl& world, const Call& /*call*/) {
    if (world.slow_mode_s() == 0) {
        return std::string("slow mode is off");
    }
    return fmt::format("slow mode is on: all but staff get one line every {} s", world.slow_mode_s());
}

Answer change_slow_mode(WorldControl& world, const Call& call, int64_t seconds) {
    FARVOX_TRY(world.set_slow_mode(static_cast<int32_t>(seconds)));
    return describe_slow_mode(world, call);
}

} // namespace

std::vector<Command> chat_commands(const CommandParts& parts) {
    return {{"slow",
             Role::moderator,
             {form("Let each player say one line in that time", Effect::acts, given(change_slow_mode, parts.world),
                   pause_argument()),
              form("Tell whether slow mode is on", Effect::reads, given(describe_slow_mode, parts.world))},
             {"slowmode"}}};
}

} // namespace farvox::server
