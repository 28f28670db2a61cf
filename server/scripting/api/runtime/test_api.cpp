// farvox.test, which a mod has only under `mod test`.

#include "server/content/mods/mod_names.hpp"
#include "server/scripting/binding/api.hpp"
#include "server/scripting/sandbox/inspect.hpp"
#include "server/scripting/state/timers.hpp"
#include "server/scripting/testing/test_server.hpp"
#include "server/scripting/types/entity_handle.hpp"
#include "server/scripting/types/entity_or_player.hpp"
#include "server/scripting/types/player_handle.hpp"

namespace farvox::server {
namespace {

struct TesterHandle {
    std::shared_ptr<Tester> tester;

    static constexpr RecordName lua_handle{
        "Tester", "A scripted player, in tests. Each action waits for the server's answer, and returns whether it was "
                  "accepted, and the answer's text. Reach, sight, items and guards all apply."};
};

using TestValue = std::variant<bool, double, std::string>;

struct SeenWidget {
    std::string_view kind;
    std::string id;
    std::string text;
    std::string detail;
    std::optional<TestValue> value;
    bool disabled = false;

    static constexpr RecordName lua_record{"SeenWidget", "A widget, as a tester sees it."};
    static void fields(auto& field) {
        field("kind", &SeenWidget::kind, "");
        field("id", &SeenWidget::id, "");
        field("text", &SeenWidget::text, "");
        field("detail", &SeenWidget::detail, "");
        field("value", &SeenWidget::value, "");
        field("disabled", &SeenWidget::disabled, "");
    }
};

struct SeenForm {
    std::string name;
    std::string title;
    std::string text;
    std::map<std::string, SeenWidget> widgets;

