#include "ui/shell/connect_form.h"

#include <fmt/core.h>

#include "core/base/text.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/icons.h"
#include "ui/widgets/imgui_version.h"

namespace zs::ui {

void ConnectForm::connect(Workspace& workspace, const std::string& address) {
    try {
        error_.clear();
        workspace.connect(live::Address::parse(address));
        typed_ = address;
    } catch (const Error& error) {
        error_ = asSentence(error.what());
    }
}

void ConnectForm::draw(Workspace& workspace) {
    const std::vector<std::string> history = workspace.settings.recentAddresses;
    if (!typed_) typed_ = history.empty() ? "localhost" : history.front();
    const bool isWaiting = workspace.connecting != nullptr;
    ImGui::PushStyleVar(ImGuiStyleVar_FramePadding, {px(12), px(8)});
    const float width = ImGui::GetContentRegionAvail().x - buttonWidth(icon::kConnect, tr("Connect")) - px(6);
    ImGui::BeginDisabled(isWaiting);
    const bool entered = textField(tr("Host or host:port"), *typed_, width,
                                   std::exchange(workspace.wantsAddress, false) ? Focus::SelectAll : Focus::Keep);
    ImGui::EndDisabled();
    ImGui::SameLine(0, px(6));
    if (isWaiting && button(icon::kClose, tr("Cancel"), "Esc")) workspace.cancelConnecting();
    if (!isWaiting &&
        (button(icon::kConnect, tr("Connect"), tr("To a program that has Tracy's client"), Look::On) || entered))
        connect(workspace, *typed_);
    ImGui::PopStyleVar();

    if (workspace.connecting) {
        const std::string& advice = workspace.connecting->state().message;
        text(advice.empty() ? tr("Connecting…") : tr("Waiting for the program…"), color::kAccent);
        if (!advice.empty()) paragraph(asSentence(advice), color::kMuted);
    } else {
        paragraph(error_.empty() ? tr("Tracy 0.1 to 0.14; the port is 8086 by default") : error_,
                  error_.empty() ? color::kFaint : color::kError);
    }
    drawDiscovery(workspace);
    if (!history.empty()) heading(tr("Recent addresses"));
    int id = 0;
    for (const std::string& address : history) {
        if (link(id++, address)) connect(workspace, address);
    }
}

bool ConnectForm::drawAsDialog(Workspace& workspace) {
    if (workspace.wantsAddress) {
        ImGui::OpenPopup("connect");
        over_ = workspace.session;
    }
    if (!beginDialog("connect", px(460))) return false;
    text(tr("Connect to a program"), color::kText, Face::Bold);
    paragraph(tr("The open trace stays until the program answers."), color::kMuted);
    draw(workspace);
    ImGui::Spacing();
    const bool leaves = button("", tr("Close")) || keyPressed(Key::Escape);
    if (leaves) workspace.cancelConnecting();
    if (leaves || over_.lock() != workspace.session) ImGui::CloseCurrentPopup();
    ImGui::EndPopup();
    return true;
}

void ConnectForm::drawDiscovery(Workspace& workspace) {
    bool looks = discovery_ != nullptr;
    if (checkbox(tr("Look for programs on the network"), looks,
                 tr("Listens on UDP port 8086 while this screen shows"))) {
        try {
            discovery_ =
                looks ? std::make_unique<live::Discovery>(workspace.discoveryAddress, workspace.wake) : nullptr;
        } catch (const Error& error) {
            error_ = asSentence(error.what());
        }
    }
    if (!discovery_) return;
    programs_ = discovery_->programs();
    if (programs_.empty()) text(tr("None yet. They call every 3 seconds."), color::kFaint);
    int id = -1;
    for (const live::Discovery::Program& program : programs_) {
        const std::string version = program.releases.empty() ? tr("unknown version") : std::string(program.releases);
        if (link(id--, program.name, fmt::format("{} · {}", program.address.text(), version)))
            connect(workspace, program.address.text());
    }
}

}  // namespace zs::ui
