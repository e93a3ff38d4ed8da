#include "core/io/files.h"

#include "core/base/error.h"
#include "core/io/file_source.h"
#include "core/io/output_file.h"
#include "core/io/read_buffer.h"

namespace zs {

std::filesystem::path inputPath(const std::filesystem::path& input) {
    return input == "-" ? standardInputPath() : input;
}

void writeFileAtomically(const std::filesystem::path& path, std::string_view bytes, std::filesystem::perms most) {
    OutputFile file(path, {}, nullptr, {.most = most});
    file.write(bytes);
    file.finish();
}

std::string readWholeFile(const std::filesystem::path& path) {
    try {
        FileSource source(path, {}, nullptr);
        ReadBuffer buffer(source, 1 << 16);
        while (buffer.more()) {
        }
        return std::string(buffer.bytes());
    } catch (const Error& error) {
        throw Error("cannot read " + path.string() + ": " + error.what());
    }
}

bool isInput(const std::filesystem::path& output, const std::filesystem::path& input) {
    const FileInfo written = infoOf(output);
    return written.isRegular() && written.identity == infoOf(inputPath(input)).identity;
}

std::filesystem::perms permissionsAfter(const std::filesystem::path& input) {
    using enum std::filesystem::perms;
    const FileInfo info = infoOf(inputPath(input));
    if (!info.isRegular()) return all;
    return owner_all | ((info.permissions & group_read) != none ? group_all : none) |
           ((info.permissions & others_read) != none ? others_all : none);
}

bool isReadOnly(const std::filesystem::path& file) {
    using enum std::filesystem::perms;
    return (infoOf(file).permissions & (owner_write | group_write | others_write)) == none;
}

}  // namespace zs
