// Plays a recorded Tracy 0.14 connection to one viewer on loopback, as fast as it takes it. It prints its port.
#include <fmt/core.h>

#include "core/io/files.h"
#include "tests/support/fake_client.h"

int main(int argc, char** argv) try {
    if (argc != 2) throw std::runtime_error("usage: replay CLIENT.bin");
    zs::test::FakeClient client({});
    client.send(zs::readWholeFile(argv[1]).substr(1));
    fmt::print("{}\n", client.address().port);
    std::fflush(stdout);
    while (!client.wasLeft()) std::this_thread::sleep_for(std::chrono::milliseconds(20));
} catch (const std::exception& error) {
    std::fputs(error.what(), stderr);
    return 1;
}
