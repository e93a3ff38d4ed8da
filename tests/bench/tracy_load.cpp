// A program that is profiled with Tracy 0.14's own client, which it loads as a shared library.
#include <dlfcn.h>
#include <fmt/core.h>

#include <array>
#include <chrono>
#include <random>
#include <span>
#include <thread>
#include <vector>

namespace {

using Clock = std::chrono::steady_clock;

/// Tracy's C interface.
struct Client {
    struct Place {
        const char* name;
        const char* function = "work";
        const char* file = __FILE__;
        std::uint32_t line = 1;
        std::uint32_t color = 0;
    };
    using Zone = std::uint64_t;

    template <class Function>
    Function* find(const char* name) const {
        void* const found = library != nullptr ? dlsym(library, name) : nullptr;
        if (found == nullptr) throw std::runtime_error(dlerror());
        return reinterpret_cast<Function*>(found);
    }

    void* library;
    Zone (*begin)(const Place*, int) = find<Zone(const Place*, int)>("___tracy_emit_zone_begin");
    void (*end)(Zone) = find<void(Zone)>("___tracy_emit_zone_end");
    void (*text)(Zone, const char*,
                 std::size_t) = find<void(Zone, const char*, std::size_t)>("___tracy_emit_zone_text");
    void (*allocate)(std::uint64_t, std::size_t) = find<void(std::uint64_t, std::size_t)>("___tracy_emit_memory_alloc");
    void (*free)(std::uint64_t) = find<void(std::uint64_t)>("___tracy_emit_memory_free");
    void (*log)(char, int, int, std::size_t,
                const char*) = find<void(char, int, int, std::size_t, const char*)>("___tracy_emit_logString");
    void (*frame)(const char*) = find<void(const char*)>("___tracy_emit_frame_mark");
    int (*isConnected)() = find<int()>("___tracy_connected");
};

/// Each millisecond: 1,000 zones, 200 allocations that live for a random time, and 20 messages that give the time.
void runSteadily(const Client& client, int seconds) {
    static constexpr std::array<Client::Place, 5> kPlaces{
        {{"Update"}, {"Physics"}, {"Collide"}, {"Animate"}, {"Draw"}}};
    constexpr char kInfo = 2;
    std::vector<std::uint64_t> alive(100'000);
    std::minstd_rand random(1);
    while (client.isConnected() == 0) std::this_thread::sleep_for(std::chrono::milliseconds(10));
    const Clock::time_point start = Clock::now();
    for (int tick = 0; tick < 1000 * seconds && client.isConnected() != 0; ++tick) {
        for (int group = 0; group < 200; ++group) {
            const Client::Zone outer = client.begin(kPlaces.data(), 1);
            for (const Client::Place& place : std::span(kPlaces).subspan(1)) client.end(client.begin(&place, 1));
            const std::size_t slot = random() % alive.size();
            if (alive[slot] != 0) client.free(alive[slot]);
            client.allocate(alive[slot] = 0x7F00'0000'0000 + slot * 4096, 16 + random() % 4000);
            client.end(outer);
            if (group % 10 != 0) continue;
            const std::string message = fmt::format("{} is the time", Clock::now().time_since_epoch().count());
            client.log(kInfo, 0, 0, message.size(), message.data());
        }
        if (tick % 16 == 0) client.frame(nullptr);
        std::this_thread::sleep_until(start + std::chrono::milliseconds(tick + 1));
    }
}

/// All at once, before any viewer connects.
void writeTexts(const Client& client, int count) {
    static constexpr Client::Place kPlace{"Request"};
    for (int number = 0; number < count; ++number) {
        const Client::Zone zone = client.begin(&kPlace, 1);
        const std::string text = fmt::format("GET /items/{}?page={}", number * 7919LL, number % 97);
        client.text(zone, text.data(), text.size());
        client.end(zone);
    }
    fmt::print("ready\n");
    std::fflush(stdout);
}

}  // namespace

int main(int argc, char** argv) try {
    if (argc != 4) throw std::runtime_error("usage: tracy_load libTracyClient.so (steady SECONDS | texts COUNT)");
    const Client client{dlopen(argv[1], RTLD_NOW)};
    (std::string_view(argv[2]) == "steady" ? runSteadily : writeTexts)(client, std::stoi(argv[3]));
} catch (const std::exception& error) {
    std::fputs(error.what(), stderr);
    return 1;
}
