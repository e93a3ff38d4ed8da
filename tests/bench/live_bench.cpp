// Whether the window stays smooth, and keeps up, while 5 million zones a second arrive.
#include <random>

#include "tests/bench/driving.h"
#include "tests/support/fake_client.h"
#include "tests/support/wire_script.h"

namespace {

using namespace zs;
using namespace zs::bench;

constexpr int kSeconds = 8;
constexpr int kPiecesASecond = 100;
constexpr int kThreads = 8;
constexpr int kZonesAThreadAndPiece = 5'000'000 / kPiecesASecond / kThreads;
constexpr std::uint64_t kPieceNanos = 1'000'000'000 / kPiecesASecond;

/// Zones of 200 names, up to 8 deep.
std::vector<std::string> generatePieces() {
    using Script = test::WireScript;
    Script script;
    std::minstd_rand random(1);
    std::vector<std::string> pieces;
    script.thread(1);
    for (int name = 0; name < 200; ++name) script.begin(1, 1 + name).end(1).location(fmt::format("step{}", name));
    for (std::uint64_t piece = 0; piece < std::uint64_t{kSeconds} * kPiecesASecond; ++piece) {
        for (int thread = 1; thread <= kThreads; ++thread) {
            script.thread(thread);
            std::uint64_t now = piece * kPieceNanos + 1;
            for (int begun = 0, depth = 0; begun < kZonesAThreadAndPiece || depth > 0; now += random() % 1200) {
                const bool opens = begun < kZonesAThreadAndPiece && (depth == 0 || (depth < 8 && random() % 2 == 0));
                if (opens) script.begin(now, 1 + depth * 25 + random() % 25);
                else script.end(now);
                begun += opens ? 1 : 0;
                depth += opens ? 1 : -1;
            }
        }
        pieces.push_back(
            script.add(Script::Kind::FrameMark, {{Script::Field::Time, (piece + 1) * kPieceNanos}}).take());
    }
    return pieces;
}

}  // namespace

int main() try {
    std::vector<std::string> pieces = generatePieces();
    test::FakeClient client({});
    ui::Interface interface({}, {});
    ui::Workspace& workspace = interface.workspace();
    workspace.connect(client.address());
    workspace.panels.open("statistics");
    workspace.panels.open("find");
    client.send(std::move(pieces[0]));
    while (!workspace.session) buildFrame(interface);
    ui::findText(workspace.context(), "step100");

    std::vector<double> frames;
    std::vector<double> lags;
    const auto start = Clock::now();
    for (std::size_t sent = 1; sent < pieces.size();) {
        const double now = millisecondsSince(start);
        for (; sent < pieces.size() && static_cast<double>(sent) * 1000 / kPiecesASecond <= now; ++sent)
            client.send(std::move(pieces[sent]));
        frames.push_back(millisecondsOf([&] {
            interface.prepare(kScreen);
            interface.frame(1.0F / 60);
        }));
        lags.push_back(now - static_cast<double>(workspace.session->trace->bounds.end) / 1e6);
        std::this_thread::sleep_until(start + frames.size() * std::chrono::microseconds(16'667));
    }
    const double frame = percentile(frames, 99);
    const double lag = percentile(lags, 99);
    return meets(fmt::format("While {} zones arrive in {} s, with Find zone and Statistics open: frame P99 {:.1f} ms, "
                             "and the view is {:.0f} ms behind",
                             workspace.session->trace->zoneCount, kSeconds, frame, lag),
                 frame < 16.7 && lag < 500, "no frame lost at 60 a second, and under 500 ms")
               ? 0
               : 1;
} catch (const std::exception& error) {
    std::fputs(error.what(), stderr);
    return 1;
}
