#include "server/terrain/places/drawing_reader.hpp"

#include "common/base/text.hpp"
#include "server/terrain/noise/curves.hpp"
#include "server/terrain/places/limits.hpp"

#include <glm/common.hpp>

#include <numbers>

namespace farvox::server::placing {
namespace {

constexpr float max_coordinate = limits::piece_height;
constexpr float max_shape_radius = limits::piece_width / 2.0F;
constexpr int max_copies = limits::piece_height;

glm::vec3 read_point(const DataValue& list, float max = max_coordinate) {
    const std::vector<DataValue> parts = list.items(3, 3);
    return {parts[0].number(-max, max), parts[1].number(-max, max), parts[2].number(-max, max)};
}

BlockPos nearest_cell(glm::vec3 point) {
    return {nearest_integer(point.x), nearest_integer(point.y), nearest_integer(point.z)};
}

glm::vec3 point_of(BlockPos pos) {
    return {pos.x, pos.y, pos.z};
}

// Clockwise around the Y axis. The series gives the same bits on every machine, and whole quarters are exact.
glm::vec3 spun(glm::vec3 point, float degrees) {
    const int quarters = nearest_integer(degrees / 90);
    const float angle = (degrees - 90.0F * static_cast<float>(quarters)) * (std::numbers::pi_v<float> / 180);
    const float square = angle * angle;
    const float sine = angle * (1 - square / 6 * (1 - square / 20 * (1 - square / 42)));
    const float cosine = 1 - square / 2 * (1 - square / 12 * (1 - square / 30));
    point = {point.x * cosine - point.z * sine, point.y, point.x * sine + point.z * cosine};
    for (unsigned left = static_cast<unsigned>(quarters) % 4; left > 0; --left) {
        point = {-point.z, point.y, point.x};
    }
    return point;
}

// The cells whose centres are less than `radius` and a half from `centre`, along each axis.
Cuboid cells_around(glm::vec3 centre, glm::vec3 radius) {
    return Cuboid::around(nearest_cell(glm::floor(centre - radius - 0.5F) + 1.0F),
                          nearest_cell(glm::ceil(centre + radius + 0.5F) - 1.0F));
}

Cuboid bounds_of(const Stroke& shape) {
    const bool is_upright = shape.form == Stroke::Form::cylinder || shape.form == Stroke::Form::prism;
    glm::vec3 radius = shape.radius + shape.rough;
    if (is_upright || shape.form == Stroke::Form::limb) {
        const float widest = std::max(radius.x, radius.y);
        radius = {widest, is_upright ? 0 : widest, widest};
    }
    Cuboid bounds = cells_around(shape.points[0], radius);
    for (const glm::vec3 point : shape.points) {
        bounds = bounds.joined(cells_around(point, radius));
    }
    if (shape.half != 0) {
        (shape.half > 0 ? bounds.low : bounds.high).y = nearest_integer(shape.points[0].y);
    }
    return bounds;
}

// A copy of a shape, turned and then moved. A box and an ellipsoid keep their sides along the axes.
Stroke copy_of(Stroke shape, float degrees, glm::vec3 shift) {
    shape.quarters = nearest_integer(degrees / 90) & 3;
    for (glm::vec3& point : shape.points) {
        point = spun(point, degrees) + shift;
    }
    if (shape.form == Stroke::Form::box || shape.form == Stroke::Form::ellipsoid) {
        shape.radius =
            shape.quarters % 2 == 0 ? shape.radius : glm::vec3(shape.radius.z, shape.radius.y, shape.radius.x);
    }
    if (shape.form == Stroke::Form::box) {
        shape.points[0] = point_of(nearest_cell(shape.points[0] - shape.radius)) + shape.radius;
    }
    shape.bounds = bounds_of(shape);
    return shape;
}

// One radius for both ends, or one for each.
glm::vec3 read_taper(const DataValue& value) {
    const std::vector<DataValue> ends = value.is_list() ? value.items(2, 2) : std::vector{value, value};
    return {ends[0].number(0, max_shape_radius), ends[1].number(0, max_shape_radius), 0};
}

Stroke read_box(const DataValue& list) {
    const std::vector<DataValue> parts = list.items(6, 6);
    const auto corner = [&](size_t first) {
        const auto part = [&](size_t at) { return parts[at].integer(-limits::piece_height, limits::piece_height); };
        return point_of({part(first), part(first + 1), part(first + 2)});
    };
    const glm::vec3 one = corner(0);
    const glm::vec3 other = corner(3);
    return {.points = {(one + other) / 2.0F}, .radius = glm::abs(other - one) / 2.0F};
}

Stroke read_upright(const DataValue& table, bool is_cone) {
    glm::vec3 base = read_point(table[is_cone ? "cone" : "cylinder"]);
    base.y = static_cast<float>(nearest_integer(base.y));
    const int height = table["height"].integer(-limits::piece_height, limits::piece_height);
    if (height == 0) {
        table["height"].reject("must not be 0");
    }
    Stroke shape{.form = table["square"].flag_or(false) ? Stroke::Form::prism : Stroke::Form::cylinder,
                 .points = {base, base + point_of({0, height > 0 ? height - 1 : height + 1, 0})},
                 .radius = read_taper(table["radius"])};
    shape.radius.y = is_cone && !table["radius"].is_list() ? 0 : shape.radius.y;
    return shape;
}

Stroke read_ellipsoid(const DataValue& table) {
    const DataValue radius = table["radius"];
    const std::vector<DataValue> radii = radius.is_list() ? radius.items(3, 3) : std::vector{radius, radius, radius};
    const auto along = [&](size_t axis) { return radii[axis].number(0, max_shape_radius); };
    return {.form = Stroke::Form::ellipsoid,
            .points = {read_point(table["ellipsoid"])},
            .radius = glm::vec3{along(0), along(1), along(2)},
            .half = table["half"] ? 1 - 2 * static_cast<int>(table["half"].choice({"top", "bottom"})) : 0};
}

Stroke read_form(const DataValue& table) {
    if (table["cell"]) {
        return {.points = {point_of(nearest_cell(read_point(table["cell"])))}};
    }
    if (table["box"]) {
        return read_box(table["box"]);
    }
    if (table["cylinder"] || table["cone"]) {
        return read_upright(table, !table["cylinder"]);
    }
    if (table["ellipsoid"]) {
        return read_ellipsoid(table);
    }
    if (!table["limb"]) {
        table.reject("a shape has one of: cell, box, cylinder, cone, ellipsoid, limb");
    }
    Stroke limb{.form = Stroke::Form::limb, .radius = read_taper(table["radius"])};
    for (const DataValue& point : table["limb"].items(2, limits::place_list_items)) {
        limb.points.push_back(read_point(point));
    }
    return limb;
}

// A space draws nothing, so the layer is the box around the other characters: neither an indent nor what an editor does
// to the ends of the lines moves it.
std::vector<std::string> rows_of_lines(std::string_view text) {
    std::vector<std::string> rows;
    size_t left = std::string::npos;
    size_t right = 0;
    for (const std::string_view line : split(text, '\n')) {
        const std::string_view row = line.substr(0, line.find_last_not_of(" \t") + 1);
        left = std::min(left, row.find_first_not_of(" \t"));
        right = std::max(right, row.size());
        if (!row.empty() || !rows.empty()) {
            rows.emplace_back(row);
        }
    }
    while (!rows.empty() && rows.back().empty()) {
        rows.pop_back();
    }
    for (std::string& row : rows) {
        row.erase(0, left);
        row.resize(std::min<size_t>(right - left, limits::piece_width + 1), ' ');
    }
    return rows;
}

std::vector<std::string> read_rows(const DataValue& layer) {
    std::vector<std::string> rows;
    if (layer.is_list()) {
        std::ranges::transform(layer.items(1, limits::piece_width), std::back_inserter(rows), &DataValue::text);
        return rows;
    }
    std::string text = layer.text();
    std::erase(text, '\r');
    if (text.find('\n') != std::string::npos) {
        return rows_of_lines(text);
    }
    for (const std::string_view row : split(text, '|')) {
        rows.emplace_back(row);
    }
    return rows;
}

class DrawingReader {
public:
    DrawingReader(const Palette& palette, PaintReader& paints, Drawing& drawing)
        : palette_(palette), paints_(paints), drawing_(drawing) {}

