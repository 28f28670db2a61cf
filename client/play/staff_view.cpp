#include "client/play/staff_view.hpp"

#include "client/play/block_interaction.hpp"
#include "client/play/building/preview_mesh.hpp"
#include "client/play/building/tool_guides.hpp"

#include <algorithm>
#include <unordered_map>

namespace farvox::client {
namespace {

constexpr double inspecting_blocks = 64;

constexpr Rgb cell_colour{110, 214, 255};
constexpr Rgb area_colour{255, 190, 72};
constexpr Rgb return_colour{112, 240, 128};

// What lies underground matters as much as what is in the open.
constexpr float open_opacity = 0.5F;
constexpr float hidden_opacity = 0.22F;

// The edges at which the surface of the blocks that come back turns a corner, so that a mended wall is one frame and
// no grid. Four cells meet at an edge, and it is flat or hidden if all four, or two side by side, are filled.
void add_creases(std::vector<GuideLine>& lines, std::span<const BlockEdit> blocks) {
    constexpr std::array<uint8_t, 5> flat{0b0011, 0b1100, 0b0101, 0b1010, 0b1111};
    for (int axis = 0; axis < 3; ++axis) {
        std::unordered_map<BlockPos, uint8_t, KeyHash> filled_around; // by the lower end of the edge
        for (const BlockEdit& block : blocks) {
            for (int corner = 0; corner < 4 && block.state != air; ++corner) {
                glm::ivec3 start = vector_of(block.pos);
                start[(axis + 1) % 3] += corner % 2;
                start[(axis + 2) % 3] += corner / 2;
                filled_around[{start.x, start.y, start.z}] |= 1U << corner;
            }
        }
        for (const auto& [start, filled] : filled_around) {
            if (std::ranges::count(flat, filled) == 0) {
                lines.push_back({corner_of(start), corner_of(start), return_colour});
                lines.back().to[axis] += 1;
            }
        }
    }
}

} // namespace

bool inspect_on_click(const InputEvent& press, Client& client, Gaze gaze, TimePoint now) {
    if (!client.is_inspecting() || !(press.is(Action::dig) || press.is(Action::place))) {
        return false;
    }
    const BlockRegistry& blocks = client.world().registry();
    if (const auto hit = raycast(client.world(), eye_of(client, now), gaze.direction(), inspecting_blocks)) {
        const BlockState& block = blocks[hit->state];
        const bool means_gap = press.is(Action::place) && !block.is_usable() && !block.holds_text;
        client.use_block(means_gap ? hit->block.beside(hit->face) : hit->block);
    }
    return true;
}

void PreviewVisuals::update(const PreviewPtr& preview, const MeshTables& tables) {
    if (preview == shown_) {
        return;
    }
    shown_ = preview;
    mesh_.reset();
    if (!preview->blocks.empty()) {
        mesh_ = std::make_shared<const PreviewMesh>(mesh_of(preview->blocks, tables));
        corner_ = box_around(preview->blocks).low;
    }
    lines_.clear();
    add_creases(lines_, preview->blocks);
    for (const Cuboid& box : preview->boxes) {
        add_outline(lines_, box, box.low == box.high ? cell_colour : area_colour);
    }
}

void PreviewVisuals::add_to(BuildingAids& aids) const {
    if (mesh_) {
        aids.preview = {mesh_, {&corner_, 1}, open_opacity, hidden_opacity};
    }
    if (!lines_.empty()) {
        all_lines_.assign(aids.lines.begin(), aids.lines.end());
        all_lines_.insert(all_lines_.end(), lines_.begin(), lines_.end());
        aids.lines = all_lines_;
    }
}

} // namespace farvox::client
