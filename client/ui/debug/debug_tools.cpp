#include "client/ui/debug/debug_tools.hpp"

#include "client/ui/debug/outlines.hpp"
#include "client/ui/debug/table.hpp"
#include "client/ui/kit/widgets.hpp"

namespace farvox::client::ui {
namespace {

constexpr float target_height_em = 18;
constexpr float report_width_em = 28;
constexpr Rgb inspected_colour{255, 120, 255};

// `anchor` is the point of the screen, and of the window, at which it first appears: (1, 0) is the top right.
template <typename Contents>
void tool_window(const char* title, bool& shown, glm::vec2 anchor, Contents contents) {
    if (!shown) {
        return;
    }
    const glm::vec2 margin = from_imgui(ImGui::GetStyle().WindowPadding);
    ImGui::SetNextWindowPos(to_imgui(margin + anchor * (screen_size() - 2.0F * margin)), ImGuiCond_Appearing,
                            to_imgui(anchor));
    if (ImGui::Begin(title, &shown, ImGuiWindowFlags_AlwaysAutoResize | ImGuiWindowFlags_NoFocusOnAppearing)) {
        contents();
    }
    ImGui::End();
}

} // namespace

DebugTools::~DebugTools() {
    profiler::set_recording(false);
}

void DebugTools::draw(const DebugFacts& facts, bool show_panel, DebugLines& lines) {
    overview_.record(facts.network);

    const DebugStyle style;
    if (show_overview_) {
        overview_.draw(facts, renderer_);
    }
    if (show_panel) {
        draw_panel(facts);
    }
    tool_window("Profiler", show_profiler_, {0.62F, 0}, [&] { profiler_.draw(renderer_.stats()); });
    tool_window("Render targets", show_targets_, {0, 1}, [&] { draw_targets(); });
    tool_window("Chunk inspector", show_inspector_, {1, 1}, [&] { inspector_.draw(facts); });

    profiler::set_recording(show_profiler_);
    options_.measure = show_profiler_;
    add_outlines(facts, lines);
}

void DebugTools::draw_panel(const DebugFacts& facts) {
    const ImVec2 margin = ImGui::GetStyle().WindowPadding;
    ImGui::SetNextWindowPos({screen_size().x - margin.x, margin.y}, ImGuiCond_Always, {1, 0});
    ImGui::Begin("Debug tools (F4)", nullptr, ImGuiWindowFlags_AlwaysAutoResize | ImGuiWindowFlags_NoCollapse);

    ImGui::Checkbox("Overview (F3)", &show_overview_);
    ImGui::Checkbox("Profiler", &show_profiler_);
    ImGui::Checkbox("Render targets", &show_targets_);
    ImGui::Checkbox("Chunk inspector", &show_inspector_);
    ImGui::Separator();

    ImGui::Checkbox("Chunk outlines", &outline_chunks_);
    ImGui::Checkbox("Level outlines", &outline_levels_);
    for (int level = 0; outline_levels_ && level < level_count; ++level) {
        if (level > 0) {
            ImGui::SameLine();
        }
        const Rgb colour = level_colours[level];
        ImGui::TextColored(ImColor(colour.r, colour.g, colour.b), "%d", level);
    }
    ImGui::Checkbox("Collision boxes", &outline_collisions_);
    ImGui::Checkbox("Wireframe", &options_.wireframe);
    if (bool frozen = options_.frozen_frustum.has_value(); ImGui::Checkbox("Freeze the frustum", &frozen)) {
        options_.frozen_frustum = frozen ? std::optional(facts.camera) : std::nullopt;
    }
    ImGui::Separator();

    if (ImGui::Button("Reload shaders")) {
        const Result<> reloaded = renderer_.reload_shaders();
        reload_report_ = reloaded ? "Reloaded." : "The old shaders stay:\n" + reloaded.error().message;
    }
    if (!reload_report_.empty()) {
        ImGui::PushTextWrapPos(ImGui::GetFontSize() * report_width_em);
        line("{}", reload_report_);
        ImGui::PopTextWrapPos();
    }
    ImGui::End();
}

void DebugTools::draw_targets() {
    ImGui::SetNextItemWidth(ImGui::GetFontSize() * target_height_em);
    ImGui::Combo("##target", &target_, target_view_names.data(), target_view_names.size(), target_view_names.size());

    const TargetImage image = renderer_.view_target(static_cast<TargetView>(target_));
    const float height = ImGui::GetFontSize() * target_height_em;
    const float aspect = static_cast<float>(image.size.x) / static_cast<float>(std::max(image.size.y, 1));
    ImGui::Image(image.id, {height * aspect, height});
}

void DebugTools::add_outlines(const DebugFacts& facts, DebugLines& lines) const {
    if (show_inspector_) {
        outline_chunk(lines, inspector_.inspected(), inspected_colour);
    }
    if (outline_collisions_) {
        outline_collision_boxes(lines, facts);
    }
    if (outline_chunks_) {
        outline_near_chunks(lines, facts);
    }
    if (outline_levels_) {
        outline_levels(lines, facts);
    }
}

} // namespace farvox::client::ui
