#include "client/ui/building/tool_pictures.hpp"

#include "client/play/building/cells.hpp"
#include "client/ui/kit/block_icon.hpp"
#include "common/building/figure.hpp"
#include "common/building/mix.hpp"

#include <glm/geometric.hpp>

namespace farvox::client::ui {
namespace {

enum class Paint : uint8_t { none, amber, grey, blue, red, green, brown };

// By Paint.
constexpr std::array<Rgba, 7> paint_colours{
    {{}, {255, 190, 72}, {170, 180, 198}, {110, 214, 255}, {255, 96, 80}, {120, 196, 92}, {156, 112, 72}}};

constexpr int picture_cells = 9; // along each axis
constexpr int middle_cell = picture_cells / 2;
constexpr int last_cell = picture_cells - 1;

bool is_in(glm::ivec3 cell, glm::ivec3 low, glm::ivec3 high) {
    return Cuboid{pos_of(low), pos_of(high)}.contains(pos_of(cell));
}

Paint painted(bool is_there, Paint paint, Paint otherwise = Paint::none) {
    return is_there ? paint : otherwise;
}

Paint box_tool_paint(BuildTool tool, glm::ivec3 cell) {
    using enum Paint;
    const auto is_outer = [](int part) { return part == 0 || part == last_cell; };
    const int outer_axes = (is_outer(cell.x) ? 1 : 0) + (is_outer(cell.y) ? 1 : 0) + (is_outer(cell.z) ? 1 : 0);
    const bool is_cut_away = is_in(cell, {3, 3, 3}, glm::ivec3(last_cell));
    switch (tool) {
    case BuildTool::select:
        return painted(outer_axes >= 2, amber);
    case BuildTool::fill:
        return amber;
    case BuildTool::walls:
        return painted(cell.y < middle_cell && (is_outer(cell.x) || is_outer(cell.z)), amber);
    case BuildTool::room:
        return painted(outer_axes > 0 && !is_cut_away, amber);
    case BuildTool::roof:
        return cell.y >= 3 ? painted(std::abs(cell.x - middle_cell) <= last_cell - 1 - cell.y, red)
                           : painted(is_in(cell, {1, 0, 1}, {7, 2, 7}), amber);
    case BuildTool::replace:
        return painted((cell.x / 3 + cell.y / 3 + cell.z / 3) % 2 == 0, grey, amber);
    case BuildTool::hollow:
        return is_cut_away ? none : painted(outer_axes > 0, grey, red);
    case BuildTool::erase:
        return painted(outer_axes >= 2, red);
    case BuildTool::move:
        return painted(is_in(cell, {0, 0, 5}, {3, 0, 8}), grey, painted(is_in(cell, {5, 2, 0}, {8, 5, 3}), blue));
    default:
        return painted(cell.y % 3 < 2 && is_in(cell, {1, 0, 1}, {6, 8, 6}), cell.y < 3 ? grey : blue);
    }
}

Paint brush_paint(BuildTool tool, glm::ivec3 cell) {
    using enum Paint;
    const float from_middle = glm::length(glm::vec2(cell.x - middle_cell, cell.z - middle_cell));
    const int bump = std::max(0, middle_cell - static_cast<int>(from_middle));
    const auto ground = [&](int top, Paint surface) { return cell.y == top ? surface : painted(cell.y < top, brown); };
    switch (tool) {
    case BuildTool::raise:
        return ground(1 + bump, green);
    case BuildTool::lower:
        return ground(3 - std::min(bump, 2), painted(bump > 0, brown, green));
    case BuildTool::smooth:
        return ground(1 + (last_cell - cell.z) / 3, green);
    case BuildTool::paint:
        return ground(1, painted(bump > 1, amber, green));
    default:
        return glm::distance(glm::vec3(cell), glm::vec3(middle_cell, 6, middle_cell)) < 2.9F
                   ? green
                   : painted(from_middle == 0, brown, painted(cell.y == 0 && bump > 0, green));
    }
}

Paint paint_at(BuildTool tool, glm::ivec3 cell) {
    using enum Paint;
    if (uses_box(tool) || is_brush(tool)) {
        return uses_box(tool) ? box_tool_paint(tool, cell) : brush_paint(tool, cell);
    }
    const BlockPos far_corner{last_cell, last_cell, last_cell};
    switch (tool) {
    case BuildTool::paste: // a house
        return cell.y >= middle_cell
                   ? painted(std::abs(cell.x - middle_cell) <= last_cell - cell.y, blue)
                   : painted(is_in(cell, {1, 0, 1}, {7, 3, 7}) && !is_in(cell, {4, 0, 6}, {5, 2, 7}), grey);
    case BuildTool::line:
        return painted(cell.x == middle_cell && cell.y == (last_cell - cell.z) / 2, amber);
    case BuildTool::sphere:
        return painted(Figure{FigureKind::sphere, {}, far_corner}.covers(pos_of(cell)), amber);
    case BuildTool::cylinder:
        return painted(Figure{FigureKind::cylinder, {1, 0, 1}, {7, 8, 7}, true}.covers(pos_of(cell)), amber);
    default: // one block on the ground
        return painted(is_in(cell, {2, 1, 2}, {6, 5, 6}), amber, painted(cell.y == 0, grey));
    }
}

} // namespace

Image paint_tool_picture(BuildTool tool) {
    std::array<Image, paint_colours.size()> textures;
    std::ranges::transform(paint_colours, textures.begin(), [](Rgba colour) { return Image::filled(1, 1, colour); });
    const auto paint_of = [&](glm::ivec3 cell) {
        return is_in(cell, {}, glm::ivec3(last_cell)) ? paint_at(tool, cell) : Paint::none;
    };

    std::vector<QuadCanvas::Quad> quads;
    for (int index = 0; index < picture_cells * picture_cells * picture_cells; ++index) {
        const glm::ivec3 cell =
            glm::ivec3(index, index / picture_cells, index / picture_cells / picture_cells) % picture_cells;
        const Paint paint = paint_of(cell);
        for (const Face side : {Face::east, Face::up, Face::south}) {
            if (paint == Paint::none || paint_of(cell + vector_of(side)) != Paint::none) {
                continue;
            }
            const glm::vec3 normal = vector_of(side);
            const glm::vec3 u{normal.z, normal.x, normal.y};
            const glm::vec3 v = glm::cross(normal, u);
            const glm::vec3 first = glm::vec3(cell) + normal;
            quads.push_back(
                {{first, first + u, first + v, first + u + v}, {}, normal, &textures[static_cast<size_t>(paint)]});
        }
    }
    return QuadCanvas::paint(quads, icon_pixels, 1);
}

} // namespace farvox::client::ui
