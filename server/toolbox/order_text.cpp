#include "server/toolbox/order_text.hpp"

namespace farvox::server {
namespace {

std::string words_of(BlockPos pos) {
    return fmt::format(" {} {} {}", pos.x, pos.y, pos.z);
}

std::string words_of(BoxTurn turn, bool with_air) {
    constexpr int degrees_per_quarter = 90;
    return fmt::format("{}{}{}", turn.mirrored ? " mirror" : "",
                       turn.quarters != 0 ? fmt::format(" {}", turn.quarters * degrees_per_quarter) : "",
                       with_air ? "" : " noair");
}

// What follows the name.
struct ArgumentWriter {
    const BlockRegistry& blocks;

    std::string words_for(const Mix& mix) const { return mix.empty() ? "" : " " + mix_text(mix, blocks); }

    std::string operator()(const order::Fill& fill) const {
        const Figure& figure = fill.figure;
        const bool lies = figure.kind == FigureKind::cylinder && figure.axis != 1;
        return words_of(figure.from) + words_of(figure.to) +
               (fill.only.empty() ? "" : " " + blocks[fill.only.front()].name) + words_for(fill.mix) +
               (figure.hollow ? " hollow" : "") +
               (!lies              ? ""
                : figure.axis == 0 ? " x"
                                   : " z");
    }

    std::string operator()(const order::Hollow& hollow) const {
        return words_of(hollow.from) + words_of(hollow.to) + words_for(hollow.mix);
    }

    std::string operator()(const order::Copy& copy) const { return words_of(copy.from) + words_of(copy.to); }

    std::string operator()(const order::Paste& paste) const {
        return words_of(paste.corner) + words_of(paste.turn, paste.with_air);
    }

    std::string operator()(const order::Move& move) const {
        return words_of(move.from) + words_of(move.to) + words_of(move.corner) + words_of(move.turn, move.with_air);
    }

    std::string operator()(const order::Stack& stack) const {
        return fmt::format("{}{} {} {}{}", words_of(stack.from), words_of(stack.to), name_of(stack.direction),
                           stack.count, words_of({}, stack.with_air));
    }

    std::string operator()(const Brush& brush) const {
        return fmt::format(" {}{} {}{}{} {}", name_of(brush.kind), words_of(brush.centre), brush.radius,
                           brush.kind == BrushKind::paint ? words_for(brush.mix) : "",
                           brush.kind == BrushKind::trees ? " " + (brush.tree.empty() ? "native" : brush.tree) : "",
                           brush.strength);
    }

    std::string operator()(order::Undo /*undo*/) const { return ""; }
    std::string operator()(order::Redo /*redo*/) const { return ""; }
};

} // namespace

std::string tool_name(const ToolOrder& order) {
    constexpr std::array names{"fill", "hollow", "copy", "paste", "move", "stack", "brush", "undo", "redo"};
    constexpr std::array figures{"fill", "walls", "line", "sphere", "cylinder"};
    static_assert(names.size() == std::variant_size_v<ToolOrder>);
    if (const auto* fill = std::get_if<order::Fill>(&order)) {
        return fill->only.empty() ? figures.at(static_cast<size_t>(fill->figure.kind)) : "replace";
    }
    return names.at(order.index());
}

std::string command_line(const ToolOrder& order, const BlockRegistry& blocks) {
    return tool_name(order) + std::visit(ArgumentWriter{blocks}, order);
}

} // namespace farvox::server