    void add_shapes(const DataValue& list) {
        for (const DataValue& table : list.items()) {
            add_shape(table);
        }
    }

    void add_layers(const DataValue& list, int bottom) {
        for (const Laid& laid : read_stack(list, bottom, 0).layers) {
            const Layer& layer = *laid.layer;
            const bool has_room = !layer.drawn || add(list, {.form = Stroke::Form::sheet,
                                                             .bounds = moved_box(*layer.drawn, laid.quarters, laid.at),
                                                             .quarters = laid.quarters & 3,
                                                             .sheet = layer.sheet,
                                                             .points = {point_of(laid.at)}});
            if (!has_room) {
                return;
            }
            for (const auto& [entry, pos] : layer.marks) {
                add_mark(list, {entry, offset(rotated(pos, laid.quarters), laid.at), laid.quarters});
            }
        }
    }

private:
    struct Layer {
        std::shared_ptr<const Sheet> sheet;
        std::optional<Cuboid> drawn;
        std::vector<std::pair<PaletteEntryPtr, BlockPos>> marks;
    };

    struct Laid {
        std::shared_ptr<const Layer> layer;
        BlockPos at;
        int quarters = 0;
    };

    struct Stack {
        std::vector<Laid> layers;
        int height = 0; // where the next one would go
    };

