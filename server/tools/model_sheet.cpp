#include "server/tools/model_sheet.hpp"

#include "server/content/mods/mod_names.hpp"
#include "server/tools/png_file.hpp"
#include "server/tools/sheet_painter.hpp"

#include <fmt/ranges.h>

namespace farvox::server {
namespace {

constexpr int sheet_columns = 8;
constexpr int most_sheet_rows = 256;

struct Figure {
    std::string name;
    ModelAsset asset;
    float span = 0;
    std::vector<std::pair<glm::ivec2, ModelView>> cells;
};

Result<std::vector<const EntityKind*>> chosen_kinds(const EntityKinds& kinds, std::string_view mod,
                                                    std::span<const std::string> names) {
    std::vector<const EntityKind*> own;
    std::vector<std::string_view> own_names;
    for (const EntityKind& kind : kinds.all()) {
        if (mod_of_name(kind.name) == mod) {
            own.push_back(&kind);
            own_names.push_back(kind.name);
        }
    }
    std::vector<const EntityKind*> named;
    for (const std::string& name : names) {
        const std::optional<KindId> prefixed = kinds.find(fmt::format("{}:{}", mod, name));
        const std::optional<KindId> kind = prefixed ? prefixed : kinds.find(name);
        if (!kind) {
            return fail(ErrorCode::not_found, "there is no kind '{}'; {} has: {}", name, mod,
                        own.empty() ? "none" : fmt::to_string(fmt::join(own_names, ", ")));
        }
        named.push_back(&kinds[*kind]);
    }
    if (own.empty() && named.empty()) {
        return fail(ErrorCode::not_found, "{} has no creatures", mod);
    }
    return named.empty() ? own : named;
}

// The side of a cell, in blocks, that holds the model at rest with room to move.
float span_of(const EntityModel& model) {
    std::vector<glm::mat4> places;
    pose_model(model, glm::mat4(1), {}, {}, places);
    float span = 0.25F;
    for (size_t part = 0; part < places.size(); ++part) {
        const auto include = [&](const glm::vec3& point) {
            const glm::vec3 placed = glm::abs(places[part] * glm::vec4(point, 1));
            span = std::max({span, 2.15F * placed.x, 1.4F * placed.y, 2.15F * placed.z});
        };
        for (const ModelBox& box : model.parts[part].boxes) {
            include(box.low);
            include(box.high);
        }
        for (const ModelTriangle& triangle : model.parts[part].triangles) {
            std::ranges::for_each(triangle.corners, include, &ModelVertex::position);
        }
    }
    return span;
}

std::vector<ModelView> still_views(const Figure& figure) {
    const EntityModel& model = figure.asset.model;
    std::vector<ModelView> views;
    const auto add = [&](std::string label, float yaw = 40, float tilt = 14) -> ModelView& {
        return views.emplace_back(ModelView{
            .yaw_degrees = yaw, .tilt_degrees = tilt, .options = model.usual_options, .label = std::move(label)});
    };
    add(figure.name);
    add("side", 90, 0);
    add("front", 0, 0);
    add("behind", 145, 28);
    add("young, turned").posture = {.head_degrees = {40, 10}, .size = 0.5F};
    for (const std::string& option : model.options) {
        const bool is_usual = (model.usual_options & model.option(option)) != 0;
        add((is_usual ? "no " : "") + option).options ^= model.option(option);
    }
    for (size_t coat = 1; coat < model.coats.size(); ++coat) {
        add(model.coats[coat].name).coat = coat;
    }
    return views;
}

// A pose is shown once.
std::vector<ModelView> animation_views(const EntityModel& model, uint8_t index) {
    const Animation& animation = model.animations[index];
    const bool moves = !animation.tracks.empty() || std::ranges::any_of(animation.channels, [](const auto& channel) {
        return std::max({channel.rotations.size(), channel.offsets.size(), channel.scales.size()}) > 1;
    });
    std::vector<ModelView> views;
    for (int frame = 0; frame < (moves ? sheet_columns : 1); ++frame) {
        views.push_back({.yaw_degrees = 62,
                         .tilt_degrees = 10,
                         .playing = {{{index, static_cast<float>(frame) / (sheet_columns - 1), 1}}},
                         .options = model.usual_options,
                         .label = frame == 0 ? animation.name : ""});
    }
    return views;
}

// Gives the figure its cells from a row on, and returns the row after them. A strip of frames has a row to itself.
int lay_out(Figure& figure, int row, bool still) {
    std::vector<ModelView> singles = still_views(figure);
    std::vector<ModelView> strips;
    for (size_t index = 0; !still && index < figure.asset.model.animations.size(); ++index) {
        const std::vector<ModelView> views = animation_views(figure.asset.model, static_cast<uint8_t>(index));
        std::ranges::copy(views, std::back_inserter(views.size() == 1 ? singles : strips));
    }
    for (const std::vector<ModelView>& views : {singles, strips}) {
        int place = 0;
        for (const ModelView& view : views) {
            figure.cells.emplace_back(glm::ivec2(place % sheet_columns, row + place / sheet_columns), view);
            ++place;
        }
        row += (place + sheet_columns - 1) / sheet_columns;
    }
    return row;
}

} // namespace

Result<> write_model_sheet(const EntityKinds& kinds, std::string_view mod, const SheetOptions& options) {
    FARVOX_TRY(check_png_name(options.out));
    const std::vector<const EntityKind*> chosen = FARVOX_TRY(chosen_kinds(kinds, mod, options.kinds));
    std::vector<Figure> figures;
    int rows = 0;
    for (const EntityKind* kind : chosen) {
        Figure& figure = figures.emplace_back(Figure{kind->name, {kind->model}});
        if (kind->traits.model_asset) {
            figure.asset = FARVOX_TRY(decode_model(*kind->traits.model_asset));
        }
        figure.span = span_of(figure.asset.model);
        rows = lay_out(figure, rows, options.still);
        if (rows > most_sheet_rows) {
            return fail("a sheet has at most {} rows; name fewer kinds, or add --still", most_sheet_rows);
        }
    }

    SheetPainter painter({sheet_columns, rows});
    for (const Figure& figure : figures) {
        for (const auto& [cell, view] : figure.cells) {
            painter.paint(cell, figure.asset, view, figure.span);
        }
    }
    FARVOX_TRY(write_png(options.out, painter.size(), painter.pixels()));
    fmt::print("wrote {}\n", options.out);
    return {};
}

} // namespace farvox::server
