// The two targets that feed a real Game: with a client's messages, and with an admin's commands.

#include "common/base/text.hpp"
#include "tests/fuzz/targets/sample_form.hpp"
#include "tests/fuzz/targets/script.hpp"
#include "tests/fuzz/targets/small_server.hpp"
#include "tests/fuzz/targets/targets.hpp"

namespace farvox::fuzz {
namespace {

// A script plays in creative mode and after a proper Join, unless it has the verb that says otherwise.
enum class PlayerVerb : uint8_t { message, motion, wait, in_survival, without_join, show_form, count };

constexpr size_t max_player_steps = 16;
constexpr size_t max_command_lines = 8;

SmallServer& fresh_enough(std::optional<SmallServer>& server, GameMode mode) {
    if (!server || server->is_spent()) {
        server.emplace(mode);
    }
    return *server;
}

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
        const BlockPos chest = SmallServer::furniture;
        const auto beside = [&](int x) { return BlockPos{chest.x + x, chest.y, chest.z}; };
        const Input run{.forward = Input::full, .fly_speed = 50, .jump = true, .sprint = true, .fly = true};
        const std::vector<std::vector<ClientMessage>> talks{
            {message::Inputs{0, {run, run, run}}, message::SetView{{64, 64, 32}}, message::SetOutfit{}},
            {message::Want{{{{0, 0, 0}}, {{0, 0, 0}, -3}, {{1, 0, 0}}}}, message::Say{1, "hello"}},
            {message::SetBlock{1, beside(-1), 1}, message::SetBlock{2, beside(-1), air}, message::StopDigging{2}},
            {message::WriteSign{1, beside(1), "one\ntwo"}, message::UseBlock{2, beside(2)},
             message::UseBlock{3, beside(3)}},
            {message::Command{1, "give ada stone 9"}, message::Hold{1}, message::UseBlock{2, chest},
             message::MoveItems{3, 0, first_container_slot, {1, 2}}, message::MoveItems{4, 0, the_ground, {1, 1}},
             message::CloseContainer{}},
            {message::UseTool{1, order::Fill{Figure::sphere(beside(4), 2, true), {{1, 3}, {2, 1}}}},
             message::UseTool{2, order::Move{beside(1), beside(3), beside(2), {1, true}}},
             message::UseTool{3, Brush{.kind = BrushKind::smooth, .centre = beside(1)}},
             message::UseTool{4, order::Undo()}},
            {message::UseTool{1, order::Copy{beside(1), beside(3)}, true}, message::WantBlueprint{1},
             message::UseTool{2, order::Paste{.corner = beside(4), .blueprint = BlueprintId{1, 2}}},
             message::BlueprintPart{2, 2, {7, 7}}},
            {message::WantTranslation{
                1, 3700, {"minecraft:oak_stairs[facing=east]", "mod:red_fence"}, {"default:stick"}}},
            {message::Command{1, "give ada oak_log 9"}, message::Craft{2, 1, 2}, message::Eat{3, 1}},
            {message::TouchEntity{1, 1}, message::TouchEntity{2, 2, true, std::chrono::seconds(1)}},
            {message::UseItem{1, 0, 1, message::UseItem::Phase::press, {}, ItemAim{{1, 2, 3}, Face::up}},
             message::UseItem{2, 0, 1, message::UseItem::Phase::release}, message::TouchEntity{3, 0, true, {}, 1}},
        };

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
        for (const std::vector<ClientMessage>& talk : talks) {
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

        SmallServer& server = has(PlayerVerb::in_survival) ? fresh_enough(survival_, GameMode::survival)
                                                           : fresh_enough(creative_, GameMode::creative);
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
        return server.has_player();
    }

private:
    std::optional<SmallServer> creative_;
    std::optional<SmallServer> survival_;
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
        };
        std::vector<Bytes> inputs(scripts.size());
        std::ranges::transform(scripts, inputs.begin(), copy_of);
        return inputs;
    }

    bool run(ByteView input) override {
        // The commands that no seed can hold, since they fail or end the link, are in tests/fuzz/words.txt.
        SmallServer& server = fresh_enough(server_, GameMode::creative);
        if (!server.has_player()) {
            server.connect(true);
        }
        std::vector<std::string_view> lines = split(text_of(input), '\n');
        lines.resize(std::min(lines.size(), max_command_lines));

        size_t succeeded = 0;
        for (const std::string_view line : lines) {
            succeeded += !server.is_spent() && server.command(line) ? 1 : 0;
        }
        server.tick();
        if (++inputs_ % inputs_per_world == 0) {
            server_.reset();
        }
        return succeeded == lines.size();
    }

private:
    static constexpr size_t inputs_per_world = 2000;

    std::optional<SmallServer> server_;
    size_t inputs_ = 0;
};

} // namespace

std::unique_ptr<Target> make_to_server_target() {
    return std::make_unique<ToServerTarget>();
}

std::unique_ptr<Target> make_commands_target() {
    return std::make_unique<CommandsTarget>();
}

} // namespace farvox::fuzz
