// The yardstick for loading Chrome JSON: one thread, simdjson On-Demand, reading the name, ph, ts, dur, pid and
// tid of every event and storing nothing.
#include <simdjson.h>

#include <cstdio>
#include <string_view>

namespace {

void readEvents(const char* path) {
    const simdjson::padded_string text = simdjson::padded_string::load(path);
    simdjson::ondemand::parser parser;
    simdjson::ondemand::document document = parser.iterate(text);
    std::size_t events = 0;
    double checksum = 0;
    for (simdjson::ondemand::object event : document["traceEvents"]) {
        for (simdjson::ondemand::field field : event) {
            const simdjson::ondemand::raw_json_string key = field.key();
            if (key == "name" || key == "ph") checksum += static_cast<double>(std::string_view(field.value()).size());
            else if (key == "ts" || key == "dur" || key == "pid" || key == "tid")
                checksum += static_cast<double>(field.value());
        }
        ++events;
    }
    std::printf("%zu events, checksum %g\n", events, checksum);
}

}  // namespace

int main(int argc, char** argv) {
    if (argc != 2) {
        std::fputs("usage: json_floor TRACE.json\n", stderr);
        return 2;
    }
    try {
        readEvents(argv[1]);
    } catch (const std::exception& error) {
        std::fprintf(stderr, "json_floor: %s\n", error.what());
        return 1;
    }
}
