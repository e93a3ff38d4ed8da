#include "core/analysis/shorten.h"

#include <doctest/doctest.h>

using namespace zs;

TEST_CASE("names are normalised and cut without losing their meaning") {
    struct Example {
        const char* name;
        const char* normalized;
        const char* minimal;
    };
    for (const Example& example : std::initializer_list<Example>{
             {"Update", "Update", "Update"},
             {"bool ns::container<float>::add(const float&)", "ns::container<>::add()", "add()"},
             {"void gfx::Scene::draw(const Camera&, int) const", "gfx::Scene::draw()", "draw()"},
             {"unsigned long long io::File::size() const", "io::File::size()", "size()"},
             {"ecs::Pool<Body, Alloc<Body>>::grow(size_t)", "ecs::Pool<>::grow()", "grow()"},
             {"std::vector<int> mesh::indices(int)", "std::vector<> mesh::indices()", "indices()"},
             {"const char* Asset::path() const", "const char* Asset::path()", "path()"},
             {"static void Job::run(void (*)(int))", "static void Job::run()", "run()"},
             {"int Grid::at(int) const &", "Grid::at() const &", "at() const &"},
             {"void sort(T*) [with T = geo::Point]", "sort()", "sort()"},
             {"void a::sort(T *) const [T = geo::Point]", "a::sort()", "sort()"},
             {"log::Sink::operator<<(int)", "log::Sink::operator<<()", "operator<<()"},
             {"bool Key::operator<(const Key&) const", "Key::operator<()", "operator<()"},
             {"std::operator<", "std::operator<", "operator<"},
             {"std::operator<< <char>(out&)", "std::operator<< <>()", "operator<< <>()"},
             {"io::Reader::operator>>(float&)", "io::Reader::operator>>()", "operator>>()"},
             {"Key::operator<=>(const Key&) const", "Key::operator<=>()", "operator<=>()"},
             {"Ptr<Node>::operator->() const", "Ptr<>::operator->()", "operator->()"},
             {"Less::operator()(int, int) const", "Less::operator()()", "operator()()"},
             {"Id::operator std::string() const", "Id::operator std::string()", "operator std::string()"},
             {"(anonymous namespace)::parse(Token)", "(anonymous namespace)::parse()", "parse()"},
             {"void {anonymous}::flush()", "{anonymous}::flush()", "flush()"},
             {"App::run()::<lambda(int)>", "App::run()::<lambda()>", "<lambda()>"},
             {"App::run()::{lambda(int)#2}::operator()(int) const", "App::run()::{lambda()#2}::operator()()",
              "{lambda()#2}::operator()()"},
             {"[unknown]", "[unknown]", "[unknown]"},
             {"Load: level 3 (cold)", "Load: level 3 (cold)", "Load: level 3 (cold)"},
             {"depth < 4 pass", "depth < 4 pass", "depth < 4 pass"},
             {"long running task", "long running task", "long running task"},
             {"fib (/src/main.py:12)", "fib (/src/main.py:12)", "fib (/src/main.py:12)"},
         }) {
        CHECK(normalizeName(example.name) == example.normalized);
        CHECK(shorterNames(example.name, ShortenMode::Minimal) == std::vector<std::string>{example.minimal});
    }
}

TEST_CASE("each mode offers its own forms, longest first") {
    using Forms = std::vector<std::string>;
    const char* name = "void gfx::Scene::draw(const Camera&, int) const";
    CHECK(shorterNames(name, ShortenMode::Disabled) == Forms{name});
    CHECK(shorterNames(name, ShortenMode::OnlyNormalize) == Forms{"gfx::Scene::draw()"});
    CHECK(shorterNames(name, ShortenMode::AsNeeded) == Forms{name, "gfx::Scene::draw()", "Scene::draw()", "draw()"});
    CHECK(shorterNames(name, ShortenMode::AsNeededNormalized) ==
          Forms{"gfx::Scene::draw()", "Scene::draw()", "draw()"});
}
