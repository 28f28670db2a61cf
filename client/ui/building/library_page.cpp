#include "client/ui/building/library_page.hpp"

#include "client/play/building/item_index.hpp"
#include "client/ui/building/box_export.hpp"
#include "client/ui/building/parts.hpp"
#include "client/ui/building/tool_wording.hpp"
#include "client/ui/kit/skin.hpp"
#include "common/base/text.hpp"

#include <glm/common.hpp>

#include <algorithm>
#include <utility>

namespace farvox::client::ui {
namespace {

constexpr float details_width_em = 14;
constexpr float card_width_em = 7.6F;

bool has_unsaved_copy(const Builder& builder) {
    return builder.state().clipboard && builder.state().clipboard->name.empty();
}

void paint_thumbnail(const Thumbnail* thumbnail, glm::vec2 corner, float side) {
    if (thumbnail != nullptr && thumbnail->picture) {
        ImGui::GetWindowDrawList()->AddImage(thumbnail->picture->id(), to_imgui(corner), to_imgui(corner + side));
    } else {
        const std::string_view word = thumbnail != nullptr ? "Unusable" : "…";
        paint_clipped(word, corner + (side - text_size(word)) / 2.0F, side,
                      thumbnail != nullptr ? colour::trouble : colour::muted);
    }
}

// `thumbnail` is asked only while the card is in view.
bool draw_card(std::string_view name, bool is_chosen, float width, const std::function<const Thumbnail*()>& thumbnail) {
    const glm::vec2 corner = from_imgui(ImGui::GetCursorScreenPos());
    const float margin = em(0.35F);
    const glm::vec2 size{width, width + font(Font::debug)->FontSize};
    const bool pressed = ImGui::InvisibleButton("card", to_imgui(size));
    if (ImGui::IsItemVisible()) {
        ImDrawList& canvas = *ImGui::GetWindowDrawList();
        paint_raised(canvas, corner, size, ImGui::IsItemHovered() ? colour::control_bright : colour::control);
        if (is_chosen) {
            paint_outline(canvas, corner, size, colour::accent);
        }
        paint_thumbnail(thumbnail(), corner + margin, width - 2 * margin);
        const float inset = std::max(margin, (width - text_size(name, Font::debug).x) / 2);
        paint_clipped(name, corner + glm::vec2(inset, width - margin), width - inset - margin, colour::text,
                      Font::debug);
    }
    return pressed;
}

// Its first line, and the lists while that is pointed at.
void draw_report(std::string_view report) {
    const size_t summary_end = std::min(report.find('\n'), report.size());
    small_print(report.substr(0, summary_end));
    if (const std::string_view lists = trim(report.substr(summary_end)); !lists.empty() && ImGui::IsItemHovered()) {
        Tooltip().line(lists);
    }
}

void draw_facts(const Thumbnail* thumbnail) {
    const bool has_report = thumbnail != nullptr && !thumbnail->report.empty();
    const float side = std::clamp(ImGui::GetWindowHeight() - em(has_report ? 13.5F : 10), em(3), em(9));
    const glm::vec2 corner = from_imgui(ImGui::GetCursorScreenPos());
    paint_thumbnail(thumbnail, corner + glm::vec2((ImGui::GetContentRegionAvail().x - side) / 2, 0), side);
    ImGui::Dummy({side, side});
    if (thumbnail == nullptr || thumbnail->picture) {
        const bool lacks_some = thumbnail != nullptr && thumbnail->unknown_kinds > 0;
        small_print((thumbnail != nullptr ? size_text(thumbnail->size) : "") +
                        (lacks_some ? ". Some of its blocks do not exist in this world, and are left out." : ""),
                    lacks_some ? colour::accent : colour::muted);
        if (has_report) {
            draw_report(thumbnail->report);
        }
    } else {
        small_print(thumbnail->error + ". The file is left as it is.", colour::trouble);
    }
}

} // namespace

void LibraryPage::open(const Builder& builder) {
    thumbnails_.clear();
    search_.clear();
    const std::span<const SavedBlueprint> entries = builder.library().entries();
    choose(has_unsaved_copy(builder) || builder.state().selection.box() || entries.empty() ? nullptr : entries.data());
    if (const std::optional<LoadedBlueprint>& copy = builder.state().clipboard; copy && has_unsaved_copy(builder)) {
        name_ = copy->source;
    }
}

void LibraryPage::choose(const SavedBlueprint* saved) {
    chosen_ = saved != nullptr ? saved->file : Path();
    name_ = saved != nullptr ? saved->name : "";
    is_deleting_ = false;
}

void LibraryPage::draw_search(float width) {
    search_field("##blueprints", search_, width);
}

void LibraryPage::draw(const Builder& builder, const Bindings& keys, const TextureSetPtr& textures,
                       ToolRequest& request) {
    thumbnails_.update(textures);
    const std::span<const SavedBlueprint> entries = builder.library().entries();
    if (const std::optional<LoadedBlueprint>& copy = builder.state().clipboard;
        std::exchange(is_saving_, false) && copy) {
        if (const auto saved = std::ranges::find(entries, copy->name, &SavedBlueprint::name); saved != entries.end()) {
            choose(&*saved);
        }
    }
    draw_cards(builder, request);
    ImGui::SameLine(0, em(0.7F));
    const Region region("details", {0, 0});
    if (const auto saved = std::ranges::find(entries, chosen_, &SavedBlueprint::file); saved != entries.end()) {
        draw_saved(*saved, request);
    } else {
        draw_copy(builder, keys, request);
    }
}

void LibraryPage::draw_cards(const Builder& builder, ToolRequest& request) {
    const Region region("cards", {-em(details_width_em), 0});
    ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, {em(0.3F), em(0.3F)});
    const int columns = std::max(1, static_cast<int>(ImGui::GetContentRegionAvail().x / em(card_width_em)));
    const float width = std::floor(share_of_line(columns));
    int shown = 0;
    const auto next_card = [&](std::string_view name, bool is_chosen,
                               const std::function<const Thumbnail*()>& thumbnail) {
        if (shown % columns != 0) {
            ImGui::SameLine();
        }
        ImGui::PushID(shown++);
        const bool pressed = draw_card(name, is_chosen, width, thumbnail);
        ImGui::PopID();
        return pressed;
    };

