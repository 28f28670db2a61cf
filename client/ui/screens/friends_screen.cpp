#include "client/ui/screens/friends_screen.hpp"

#include "client/play/wording.hpp"
#include "client/ui/kit/widgets.hpp"
#include "protocol/net/invitation.hpp"

namespace farvox::client::ui {
namespace {

constexpr float copy_width_em = 6.5F;

// The screen may be seen by others, so it leaves out the link's secret.
void link_card(const char* title, const std::string& link, bool is_main, std::string& copied) {
    if (link.empty()) {
        return;
    }
    const std::string shown = fmt::format("{}{}/…", invitation_scheme, without_secret(link));
    ImGui::PushID(title);
    card({title, shown}, em(copy_width_em), [&] {
        const char* label = copied == link ? "Copied" : "Copy link";
        if (is_main ? main_button(label, em(copy_width_em)) : button(label, em(copy_width_em))) {
            ImGui::SetClipboardText(link.c_str());
            copied = link;
        }
    });
    ImGui::PopID();
}

std::string what_to_do(const message::Sharing& sharing) {
    const Result<Invitation> nearby = parse_invitation(sharing.nearby_link);
    const HostPort here = nearby ? nearby->server : HostPort();
    const std::string by_hand = fmt::format("forward UDP port {} to {}", here.port, here.host);
    switch (sharing.router) {
    case RouterState::refused:
        return fmt::format(
            "It said \"{}\". In its settings, allow UPnP for this computer and try again, or {}. Then the "
            "link works.",
            sharing.problem, by_hand);
    case RouterState::behind_another:
        return "It lies behind another router, or your provider shares one address among many homes. Ask your provider "
               "for a public IPv4 address, or let a friend host.";
    default:
        return fmt::format("Turn on UPnP in the router's settings and try again. Or {} there, and put your public "
                           "address in the link in place of {}.",
                           by_hand, here.host);
    }
}

// A computer with a public address of its own needs no router.
bool has_failed(const message::Sharing& sharing) {
    return sharing.reach == Reach::internet &&
           (sharing.router == RouterState::refused || sharing.router == RouterState::behind_another ||
            (sharing.router == RouterState::not_found && sharing.public_link.empty()));
}

bool is_outdated(const std::string& link, const message::Sharing& sharing) {
    return link != sharing.nearby_link && link != sharing.public_link && link != sharing.ipv6_link;
}

void show_internet(const message::Sharing& sharing, std::string& copied) {
    if (sharing.router == RouterState::asking) {
        paragraph("Asking your router to let friends in…");
        return;
    }
    if (has_failed(sharing)) {
        const char* cause = sharing.router == RouterState::refused ? "refused" : "is not on the internet itself";
        paragraph(fmt::format("That did not work: your router {}.",
                              sharing.router == RouterState::not_found ? "did not answer" : cause),
                  colour::trouble);
        paragraph(what_to_do(sharing));
    } else {
        paragraph(sharing.router == RouterState::forwards
                      ? "It worked: your router lets friends in until you close or leave this world."
                      : "This computer is on the internet itself, and needs no router.",
                  colour::good);
        paragraph("Only those who have the link can join. Send it to your friends.");
    }
    link_card("For friends anywhere", sharing.public_link, !has_failed(sharing), copied);
    if (has_failed(sharing) && sharing.public_link.empty()) {
        link_card("By IPv6, if your router lets that in", sharing.ipv6_link, false, copied);
    }
    link_card("For friends on your own network", sharing.nearby_link, false, copied);
}

} // namespace

// It hangs from the top, so that no choice moves from under the pointer when a row comes or goes.
FriendsRequest friends_screen(const message::Sharing& sharing, std::string& copied) {
    dim_background();
    const Panel panel("friends", em(33), screen_size().y / 16);
    heading("Open to friends");

    FriendsRequest request;
    if (Reach wanted = sharing.reach; choice_row({"Closed", "Local network", "Internet"}, wanted)) {
        request.wish = message::Share{wanted};
    }
    if (!sharing.problem.empty() && sharing.router != RouterState::refused) {
        paragraph(as_sentence(sharing.problem), colour::trouble);
    }
    if (sharing.reach == Reach::closed) {
        paragraph("Nobody else can join now.");
        paragraph("Local network is for those in the same house. Internet asks your router to let friends in from "
                  "anywhere, if they have your link.",
                  colour::muted);
    } else if (sharing.reach == Reach::local_network) {
        paragraph("It is open to everyone on your network.", colour::good);
        paragraph("They find it under Join a server, or you send them the link.");
        link_card("For friends on your own network", sharing.nearby_link, true, copied);
    } else {
        show_internet(sharing, copied);
    }

    if (!copied.empty() && sharing.reach == Reach::internet && is_outdated(copied, sharing)) {
        paragraph("The earlier link no longer works. Send the new one.", colour::accent);
    }

    ImGui::Spacing();
    if (sharing.reach == Reach::internet && sharing.router != RouterState::asking) {
        const float width = share_of_line(has_failed(sharing) ? 3 : 2);
        if (has_failed(sharing)) {
            request.wish = button("Try again", width) ? message::Share{Reach::internet} : request.wish;
            ImGui::SameLine();
        }
        if (button("Make a new link", width)) {
            request.wish = message::Share{.reach = Reach::internet, .revokes = true};
            copied = sharing.nearby_link; // so that the change shows
        }
        if (ImGui::IsItemHovered()) {
            Tooltip().line("Earlier links stop working. Those who are here stay.");
        }
        ImGui::SameLine();
    }
    request.is_done = button("Done") || enter_pressed();
    return request;
}

std::string_view describe(Reach reach) {
    if (reach == Reach::closed) {
        return "";
    }
    return reach == Reach::internet ? "Open to the internet" : "Open to your network";
}

} // namespace farvox::client::ui