    static constexpr RecordName lua_record{"SeenForm", "A form, as a tester sees it."};
    static void fields(auto& field) {
        field("name", &SeenForm::name, "");
        field("title", &SeenForm::title, "");
        field("text", &SeenForm::text, "of all its widgets, a line each");
        field("widgets", &SeenForm::widgets, "those that have an id, by it");
    }
};

std::optional<SeenForm> seen_form(Script& /*script*/, const TesterHandle& handle) {
    const std::optional<Form>& form = handle.tester->form;
    if (!form) {
        return std::nullopt;
    }
    SeenForm seen{form->name, form->title};
    for_each_widget(form->widgets, [&](const Widget& widget) {
        SeenWidget shown{name_of(widget.kind), widget.id, widget.text, widget.detail, {}, widget.disabled};
        std::visit(
            [&]<typename T>(const T& value) {
                if constexpr (!std::is_same_v<T, std::monostate>) {
                    shown.value = value;
                }
            },
            widget.value);
        for (const std::string& text : {widget.text, widget.detail}) {
            seen.text += text.empty() ? "" : text + "\n";
        }
        if (!widget.id.empty()) {
            seen.widgets.emplace(widget.id, shown);
        }
    });
    return seen;
}

std::string seen_hud(Script& /*script*/, const TesterHandle& handle) {
    std::string lines;
    const auto add = [&](const std::string& text, const std::string& value) {
        lines += text + (text.empty() || value.empty() ? "" : " ") + value + "\n";
    };
    for (const auto& [key, element] : handle.tester->hud) {
        if (element.area == HudArea::shortcut) {
            continue;
        }
        if (element.area == HudArea::gauge) {
            add(element.name, fmt::format("{}/{}", element.points, element.max_points));
            continue;
        }
        add(element.text, element.value);
        for (const HudRow& row : element.rows) {
            add(row.text, row.value);
        }
    }
    return lines;
}

std::map<std::string, glm::dvec3> seen_beams(Script& /*script*/, const TesterHandle& handle) {
    std::map<std::string, glm::dvec3> feet;
    for (const auto& [key, beam] : handle.tester->beams) {
        feet[beam.name] = beam.foot;
    }
    return feet;
}

std::map<std::string, glm::dvec3> seen_markers(Script& /*script*/, const TesterHandle& handle) {
    std::map<std::string, glm::dvec3> places;
    for (const auto& [key, marker] : handle.tester->markers) {
        places[marker.label] = marker.position;
    }
    return places;
}

// So that what the action made the server send, such as a form, has come too.
std::function<bool()> a_tick_after(std::function<bool()> holds) {
    return [holds = std::move(holds), held = std::make_shared<bool>(false)] { return std::exchange(*held, holds()); };
}

template <typename Results>
int wait_for_results(lua_State* lua, std::function<bool()> is_ready, Results results) {
    return Script::of(lua).state<Timers>().wait_until(lua, a_tick_after(std::move(is_ready)),
                                                      [results](lua_State* resumer) {
                                                          using Pushed = LuaResults<decltype(results())>;
                                                          Pushed::push(resumer, results());
                                                          return Pushed::count;
                                                      });
}

// `make(script, tester, arguments...)` gives the Tester::Request.
template <typename... Arguments, typename Make>
void add_action(Api& api, std::string_view signature, const char* doc, Make make, Channel channel = Channel::world) {
    const auto call = [make, channel](lua_State* lua, const Binding& binding) {
        lua_settop(lua, 1 + sizeof...(Arguments));
        const std::shared_ptr<Tester> tester = Api::read_argument<TesterHandle>(lua, 1, binding).tester;
        const auto arguments = [&]<size_t... index>(std::index_sequence<index...>) {
            return std::tuple<Arguments...>{Api::read_argument<Arguments>(lua, index + 2, binding)...};
        }(std::index_sequence_for<Arguments...>());
        const RequestId id = tester->request(
            std::apply([&](const auto&... values) { return make(Script::of(lua), *tester, values...); }, arguments),
            channel);
        return wait_for_results(
            lua, [tester, id] { return tester->answer(id) != nullptr; },
            [tester, id] {
                const message::Answer& answer = *tester->answer(id);
                const bool is_accepted = answer.outcome == Outcome::accepted;
                return std::tuple(is_accepted, is_accepted || !answer.text.empty()
                                                   ? answer.text
                                                   : std::string(describe(answer.outcome)));
            });
    };
    api.raw(Binding::Kind::method, signature, doc,
            {LuaType<TesterHandle>::name(api.types), LuaType<Arguments>::name(api.types)...}, {"boolean", "string"},
            call);
}

// A request that is `message` with its id filled in.
template <typename Message>
Tester::Request with_id(Message message) {
    return [message](RequestId id) {
        Message numbered = message;
        numbered.id = id;
        return ClientMessage(std::move(numbered));
    };
}

Tester::Request craft_request(Script& script, Tester& tester, const std::string& item, std::optional<uint16_t> times) {
    const ItemBook& book = script.game().items();
    const ItemId wanted = or_throw(resolve_item(book, script.name(), item)).item;
    const std::vector<ItemStack>& held = PlayerHandle(tester.name()).get(script).inventory.stacks;
    std::optional<uint16_t> chosen;
    for (uint16_t number = 0; const Recipe& recipe : book.recipes()) {
        std::vector<ItemStack> trial = recipe.output.item == wanted ? held : std::vector<ItemStack>();
        if (!trial.empty() && (!chosen || craft(trial, recipe, times.value_or(1), book) == Outcome::accepted)) {
            chosen = number;
        }
        ++number;
    }
    if (!chosen) {
        throw_error("no recipe makes {}", item);
    }
    return with_id(message::Craft{0, *chosen, times.value_or(1)});
}

Tester::Request press_request(Script& /*script*/, Tester& tester, const std::string& id,
                              const std::optional<std::map<std::string, TestValue>>& values) {
    if (!tester.form) {
        throw_error("{} has no form open", tester.name());
    }
    message::AnswerForm answer{0, tester.form->id, tester.form->revision, id};
    for_each_widget(tester.form->widgets, [&](const Widget& widget) {
        if (widget.is_input() && !widget.disabled) {
            answer.values[widget.id] = widget.value;
        }
    });
    for (const auto& [input, value] : values.value_or(std::map<std::string, TestValue>())) {
        answer.values[input] = std::visit([](const auto& held) { return WidgetValue(held); }, value);
    }
    return with_id(answer);
}

Slot slot_with(Script& script, const Tester& tester, const std::string& item) {
    const ItemId wanted = or_throw(resolve_item(script.game().items(), script.name(), item)).item;
    const std::vector<ItemStack>& stacks = PlayerHandle(tester.name()).get(script).inventory.stacks;
    const auto found = std::ranges::find(stacks, wanted, &ItemStack::item);
    if (found == stacks.end()) {
        throw_error("{} has no {}", tester.name(), item);
    }
    return static_cast<Slot>(found - stacks.begin());
}

Tester::Request put_request(Script& script, Tester& tester, const std::string& item, std::optional<uint16_t> count) {
    const Player& player = PlayerHandle(tester.name()).get(script);
    if (!player.container) { // the server would move it within the inventory
        throw_error("{} has no container open", tester.name());
    }
    const Slot slot = slot_with(script, tester, item);
    const ItemStack& held = player.inventory.stacks[slot];
    return with_id(message::MoveItems{0, slot, other_side, held.with_count(count.value_or(held.count))});
}

Tester::Request take_request(Script& script, Tester& /*tester*/, uint8_t slot, const std::string& item,
                             std::optional<uint16_t> count) {
    const ItemStack wanted =
        or_throw(resolve_item(script.game().items(), script.name(), item, count.value_or(limits::stack_items)));
    return with_id(message::MoveItems{0, static_cast<Slot>(first_container_slot + slot - 1), other_side, wanted});
}

Tester::Request hit_request(Script& script, Tester& tester, const EntityOrPlayer& target) {
    message::TouchEntity touch{.hits = true, .seen_at = tester.server_time()};
    if (const auto* player = std::get_if<PlayerHandle>(&target)) {
        touch.player = player->get(script).info.id;
    } else {
        touch.entity = std::get<EntityHandle>(target).id;
    }
    return with_id(touch);
}

Tester::Request use_item_request(Script& script, Tester& tester, const std::string& item, std::optional<BlockPos> pos) {
    const Player& player = PlayerHandle(tester.name()).get(script);
    const ItemId id = or_throw(resolve_item(script.game().items(), script.name(), item)).item;
    const bool is_free = player.mode == GameMode::creative && count_of(player.inventory.stacks, id) == 0;
    if (pos) {
        tester.look_at(corner_of(*pos) + 0.5);
    }
    return with_id(message::UseItem{.slot = is_free ? Slot{0} : slot_with(script, tester, item),
                                    .item = id,
                                    .gaze = tester.gaze(),
                                    .aim = pos ? std::optional(ItemAim{*pos}) : std::nullopt});
}

Tester::Request release_request(Script& script, Tester& tester) {
    const ItemInUse use = PlayerHandle(tester.name()).get(script).combat.use.value_or(ItemInUse());
    return with_id(message::UseItem{
        .slot = use.slot, .item = use.item, .phase = message::UseItem::Phase::release, .gaze = tester.gaze()});
}

void add_actions(Api& api) {
    add_action<BlockPos>(api, "dig(pos)", "In survival it takes as long as it would by hand or with the held tool.",
                         [](Script&, Tester&, BlockPos pos) {
                             return with_id(message::SetBlock{0, pos, air});
                         });
    add_action<BlockPos, std::string>(
        api, "place(pos, block)", "In survival the item must be in the inventory.",
        [](Script& script, Tester&, BlockPos pos, const std::string& block) {
            return with_id(
                message::SetBlock{0, pos, or_throw(resolve_block(script.game().registry(), script.name(), block))});
        });
    add_action<BlockPos>(api, "use(pos)", "As a right click on the block.", [](Script&, Tester&, BlockPos pos) {
        return with_id(message::UseBlock{0, pos});
    });
    add_action<BlockPos, std::string>(api, "write(pos, text)", "Writes on a sign.",
                                      [](Script&, Tester&, BlockPos pos, const std::string& text) {
                                          return with_id(message::WriteSign{0, pos, text});
                                      });
    add_action<EntityHandle>(api, "use_entity(entity)", "As a right click on a creature.",
                             [](Script&, Tester& tester, EntityHandle entity) {
                                 return with_id(message::TouchEntity{0, entity.id, false, tester.server_time()});
                             });
    add_action<EntityOrPlayer>(api, "hit(target)", "As a left click on a creature or a player, once it may strike.",
                               hit_request);
    add_action<std::string, std::optional<BlockPos>>(
        api, "use_item(item, pos)",
        "As a right click with an item of the inventory, on the block at `pos` if one is given. One that is used by "
        "holding stays up.",
        use_item_request);
    add_action<>(api, "release()", "Lets go of the item that is held up.", release_request);
    add_action<std::string>(
        api, "say(text)", "In chat.",
        [](Script&, Tester&, const std::string& text) {
            return with_id(message::Say{0, text});
        },
        Channel::chat);
    add_action<std::string>(api, "eat(item)", "From any slot.",
                            [](Script& script, Tester& tester, const std::string& item) {
                                return with_id(message::Eat{0, slot_with(script, tester, item)});
                            });
    add_action<std::string>(
        api, "shortcut(name)", "Presses one, such as `base:journal`.", [](Script&, Tester&, const std::string& name) {
            return with_id(message::AnswerForm{.form = message::AnswerForm::of_shortcut, .widget = name});
        });
    add_action<std::string>(api, "command(line)", "With the tester's own role.",
                            [](Script&, Tester&, const std::string& line) {
                                return with_id(message::Command{0, line});
                            });
    add_action<std::string, std::optional<uint16_t>>(api, "craft(item, times)", "By any recipe that makes it.",
                                                     craft_request);
    add_action<std::string, std::optional<std::map<std::string, TestValue>>>(
        api, "press(id, values)", "Fills in the open form's inputs, by their ids, and presses a button.",
        press_request);
    add_action<std::string, std::optional<uint16_t>>(
        api, "put(item, count)", "Moves a stack, or some of it, into the container that is open.", put_request);
    add_action<uint8_t, std::string, std::optional<uint16_t>>(
        api, "take(slot, item, count)", "Takes it from a slot of the container that is open, counted from 1.",
        take_request);
}

int join_tester(lua_State* lua, const Binding& binding) {
    lua_settop(lua, 2);
    const auto name = Api::read_argument<std::string>(lua, 1, binding);
    const auto role = Api::read_argument<std::optional<Role>>(lua, 2, binding);
    Script& script = Script::of(lua);
    const std::shared_ptr<Tester> tester = script.host().settings().tests->connect(name);
    if (role) {
        or_throw(script.game().moderate([&](ModerationRecords& records) -> Result<> {
            records.roles[format_key(Tester::identity_of(name).public_key())] = {name, *role};
            return {};
        }));
    }
    const auto is_settled = [&script, tester] {
        const Player* player = PlayerHandle(tester->name()).find(script);
        return tester->closed() || (player != nullptr && player->has_welcome && player->has_place);
    };
    return wait_for_results(lua, is_settled, [tester] {
        return std::tuple(tester->closed() ? std::nullopt : std::optional(TesterHandle{tester}), tester->closed());
    });
}

int walk_tester(lua_State* lua, const Binding& binding) {
    const std::shared_ptr<Tester> tester = Api::read_argument<TesterHandle>(lua, 1, binding).tester;
    tester->walk_to(feet_in(Api::read_argument<BlockPos>(lua, 2, binding)));
    return wait_for_results(
        lua, [tester] { return !tester->is_walking() || tester->closed(); },
        [tester] { return tester->has_arrived(); });
}

// For what the server does not answer.
template <typename Act>
void add_gesture(Api& api, std::string_view signature, const char* doc, std::vector<std::string> parameters, Act act) {
    parameters.insert(parameters.begin(), LuaType<TesterHandle>::name(api.types));
    api.raw(Binding::Kind::method, signature, doc, std::move(parameters), {},
            [act](lua_State* lua, const Binding& binding) {
                act(lua, *Api::read_argument<TesterHandle>(lua, 1, binding).tester);
                return Script::of(lua).state<Timers>().wait(lua, 4.0 / ticks_per_second);
            });
}

void hold_item(lua_State* lua, Tester& tester) {
    Script& script = Script::of(lua);
    const auto item = read_value<std::string>(lua, 2);
    if (PlayerHandle(tester.name()).get(script).mode == GameMode::creative) {
        tester.send(message::Hold{0, or_throw(resolve_item(script.game().items(), script.name(), item)).item});
    } else {
        tester.send(message::Hold{slot_with(script, tester, item)});
    }
}

int run_console_command(lua_State* lua, const Binding& binding) {
    const auto answer = std::make_shared<std::optional<Answer>>();
    Script::of(lua).host().settings().tests->run_command(Api::read_argument<std::string>(lua, 1, binding),
                                                         [answer](const Answer& given) { answer->emplace(given); });
    return wait_for_results(
        lua, [answer] { return answer->has_value(); },
        [answer] {
            const Answer& given = answer->value();
            return std::tuple(static_cast<bool>(given), given ? *given : given.error().message);
        });
}

struct CaseOptions {
    std::string terrain = "flat";
    int64_t seed = 1;

