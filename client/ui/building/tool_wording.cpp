#include "client/ui/building/tool_wording.hpp"

#include "client/play/wording.hpp"
#include "common/base/text.hpp"

namespace farvox::client::ui {
namespace {

std::string side_words(Face side) {
    return axis_of(side) == axis_of(Face::up) ? (side == Face::up ? "top" : "bottom")
                                              : fmt::format("{} side", name_of(side));
}

std::string dial_words(Dial dial, const ToolState& state) {
    const ToolOptions& options = state.options;
    switch (dial) {
    case Dial::air_distance:
        return fmt::format("Distance: {}", options.air_distance);
    case Dial::side:
        return "Push or pull the " + side_words(state.selection.aimed_side().value_or(Face::up));
    case Dial::lift:
        return state.offset.y == 0 ? "Raise or sink it" : fmt::format("Raise or sink it: {:+}", state.offset.y);
    case Dial::copies:
        return fmt::format("Copies: {}", options.copies);
    case Dial::radius:
        return fmt::format("Radius: {}", options.radius);
    case Dial::height:
        return fmt::format("{}: {}", options.axis == 1 ? "Height" : "Length", options.height);
    case Dial::brush_radius:
        return fmt::format("Radius: {}", options.brush_radius);
    case Dial::strength:
        return fmt::format("{}: {}", strength_of(brush_of(state.tool)).label, state.strength());
    default:
        return "";
    }
}

std::string click_words(const ToolState& state) {
    if (state.awaits_corner()) {
        return state.selection.first_corner() ? "Mark the opposite corner" : "Mark the first corner";
    }
    if (is_carried(state.tool)) {
        return state.pinned ? "Carry it with your aim" : "Pin it there";
    }
    if (state.tool == BuildTool::line) {
        return state.line_start ? "Start somewhere else" : "Start the line";
    }
    if (state.tool == BuildTool::stack) {
        return "On a handle: that way";
    }
    return state.selection.aimed_handle() ? "Hold to drag this handle" : "Drag a handle, or mark";
}

std::string nudge_keys(const Bindings& keys) {
    const Bindings usual;
    std::string labels;
    bool are_usual = true;
    for (const Action action : {Action::nudge_away, Action::nudge_left, Action::nudge_closer, Action::nudge_right}) {
        labels += (labels.empty() ? "" : " ") + keys.label_of(action);
        are_usual = are_usual && keys.control_of(action) == usual.control_of(action);
    }
    return are_usual ? "Arrows" : labels;
}

void add_shaping_hints(std::vector<KeyHint>& hints, const ToolState& state, const Bindings& keys) {
    const auto both = [&](Action one, Action other) { return keys.label_of(one) + ", " + keys.label_of(other); };
    if (state.tool == BuildTool::move || state.tool == BuildTool::paste) {
        hints.push_back({both(Action::turn, Action::mirror), "Turn it, mirror it"});
    } else if (state.tool == BuildTool::stack) {
        hints.push_back({keys.label_of(Action::turn), fmt::format("Direction: {}", name_of(state.stack_direction))});
        return;
    } else if (state.tool == BuildTool::roof) {
        hints.push_back(
            {keys.label_of(Action::turn),
             fmt::format("Form: {}", fold_case(roof_choice_names.at(static_cast<size_t>(state.options.roof))))});
    } else if (state.tool == BuildTool::cylinder) {
        hints.push_back({keys.label_of(Action::turn), "Lay it down, stand it up"});
    } else if (uses_blocks(state.tool)) {
        hints.push_back({keys.label_of(Action::turn), "Turn the block"});
    }
    if (uses_box(state.tool) || is_carried(state.tool)) {
        hints.push_back({nudge_keys(keys), is_carried(state.tool) ? "Nudge it" : "Move the box"});
        hints.push_back({both(Action::nudge_up, Action::nudge_down), "Up, down"});
    }
    if (state.tool == BuildTool::select) {
        hints.push_back({keys.label_of(Action::copy), "Copy it"});
    }
}

} // namespace

std::vector<KeyHint> key_hints(const ToolState& state, const Bindings& keys) {
    std::vector<KeyHint> hints;
    const bool is_marking = state.awaits_corner() || (state.tool == BuildTool::line && !state.line_start);
    if (!is_marking) {
        hints.push_back({keys.label_of(Action::place), std::string(words_of(state.tool).deed)});
    }
    if (!is_brush(state.tool)) {
        hints.push_back({keys.label_of(Action::dig), click_words(state)});
    }
    const std::array<Dial, 2> dials = state.dials();
    if (dials[0] != Dial::none) {
        hints.push_back({"Wheel", dial_words(dials[0], state)});
    }
    if (dials[1] != Dial::none) {
        hints.push_back(
            {keys.label_of(Action::smaller) + "  " + keys.label_of(Action::larger), dial_words(dials[1], state)});
    }
    if (!is_marking) {
        add_shaping_hints(hints, state, keys);
    }
    if (is_marking || state.tool == BuildTool::line || (is_carried(state.tool) && !state.pinned)) {
        hints.push_back(
            {keys.label_of(Action::aim_in_air), state.aims_in_air ? "Aim at blocks again" : "Aim in the air"});
    }
    const bool has_begun = state.selection.first_corner() || state.line_start;
    hints.push_back({keys.label_of(Action::box_tools), state.tool == BuildTool::select && !is_marking
                                                           ? "Fill it, and other tools"
                                                           : "Tools and options"});
    hints.push_back({keys.label_of(Action::drop), has_begun ? "Cancel" : "Back to your hands"});
    return hints;
}

std::string with_commas(int64_t number) {
    std::string digits = std::to_string(number);
    for (auto place = std::ssize(digits) - 3; place > (number < 0 ? 1 : 0); place -= 3) {
        digits.insert(static_cast<size_t>(place), ",");
    }
    return digits;
}

std::string size_text(BoxSize size) {
    return fmt::format("{} × {} × {}", size.x, size.y, size.z);
}

std::string mix_words(const Mix& mix, const BlockRegistry& blocks) {
    constexpr size_t most_named = 3;
    if (mix.size() == 1 || mix.size() > most_named) {
        return mix.size() == 1 ? display_name(blocks[mix[0].state].name)
                               : fmt::format("A mix of {} blocks", mix.size());
    }
    double total = 0;
    for (const MixPart& part : mix) {
        total += part.weight;
    }
    std::string words;
    for (const MixPart& part : mix) {
        words += fmt::format("{}{:.0f}% {}", words.empty() ? "" : ", ", 100 * part.weight / total,
                             fold_case(display_name(blocks[part.state].name)));
    }
    return words;
}

} // namespace farvox::client::ui
