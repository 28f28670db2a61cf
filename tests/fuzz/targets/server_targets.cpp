// The two targets that feed a real Game: with a client's messages, and with an admin's commands.

#include "common/base/log.hpp"
#include "common/base/text.hpp"
#include "tests/fuzz/rig/small_server.hpp"
#include "tests/fuzz/targets/sample_messages.hpp"
#include "tests/fuzz/targets/script.hpp"
#include "tests/fuzz/targets/targets.hpp"

namespace farvox::fuzz {
namespace {

// A script plays in creative mode and after a proper Join, unless it has the verb that says otherwise.
enum class PlayerVerb : uint8_t { message, motion, wait, in_survival, without_join, show_form, count };

constexpr size_t max_player_steps = 16;
constexpr size_t max_command_lines = 8;

// Whatever the client answers, the mod gets a value for each input, and one that the input takes.
void show_sample_form(Game& game) {
    const auto on_answer = [form = sample_form()](Player& /*player*/, const std::string& widget,
                                                  const WidgetValues& values) {
        FARVOX_ASSERT(find_widget(form.widgets, widget) != nullptr);
        for_each_widget(form.widgets, [&](const Widget& input) {
            FARVOX_ASSERT(!input.is_input() || (check_value(input, values.at(input.id)) &&
                                                (!input.has_options() || values.at(input.id) != WidgetValue("b"))));
        });
        return Verdict();
    };
    if (Player* ada = game.play().players.find("ada")) {
        static_cast<void>(
            game.screens().forms.show(*ada, {"m", sample_form(), SmallServer::furniture, {on_answer}}, game.now()));
    }
}

class ToServerTarget final : public Target {
public:
    std::vector<Bytes> seeds() override {
        std::vector<Bytes> scripts{write_script<PlayerVerb>(
            {{PlayerVerb::without_join},
             {PlayerVerb::message, encode_message(message::Join{"ada", {}, true, true, {}, "x"})}})};
        const WidgetValues values{{"field", "text"}, {"number", 3.0}, {"checkbox", true}, {"list", "a"}};
        scripts.push_back(write_script<PlayerVerb>(
            {{PlayerVerb::show_form},
             {PlayerVerb::message, encode_message(message::AnswerForm{1, 1, 1, "button", values})},
             {PlayerVerb::message, encode_message(message::MoveItems{2, 0, other_side, {1, 2}})},
             {PlayerVerb::show_form},
             {PlayerVerb::message, encode_message(message::AnswerForm{3, 1, 1, "slider", {{"slider", 2.0}}})},
             {PlayerVerb::message, encode_message(message::CloseForm{1})}}));
        for (const std::vector<ClientMessage>& talk : sample_client_talks()) {
            std::vector<Step<PlayerVerb>> steps;
            for (const ClientMessage& message : talk) {
                steps.push_back({PlayerVerb::message, encode_message(message)});
            }
            steps.push_back({PlayerVerb::wait});
            scripts.push_back(write_script(steps));
            steps.push_back({PlayerVerb::in_survival});
            scripts.push_back(write_script(steps));
        }
        return scripts;
    }

