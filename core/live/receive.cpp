#include "core/live/receive.h"

#include "core/io/allocation.h"

namespace zs::live {
namespace {

using namespace std::chrono_literals;

/// Decides when a capture that is ending has all that it will get.
class Farewell {
public:
    void heard() { heardAt_ = std::chrono::steady_clock::now(); }

    bool isDone(const tracy::wire::Recording& recording, bool isStopping) {
        const auto now = std::chrono::steady_clock::now();
        const tracy::wire::Recording::Awaited awaited = recording.awaited();
        // A program that crashes while it is sampled waits for a thread that it has frozen, and never says goodbye.
        if (now - heardAt_ > 3s && !recording.hasTerminated() && recording.hasCrashed()) return true;
        if (!isStopping) stoppedAt_ = now;
        if (!isStopping && !recording.hasTerminated()) changedAt_ = now;
        if (std::exchange(unanswered_, awaited.names + awaited.code) != unanswered_) changedAt_ = now;
        if (!isStopping && !recording.hasTerminated()) return false;
        if (now - stoppedAt_ > 10s) return true;
        // The first lookup of a symbol may take a large program many seconds.
        if (!awaited.mayAllBeDeclined) return now - changedAt_ > (isStopping ? 2s : 30s);
        const bool mayGetMore = unanswered_ > 0 || (!isStopping && awaited.zoneEnds);
        return !mayGetMore || now - changedAt_ > 500ms;
    }

private:
    std::chrono::steady_clock::time_point stoppedAt_ = std::chrono::steady_clock::now();
    std::chrono::steady_clock::time_point changedAt_ = stoppedAt_;
    std::chrono::steady_clock::time_point heardAt_ = stoppedAt_;
    std::size_t unanswered_ = 0;
};

Ending exchange(const Socket& socket, tracy::wire::Recording& recording, const ReceiveHooks& hooks,
                std::string& outbox) {
    using enum Ending::Cause;
    std::vector<char> buffer(kMostAtOnce);
    Farewell farewell;
    bool isStopping = false;
    while (!hooks.wantsAbandon() && !farewell.isDone(recording, isStopping)) {
        // The program reads only between its own writes, so a write that waited could wait for ever.
        socket.wait(30ms, !outbox.empty());
        const std::optional<std::size_t> count = socket.read(buffer);
        if (!count && (recording.hasTerminated() || isStopping) && !recording.isInFrame()) break;
        if (!count) {
            recording.reportCut("the connection was lost");
            return {Lost, "the connection was lost; the program may have been killed"};
        }
        try {
            recording.take({buffer.data(), *count});
        } catch (const Error& error) {
            return {Failed, std::string("the capture ended, because ") + error.what()};
        }
        if (*count > 0) farewell.heard();
        outbox += recording.takeToSend();
        if (!outbox.empty()) outbox.erase(0, socket.write(outbox));
        hooks.received({buffer.data(), *count});
        isStopping = isStopping || hooks.wantsStop();
        if (isStopping) recording.ignoreEvents();
    }
    return {isStopping || !(recording.hasTerminated() || recording.hasCrashed()) ? Stopped : Exited};
}

}  // namespace

Ending receive(Connection connection, tracy::wire::Recording& recording, const ReceiveHooks& hooks) {
    std::string outbox;
    Ending ending{Ending::Cause::Failed};
    try {
        if (!connection.received.empty()) {
            recording.take(connection.received);
            hooks.received(connection.received);
        }
        ending = exchange(connection.socket, recording, hooks, outbox);
    } catch (const Error& error) {
        recording.reportCut(ending.message = error.what());
    } catch (const std::bad_alloc& error) {
        recording.reportCut(ending.message = whyNoMemory(error));
    }
    connection.socket.write(outbox + recording.goodbye());
    if (recording.welcome() != nullptr) return ending;
    if (ending.cause == Ending::Cause::Stopped) throw Cancelled();
    throw NoWelcome("the program accepted, but never said who it is: " + ending.message);
}

}  // namespace zs::live
