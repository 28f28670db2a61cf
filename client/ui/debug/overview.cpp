#include "client/ui/debug/overview.hpp"

#include "client/ui/debug/table.hpp"
#include "common/platform/process.hpp"
#include "common/sim/body.hpp"

#include <algorithm>

namespace farvox::client::ui {
namespace {

constexpr int minutes_per_day = 24 * 60;
constexpr float least_graph_top_ms = 20;

std::string_view biome_at(const DebugFacts& facts, BlockPos pos) {
    const auto column = facts.columns.find(column_of(pos));
    if (column == facts.columns.end()) {
        return "not loaded";
    }
    return facts.biomes[column->second->record->biome[local_of(pos).column_index()]].name;
}

void draw_place(const DebugFacts& facts) {
    const BlockPos pos = block_at(facts.feet);
    const ChunkKey chunk = chunk_of(pos);
    const auto minutes = static_cast<int>(facts.time_of_day * minutes_per_day);
    line("Position {:.2f}  {:.2f}  {:.2f}   chunk {} {} {}", facts.feet.x, facts.feet.y, facts.feet.z, chunk.x, chunk.y,
         chunk.z);
    line("Yaw {:.1f}   pitch {:.1f}   time {:02}:{:02}", facts.camera.yaw_degrees, facts.camera.pitch_degrees,
         minutes / 60, minutes % 60);
    line("Biome {}", biome_at(facts, pos));
    if (const auto& aimed = facts.aimed) {
        line("Aim {} at {} {} {}", facts.blocks[aimed->state].text, aimed->pos.x, aimed->pos.y, aimed->pos.z);
    } else {
        line("Aim nothing");
    }
}

void draw_levels(const SceneStats& scene, const RenderStats& drawn) {
    Table table{"Level", "Columns", "Chunks", "Quads", "Chunks drawn", "Quads drawn"};
    for (int level = 0; level < level_count; ++level) {
        if (const auto& held = scene.levels[level]; held.columns > 0) {
            table.row(level, held.columns, held.chunks, held.quads, drawn.chunks_per_level[level],
                      drawn.quads_per_level[level]);
        }
    }
}

size_t voxel_bytes(const ColumnMap& columns) {
    size_t bytes = columns.size() * sizeof(ColumnRecord);
    for (const auto& [key, column] : columns) {
        for (const PlacedChunk& placed : column->chunks) {
            bytes += placed.chunk->memory_bytes();
        }
    }
    return bytes;
}

} // namespace

void Overview::record(const NetworkStats& network) {
    frame_ms_[frames_++ % graphed_frames] = ImGui::GetIO().DeltaTime * 1000;

    const double seconds = ImGui::GetTime() - counted_at_s_;
    if (seconds >= 1) {
        rates_ = {.fps = (frames_ - counted_frames_) / seconds,
                  .received = (network.bytes_received - counted_network_.bytes_received) / seconds,
                  .sent = (network.bytes_sent - counted_network_.bytes_sent) / seconds};
        counted_at_s_ = ImGui::GetTime();
        counted_frames_ = frames_;
        counted_network_ = network;
    }
}

void Overview::draw_frame_graph() const {
    const float worst_ms = std::ranges::max(frame_ms_);
    line("{:.1f} frames a second   slowest {:.1f} ms", rates_.fps, worst_ms);
    ImGui::PlotHistogram("##frames", frame_ms_.data(), graphed_frames, static_cast<int>(frames_ % graphed_frames),
                         nullptr, 0, std::max(worst_ms, least_graph_top_ms),
                         {ImGui::GetFontSize() * 26, ImGui::GetFontSize() * 3});
}

void Overview::draw(const DebugFacts& facts, const Renderer& renderer) const {
    const SceneStats scene = facts.scene.stats();
    const RenderStats& drawn = renderer.stats();

    ImGui::SetNextWindowPos(ImGui::GetStyle().WindowPadding);
    ImGui::Begin("Overview", nullptr,
                 ImGuiWindowFlags_NoDecoration | ImGuiWindowFlags_AlwaysAutoResize | ImGuiWindowFlags_NoInputs |
                     ImGuiWindowFlags_NoFocusOnAppearing);
    draw_place(facts);
    ImGui::Separator();
    draw_frame_graph();
    ImGui::TextDisabled("%s", renderer.device().c_str());
    ImGui::Separator();
    draw_levels(scene, drawn);
    line("Hills and walls hide {} chunks, with {}% of the quads ahead", drawn.hidden_chunks,
         100 * drawn.hidden_quads / std::max<size_t>(drawn.frustum_quads, 1));
    line("Far cells are up to {:.1f} pixels tall", drawn.far_cell_px);
    line("{} quads, {} in shadows, {} multi-draws", drawn.quads_drawn, drawn.shadow_quads, drawn.multi_draws);
    line("Mesh jobs: {} waiting, {} meshing, {} to upload", scene.waiting, scene.meshing, scene.awaiting_upload);
    ImGui::Separator();
    line("Memory {}, of which voxels {}", format_bytes(resident_bytes()), format_bytes(voxel_bytes(facts.columns)));
    line("GPU memory {}, of which terrain {}", format_bytes(drawn.gpu_bytes), format_bytes(drawn.terrain_bytes));
    ImGui::Separator();
    line("Round trip {} ms   {} open requests   {} corrections", facts.network.round_trip_ms,
         facts.network.open_requests, facts.network.corrections);
    line("Down {}/s   up {}/s   {} received", format_bytes(rates_.received), format_bytes(rates_.sent),
         format_bytes(facts.network.bytes_received));
    ImGui::End();
}

} // namespace farvox::client::ui
