#include "core/platform/desktop.h"

#include "core/platform/windows/com.h"
// They need windows.h before them.
#include <shellapi.h>
#include <shobjidl.h>

#include <array>

namespace zs {
namespace {

using win32::comFrom;

/// The shell needs it on the calling thread.
void startCom() { CoInitializeEx(nullptr, COINIT_APARTMENTTHREADED | COINIT_DISABLE_OLE1DDE); }

std::optional<std::filesystem::path> askForFile(const FileQuestion& question) {
    constexpr DWORD kFolderChoice = 1;
    startCom();
    const auto dialog = comFrom<IFileDialog>([&](IFileDialog** out) {
        return CoCreateInstance(question.saveAs ? CLSID_FileSaveDialog : CLSID_FileOpenDialog, nullptr,
                                CLSCTX_INPROC_SERVER, IID_PPV_ARGS(out));
    });
    if (!dialog) return std::nullopt;
    dialog->SetTitle(win32::wide(question.title).c_str());
    // Our own dialog asks before a file is replaced.
    dialog->SetOptions(FOS_FORCEFILESYSTEM | FOS_NOCHANGEDIR | FOS_PATHMUSTEXIST |
                       (question.saveAs ? 0 : DWORD{FOS_FILEMUSTEXIST}));
    if (const auto folder = comFrom<IShellItem>([&](IShellItem** out) {
            return SHCreateItemFromParsingName(absolutePath(question.folder).c_str(), nullptr, IID_PPV_ARGS(out));
        }))
        dialog->SetFolder(folder.get());
    if (question.saveAs) {
        dialog->SetFileName(question.saveAs->c_str());
        if (question.saveAs->has_extension()) dialog->SetDefaultExtension(question.saveAs->extension().c_str() + 1);
    }
    const auto extras = question.folderChoice.empty() ? nullptr : win32::comAs<IFileDialogCustomize>(*dialog);
    if (extras) extras->AddCheckButton(kFolderChoice, win32::wide(question.folderChoice).c_str(), FALSE);

    if (FAILED(dialog->Show(GetActiveWindow()))) return std::nullopt;
    const auto item = comFrom<IShellItem>([&](IShellItem** out) { return dialog->GetResult(out); });
    wchar_t* name = nullptr;
    if (!item || FAILED(item->GetDisplayName(SIGDN_FILESYSPATH, &name))) return std::nullopt;
    const std::unique_ptr<void, decltype(&CoTaskMemFree)> frees(name, CoTaskMemFree);
    BOOL takesFolder = FALSE;
    if (extras) extras->GetCheckButtonState(kFolderChoice, &takesFolder);
    const std::filesystem::path path(name);
    return takesFolder != FALSE ? path.parent_path() : path;
}

}  // namespace

void openOnDesktop(const std::string& target) {
    startCom();
    const std::wstring name = win32::wide(target);
    SHELLEXECUTEINFOW request{.cbSize = sizeof request, .lpFile = name.c_str(), .nShow = SW_SHOWNORMAL};
    request.fMask = SEE_MASK_FLAG_NO_UI;
    if (ShellExecuteExW(&request) == FALSE) throw Error("no program would open it, so open this yourself: " + target);
}

void startDetached(std::vector<std::string> words) {  // NOLINT(performance-unnecessary-value-param)
    // Windows would hand a script to cmd, which is a shell.
    std::array<wchar_t, 4096> program{};
    const DWORD length =
        SearchPathW(nullptr, win32::wide(words[0]).c_str(), L".exe", program.size(), program.data(), nullptr);
    if (length < 4 || length >= program.size() || _wcsicmp(&program[length - 4], L".exe") != 0)
        throw Error("there is no " + words[0] + " that is an .exe file");
    std::wstring line;
    for (const std::string& word : words) {
        if (word.find('"') != std::string::npos) throw Error("a word of the command has a quotation mark in it");
        // Backslashes before the closing mark would escape it.
        line += L'"' + win32::wide(word + word.substr(word.find_last_not_of('\\') + 1)) + L"\" ";
    }
    STARTUPINFOW startup{.cb = sizeof startup};
    PROCESS_INFORMATION process{};
    if (CreateProcessW(program.data(), line.data(), nullptr, nullptr, FALSE, 0, nullptr, nullptr, &startup, &process) ==
        FALSE)
        throw Error(words[0] + " would not start");
    CloseHandle(process.hThread);
    CloseHandle(process.hProcess);
}

std::string userLocale() {
    std::array<char, LOCALE_NAME_MAX_LENGTH> name{};
    GetLocaleInfoA(GetUserDefaultUILanguage(), LOCALE_SNAME, name.data(), static_cast<int>(name.size()));
    return name.data();
}

FileDialog systemFileDialog() { return askForFile; }

}  // namespace zs
