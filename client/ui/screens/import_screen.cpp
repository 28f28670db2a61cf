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
#include <cmath>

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
    paragraph(fmt::format("{} a world's folder, a zip or a build on this window, or type its path:",
                          saves.empty() ? "Drop" : "Or drop"));
    if (ImGui::IsWindowAppearing()) {
        ImGui::SetKeyboardFocusHere();
    }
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
    heading("Importing");
    paragraph(fraction > 0 ? fmt::format("{}: {:.0f}%", world, std::floor(100 * fraction))
                           : fmt::format("{}: reading…", world));
    const Rect bar{from_imgui(ImGui::GetCursorScreenPos()), {share_of_line(1), em(0.5F)}};
    paint_bar(*ImGui::GetWindowDrawList(), bar, fraction, colour::accent);
    ImGui::Dummy(to_imgui(bar.size));
    paragraph("If you stop it, you can resume it from Your worlds.", colour::muted);
    ImGui::Spacing();
    return button("Stop") ? ImportChoice::back : ImportChoice::none;
}

// The report's sentences go above its lists, whose rows are indented under a line that ends in a colon.
ImportChoice import_report_screen(std::string_view report) {
    const Panel panel("import report", em(44));
    heading("Your world is ready");
    std::string sentences;
    std::string lists;
    for (const std::string_view line : split(trim(report), '\n')) {
        std::string& part = line.starts_with(' ') || line.ends_with(':') ? lists : sentences;
        part += (part.empty() ? "" : "\n") + as_sentence(std::string(line));
    }
    const auto height_of = [width = share_of_line(1) - em()](std::string_view text, Font face) {
        return font(face)->CalcTextSizeA(font(face)->FontSize, FLT_MAX, width, text.begin(), text.end()).y;
    };
    {
        const float wanted = height_of(sentences, Font::body) + height_of(lists, Font::debug) + em();
        const Region region("report", {0, std::min({wanted, em(report_height_em), screen_size().y - em(9.5F)})});
        paragraph(sentences);
        small_print(lists);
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
