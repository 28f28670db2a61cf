// The command of the brushes.

#include "common/base/text.hpp"
#include "common/building/limits.hpp"
#include "server/admin/arguments.hpp"
#include "server/admin/command_parts.hpp"
#include "server/admin/parsing/names.hpp"
#include "server/admin/parsing/values.hpp"
#include "server/admin/tool_command.hpp"

namespace farvox::server {
namespace {

constexpr std::string_view native_trees = "native";
constexpr int64_t usual_brush_strength = 2;

// One of these kinds. Its errors name them all, since each kind has a form of its own.
Argument<BrushKind> brush_argument(const std::vector<BrushKind>& kinds) {
    std::vector<std::string> names;
    std::string label;
    for (const BrushKind kind : kinds) {
        names.emplace_back(name_of(kind));
        label += (label.empty() ? "" : "|") + names.back();
    }
    const auto read = [kinds](ParseContext& context) -> Result<BrushKind> {
        using enum BrushKind;
        const size_t index = FARVOX_TRY(parse_choice(
            context.words.peek(), {name_of(raise), name_of(lower), name_of(smooth), name_of(paint), name_of(trees)}));
        if (std::ranges::count(kinds, static_cast<BrushKind>(index)) == 0) {
            return fail("that is another brush");
        }
        context.words.take();
        return static_cast<BrushKind>(index);
    };
    return Argument<BrushKind>(label, ArgumentKind::word, read).offering(names);
}

// Empty for those of the biome, which a number in its place also stands for.
Argument<std::string> tree_argument(const Toolbox& tools) {
    const auto read = [&tools](ParseContext& context) {
        if (context.words.take_if(native_trees) || parse_decimal(context.words.peek())) {
            return std::string();
        }
        const auto is_known = [&](std::string_view name) { return std::ranges::count(tools.tree_kinds(), name) > 0; };
        return read_catalogue_name(context.words, is_known).name;
    };
    return Argument<std::string>("TREE", ArgumentKind::word, read).offering([&tools] { return tools.tree_kinds(); });
}

Result<AnswersLater> dab(Toolbox& tools, const Call& call, Brush brush, int64_t radius, int64_t strength) {
    brush.radius = static_cast<int32_t>(radius);
    brush.strength = static_cast<int32_t>(strength);
    brush.seed = tools.next_seed();
    return use_tool(tools, call, std::move(brush));
}

Result<AnswersLater> shape_ground(Toolbox& tools, const Call& call, BrushKind kind, BlockPos centre, int64_t radius,
                                  int64_t strength) {
    return dab(tools, call, {.kind = kind, .centre = centre}, radius, strength);
}

Result<AnswersLater> paint_ground(Toolbox& tools, const Call& call, BrushKind kind, BlockPos centre, int64_t radius,
                                  const Mix& mix, int64_t depth) {
    return dab(tools, call, {.kind = kind, .centre = centre, .mix = mix}, radius, depth);
}

Result<AnswersLater> plant_trees(Toolbox& tools, const Call& call, BrushKind kind, BlockPos centre, int64_t radius,
                                 const std::string& tree, int64_t density) {
    return dab(tools, call, {.kind = kind, .centre = centre, .tree = tree}, radius, density);
}

} // namespace

std::vector<Command> brush_commands(const CommandParts& parts) {
    using enum BrushKind;
    const Argument<int64_t> radius = arg::integer("RADIUS", 0, limits::brush_radius);
    const auto strength = [](const char* label, int64_t usual) {
        return arg::integer(label, 1, limits::brush_strength).optional(usual);
    };
    return {{"brush",
             Role::builder,
             {form("Shape the ground around a block", Effect::stores, given(shape_ground, parts.tools),
                   brush_argument({raise, lower, smooth}), arg::position(), radius,
                   strength("STRENGTH", usual_brush_strength)),
              form("Paint it", Effect::stores, given(paint_ground, parts.tools), brush_argument({paint}),
                   arg::position(), radius, arg::mix(parts.blocks).after("with"), strength("DEPTH", 1)),
              form("Plant trees on it: one kind, or the biome's own", Effect::stores, given(plant_trees, parts.tools),
                   brush_argument({trees}), arg::position(), radius, tree_argument(parts.tools).optional(),
                   strength("DENSITY", usual_brush_strength))}}};
}

} // namespace farvox::server
