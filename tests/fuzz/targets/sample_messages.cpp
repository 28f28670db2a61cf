#include "tests/fuzz/targets/sample_messages.hpp"

#include "tests/fuzz/rig/small_server.hpp"

namespace farvox::fuzz {

Form sample_form() {
    Form form{.id = 1, .revision = 1, .name = "m:form", .title = "Title"};
    for (size_t number = 0; number < widget_kind_names.size(); ++number) {
        Widget widget{.kind = static_cast<WidgetKind>(number),
                      .id = std::string(widget_kind_names.at(number)),
                      .max = 9,
                      .step = 1};
        if (widget.has_options()) {
            widget.children = {{.kind = WidgetKind::option, .id = "a", .items = {1, 2}},
                               {.kind = WidgetKind::option, .id = "b", .disabled = true}};
        } else if (widget.is_group()) {
            widget.children = {{.text = "one\ntwo", .colour = Rgb{1, 2, 3}}};
        }
        widget.value = widget.is_input() ? initial_value(widget) : WidgetValue();
        widget.slot_count = widget.kind == WidgetKind::slots ? 2 : 0;
        widget.notifies = widget.kind == WidgetKind::slider;
        if (widget.kind != WidgetKind::option) {
            form.widgets.push_back(widget);
        }
    }
    return form;
}

std::vector<std::vector<ClientMessage>> sample_client_talks() {
    const BlockPos chest = SmallServer::furniture;
    const auto beside = [&](int x) { return BlockPos{chest.x + x, chest.y, chest.z}; };
    const Input run{.forward = Input::full, .fly_speed = 50, .jump = true, .sprint = true, .fly = true};
    return {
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
        {message::WantTranslation{1, 3700, {"minecraft:oak_stairs[facing=east]", "mod:red_fence"}, {"default:stick"}}},
        {message::Command{1, "give ada oak_log 9"}, message::Craft{2, 1, 2}, message::Eat{3, 1}},
        {message::TouchEntity{1, 1}, message::TouchEntity{2, 2, true, std::chrono::seconds(1)}},
        {message::UseItem{1, 0, 1, message::UseItem::Phase::press, {}, ItemAim{{1, 2, 3}, Face::up}},
         message::UseItem{2, 0, 1, message::UseItem::Phase::release}, message::TouchEntity{3, 0, true, {}, 1}},
        {message::WantAssets{{AssetHash{1}}}, message::WantMap{{{{1, 0, 0}}}}, message::Pause{true},
         message::Pause{false}, message::Share{Reach::closed, "127.0.0.1", true}},
        {message::AnswerForm{1, message::AnswerForm::of_shortcut, 0, "journal"}, message::Command{2, "land"},
         message::AnswerForm{3, 2, 1, "claim"}, message::UseBlock{4, beside(4)}},
    };
}

std::vector<std::vector<ServerMessage>> sample_server_talks() {
    const ByteView asset = bytes_of("an asset");
    const std::string link = "farvox://localhost:5/" + std::string(64, '0');
    const PieceKey column{{0, 0, 0}};
    const PieceKey chunk{{0, 0, 0}, -1};
    const Body body{.position = {8, 10, 8}};
    const std::vector<ItemStack> inventory(inventory_slots, {1, 2});
    return {
        {message::Time{{0.5, 60}}, message::Chat{"bo", "one\ntwo"},
         message::Vitals{3, 4, "sting", true, "wasp", "You died"}},
        {message::Piece{chunk, 7}, message::Unload{{chunk, column}}, message::Offer{{{column, 0}, {chunk, 7}}}},
        {message::Piece{{{1, 0, 0}}}, message::Piece{{{0, 1, 0}}}, message::ViewMoved{{{8, 10, 8}, {200, 64, 16}}}},
        {message::BlocksChanged{{0, 0, 0, 0}, {{5, 2}, {9000, 4}}, {{5, 20}}, -1}, message::Answer{1},
         message::Answer{2, Outcome::occupied, "no"}, message::Saved{1}},
        {sample_form(), message::FormClosed{1}, message::Mode{GameMode::creative, true, 2, 3, 1},
         message::Turn{{1, 2}}},
        {message::Hud{{2}, {{1, "m:a", HudArea::top, "text", "1", 0.5F, Rgb{}, 1, {{"row", "2"}}}}},
         message::Markers{{2}, {{1, "m:a", "label", {1, 2, 3}, Rgb{}, true, MarkerIcon::ship, 9, 8, 7}}},
         message::MapTile{{1, 0, 0}, {1, 2}}},
        {message::Preview{{{{1, 2, 3}, 1}}, {{{0, 0, 0}, {4, 4, 4}}}}},
        {message::Beams{{2}, {{1, "m:a", {1, 2, 3}, Rgb{}, 100, 2, true}}}},
        {message::Borders{{2}, {{1, BorderKind::closed, "a", {{1, 2, 3}, {4, 5, 6}}, 5}}}},
        {message::Signs{{{{1, 2, 3}, "sign"}}}},
        {message::Entities{1, {}, {{5, 0, {{1, 9, 1}}, false, {}, 3, "Hen", {"peck", 1, true}}}},
         message::Entities{2, {5}, {}, {5}}, message::PlaySound{"click", glm::dvec3(1, 9, 1)},
         message::EmitParticles{"smoke", {1, 9, 1}, 4}},
        {message::Entities{1, {7}, {{5, 0, {{1, 9, 1}}, true, {1, 3}}}},
         message::EntityMoves{2, {8, 10, 8}, {{5, {{2, 9, 1}}}}}},
        {message::PlayersJoined{{{2, "bo"}}}, message::Snapshot{1, 0, body, {{{{1, 2, 3}}, 2, 1}}},
         message::Snapshot{2, 1, body, {{{{2, 2, 3}}, 2}}}, message::PlayerLeft{3}},
        {message::Slots{{}, inventory}, message::Slots{BlockPos{1, 2, 3}, {9, {2, 1, *ItemData::parse("wear=3")}}}},
        {message::Rights{true}, message::WorldRules{GameMode::survival, Difficulty::hard}, message::HitLanded{},
         message::Commands{{{"give", "Gives", {{"ITEM", ArgumentKind::item, true, {"stick"}}}}}}},
        {message::Entities{1, {}, {{5, 0, {{8, 9, 8}}}}, {}, {{1, "swing"}}},
         message::Ride{5, {.shape = {0.5, 1, 0.5, 0.5}}}, message::Ride{}},
        {message::WantBlueprint{5}, message::BlueprintPart{6, 2, {7, 7}}, message::ToolProgress{5, 50},
         message::Translations{7, {{1, {}, "minecraft:stone"}}, {1}}},
        {message::NewContent{.serial = 1, .assets = AssetId::of(asset)}, message::AssetPart{hash_asset(asset), asset}},
        {message::Sharing{Reach::internet, RouterState::forwards, link, link, link, "none"},
         message::Transfer{link, {1, 2}, "Elsewhere"}},
    };
}

} // namespace farvox::fuzz
