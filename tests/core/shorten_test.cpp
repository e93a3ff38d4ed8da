#include "core/analysis/shorten.h"

#include <doctest/doctest.h>

#include <algorithm>
#include <random>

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
             {"auto cc::Pool::Trim(gfx::Size)::(lambda)::operator()(uint32_t) const",
              "auto cc::Pool::Trim()::(lambda)::operator()()", "(lambda)::operator()()"},
             {"void __cdecl `anonymous namespace'::Step(struct World &)", "__cdecl `anonymous namespace'::Step()",
              "Step()"},
             {"void fill<float, 4>(float*, int)", "fill<>()", "fill<>()"},
             {"Heap* Mover::copy<false>", "Heap* Mover::copy<>", "copy<>"},
             {"log::print(char const*, ...) [clone .cold]", "log::print() [clone .cold]", "print() [clone .cold]"},
             {"Name::text[abi:cxx11]() const", "Name::text[abi:cxx11]()", "text[abi:cxx11]()"},
             {"View::layout", "View::layout", "layout"},
             {"core::ptr::drop_in_place<alloc::string::String>", "core::ptr::drop_in_place<>", "drop_in_place<>"},
             {"std::rt::lang_start::h0123456789abcdef", "std::rt::lang_start", "lang_start"},
             {"<alloc::vec::Vec<T,A> as core::ops::drop::Drop>::drop", "alloc::vec::Vec<>::drop", "drop"},
             {"<&T as core::fmt::Debug>::fmt", "core::fmt::Debug::fmt", "fmt"},
             {"core::slice::<impl [T]>::sort_by", "core::slice<>::sort_by", "sort_by"},
             {"serde_json::from_str::<app::Config>", "serde_json::from_str<>", "from_str<>"},
             {"tokio::task::spawn::{{closure}}", "tokio::task::spawn::{{closure}}", "spawn::{{closure}}"},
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

TEST_CASE("a name that is no C++ or Rust signature stays whole in every mode") {
    for (const char* name : {"run.py(120): step",
                             "decode(batch=8)",
                             "torch/nn/module.py(1501): _call_impl",
                             "Load(3)",
                             "draw(sky)",
                             "matmul(a*b)",
                             "Scene::load(forest)",
                             "Pool::run(id=3)",
                             "Assets::Open(res/8s.xml)",
                             "enumerate(DataLoader)#_Iter.__next__",
                             "Tree.build(Input)",
                             "<built-in method item of Tensor>",
                             "<module> (main.py:1)",
                             "autograd::engine::evaluate_function: AddBackward0",
                             "Sweeper::Major Finished",
                             "JIT compiling int a.hashCode() (kind=Baseline)",
                             "void android.os.Parcel.writeInt(int)",
                             "main.(*Server).Serve",
                             "-[View drawRect:]",
                             "SELECT count(*) FROM t",
                             "GET http://[::1]/a",
                             "Total Pass<llvm::Loop>",
                             "Read<config.ini>",
                             "tests/a.py::test_b[x]",
                             "print(\"a::b\")",
                             "(",
                             "a::",
                             "<>::",
                             "f(int"}) {
        for (std::size_t mode = 0; mode < kShortenModes.size(); ++mode)
            CHECK(shorterNames(name, static_cast<ShortenMode>(mode)) == std::vector<std::string>{name});
        CHECK(normalizeName(name) == name);
    }
}

TEST_CASE("property: any text has a form that is not empty, and each form ends the one before it") {
    constexpr std::array kPieces{"a",   "Foo",      "::",   "<",           ">", "(", ")", " ",
                                 "int", "operator", " as ", "{{closure}}", "*", "'", "["};
    std::mt19937 engine(1);
    for (int round = 0; round < 20'000; ++round) {
        std::string name;
        for (auto pieces = 1 + engine() % 8; pieces > 0; --pieces) name += kPieces[engine() % kPieces.size()];
        const std::vector<std::string> forms = shorterNames(name, ShortenMode::AsNeededNormalized);
        const bool isSound =
            !forms.back().empty() && forms[0].size() <= name.size() &&
            std::ranges::all_of(forms, [&](const std::string& form) { return forms[0].ends_with(form); });
        REQUIRE_MESSAGE(isSound, name);
    }
}
