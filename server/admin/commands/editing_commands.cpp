// The commands of the building tools that fill figures and copy boxes.

#include "common/base/text.hpp"
#include "common/building/limits.hpp"
#include "common/building/roof.hpp"
#include "server/admin/arguments.hpp"
#include "server/admin/command_parts.hpp"
#include "server/admin/parsing/values.hpp"
#include "server/admin/tool_command.hpp"

#include <fmt/format.h>

namespace farvox::server {
namespace {

// Of a radius, a height or a distance. The box that it makes has limits of its own.
constexpr int64_t longest_measure = 1'000'000;

struct ToolOptions {
    BoxTurn turn;
    bool with_air = true;
    bool hollow = false;
    uint8_t axis = 1;

    // Whatever order they are typed in, it is mirrored first.
    void take(std::string_view word) {
        constexpr std::array<std::string_view, 4> by_quarters{"0", "90", "180", "270"};
        const auto* angle = std::ranges::find(by_quarters, word == "-90" ? "270" : word);
        const auto quarters = word == "flip" ? 2 : angle - by_quarters.begin();
        turn.quarters = static_cast<uint8_t>((turn.quarters + quarters) % 4);
        turn.mirrored = turn.mirrored != (word == "mirror" || word == "flip");
        with_air = with_air && word != "noair";
        hollow = hollow || word == "hollow";
        axis = word == "x" ? 0 : word == "z" ? 2 : axis;
    }
};

// The last words of a line, each one of `words`.
Argument<ToolOptions> options_argument(const std::vector<std::string>& words) {
    const auto read = [words](ParseContext& context) -> Result<ToolOptions> {
        const bool turns = std::ranges::count(words, "90") > 0;
        ToolOptions options;
        while (!context.words.empty()) {
            const std::string typed = fold_case(context.words.take());
            const std::string word = typed.substr(typed.starts_with("--") ? 2 : 0);
            if (std::ranges::count(words, word) > 0 || (turns && (word == "0" || word == "-90"))) {
                options.take(word);
            } else if (!turns || (word != "turn" && word != "rotate") || context.words.empty()) {
                return fail("the last word can only be {}, not \"{}\"", fmt::join(words, " or "), typed);
            }
        }
        return options;
    };
    return Argument<ToolOptions>(fmt::to_string(fmt::join(words, "|")), ArgumentKind::word, read)
        .offering(words)
        .optional();
}

Argument<Face> direction_argument() {
    std::vector<std::string> names(all_faces.size());
    std::ranges::transform(all_faces, names.begin(), [](Face face) { return std::string(name_of(face)); });
    const auto read = [names](ParseContext& context) -> Result<Face> {
        const size_t index = FARVOX_TRY(parse_choice(context.words.take(), {names.begin(), names.end()}));
        return all_faces.at(index);
    };
    return Argument<Face>("DIRECTION", ArgumentKind::word, read).offering(names);
}

Result<AnswersLater> fill_figure(Toolbox& tools, const Call& call, const Figure& figure, const Mix& mix) {
    return use_tool(tools, call, order::Fill{.figure = figure, .mix = mix, .seed = tools.next_seed()});
}

auto figure_filler(Toolbox& tools, FigureKind kind) {
    return
        [&tools, kind](const Call& call, BlockPos from, BlockPos to, const Mix& mix, const ToolOptions& options = {}) {
            return fill_figure(tools, call, {kind, from, to, options.hollow, options.axis}, mix);
        };
}

Result<AnswersLater> replace_in_box(Toolbox& tools, const Call& call, BlockPos from, BlockPos to,
                                    const std::vector<bool>& replaced, const Mix& mix) {
    order::Fill fill{.figure = {FigureKind::box, from, to}, .mix = mix, .seed = tools.next_seed()};
    for (size_t state = 0; state < replaced.size(); ++state) {
        if (replaced[state]) {
            fill.only.push_back(static_cast<StateId>(state));
        }
    }
    return use_tool(tools, call, std::move(fill));
}

Result<AnswersLater> hollow_box(Toolbox& tools, const Call& call, BlockPos from, BlockPos to, const Mix& mix) {
    return use_tool(tools, call, order::Hollow{from, to, mix, tools.next_seed()});
}

Result<AnswersLater> make_sphere(Toolbox& tools, const Call& call, BlockPos centre, int64_t radius, const Mix& mix,
                                 const ToolOptions& options) {
    return fill_figure(tools, call, Figure::sphere(centre, static_cast<int32_t>(radius), options.hollow), mix);
}

Result<AnswersLater> make_cylinder(Toolbox& tools, const Call& call, BlockPos base, int64_t radius, int64_t height,
                                   const Mix& mix, const ToolOptions& options) {
    return fill_figure(
        tools, call, Figure::cylinder(base, static_cast<int32_t>(radius), static_cast<int32_t>(height), options.hollow),
        mix);
}

Result<AnswersLater> build_roof(const CommandParts& parts, const Call& call, RoofPlan plan) {
    plan.seed = parts.tools.next_seed();
    const Blueprint roof = FARVOX_TRY(roof_blueprint(plan, parts.blocks));
    return use_tool(parts.tools, call, order::Paste{plan.corner()},
                    std::make_shared<const Clipboard>(clipboard_of(roof, parts.blocks)));
}

Result<AnswersLater> hipped_roof(const CommandParts& parts, const Call& call, BlockPos from, BlockPos to,
                                 const Mix& mix) {
    return build_roof(parts, call, {Cuboid::around(from, to), RoofForm::hipped, mix});
}

Result<AnswersLater> gabled_roof(const CommandParts& parts, const Call& call, BlockPos from, BlockPos to,
                                 const Mix& mix, StateId gable, const ToolOptions& options) {
    const Cuboid house = Cuboid::around(from, to);
    const std::array by_axis{RoofForm::ridge_along_x, ridge_along_longer_side(house), RoofForm::ridge_along_z};
    return build_roof(parts, call, {house, by_axis.at(options.axis), mix, gable});
}

Result<AnswersLater> copy_box(Toolbox& tools, const Call& call, BlockPos from, BlockPos to) {
    return use_tool(tools, call, order::Copy{from, to});
}

Result<AnswersLater> paste_box(Toolbox& tools, const Call& call, BlockPos corner, const ToolOptions& options) {
    return use_tool(tools, call, order::Paste{corner, options.turn, options.with_air});
}

Result<AnswersLater> move_box(Toolbox& tools, const Call& call, BlockPos from, BlockPos to, BlockPos corner,
                              const ToolOptions& options) {
    return use_tool(tools, call, order::Move{from, to, corner, options.turn, options.with_air});
}

Result<AnswersLater> shift_box(Toolbox& tools, const Call& call, BlockPos from, BlockPos to, Face direction,
                               int64_t distance, const ToolOptions& options) {
    const BlockPos corner = moved_by(Cuboid::around(from, to).low, distance * step_of(direction, 0),
                                     distance * step_of(direction, 1), distance * step_of(direction, 2));
    return move_box(tools, call, from, to, corner, options);
}

Result<AnswersLater> stack_box(Toolbox& tools, const Call& call, BlockPos from, BlockPos to, Face direction,
                               int64_t count, const ToolOptions& options) {
    return use_tool(tools, call, order::Stack{from, to, direction, static_cast<int32_t>(count), options.with_air});
}

Answer show_quota(const Toolbox& tools, const Call& call) {
    return tools.describe_quota(tools.find_player(call.caller.name));
}

std::vector<Command> figure_commands(const CommandParts& parts) {
    using enum Effect;
    Toolbox& tools = parts.tools;
    const Argument<BlockPos> from = arg::position().after("from");
    const Argument<BlockPos> to = arg::position().after("to");
    const Argument<Mix> mix = arg::mix(parts.blocks).after("with");
    const Argument<int64_t> radius = arg::integer("RADIUS", 0, longest_measure);
    const Argument<ToolOptions> hollow = options_argument({"hollow"});
    return {
        {"fill",
         Role::builder,
         {form("Fill a box, both corners included", stores, figure_filler(tools, FigureKind::box), from, to, mix)}},
        {"replace",
         Role::builder,
         {form("Change one kind of block in a box into another", stores, given(replace_in_box, tools), from, to,
               arg::block_pattern(parts.blocks, "FROM"), arg::mix(parts.blocks, "TO").after("with"))}},
        {"walls",
         Role::builder,
         {form("Build the four upright sides of a box", stores, figure_filler(tools, FigureKind::walls), from, to,
               mix)}},
        {"roof",
         Role::builder,
         {form("Set a hipped roof on a box", stores, given(hipped_roof, parts), from, to, mix),
          form("Set one with gables of another block, and its ridge along x or z", stores, given(gabled_roof, parts),
               from, to, mix, arg::block(parts.blocks, "GABLE"), options_argument({"x", "z"}))}},
        {"hollow",
         Role::builder,
         {form("Build a box's six sides and empty it; without a block, carve out what stands in it", stores,
               given(hollow_box, tools), from, to, mix.optional())}},
        {"line",
         Role::builder,
         {form("Draw a line between two blocks", stores, figure_filler(tools, FigureKind::line), from, to, mix)}},
        {"sphere",
         Role::builder,
         {form("Build a sphere around a block", stores, given(make_sphere, tools), arg::position(), radius, mix,
               hollow),
          form("Build the one that fits a box", stores, figure_filler(tools, FigureKind::sphere), from, to, mix,
               hollow)}},
        {"cylinder",
         Role::builder,
         {form("Build an upright cylinder from a block upwards", stores, given(make_cylinder, tools), arg::position(),
               radius, arg::integer("HEIGHT", 1, longest_measure), mix, hollow),
          form("Build the one that fits a box, upright or along x or z", stores,
               figure_filler(tools, FigureKind::cylinder), from, to, mix, options_argument({"hollow", "x", "z"}))}},
    };
}

std::vector<Command> copying_commands(const CommandParts& parts) {
    using enum Effect;
    Toolbox& tools = parts.tools;
    const Argument<BlockPos> from = arg::position().after("from");
    const Argument<BlockPos> to = arg::position().after("to");
    const Argument<ToolOptions> turning = options_argument({"noair", "90", "180", "270", "mirror", "flip"});
    return {
        {"copy",
         Role::builder,
         {form("Copy a box, with its signs and chests", acts, given(copy_box, tools), from, to)}},
        {"paste",
         Role::builder,
         {form("Put your copy down with its lowest corner there", stores, given(paste_box, tools), arg::position(),
               turning)}},
        {"move",
         Role::builder,
         {form("Move a box so that its lowest corner is at the third place", stores, given(move_box, tools), from, to,
               to, turning),
          form("Move it by some blocks", stores, given(shift_box, tools), from, to, direction_argument(),
               arg::integer("BLOCKS", 1, longest_measure), turning)}},
        {"stack",
         Role::builder,
         {form("Repeat a box side by side", stores, given(stack_box, tools), from, to, direction_argument(),
               arg::integer("COUNT", 1, limits::stack_copies), options_argument({"noair"}))}},
        {"quota",
         Role::builder,
         {form("Say how many blocks your tools may still change", reads, given(show_quota, tools))}},
    };
}

} // namespace

std::vector<Command> editing_commands(const CommandParts& parts) {
    std::vector<Command> commands = figure_commands(parts);
    std::ranges::move(copying_commands(parts), std::back_inserter(commands));
    return commands;
}

} // namespace farvox::server