    void add_shape(const DataValue& table) {
        constexpr float max_rough = 16;

        Stroke shape = read_form(table);
        const PaletteEntryPtr entry = table["cell"] ? paints_.entry(table["paint"], palette_) : nullptr;
        shape.paint = entry ? entry->paint : paints_.paint(table["paint"], palette_);
        shape.inside = table["inside"] ? paints_.paint(table["inside"], palette_) : air_paint;
        shape.hollow = table["hollow"].number_or(0, 0, max_shape_radius);
        shape.rough = table["rough"].number_or(0, 0, max_rough);
        for (const DataValue& paint : table["top"].is_text() ? std::vector{table["top"]} : short_list(table["top"])) {
            shape.top.push_back(paints_.paint(paint, palette_));
        }
        read_only(table["only"], shape);

        const int around = table["around"].integer_or(1, 1, max_copies);
        const int repeats = table["repeat"].integer_or(1, 1, max_copies);
        const glm::vec3 step = table["step"] ? read_point(table["step"]) : glm::vec3(0);
        const float spin = table["spin"].number_or(0, -360, 360);
        for (int copy = 0; copy < around * repeats; ++copy) {
            const int repeat = copy / around;
            const float bearing = 360.0F * static_cast<float>(copy % around) / static_cast<float>(around);
            const Stroke made = copy_of(shape, bearing + spin * static_cast<float>(repeat),
                                        spun(step * static_cast<float>(repeat), bearing));
            if (!add(table, made)) {
                return;
            }
            if (entry && entry->is_mark()) {
                add_mark(table, {entry, nearest_cell(made.points[0]), made.quarters});
            }
        }
    }

    void read_only(const DataValue& value, Stroke& shape) {
        if (!value) {
            return;
        }
        if (value.is_text() && (value.text() == "drawn" || value.text() == "empty")) {
            shape.only = value.text() == "drawn" ? Stroke::Only::drawn : Stroke::Only::empty;
        } else {
            shape.only = Stroke::Only::paint;
            shape.only_paint = paints_.paint(value, palette_);
        }
    }

    // NOLINTNEXTLINE(misc-no-recursion): bounded by layer_group_depth
    Stack read_stack(const DataValue& list, int bottom, int depth) {
        if (depth > limits::layer_group_depth) {
            list.reject(fmt::format("groups of layers nest at most {} deep", limits::layer_group_depth));
            return {};
        }
        Stack stack;
        BlockPos at{0, bottom, 0};
        for (const DataValue& item : list.items()) {
            const bool is_table = item.is_table();
            const Stack part = is_table && item["layers"] ? read_stack(item["layers"], 0, depth + 1)
                                                          : Stack{{{read_layer(is_table ? item["rows"] : item)}}, 1};
            const int repeats = is_table ? item["repeat"].integer_or(1, 1, max_copies) : 1;
            const int turn = is_table ? item["turn"].integer_or(0, -3, 3) : 0;
            at = is_table && item["at"] ? nearest_cell(read_point(item["at"])) : at;
            for (int repeat = 0; repeat < repeats; ++repeat, at.y += part.height) {
                if (stack.layers.size() + part.layers.size() > limits::piece_strokes ||
                    std::abs(at.y) > limits::piece_height) {
                    item.reject(fmt::format("a piece has at most {} layers, within {} blocks of y = 0",
                                            limits::piece_strokes, limits::piece_height));
                    return {};
                }
                for (const Laid& laid : part.layers) {
                    stack.layers.push_back(
                        {laid.layer, offset(rotated(laid.at, turn * repeat), at), (laid.quarters + turn * repeat) & 3});
                }
            }
        }
        stack.height = at.y;
        return stack;
    }

