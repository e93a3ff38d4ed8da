#pragma once

#include <cstdint>
#include <filesystem>
#include <memory>
#include <optional>
#include <string>
#include <vector>

namespace zs {

/// Has the desktop open a web page, and does not wait. Throws Error if there is nothing to ask.
void openOnDesktop(const std::string& target);

/// Starts a program with these words, the first of which is its name, and does not wait. No shell reads them. Throws
/// Error.
void startDetached(std::vector<std::string> words);

/// The language that the user reads, such as `zh_CN.UTF-8` or `en-GB`; empty if the system does not say.
std::string userLocale();

struct FileQuestion {
    std::string title;
    std::filesystem::path folder;  ///< Where it starts.
    std::optional<std::filesystem::path> saveAs;  ///< A suggested name; with none, it asks for a file that exists.
    std::string folderChoice;  ///< The label of a choice that takes the file's whole folder; empty for none.
};
/// It holds up the calling thread and its window until the user has answered.
using FileDialog = std::optional<std::filesystem::path> (*)(const FileQuestion&);
/// Null where we use none.
FileDialog systemFileDialog();

enum class FontUse : std::uint8_t { Regular, Bold, Code, Icons };

/// The installed fonts, the best for a use first.
class SystemFonts {
public:
    struct Face {
        std::filesystem::path file;
        int index = 0;  ///< Within the file.
    };

    explicit SystemFonts(FontUse use);
    SystemFonts(const SystemFonts&) = delete;
    SystemFonts& operator=(const SystemFonts&) = delete;
    ~SystemFonts();

    /// The place of the first font that has an outline for `character`.
    [[nodiscard]] std::optional<std::size_t> firstWith(char32_t character) const;
    [[nodiscard]] Face face(std::size_t place) const;

private:
    struct List;
    std::unique_ptr<List> list_;
};

/// While it lives, this thread has an OpenGL 3.3 context that shows nothing. Throws Error if there can be none.
class HiddenGl {
public:
    using Function = void (*)();

    HiddenGl();
    HiddenGl(const HiddenGl&) = delete;
    HiddenGl& operator=(const HiddenGl&) = delete;
    ~HiddenGl();

    static Function function(const char* name);

private:
    struct Context;
    std::unique_ptr<Context> context_;
};

}  // namespace zs
