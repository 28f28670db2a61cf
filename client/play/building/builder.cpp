#include "client/play/building/builder.hpp"

#include "client/play/building/tool_aim.hpp"
#include "client/play/wording.hpp"
#include "common/base/log.hpp"
#include "common/base/text.hpp"
#include "common/voxel/block_transform.hpp"

#include <algorithm>

namespace farvox::client {
namespace {

constexpr Duration dab_interval = std::chrono::milliseconds(330);

std::optional<Face> nudged_towards(Action action, Face heading) {
    switch (action) {
    case Action::nudge_away:
        return heading;
    case Action::nudge_right:
        return turned(heading, 1);
    case Action::nudge_closer:
        return opposite(heading);
    case Action::nudge_left:
        return turned(heading, -1);
    case Action::nudge_up:
        return Face::up;
    case Action::nudge_down:
        return Face::down;
    default:
        return std::nullopt;
    }
}

// Up, round the compass, down, and up again.
Face next_direction(Face direction) {
    if (axis_of(direction) == axis_of(Face::up)) {
        return direction == Face::up ? compass.front() : Face::up;
    }
    return direction == compass.back() ? Face::down : turned(direction, 1);
}

} // namespace

Builder::Builder(const Services& services, BuilderSetup setup)
    : services_(services), is_local_(setup.is_local), ghost_(setup.tables), preview_(services.workers, setup.tables),
      library_(std::move(setup.blueprints)), exporter_(std::move(setup.exporter)) {}

// The owner of a local world is its admin, but plays survival by its rules.
void Builder::follow_rights(const Client& client) {
    if (commands_ != client.commands()) {
        commands_ = client.commands();
        may_order_ = std::ranges::count(*commands_, "walls", &CommandSyntax::name) > 0;
        tree_kinds_ = client::tree_kinds(*commands_);
    }
    is_creative_ = client.welcome().mode == GameMode::creative;
    has_tools_ = may_order_ && (is_creative_ || (client.welcome().is_admin && !is_local_));
    if (!has_tools_ && holds_tool()) {
        state_.take(BuildTool::hands);
        services_.notice.show(std::string(why_no_tools()));
    }
}

std::string_view Builder::why_no_tools() const {
    return is_creative_ ? "Your role on this server has no building tools" : "The building tools are for creative mode";
}

void Builder::plan(const Client& client, const Intent& intent, TimePoint now) {
    if (std::exchange(held_, intent.held.block) != held_) {
        turn_ = 0;
    }
    order_.reset();
    trouble_.clear();
    if (!holds_tool()) {
        return;
    }
    const BlockRegistry& blocks = client.world().registry();
    const Ray gaze{eye_of(client, now), intent.gaze.direction()};
    const bool changes_height = state_.tool == BuildTool::raise || state_.tool == BuildTool::lower;
    state_.cursor = stroke_level_ && changes_height
                        ? find_cursor_on_level(client.world(), gaze, *stroke_level_, state_.cursor)
                        : find_cursor(client.world(), gaze, state_.aims_in_air, state_.options.air_distance);
    state_.selection.follow(gaze);
    mix_ = mix_in_use(state_.options, held_, intent.gaze, turn_, client.items(), blocks);
    if (const std::optional<Cuboid> house = state_.selection.box(); house && state_.tool == BuildTool::roof) {
        state_.plan_roof(*house, mix_, wall_block_of(client.world(), *house), blocks);
    }
    if (Result<std::optional<ToolOrder>> planned = state_.order(mix_, blocks)) {
        order_ = std::move(*planned);
    } else {
        trouble_ = as_sentence(planned.error().message);
    }
}

bool Builder::handle(const InputEvent& press, Client& client, const Intent& intent, TimePoint now) {
    if (press.is(Action::box_corner) && has_tools_ && !uses_box(state_.tool)) {
        state_.take(BuildTool::select);
    }
    if (press.is(Action::dig) || press.is(Action::place)) {
        stroke_level_.reset();
    }
    plan(client, intent, now);
    if (press.is(Action::turn) || (press.is(Action::drop) && press.by_gamepad && is_creative_)) {
        turn_it();
        return true;
    }
    return handle_command(press.action, client) || (holds_tool() && handle_tool(press, client));
}

bool Builder::handle_command(Action action, Client& client) {
    using enum Action;
    if (action != box_corner && action != undo && action != redo && action != copy && action != paste) {
        return false;
    }
    if (!has_tools_) {
        services_.notice.show(std::string(why_no_tools()));
    } else if (action == box_corner) {
        mark_corner();
    } else if (action == undo) {
        send(client, order::Undo(), "Undo");
    } else if (action == redo) {
        send(client, order::Redo(), "Redo");
    } else if (action == copy) {
        this->copy(client);
    } else {
        tool_before_clipboard_ = BuildTool::paste;
        state_.take(BuildTool::paste);
    }
    return true;
}

bool Builder::handle_tool(const InputEvent& press, Client& client) {
    const std::array<Dial, 2> dials = state_.dials();
    switch (press.action) {
    case Action::dig:
        is_brush(state_.tool) ? apply(client) : click();
        return true;
    case Action::place:
        apply(client);
        return true;
    case Action::next_slot: // the wheel towards the player, or a gamepad's right shoulder
    case Action::previous_slot:
        state_.adjust(dials[0], press.is(Action::next_slot) == press.by_gamepad ? 1 : -1);
        return dials[0] != Dial::none;
    case Action::larger:
    case Action::smaller:
        state_.adjust(dials[1] != Dial::none ? dials[1] : dials[0], press.is(Action::larger) ? 1 : -1);
        return true;
    case Action::mirror:
        state_.mirror_left_and_right();
        return true;
    case Action::aim_in_air:
        state_.aims_in_air = !state_.aims_in_air && !is_brush(state_.tool);
        return true;
    case Action::drop:
        back_out();
        return true;
    default:
        break;
    }
    if (const std::optional<Face> towards = nudged_towards(press.action, state_.heading())) {
        state_.nudge(*towards);
    } else if (press.is(Action::pick) || (press.action >= Action::slot_1 && press.action <= Action::slot_9)) {
        state_.options.uses_mix = false;
    }
    return false;
}

void Builder::mark_corner() {
    state_.selection.mark(state_.cursor.block);
    state_.take(state_.tool);
}

void Builder::click() {
    const std::optional<Face> handle = state_.selection.aimed_handle();
    if (state_.tool == BuildTool::line) {
        state_.line_start = state_.cursor.in_front.cell;
    } else if (is_carried(state_.tool) && !state_.awaits_corner()) {
        state_.offset = state_.pinned ? glm::ivec3(0) : state_.offset;
        state_.pinned = state_.pinned ? std::nullopt : std::optional(state_.cursor.in_front);
    } else if (!handle) {
        mark_corner();
    } else if (state_.tool == BuildTool::stack) {
        state_.stack_direction = *handle;
    } else {
        state_.selection.grab_handle(state_.cursor.gaze);
    }
}

void Builder::apply(Client& client) {
    if (state_.awaits_corner() || (state_.tool == BuildTool::line && !state_.line_start)) {
        click();
    } else if (state_.tool == BuildTool::select) {
        state_.selection.grab_box(state_.cursor.gaze);
    } else if (!trouble_.empty()) {
        orders_.tell(trouble_, true);
    } else if (order_ && state_.tool == BuildTool::move && !orders_.waiting().empty()) {
        orders_.tell("wait until the last move is done", true); // the box has yet to follow it
    } else if (order_) {
        send(client, *order_, words_of(state_.tool).name);
        stroke_level_ = is_brush(state_.tool) ? std::optional(state_.cursor.block.y) : std::nullopt;
        state_.line_start = state_.line_start ? std::optional(state_.cursor.in_front.cell) : std::nullopt;
    }
}

void Builder::turn_it() {
    if (state_.tool == BuildTool::move || state_.tool == BuildTool::paste) {
        state_.turn.quarters = (state_.turn.quarters + 1) % compass.size();
    } else if (state_.tool == BuildTool::stack) {
        state_.stack_direction = next_direction(state_.stack_direction);
    } else if (state_.tool == BuildTool::roof) {
        state_.options.roof =
            static_cast<RoofChoice>((static_cast<size_t>(state_.options.roof) + 1) % roof_choice_names.size());
    } else if (state_.tool == BuildTool::cylinder) {
        state_.options.axis = (state_.options.axis + 1) % 3;
    } else {
        ++turn_;
    }
}

void Builder::back_out() {
    if (state_.selection.first_corner() || state_.line_start) {
        state_.selection.stop_marking();
        state_.take(state_.tool);
    } else {
        state_.take(BuildTool::hands);
    }
}

void Builder::send(Client& client, const ToolOrder& order, std::string_view name) {
    RequestId id = 0;
    if (const auto* paste = std::get_if<order::Paste>(&order); paste == nullptr) {
        id = client.use_tool(order);
    } else if (state_.tool == BuildTool::paste && state_.clipboard) {
        id = client.paste(*paste, state_.clipboard->encoded);
    } else if (Result<Bytes> encoded = encode_blueprint(*state_.pasted())) {
        id = client.paste(*paste, share(*std::move(encoded)));
    } else {
        report(encoded.error());
        return;
    }
    sent_at_ = clock_now();
    orders_.add({id, order, state_.tool, std::string(name), sent_at_});
    state_.seed += is_brush(state_.tool) ? 1 : 0; // so that dabs in one place differ
}

void Builder::copy(Client& client) {
    const std::optional<Cuboid> box = state_.selection.box();
    if (!box) {
        orders_.tell(fmt::format("mark a box first: press {} at two opposite corners",
                                 services_.settings.controls.keys.label_of(Action::box_corner)),
                     true);
        return;
    }
    const order::Copy order{box->low, box->high};
    if (const Result<> checked = check_order(order, client.world().registry()); !checked) {
        report(checked);
        return;
    }
    orders_.add({client.copy(order), order, state_.tool, "Copy", clock_now()});
}

bool Builder::take(const ClientEvent& event, Client& client) {
    const auto* answer = std::get_if<event::Answer>(&event);
    const std::optional<SentOrder> sent = answer != nullptr ? orders_.take(*answer) : std::nullopt;
    if (!sent || answer->outcome != Outcome::accepted) {
        stroke_level_ = sent ? std::nullopt : stroke_level_;
        return sent.has_value();
    }
    if (std::holds_alternative<order::Move>(sent->order)) {
        state_.selection.set(target_of(sent->order, nullptr));
        if (state_.tool == BuildTool::move) {
            state_.take(BuildTool::move);
        }
    } else if (const SharedBytes copied = client.take_blueprint(sent->id)) {
        loading_clipboard_.reset();
        copied_clipboard_.start(services_.workers, [copied] { return LoadedBlueprint::decode("", copied); });
        tool_before_clipboard_ = sent->tool;
    }
    return true;
}

void Builder::load_clipboard(const SavedBlueprint& saved) {
    copied_clipboard_ = {};
    loading_clipboard_ = loader_.load(saved);
    tool_before_clipboard_ = state_.tool;
    if (saved.is_foreign()) {
        orders_.tell(fmt::format("reading {}…", escape_controls(saved.file.filename().string())));
    }
}

void Builder::take_clipboard() {
    std::optional<Result<LoadedBlueprint>> loaded = copied_clipboard_.take();
    if (loading_clipboard_ && *loading_clipboard_) {
        loaded = std::move(*std::exchange(loading_clipboard_, nullptr));
    }
    if (loaded && !*loaded) {
        report(loaded->error());
    } else if (loaded) {
        state_.clipboard = std::move(**loaded);
        if (const std::string_view summary = split(state_.clipboard->report, '\n').front(); !summary.empty()) {
            log::info("{} is ready to paste: {}", state_.clipboard->title(), summary);
            orders_.tell(std::string(summary));
        }
        if (state_.tool == tool_before_clipboard_) {
            state_.take(BuildTool::paste);
        }
    }
}

void Builder::save_clipboard(const std::string& name) {
    if (!state_.clipboard) {
        return;
    }
    if (const Result<std::string> given = library_.save(name, *state_.clipboard->encoded)) {
        state_.clipboard->name = *given;
        orders_.tell(fmt::format("saved as “{}”", *given));
    } else {
        report(given.error());
    }
}

void Builder::export_box(std::string_view extension) {
    if (const std::optional<Cuboid> box = state_.selection.box(); box && can_export() && !is_exporting()) {
        export_.start(services_.workers, [write = exporter_, box = *box, extension] { return write(box, extension); });
        orders_.tell("exporting the box…");
    }
}

void Builder::take_export() {
    if (const std::optional<Result<std::string>> written = export_.take()) {
        orders_.tell(std::string(trim(*written ? **written : written->error().message)), !*written);
    }
}

void Builder::report(const Result<>& result) {
    if (!result) {
        orders_.tell(result.error().message, true);
    }
}

void Builder::carry_out(const ToolRequest& request, Client& client) {
    if (const auto* tool = std::get_if<BuildTool>(&request)) {
        state_.take(*tool);
    } else if (const auto* action = std::get_if<Action>(&request)) {
        handle_command(*action, client);
    } else if (std::holds_alternative<request::ForgetBox>(request)) {
        state_.selection.set(std::nullopt);
    } else if (const auto* exported = std::get_if<request::ExportBox>(&request)) {
        export_box(exported->extension);
    } else if (const auto* saved = std::get_if<request::SaveBlueprint>(&request)) {
        save_clipboard(saved->name);
    } else if (const auto* pasted = std::get_if<request::PasteBlueprint>(&request)) {
        load_clipboard(pasted->saved);
    } else if (const auto* renamed = std::get_if<request::RenameBlueprint>(&request)) {
        report(library_.rename(renamed->file, renamed->name));
    } else if (const auto* deleted = std::get_if<request::DeleteBlueprint>(&request)) {
        report(library_.remove(deleted->file));
    }
}

void Builder::update(Client& client, const InputQueue& keys, const Intent& intent, bool has_world_changed,
                     TimePoint now) {
    loader_.update(client);
    take_clipboard();
    take_export();
    follow_rights(client);
    plan(client, intent, now);
    progress_ = client.tool_progress().value_or(0);

    if (!keys.held(Action::dig) && !keys.held(Action::place)) {
        state_.selection.let_go();
        stroke_level_.reset();
    }
    auto* brush = order_ ? std::get_if<Brush>(&*order_) : nullptr;
    if (brush != nullptr && stroke_level_ && orders_.waiting().empty() && clock_now() - sent_at_ >= dab_interval) {
        brush->continues = true;
        send(client, *brush, words_of(state_.tool).name);
    }

    if (services_.settings.ghost && !holds_tool()) {
        ghost_.update(client, intent, has_world_changed, now);
    } else {
        ghost_.hide();
    }
}

void Builder::update_preview(const ColumnMap& columns, std::span<const ColumnChange> changes) {
    const ToolOrder* order = order_ ? &*order_ : nullptr;
    preview_.update(order, state_.pasted(), columns, changes);
    guides_.update(state_, order);
}

BuildingAids Builder::aids() const {
    return {holds_tool() ? preview_.picture() : ghost_.picture(), guides_.lines, guides_.highlight};
}

} // namespace farvox::client
