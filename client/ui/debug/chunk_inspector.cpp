#include "client/ui/debug/chunk_inspector.hpp"

#include "client/ui/debug/table.hpp"
#include "common/sim/body.hpp"
#include "common/voxel/chunk_census.hpp"
#include "common/voxel/chunk_codec.hpp"

namespace farvox::client::ui {
namespace {

constexpr size_t listed_states = 8;

// By RowKind.
constexpr std::array row_kind_names{"uniform", "sparse", "runs", "dense", "span"};
constexpr std::array row_kind_colours{IM_COL32(84, 96, 120, 255), IM_COL32(90, 200, 120, 255),
                                      IM_COL32(250, 200, 70, 255), IM_COL32(240, 90, 80, 255),
                                      IM_COL32(90, 160, 240, 255)};
constexpr ImU32 uniform_slice_colour = IM_COL32(40, 46, 60, 255);

// A line for each slice, with the top one first, and in it a square for each row.
void draw_rows(const Chunk& chunk) {
    const float side = std::max(3.0F, std::round(ImGui::GetFontSize() / 3));
    const ImVec2 corner = ImGui::GetCursorScreenPos();
    for (int y = 0; y < chunk_size; ++y) {
        const Slice slice = chunk.slice(y);
        for (int row = 0; row < chunk_size; ++row) {
            const ImVec2 at{corner.x + side * row, corner.y + side * (chunk_size - 1 - y)};
            const ImU32 colour = slice.kind() == SliceKind::uniform
                                     ? uniform_slice_colour
                                     : row_kind_colours[static_cast<size_t>(slice.row(row).kind())];
            ImGui::GetWindowDrawList()->AddRectFilled(at, {at.x + side, at.y + side - 1}, colour);
        }
    }
    ImGui::Dummy({side * chunk_size, side * chunk_size});
}

void draw_census(const Chunk& chunk) {
    const ChunkCensus census = census_of(chunk);
    line("Slices: {} uniform, {} along X, {} along Z", census.slices[0], census.slices[1], census.slices[2]);
    for (size_t kind = 0; kind < row_kind_names.size(); ++kind) {
        ImGui::ColorButton(row_kind_names[kind], ImColor(row_kind_colours[kind]), ImGuiColorEditFlags_NoTooltip,
                           {ImGui::GetFontSize(), ImGui::GetFontSize()});
        ImGui::SameLine();
        line("{} {} rows in {} bytes", census.rows[kind], row_kind_names[kind], census.row_bytes[kind]);
    }
    line("In memory {} bytes, {:.3f} a cell", chunk.memory_bytes(),
         static_cast<double>(chunk.memory_bytes()) / chunk_volume);
    line("Encoded {} bytes", encode_chunk(chunk).size());
}

void draw_palette(std::span<const StateId> palette, const BlockRegistry& blocks) {
    line("Palette of {}", palette.size());
    for (const StateId state : palette.first(std::min(palette.size(), listed_states))) {
        ImGui::TextDisabled("  %s", blocks[state].text.c_str());
    }
    if (palette.size() > listed_states) {
        ImGui::TextDisabled("  and %zu more", palette.size() - listed_states);
    }
}

} // namespace

void ChunkInspector::draw(const DebugFacts& facts) {
    ImGui::SetNextItemWidth(ImGui::GetFontSize() * 10);
    ImGui::SliderInt("Level", &level_, 0, max_level, "%d", ImGuiSliderFlags_AlwaysClamp);
    key_ = chunk_of(facts.aimed ? facts.aimed->pos : block_at(facts.feet).beside(Face::down), level_);
    line("Chunk {} {} {}, {}", key_.x, key_.y, key_.z, facts.aimed ? "under the crosshair" : "under your feet");

    const auto column = facts.columns.find(key_.column());
    if (column == facts.columns.end()) {
        line("Its column is not loaded.");
        return;
    }
    const ChunkPtr chunk = column->second->find(key_.y);
    if (!chunk) {
        line("It is {}, and takes no memory.", column->second->is_buried(key_.y) ? "buried" : "air");
        return;
    }

    draw_rows(*chunk);
    ImGui::SameLine();
    ImGui::BeginGroup();
    draw_census(*chunk);
    ImGui::EndGroup();
    draw_palette(chunk->palette(), facts.blocks);
}

} // namespace farvox::client::ui