    static constexpr RecordName lua_record{"CaseOptions", "The world of a test."};
    static void fields(auto& field) {
        field.optional("terrain", &CaseOptions::terrain, "`flat` unless given, `default` or `void`");
        field.optional("seed", &CaseOptions::seed, "1 unless given");
    }
};

TestLand land_of(const CaseOptions& options) {
    const auto type = std::ranges::find(terrain_type_names, options.terrain);
    if (type == terrain_type_names.end()) {
        throw_error("`terrain` must be one of: {}", fmt::join(terrain_type_names, ", "));
    }
    return {static_cast<TerrainType>(type - terrain_type_names.begin()), static_cast<uint64_t>(options.seed)};
}

int declare_case(lua_State* lua, const Binding& binding) {
    TestCases::Case test{Api::read_argument<std::string>(lua, 1, binding)};
    const int first = lua_istable(lua, 2) ? 3 : 2;
    test.land = first == 2 ? TestLand() : land_of(read_value<CaseOptions>(lua, 2));
    for (int index = first; index <= std::max(lua_gettop(lua), first); ++index) {
        test.stages.push_back(read_value<Callback<void()>>(lua, index).function());
    }
    Script::of(lua).state<TestCases>().cases.push_back(std::move(test));
    return 0;
}

int expect_equal(lua_State* lua, const Binding& /*binding*/) {
    constexpr size_t bytes_shown = 400;
    lua_settop(lua, 2);
    if (!are_deeply_equal(lua, 1, 2)) {
        throw_error("got {}, expected {}", inspect_value(lua, 1, bytes_shown), inspect_value(lua, 2, bytes_shown));
    }
    return 0;
}

void add_test_functions(Api& api) {
    using enum Binding::Kind;
    const std::string tester = LuaType<TesterHandle>::name(api.types);
    api.raw(
           function, "test.case(name, run, ...)",
           "Declares a test. `run` is a task in a new flat world, and passes unless it or any mod raises an error. The "
           "server restarts before each further function. Options for the world may come before `run`.",
           {"string", LuaType<CaseOptions>::name(api.types) + "|fun()", "fun()"}, {}, declare_case)
        .is_for_tests = true;
    api.raw(function, "test.join(name, role)",
            "A player joins, near 0, 0, 0 and in creative. If they are refused, it gives nil and the reason.",
            {"string", LuaType<std::optional<Role>>::name(api.types)}, {tester, "string?"}, join_tester)
        .is_for_tests = true;
    api.raw(function, "test.command(line)",
            "Runs a command as the console. It gives whether that worked, and the answer.", {"string"},
            {"boolean", "string"}, run_console_command)
        .is_for_tests = true;
    api.raw(function, "test.equal(actual, expected)",
            "Raises an error that shows both, unless they are equal. Tables are compared by what they hold.",
            {"any", "any"}, {}, expect_equal)
        .is_for_tests = true;
    api.raw(method, "walk_to(pos)",
            "Walks straight to the middle of that cell, jumping single steps, and gives whether it got there.",
            {tester, "Vector"}, {"boolean"}, walk_tester);
}

} // namespace

void test_api(Api& api) {
    api.topic("Tests", "Only under `farvox-server mod test`.");
    add_test_functions(api);
    add_actions(api);
    add_gesture(api, "hold(item)", "In survival it must be in the hotbar.", {"string"}, hold_item);
    add_gesture(
        api, "close()", "Closes the form or the container that is open.", {}, [](lua_State* /*lua*/, Tester& tester) {
            tester.send(tester.form ? ClientMessage(message::CloseForm{tester.form->id}) : message::CloseContainer());
            tester.form.reset();
        });
    add_gesture(api, "look_at(point)", "Turns their head.", {"Vector"},
                [](lua_State* lua, Tester& tester) { tester.look_at(read_value<glm::dvec3>(lua, 2)); });
    add_gesture(api, "leave()", "Disconnects.", {}, [](lua_State* /*lua*/, Tester& tester) { tester.leave(); });

    api.property("player", "The same player, as the mod sees them.",
                 [](Script& /*script*/, const TesterHandle& handle) { return PlayerHandle(handle.tester->name()); });
    api.property("chat", "Every line that they have been sent, oldest first. A player's is `name: text`.",
                 [](Script& /*script*/, const TesterHandle& handle) { return handle.tester->chat; });
    api.property("form", "The form that they have open.", seen_form);
    api.property("hud", "The text of their HUD, a line for each element and row. A gauge's is as `base:food 14/20`.",
                 seen_hud);
    api.property("beams", "The feet of the beams that they have been sent, by `mod:id`.", seen_beams);
    api.property("markers", "Their markers, by label.", seen_markers);
}

} // namespace farvox::server