    if (const std::optional<LoadedBlueprint>& copy = builder.state().clipboard; copy && has_unsaved_copy(builder)) {
        if (next_card(copy->source.empty() ? "Copied, not saved" : "Dropped, not saved", chosen_.empty(),
                      [&] { return thumbnails_.of(*copy); })) {
            choose(nullptr);
        }
    }
    for (const SavedBlueprint& saved : builder.library().entries()) {
        if (!has_words(saved.name, search_) ||
            !next_card(saved.name, chosen_ == saved.file, [&] { return thumbnails_.of(saved); })) {
            continue;
        }
        if (chosen_ == saved.file && !is_deleting_) {
            request = request::PasteBlueprint{saved};
        }
        choose(&saved);
    }
    ImGui::PopStyleVar();
    if (shown == 0) {
        paragraph(builder.library().entries().empty() ? "What you save here can be pasted in any world."
                                                      : "No blueprint has that in its name.",
                  colour::muted);
    }
}

void LibraryPage::draw_saved(const SavedBlueprint& saved, ToolRequest& request) {
    const Thumbnail* thumbnail = thumbnails_.of(saved);
    draw_facts(thumbnail);
    if (is_deleting_) {
        paragraph(fmt::format("Delete “{}” for good?", saved.name), colour::trouble);
        if (button("Delete it", share_of_line(2))) { // not on the side of the button that led here
            request = request::DeleteBlueprint{saved.file};
            choose(nullptr);
        }
        ImGui::SameLine();
        is_deleting_ = !main_button("Keep it") && is_deleting_;
        return;
    }
    const bool entered = text_field("##name", "Its name", name_, limits::blueprint_name_characters);
    if ((thumbnail == nullptr || thumbnail->picture) && main_button("Paste it")) {
        request = request::PasteBlueprint{saved};
    }
    const bool has_new_name = trim(name_) != saved.name && !trim(name_).empty();
    if (button_if(has_new_name, "Rename", share_of_line(2)) || (entered && has_new_name)) {
        request = request::RenameBlueprint{saved.file, name_};
    }
    ImGui::SameLine();
    is_deleting_ = button("Delete…");
}

void LibraryPage::draw_copy(const Builder& builder, const Bindings& keys, ToolRequest& request) {
    if (const std::optional<LoadedBlueprint>& copy = builder.state().clipboard; copy && has_unsaved_copy(builder)) {
        draw_facts(thumbnails_.of(*copy));
        if (ImGui::IsWindowAppearing()) {
            ImGui::SetKeyboardFocusHere();
        }
        const bool entered = text_field("##name", "A name for it", name_, limits::blueprint_name_characters);
        if (main_button("Save it") || entered) {
            request = request::SaveBlueprint{trim(name_).empty() ? "Blueprint" : name_};
            is_saving_ = true;
        }
        return;
    }
    heading("A new one");
    paragraph(fmt::format("Mark a box around your build with {}, and copy it with {}. Then give it a name here.",
                          keys.label_of(Action::box_corner), keys.label_of(Action::copy)),
              colour::muted);
    if (builder.state().selection.box() && main_button("Copy the box")) {
        request = Action::copy;
    }
    draw_box_export(builder, request);
}

} // namespace farvox::client::ui
