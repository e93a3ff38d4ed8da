#include "ui/shell/connect_form.h"

#include <fmt/core.h>

#include "core/base/text.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/icons.h"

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
    const bool isWaiting = workspace.capture != nullptr;
    ImGui::PushStyleVar(ImGuiStyleVar_FramePadding, {px(12), px(8)});
    const float width = ImGui::GetContentRegionAvail().x - buttonWidth(icon::kConnect, "Connect") - px(6);
    ImGui::BeginDisabled(isWaiting);
    const bool entered = textField("Host or host:port", *typed_, width,
                                   std::exchange(workspace.wantsAddress, false) ? Focus::SelectAll : Focus::Keep);
    ImGui::EndDisabled();
    ImGui::SameLine(0, px(6));
    if (isWaiting && button(icon::kClose, "Cancel", "Esc")) workspace.discard();
    if (!isWaiting && (button(icon::kConnect, "Connect", "To a program that has Tracy's client", Look::On) || entered))
        connect(workspace, *typed_);
    ImGui::PopStyleVar();

    if (workspace.capture) {
        const std::string& advice = workspace.capture->state().message;
        text(advice.empty() ? "Connecting…" : "Waiting for the program…", color::kAccent);
        if (!advice.empty()) paragraph(asSentence(advice), color::kMuted);
    } else {
        paragraph(error_.empty() ? "Tracy 0.1 to 0.14; the port is 8086 by default" : error_,
                  error_.empty() ? color::kFaint : color::kError);
    }
    drawDiscovery(workspace);
    if (!history.empty()) heading("Recent addresses");
    int id = 0;
    for (const std::string& address : history) {
        if (link(id++, address)) connect(workspace, address);
    }
}

void ConnectForm::drawDiscovery(Workspace& workspace) {
    bool looks = discovery_ != nullptr;
    if (checkbox("Look for programs on the network", looks, "Listens on UDP port 8086 while this screen shows")) {
        try {
            discovery_ =
                looks ? std::make_unique<live::Discovery>(workspace.discoveryAddress, workspace.wake) : nullptr;
        } catch (const Error& error) {
            error_ = asSentence(error.what());
        }
    }
    if (!discovery_) return;
    programs_ = discovery_->programs();
    if (programs_.empty()) text("None yet. They call every 3 seconds.", color::kFaint);
    int id = -1;
    for (const live::Discovery::Program& program : programs_) {
        const std::string version = program.releases.empty() ? "unknown version" : std::string(program.releases);
        if (link(id--, program.name, fmt::format("{} · {}", program.address.text(), version)))
            connect(workspace, program.address.text());
    }
}

}  // namespace zs::ui
