#pragma once

#include <string_view>

#include "core/base/error.h"

namespace zs {

/// For a format that Zonescope knows, and does not read. It says how to convert the file.
class UnreadFormat : public Error {
public:
    using Error::Error;
};

/// Throws that if the first bytes of a file are those of such a format.
void refuseByContent(std::string_view head);
/// The same by a file's name, for formats that have no mark or are a folder.
void refuseByName(std::string_view name);

}  // namespace zs