    bool run(ByteView input) override {
        const std::vector<Step<PlayerVerb>> steps = read_script<PlayerVerb>(input, max_player_steps);
        const auto has = [&](PlayerVerb verb) { return std::ranges::count(steps, verb, &Step<PlayerVerb>::verb) > 0; };

        // A message that does not decode only ends the link, which is not worth a connection to see again.
        if (!std::ranges::all_of(steps, [](const Step<PlayerVerb>& step) {
                return step.verb > PlayerVerb::motion || decode_client_message(step.bytes);
            })) {
            return false;
        }

        SmallServer& server = has(PlayerVerb::in_survival) ? survival_ : creative_;
        server.begin_input();
        server.connect(!has(PlayerVerb::without_join));
        for (const Step<PlayerVerb>& step : steps) {
            if (step.verb == PlayerVerb::wait) {
                server.tick(4);
            } else if (step.verb == PlayerVerb::show_form) {
                show_sample_form(server.game());
            } else if (step.verb <= PlayerVerb::motion) {
                server.send(step.verb == PlayerVerb::motion ? Channel::motion : Channel::world, step.bytes);
            }
        }
        server.tick();
        server.assert_no_script_failed();
        return server.has_player();
    }

private:
    SmallServer creative_{GameMode::creative};
    SmallServer survival_{GameMode::survival};
};

class CommandsTarget final : public Target {
public:
    std::vector<Bytes> seeds() override {
        const std::string key = format_key(Identity({3}).public_key());
        const std::vector<std::string> scripts{
            "help\nhelp fill\nplayers\nstats\n/say hello there\nstop",
            "time 12:30\ntime noon\ntime\ngive ada stone 3\ntp ada 17 2000 16",
            "setblock 9 2000 9 oak_log[axis=x]\ngetblock 9 2000 9\nsign 15 2000 14 one\\ntwo\nsign 15 2000 14",
            "fill 8 2001 8 9 2002 9 sand\nreplace 8 2000 8 9 2002 9 sand water\nundo\nhistory 8 2001 8 5",
            "copy 14 2000 14 18 2001 14\npaste 14 2000 20 noair\nrollback ada 10m\nrollback ada 1h confirm",
            "protect home 0 1990 0 9 2010 9\ntrust home ada\nregions\nuntrust home ada\nunprotect home",
            "TIME set 6:30 pm\ntime night\n//Give @s minecraft:Iron-Ingot x3\ngive oak log\ntp ~ ~1.5 ~\ntp me to @ada",
            "setblock (9.5, 2000, 9) oak_stairs [ facing = north half=top ]\nfill ~~~ to x=17,y=2000,z=17 with air",
            "setblock 15 2000 14 sign\nsign 15,2000,14 “one two”\nsign 15 2000 14 \"\"",
            "rollback @ada 1h 30m\nrollback me 2 days and 1.5 hours",
            "protect Yard 0,0,0 9,9,9\nprotect yard 1 1 1 to 8 8 8 move\nregions page 1\nhelp 1\nunprotect 'YARD'",
            "ban 192.0.2.2:5000 griefing\nban 192.0.2.2 for a week spam\npardon 192.0.2.2",
            "allow ada\nallowed\ndisallow ada\nrole " + key + " builder\nroles",
            "ban 192.0.2.1 7d rude\nbans\nunban 192.0.2.1\nmute " + key + " 2h loud\nunmute " + key,
            "search by:ada since:2h before:1s near:20 action:dig,container\nnewcomers 1d\nwhois ada\ninventory ada",
            "setblock 9 2000 10 stone\nrollback ada 1h near:20\nrollback cancel\nrollback since:2h near:9",
            "walls 8 2003 8 11 2004 11 70%stone,30%brick\nhollow 8 2005 8 11 2008 11 glass",
            "line 8 2009 8 12 2011 9 brick",
            "sphere 20 2006 20 2 glass hollow\ncylinder 20 2010 20 2 3 stone\nundo\nredo\nquota",
            "stack 20 2010 20 21 2010 21 up 2 noair\nmove 20 2010 20 21 2010 21 east 3 90 mirror",
            "brush raise 10 1999 20 2 1\nbrush paint 10 1999 20 2 sand 1",
            "protect pen 0 1990 0 9 2010 9\nflag pen fighting on\nflag pen\nunprotect pen",
            "allot ada 3\nlandowners\nclaims",
            "sethome\nsetwarp dock 12 2000 12\nwarp dock\nhome\nspawn\ndelwarp dock\nfriends everyone\nignore",
            "gates add hub farvox://localhost:5/" + key +
                "\ngates place hub 8 2000 8 9 2002 8\ngates\ngates remove hub",
            "set\nset motd Hello there\nset world-border 900,16,16\nset day-length 60\nslow 5s\nslow off\nmods",
            "weather rain\ndifficulty hard\ngamemode survival ada\ngamemode default ada\nsummon sheep 20 2000 20",
            "inspect on\ninspect off\nspectate on\nspectate off\nmode",
        };
        std::vector<Bytes> inputs(scripts.size());
        std::ranges::transform(scripts, inputs.begin(), copy_of);
        return inputs;
    }

    bool run(ByteView input) override {
        // The commands that no seed can hold, since they fail or end the link, are in tests/fuzz/words.txt.
        server_.begin_input();
        if (!server_.has_player()) {
            server_.connect(true);
        }
        std::vector<std::string_view> lines = split(text_of(input), '\n');
        lines.resize(std::min(lines.size(), max_command_lines));

        size_t succeeded = 0;
        for (const std::string_view line : lines) {
            const Result<std::string> answer = server_.is_busy() ? fail("it is busy") : server_.command(line);
            log::debug("{}: {}", line, answer ? *answer : answer.error().message);
            succeeded += answer ? 1 : 0;
        }
        server_.tick();
        server_.assert_no_script_failed();
        return succeeded == lines.size();
    }

private:
    SmallServer server_{GameMode::creative};
};

} // namespace

std::unique_ptr<Target> make_to_server_target() {
    return std::make_unique<ToServerTarget>();
}

std::unique_ptr<Target> make_commands_target() {
    return std::make_unique<CommandsTarget>();
}

} // namespace farvox::fuzz
