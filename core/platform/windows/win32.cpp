#include "core/platform/windows/win32.h"

#include <array>

namespace zs::win32 {
namespace {

constexpr std::wstring_view kLong = LR"(\\?\)";
constexpr std::wstring_view kLongShare = LR"(\\?\UNC\)";

/// The causes that callers tell apart, or that should read as they do on other systems.
std::errc causeOf(DWORD code) {
    switch (code) {
        case ERROR_FILE_NOT_FOUND:
        case ERROR_PATH_NOT_FOUND: return std::errc::no_such_file_or_directory;
        case ERROR_DIRECTORY: return std::errc::not_a_directory;
        case ERROR_ACCESS_DENIED: return std::errc::permission_denied;
        case ERROR_DISK_FULL:
        case ERROR_HANDLE_DISK_FULL: return std::errc::no_space_on_device;
        default: return std::errc::io_error;
    }
}

}  // namespace

std::string narrow(std::wstring_view text) {
    const auto convert = [&](char* out, int room) {
        return WideCharToMultiByte(CP_UTF8, 0, text.data(), static_cast<int>(text.size()), out, room, nullptr, nullptr);
    };
    std::string out(convert(nullptr, 0), '\0');
    convert(out.data(), static_cast<int>(out.size()));
    return out;
}

std::wstring wide(std::string_view text) {
    std::wstring out(text.size(), L'\0');
    const auto size = static_cast<int>(text.size());
    // NOLINTNEXTLINE(bugprone-suspicious-stringview-data-usage): its size goes with it
    out.resize(MultiByteToWideChar(CP_UTF8, 0, text.data(), size, out.data(), size));
    return out;
}

std::string errorText(DWORD code) {
    if (code == ERROR_SHARING_VIOLATION) return "another program has it open";
    std::array<wchar_t, 512> text{};
    const DWORD length = FormatMessageW(FORMAT_MESSAGE_FROM_SYSTEM | FORMAT_MESSAGE_IGNORE_INSERTS, nullptr, code, 0,
                                        text.data(), static_cast<DWORD>(text.size()), nullptr);
    std::string message = narrow({text.data(), length});
    message.erase(message.find_last_not_of(". \r\n") + 1);
    return message.empty() ? "Windows error " + std::to_string(code) : message;
}

void fail(DWORD code) {
    const std::errc cause = causeOf(code);
    throw cause == std::errc::io_error ? SystemError(cause, errorText(code)) : SystemError(cause);
}

std::wstring longPath(const std::filesystem::path& path) {
    std::wstring full = absolutePath(path).native();
    // `\\.\` starts a device, such as NUL or a named pipe.
    if (full.empty() || full.starts_with(kLong) || full.starts_with(LR"(\\.\)")) return full;
    return full.starts_with(LR"(\\)") ? full.replace(0, 2, kLongShare) : full.insert(0, kLong);
}

std::filesystem::path pathOf(HANDLE file) {
    if (GetFileType(file) != FILE_TYPE_DISK) return {};
    std::wstring path =
        textFrom([&](wchar_t* out, DWORD room) { return GetFinalPathNameByHandleW(file, out, room, 0); });
    if (path.starts_with(kLongShare)) return path.replace(0, kLongShare.size(), LR"(\\)");
    return path.starts_with(kLong) ? path.substr(kLong.size()) : path;
}

File open(const std::filesystem::path& path, DWORD access, DWORD disposition, DWORD flags,
          SECURITY_ATTRIBUTES* security) {
    HANDLE handle = CreateFileW(longPath(path).c_str(), access, FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE,
                                security, disposition, flags, nullptr);
    return owned(handle);
}

}  // namespace zs::win32
