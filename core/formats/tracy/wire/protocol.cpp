#include "core/formats/tracy/wire/protocol.h"

#include <algorithm>
#include <vector>

namespace zs::tracy::wire {
namespace {

struct Release {
    std::int32_t protocol = 0;
    std::string_view name;
};

constexpr auto kReleases = std::to_array<Release>({
    {82, "0.14"},
    {76, "0.13"},
    {74, "0.12"},
    {69, "0.11.1"},
    {66, "0.11.0"},
    {64, "0.10"},
    {63, "0.9"},
    {57, "0.8.2"},
    {56, "0.8.1"},
    {55, "0.8.0"},
    {46, "0.7.6 to 0.7.8"},
    {44, "0.7.5"},
    {42, "0.7.3 or 0.7.4"},
    {40, "0.7.1 or 0.7.2"},
    {35, "0.7.0"},
    {25, "0.6.2 or 0.6.3"},
    {24, "0.6.1"},
    {23, "0.6.0"},
    {14, "0.5"},
    {1, "0.4.1"},
    {0, "0.4.0"},
    {kTracy03, "0.3"},
    {kTracy01, "0.1 or 0.2"},
});

Protocol protocolOf(std::int32_t number, std::string releases) {
    Protocol protocol{number, std::move(releases)};
    if (number >= 66) protocol.queries = {0, 1, 2, 3, 4, 5, 7, 8, 10, 11, 6, 12, 13, 14, 15};
    else if (number >= 61) protocol.queries = {0, 1, 2, 3, 4, 5, 7, 10, 9, 11, 6, 12, 13, 14, 15};
    else if (number >= 56) protocol.queries = {0, 1, 2, 3, 4, 5, 7, 10, 9, 11, 6, 12, 14, 15, 16};
    else protocol.queries = {0, 1, 2, 3, 4, 6, 16, 8, 5, 10, 9, 11, 13, 14, 15};
    return protocol;
}

std::vector<Protocol> makeProtocols() {
    std::vector<Protocol> all;
    all.reserve(kReleases.front().protocol - kReleases.back().protocol + 1);
    for (const auto& [number, name] : kReleases) all.push_back(protocolOf(number, std::string(name)));
    for (std::size_t next = 0; next + 1 < kReleases.size(); ++next) {
        const auto& [after, name] = kReleases[next];
        for (std::int32_t number = after - 1; number > kReleases[next + 1].protocol; --number)
            all.push_back(protocolOf(number, "before " + std::string(name.substr(0, name.find(' ')))));
    }
    return all;
}

}  // namespace

std::string Protocol::encode(Query query, std::uint64_t subject, std::uint32_t extra) const {
    std::string bytes(1, static_cast<char>(queries[raw(query)]));
    bytes.append(reinterpret_cast<const char*>(&subject), sizeof subject)
        .append(reinterpret_cast<const char*>(&extra), sizeof extra);
    return bytes.substr(0, queryBytes);
}

std::span<const Protocol> protocols() {
    static const std::vector<Protocol> all = makeProtocols();
    return all;
}

const Protocol* findProtocol(std::uint32_t number) {
    const auto found = std::ranges::find(protocols(), static_cast<std::int32_t>(number), &Protocol::number);
    return found == protocols().end() ? nullptr : &*found;
}

}  // namespace zs::tracy::wire
