#include "ui/panels/file_list.h"

#include "core/base/units.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/icons.h"

namespace zs::ui {

void FileList::draw(Context& context) {
    const Session& session = context.session;
    if (!session.canReload()) return;
    FileSet set = session.files;
    heading(set.files.size() == 1 ? "File" : "Files");
    while (offsets_.size() < set.files.size()) {
        const Nanos offset = set.files[offsets_.size()].offset;
        offsets_.push_back(offset == 0          ? ""
                           : offset % 1000 == 0 ? std::to_string(offset / 1000) + "us"
                                                : std::to_string(offset) + "ns");
    }
    if (set.files.size() > 1) {
        text("Align by", color::kMuted);
        ImGui::SameLine();
        if (radio("Clock", set.alignment == Alignment::Clock,
                  "The files' own times, with PyTorch's baseTimeNanoseconds"))
            set.alignment = Alignment::Clock;
        ImGui::SameLine(0, px(14));
        if (radio("Start", set.alignment == Alignment::Start, "Each file's first event"))
            set.alignment = Alignment::Start;
    }
    for (std::size_t index = 0; session.files.files.size() > 1 && index < session.files.files.size(); ++index) {
        ImGui::PushID(static_cast<int>(index));
        const bool removes = button(icon::kClose, "", "Take this file off the timeline", Look::Flat);
        ImGui::SameLine();
        if (textField("Offset", offsets_[index], px(96))) {
            const std::optional<Nanos> offset = parseDuration(offsets_[index].empty() ? "0" : offsets_[index]);
            isInvalid_ = !offset;
            set.files[index].offset = offset.value_or(set.files[index].offset);
        }
        hint("Moves this file; such as 1.5ms or -20us, and then Enter");
        ImGui::SameLine();
        text(session.files.label(index));
        ImGui::PopID();
        if (!removes) continue;
        set.files.erase(set.files.begin() + static_cast<std::ptrdiff_t>(index));
        break;
    }
    if (isInvalid_) text("An offset needs a unit: ns, us, ms or s.", color::kError);
    if (button(icon::kOpen, "Add a file", "Put another trace on this timeline (Ctrl+Shift+O)")) context.shell.addFile();
    ImGui::SameLine();
    if (button(icon::kReload, "Reload", "Read it again, and keep the view (F5)") || set != session.files)
        context.shell.reload(set);
}

}  // namespace zs::ui