    std::shared_ptr<const Layer> read_layer(const DataValue& value) const {
        const auto layer = std::make_shared<Layer>();
        const std::vector<std::string> rows = read_rows(value);
        const size_t width = rows.empty() ? 0 : rows[0].size();
        if (width == 0 || std::max(width, rows.size()) > limits::piece_width) {
            value.reject(fmt::format("a layer has 1 to {} rows, of as many characters", limits::piece_width));
            return layer;
        }
        Sheet sheet{.width = static_cast<int>(width), .depth = static_cast<int>(rows.size())};
        for (size_t row = 0; row < rows.size(); ++row) {
            if (rows[row].size() != width) {
                value.reject(fmt::format("row {}, '{}', has {} characters and the first has {}", row + 1,
                                         rows[row].substr(0, limits::piece_width), rows[row].size(), width));
                return std::make_shared<Layer>();
            }
            for (const char key : rows[row]) {
                const BlockPos pos = sheet.position(sheet.paints.size());
                sheet.paints.push_back(read_character(value, key, pos, *layer));
                if (key != ' ') {
                    layer->drawn = layer->drawn.value_or(Cuboid{pos, pos}).joined({pos, pos});
                }
            }
        }
        layer->sheet = std::make_shared<const Sheet>(std::move(sheet));
        return layer;
    }

    PaintId read_character(const DataValue& value, char key, BlockPos pos, Layer& layer) const {
        if (key == ' ' || key == '.') {
            return key == ' ' ? no_paint : air_paint;
        }
        const PaletteEntryPtr& entry = palette_[static_cast<uint8_t>(key)];
        if (!entry) {
            value.reject(fmt::format("the palette has no '{}'", key));
            return no_paint;
        }
        if (entry->is_mark()) {
            layer.marks.emplace_back(entry, pos);
        }
        return entry->paint;
    }

    // Returns false once the piece has too much.
    bool add(const DataValue& source, const Stroke& stroke) {
        const BoxSize size = stroke.bounds.size();
        drawing_.work += int64_t{size.x} * size.y * size.z * std::max<int64_t>(1, std::ssize(stroke.points) / 4);
        if (drawing_.strokes.size() == limits::piece_strokes || drawing_.work > limits::piece_drawn_cells) {
            source.reject(fmt::format("a piece has at most {} shapes and layers, whose boxes hold {} cells in all",
                                      limits::piece_strokes, limits::piece_drawn_cells));
            drawing_.work = limits::piece_drawn_cells;
            return false;
        }
        drawing_.strokes.push_back(stroke);
        if (stroke.only == Stroke::Only::anywhere || stroke.only == Stroke::Only::empty) {
            drawing_.box = drawing_.box.value_or(stroke.bounds).joined(stroke.bounds);
            add_footing(stroke);
        }
        return true;
    }

    // A limb counts only where it comes down to the ground.
    void add_footing(const Stroke& stroke) {
        std::vector<Cuboid> parts{stroke.bounds};
        if (stroke.form == Stroke::Form::limb) {
            parts.clear();
            for (const glm::vec3 point : stroke.points) {
                parts.push_back(cells_around(point, glm::vec3(std::max(stroke.radius.x, stroke.radius.y))));
            }
        }
        for (const Cuboid& part : parts) {
            if (part.low.y <= 0) {
                drawing_.footing = drawing_.footing.value_or(part).joined(part);
            }
        }
    }

    void add_mark(const DataValue& source, const Mark& mark) {
        if (drawing_.marks.size() == limits::piece_marks) {
            source.reject(fmt::format("a piece has at most {} spots and joints", limits::piece_marks));
        } else {
            drawing_.marks.push_back(mark);
        }
    }

    const Palette& palette_;
    PaintReader& paints_;
    Drawing& drawing_;
};

} // namespace

void read_drawing(const DataValue& piece, const Palette& palette, PaintReader& paints, Drawing& drawing) {
    DrawingReader reader(palette, paints, drawing);
    reader.add_shapes(piece["shapes"]);
    reader.add_layers(piece["layers"], piece["bottom"].integer_or(0, -limits::piece_height, limits::piece_height));
    reader.add_shapes(piece["details"]);
}

} // namespace farvox::server::placing
