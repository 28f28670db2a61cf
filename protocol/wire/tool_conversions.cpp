#include "protocol/wire/tool_conversions.hpp"

#include "common/building/limits.hpp"

namespace farvox {

message::BlueprintPart message::BlueprintPart::next(RequestId id, ByteView whole, size_t& sent) {
    const ByteView part = whole.subspan(sent, std::min(whole.size() - sent, limits::blueprint_part_bytes));
    sent += part.size();
    return {id, static_cast<uint32_t>(whole.size()), {part.begin(), part.end()}};
}

namespace wire {
namespace {

static_assert(static_cast<int>(fb::FigureKind::MAX) == static_cast<int>(FigureKind::cylinder));
static_assert(static_cast<int>(fb::BrushKind::MAX) == static_cast<int>(BrushKind::trees));

struct OrderWriter {
    Builder& builder;
    const message::UseTool& use;

    template <typename Table>
    flatbuffers::Offset<fb::UseTool> wrap(flatbuffers::Offset<Table> order) const {
        return fb::CreateUseTool(builder, use.id, fb::ToolOrderTraits<Table>::enum_value, order.Union());
    }

    auto write(const Mix& mix) const {
        return write_structs(builder, mix, [](MixPart part) { return fb::MixPart(part.state, part.weight); });
    }

    auto operator()(const order::Fill& fill) const {
        const Figure& figure = fill.figure;
        const std::array corners{to_wire(figure.from), to_wire(figure.to)};
        const auto mix = write(fill.mix);
        const auto only = builder.CreateVector(fill.only);
        return wrap(fb::CreateFillTool(builder, static_cast<fb::FigureKind>(figure.kind), &corners.front(),
                                       &corners.back(), figure.hollow, figure.axis, mix, only, fill.seed));
    }

    auto operator()(const order::Hollow& hollow) const {
        const std::array corners{to_wire(hollow.from), to_wire(hollow.to)};
        return wrap(fb::CreateHollowTool(builder, &corners.front(), &corners.back(), write(hollow.mix), hollow.seed));
    }

    auto operator()(const order::Copy& copy) const {
        const std::array corners{to_wire(copy.from), to_wire(copy.to)};
        return wrap(fb::CreateCopyTool(builder, &corners.front(), &corners.back(), use.download));
    }

    auto operator()(const order::Paste& paste) const {
        const fb::BlockPos corner = to_wire(paste.corner);
        const fb::BoxTurn turn(paste.turn.quarters, paste.turn.mirrored);
        const BlueprintId blueprint = paste.blueprint.value_or(BlueprintId());
        return wrap(fb::CreatePasteTool(builder, &corner, &turn, paste.with_air, blueprint.size, blueprint.hash));
    }

    auto operator()(const order::Move& move) const {
        const std::array corners{to_wire(move.from), to_wire(move.to)};
        const fb::BlockPos corner = to_wire(move.corner);
        const fb::BoxTurn turn(move.turn.quarters, move.turn.mirrored);
        return wrap(fb::CreateMoveTool(builder, &corners.front(), &corners.back(), &corner, &turn, move.with_air));
    }

    auto operator()(const order::Stack& stack) const {
        const std::array corners{to_wire(stack.from), to_wire(stack.to)};
        return wrap(fb::CreateStackTool(builder, &corners.front(), &corners.back(),
                                        static_cast<fb::Direction>(stack.direction), stack.count, stack.with_air));
    }

    auto operator()(const Brush& brush) const {
        const fb::BlockPos centre = to_wire(brush.centre);
        const auto mix = write(brush.mix);
        const auto tree = builder.CreateString(brush.tree);
        return wrap(fb::CreateBrushTool(builder, static_cast<fb::BrushKind>(brush.kind), &centre, brush.radius,
                                        brush.strength, mix, tree, brush.seed, brush.continues));
    }

