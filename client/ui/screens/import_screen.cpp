#include "client/ui/screens/import_screen.hpp"

#include "client/lobby/limits.hpp"
#include "client/play/wording.hpp"
#include "client/ui/building/parts.hpp"
#include "client/ui/kit/skin.hpp"
#include "client/ui/kit/text_lines.hpp"
#include "client/ui/screens/world_rules.hpp"
#include "common/base/text.hpp"

#include <algorithm>
#include <cfloat>

namespace farvox::client::ui {
namespace {

constexpr float saves_height_em = 13.6F;
constexpr float save_card_em = 3.6F;
constexpr float report_height_em = 20;

ImportChoice next_or_back(const char* next, const char* back, bool entered) {
    ImGui::Spacing();
    Offer<ImportChoice> offer;
    offer(ImportChoice::next, main_button(next, share_of_line(2)) || entered || enter_pressed());
    ImGui::SameLine();
    offer(ImportChoice::back, button(back));
    return offer.taken;
}

// Null unless one is chosen.
const ForeignSave* draw_saves(std::span<const ForeignSave> saves) {
    const float wanted = em(std::min(save_card_em * static_cast<float>(saves.size()), saves_height_em));
    const Region region("saves", {0, std::clamp(screen_size().y - em(15), em(3), wanted)});
    const ForeignSave* chosen = nullptr;
    for (const ForeignSave& save : saves) {
        ImGui::PushID(&save);
        card({save.name, save.detail}, em(7), [&] { chosen = main_button("Choose", em(7)) ? &save : chosen; });
        ImGui::PopID();
    }
    return chosen;
}

} // namespace

ImportChoice import_source_screen(std::span<const ForeignSave> saves, ImportForm& form) {
    const Panel panel("import source", em(36));
    heading("Import a world");
    if (saves.empty()) {
        paragraph("No worlds of Minecraft or Luanti were found in their usual folders.", colour::muted);
    } else if (const ForeignSave* chosen = draw_saves(saves)) {
        form.source = chosen->folder.string();
        return ImportChoice::next;
    }
    paragraph(fmt::format("{} a world's folder, a zip of one, or a build's file on this window, or type where it is:",
                          saves.empty() ? "Drop" : "Or drop"));
    const bool entered = text_field("##source", "~/Downloads/castle.zip", form.source, limits::import_source_bytes);
    if (!form.problem.empty()) {
        paragraph(form.problem, colour::trouble);
    }
    return next_or_back("Next", "Back", entered);
}

ImportChoice import_naming_screen(ImportForm& form) {
    const Panel panel("import naming", em(28));
    heading("Import as a new world");
    small_print(escape_controls(form.source));
    if (ImGui::IsWindowAppearing()) {
        ImGui::SetKeyboardFocusHere();
    }
    const bool entered = text_field("##name", "Name", form.world, limits::world_name_characters);
    world_rules_fields(form.rules);
    paragraph("The original is only read, and stays as it is.", colour::muted);
    if (!form.problem.empty()) {
        paragraph(form.problem, colour::trouble);
    }
    return next_or_back("Import", "Cancel", entered);
}

ImportChoice import_progress_screen(std::string_view world, float fraction) {
    const Panel panel("import progress", em(28));
    heading(fmt::format("Importing “{}”", world));
    paragraph(fraction > 0 ? fmt::format("{:.0f}%", std::floor(100 * fraction)) : "Reading…");
    const Rect bar{from_imgui(ImGui::GetCursorScreenPos()), {share_of_line(1), em(0.5F)}};
    paint_bar(*ImGui::GetWindowDrawList(), bar, fraction, colour::accent);
    ImGui::Dummy(to_imgui(bar.size));
    paragraph("If you stop it, you can resume it from Your worlds.", colour::muted);
    ImGui::Spacing();
    return button("Stop") ? ImportChoice::back : ImportChoice::none;
}

ImportChoice import_report_screen(std::string_view world, std::string_view report) {
    const Panel panel("import report", em(44));
    heading(fmt::format("“{}” is ready", world));
    const size_t first_line_end = std::min(report.find('\n'), report.size());
    paragraph(as_sentence(std::string(report.substr(0, first_line_end))));
    if (const std::string_view details = trim(report.substr(first_line_end)); !details.empty()) {
        const float wanted = font(Font::debug)
                                 ->CalcTextSizeA(font(Font::debug)->FontSize, FLT_MAX, share_of_line(1) - em(),
                                                 details.begin(), details.end())
                                 .y;
        const Region region("details",
                            {0, std::min({wanted + em(0.5F), em(report_height_em), screen_size().y - em(12)})});
        small_print(details, colour::text);
    }
    return next_or_back("Play", "Back", false);
}

ImportChoice import_failure_screen(std::string_view reason) {
    const Panel panel("import failure", em(32));
    heading("Could not import it");
    paragraph(reason);
    ImGui::Spacing();
    return main_button("Back") || enter_pressed() ? ImportChoice::back : ImportChoice::none;
}

} // namespace farvox::client::ui
