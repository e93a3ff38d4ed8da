#pragma once

#include <absl/container/flat_hash_map.h>

#include "core/io/byte_sink.h"
#include "core/model/trace.h"

namespace zs::chrome {

/// `text` as a JSON string.
std::string jsonString(std::string_view text);

/// Writes a list of events, a member at a time.
class EventText {
public:
    EventText(const Trace& trace, ByteSink& out);

    /// Ends the event before it. `place` is the members `pid` and `tid`, as text.
    EventText& begin(char phase, std::string_view place);
    /// `json` goes in as it is.
    EventText& member(std::string_view key, std::string_view json);
    EventText& text(std::string_view key, StringId value) { return member(key, quotedString(value)); }
    /// In microseconds, exactly.
    EventText& time(std::string_view key, Nanos value);
    /// The trace's arguments, and those of `more` (key and JSON) whose keys are not among them.
    EventText& args(ArgsId id, std::span<const std::pair<std::string_view, std::string>> more = {});
    void finish();

private:
    const std::string& quotedString(StringId id);
    std::string valueText(const ArgValue& value);

    const Trace& trace_;
    ByteSink& out_;
    std::string text_;
    bool isFirst_ = true;
    absl::flat_hash_map<StringId, std::string> quoted_;
};

}  // namespace zs::chrome