    auto operator()(order::Undo /*undo*/) const { return wrap(fb::CreateUndoTool(builder)); }
    auto operator()(order::Redo /*redo*/) const { return wrap(fb::CreateRedoTool(builder)); }
};

// A mix that is merely too long gets an answer rather than a closed link.
Mix read_mix(const flatbuffers::Vector<const fb::MixPart*>* mix, Checker& check) {
    return check.structs(mix, limits::keys_per_message, [](const fb::MixPart& part) {
        return MixPart{part.state(), part.weight()};
    });
}

BoxTurn read_turn(const fb::BoxTurn* turn) {
    return turn != nullptr ? BoxTurn{static_cast<uint8_t>(turn->quarters() % 4), turn->mirrored()} : BoxTurn();
}

order::Fill read_fill(const fb::FillTool& fill, Checker& check) {
    order::Fill plain{.figure = {static_cast<FigureKind>(fill.figure()), from_wire(*fill.first()),
                                 from_wire(*fill.second()), fill.hollow(), fill.axis()},
                      .mix = read_mix(fill.mix(), check),
                      .seed = fill.seed()};
    if (fill.only() != nullptr && check.require(fill.only()->size() <= limits::replaced_states, "a list is too long")) {
        plain.only.assign(fill.only()->begin(), fill.only()->end());
    }
    return plain;
}

std::optional<ToolOrder> read_order(const fb::UseTool& use, Checker& check) {
    if (const auto* fill = use.order_as_FillTool(); fill != nullptr && fill->figure() <= fb::FigureKind::MAX) {
        return read_fill(*fill, check);
    }
    if (const auto* hollow = use.order_as_HollowTool()) {
        return order::Hollow{from_wire(*hollow->first()), from_wire(*hollow->second()), read_mix(hollow->mix(), check),
                             hollow->seed()};
    }
    if (const auto* copy = use.order_as_CopyTool()) {
        return order::Copy{from_wire(*copy->first()), from_wire(*copy->second())};
    }
    if (const auto* paste = use.order_as_PasteTool()) {
        const BlueprintId blueprint{paste->blueprint_hash(), paste->blueprint_size()};
        return order::Paste{from_wire(*paste->corner()), read_turn(paste->turn()), paste->with_air(),
                            blueprint.size > 0 ? std::optional(blueprint) : std::nullopt};
    }
    if (const auto* move = use.order_as_MoveTool()) {
        return order::Move{from_wire(*move->first()), from_wire(*move->second()), from_wire(*move->corner()),
                           read_turn(move->turn()), move->with_air()};
    }
    if (const auto* stack = use.order_as_StackTool(); stack != nullptr && stack->direction() <= fb::Direction::MAX) {
        return order::Stack{from_wire(*stack->first()), from_wire(*stack->second()),
                            static_cast<Face>(stack->direction()), stack->count(), stack->with_air()};
    }
    if (const auto* brush = use.order_as_BrushTool(); brush != nullptr && brush->kind() <= fb::BrushKind::MAX) {
        return Brush{
            static_cast<BrushKind>(brush->kind()), from_wire(*brush->centre()), brush->radius(), brush->strength(),
            read_mix(brush->mix(), check),         check.name(brush->tree()),   brush->seed(),   brush->continues()};
    }
    if (use.order_as_UndoTool() != nullptr) {
        return order::Undo();
    }
    return use.order_as_RedoTool() != nullptr ? std::optional<ToolOrder>(order::Redo()) : std::nullopt;
}

} // namespace

flatbuffers::Offset<fb::UseTool> write_tool(Builder& builder, const message::UseTool& use) {
    FARVOX_ASSERT(use.order.has_value());
    return std::visit(OrderWriter{builder, use}, *use.order);
}

message::UseTool read_tool(const fb::UseTool& use, Checker& check) {
    const fb::CopyTool* copy = use.order_as_CopyTool();
    return {use.id(), read_order(use, check), copy != nullptr && copy->download()};
}

flatbuffers::Offset<fb::BlueprintPart> write_blueprint_part(Builder& builder, const message::BlueprintPart& part) {
    return fb::CreateBlueprintPart(builder, part.id, part.size, builder.CreateVector(part.data));
}

message::BlueprintPart read_blueprint_part(const fb::BlueprintPart& part, Checker& check) {
    const ByteView data(part.data()->data(), part.data()->size());
    const bool is_sound = check.require(!data.empty() && data.size() <= limits::blueprint_part_bytes &&
                                            part.size() <= limits::blueprint_bytes,
                                        "a part of a blueprint is empty or too large");
    return {part.id(), part.size(), is_sound ? Bytes(data.begin(), data.end()) : Bytes()};
}

flatbuffers::Offset<fb::ToolReport> write_tool_report(Builder& builder, const ToolReport& report) {
    std::string names;
    for (const std::string& name : report.unknown_names) {
        names += name + '\n';
    }
    return fb::CreateToolReport(builder, report.changed, report.protected_blocks, report.spared, report.unknown,
                                write_if_any(builder, names), report.quota_left.value_or(-1), report.retry_seconds);
}

ToolReport read_tool_report(const fb::ToolReport& report, Checker& check) {
    ToolReport plain{.changed = report.changed(),
                     .protected_blocks = report.protected_blocks(),
                     .spared = report.spared(),
                     .unknown = report.unknown(),
                     .quota_left = report.quota_left() >= 0 ? std::optional(report.quota_left()) : std::nullopt,
                     .retry_seconds = report.retry_seconds()};
    const std::string names = check.text(report.unknown_names(), limits::server_text_bytes);
    for (const std::string_view name : split(names, '\n')) {
        if (!name.empty() && plain.unknown_names.size() < limits::reported_unknown_blocks) {
            plain.unknown_names.push_back(escape_controls(name));
        }
    }
    return plain;
}

flatbuffers::Offset<fb::WantTranslation> write_translation_wish(Builder& builder,
                                                                const message::WantTranslation& want) {
    const auto blocks = builder.CreateVectorOfStrings(want.blocks);
    return fb::CreateWantTranslation(builder, want.id, want.data_version, blocks,
                                     builder.CreateVectorOfStrings(want.items));
}

// Names can share one string, so the message's own size does not bound their sum.
message::WantTranslation read_translation_wish(const fb::WantTranslation& want, Checker& check) {
    size_t bytes_left = limits::translated_name_bytes;
    const auto read_name = [&](const flatbuffers::String& name) {
        std::string plain = check.text(&name, std::min(bytes_left, limits::translated_text_bytes));
        bytes_left -= plain.size();
        return plain;
    };
    message::WantTranslation plain{want.id(), want.data_version(),
                                   check.list(want.blocks(), limits::translated_names, read_name)};
    plain.items = check.list(want.items(), limits::translated_names - plain.blocks.size(), read_name);
    return plain;
}

flatbuffers::Offset<fb::Translations> write_translations(Builder& builder, const message::Translations& answer) {
    const auto blocks = write_tables(builder, answer.blocks, [&](const Translation& block) {
        const auto source = builder.CreateSharedString(block.source.substr(0, limits::translated_text_bytes));
        return fb::CreateTranslatedBlock(builder, block.state, static_cast<fb::NameMatch>(block.grade.match),
                                         block.grade.same_shape, block.grade.like_material, source);
    });
    const auto items = builder.CreateVector(answer.items);
    return fb::CreateTranslations(builder, answer.id, blocks, items, write_if_any(builder, answer.refusal));
}

message::Translations read_translations(const fb::Translations& answer, Checker& check) {
    const auto read_block = [&](const fb::TranslatedBlock& block) {
        return Translation{block.state(),
                           {known_or(block.match(), Match::stand_in), block.same_shape(), block.like_material()},
                           escape_controls(check.text(block.source(), limits::translated_text_bytes))};
    };
    message::Translations plain{.id = answer.id(),
                                .blocks = check.list(answer.blocks(), limits::translated_names, read_block),
                                .refusal = escape_controls(check.text(answer.refusal(), limits::server_text_bytes))};
    if (check.require(answer.items()->size() <= limits::translated_names, "a list is too long")) {
        plain.items.assign(answer.items()->begin(), answer.items()->end());
    }
    return plain;
}

} // namespace wire
} // namespace farvox
