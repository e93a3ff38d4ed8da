// Writes the demo trace: a simulated game that keeps 60 FPS but for three frames. One collects garbage, one waits for
// the lock under which the loader decodes a texture, and in one another program takes every core.
#include <fmt/core.h>

#include <fstream>

#include "core/base/error.h"
#include "tests/bench/demo/machine.h"
#include "tests/bench/demo/tracy_writer.h"

namespace zs::demo {
namespace {

constexpr int kFrames = 240;
constexpr Nanos kFrameBudget = 1000 * kMilli / 60;
/// The limiter leaves room for a late timer.
constexpr Nanos kFramePace = kFrameBudget - 150 * kMicro;
constexpr std::int64_t kKiB = 1024;
constexpr std::int64_t kMiB = 1024 * kKiB;
constexpr std::int64_t kHeapLimit = 64 * kMiB;
/// The main thread is busy then, with work that needs no other thread.
constexpr Nanos kUpdaterStart = 3385 * kMilli;

constexpr Process kGame{"lantern", 4120};
constexpr std::string_view kScriptHeap = "Script heap";
constexpr std::string_view kDefaultPool;

constexpr std::uint32_t kGreen = 0x5FD38D;
constexpr std::uint32_t kBlue = 0x6CB6FF;
constexpr std::uint32_t kAmber = 0xFFB347;
constexpr std::uint32_t kRed = 0xFF6060;

constexpr SourceFile kLoop{"src/game/game.cpp", 0x4A6FA5};
constexpr SourceFile kInput{"src/game/input.cpp", 0x5B8FB0};
constexpr SourceFile kAi{"src/game/ai.cpp", 0xA85D8F};
constexpr SourceFile kVm{"src/script/vm.cpp", 0x7E62B8};
constexpr SourceFile kHeap{"src/script/heap.cpp", 0xC8553D};
constexpr SourceFile kPhysics{"src/physics/world.cpp", 0x2F9088};
constexpr SourceFile kAnimation{"src/animation/animator.cpp", 0x9A8A3C};
constexpr SourceFile kScene{"src/render/scene.cpp", 0x3F86B5};
constexpr SourceFile kRenderer{"src/render/renderer.cpp", 0x4C9455};
constexpr SourceFile kAssets{"src/assets/cache.cpp", 0xC07F32};
constexpr SourceFile kJobs{"src/core/jobs.cpp", 0x5F7391};
constexpr SourceFile kWaits{"src/core/wait.cpp", 0x474D59};
constexpr SourceFile kMath{"src/core/math.cpp"};
constexpr SourceFile kCodecs{"src/assets/codecs.cpp"};

// Functions with no zone.
constexpr Place kThreadStart{"", "Thread::start", {"src/core/thread.cpp"}, 24};
constexpr Place kInterpret{"", "Vm::interpret", kVm, 412};
constexpr Place kLookUp{"", "Table::find", {"src/script/table.cpp"}, 58};
constexpr Place kMultiply{"", "Matrix::multiply", kMath, 77};
constexpr Place kSlerp{"", "Quaternion::slerp", kMath, 163};
constexpr Place kOverlap{"", "Box::overlaps", kMath, 240};
constexpr Place kRayCast{"", "World::castRay", kPhysics, 391};
constexpr Place kBind{"", "CommandList::bindMaterial", {"src/render/commands.cpp"}, 45};
constexpr Place kDraw{"", "CommandList::drawMesh", {"src/render/commands.cpp"}, 92};
constexpr Place kInflate{"", "inflateBlock", kCodecs, 130};

struct Asset {
    int frame = 0;  ///< In which the game asks for it.
    std::string_view path;
    std::int64_t kibibytes = 0;
};

/// Every texture is decoded under the cache's lock, which does no harm until a large one comes.
constexpr std::array kStreamedAssets{
    Asset{12, "meshes/fishing_boat.mesh", 1400},  Asset{31, "textures/rope.png", 256},
    Asset{52, "meshes/market_stall.mesh", 900},   Asset{70, "textures/awning.png", 512},
    Asset{108, "meshes/crane.mesh", 2100},        Asset{126, "textures/barrel.png", 256},
    Asset{145, "textures/lighthouse.png", 16384}, Asset{171, "meshes/stairs.mesh", 700},
    Asset{186, "textures/lamp.png", 512},         Asset{222, "meshes/gull.mesh", 300}};

struct Event {
    int frame = 0;
    std::string_view text;
};

constexpr std::array kEvents{Event{24, "Quest started: Light the lamp"}, Event{58, "Entered the fish market"},
                             Event{118, "Checkpoint reached"}, Event{164, "Entered the lighthouse"},
                             Event{230, "Quest finished: Light the lamp"}};

/// Writes the scripts of the game's threads, frame by frame.
class Game {
public:
    Game(Machine& machine, Recording& recording, Dice& dice)
        : recording_(recording),
          dice_(dice),
          main_(machine.addThread({kGame, "Main thread", kGame.pid}, Priority::High, {{"", "main", kLoop, 412}})),
          render_(machine.addThread({kGame, "Render thread", kGame.pid + 3}, Priority::High,
                                    {kThreadStart, {"", "Renderer::run", kRenderer, 40}})),
          loader_(machine.addThread({kGame, "Loader", kGame.pid + 4}, Priority::Background,
                                    {kThreadStart, {"", "Loader::run", kAssets, 188}})) {
        for (int number = 1; number <= kWorkers; ++number) {
            Script& script = machine.addThread({kGame, fmt::format("Worker {}", number), kGame.pid + 4 + number},
                                               Priority::Normal, {kThreadStart, {"", "Worker::run", kJobs, 31}});
            workers_.push_back({script});
        }
        recording_.lock = {"Asset cache", "std::mutex AssetCache::mutex_", kAssets, 19};
        for (Script* script : {&render_, &loader_, &workers_[0].script, &workers_[1].script}) script->work(40 * kMicro);
        startUp();
        for (frame_ = 0; frame_ < kFrames; ++frame_) {
            crowd_ = std::clamp<std::int64_t>(crowd_ + dice_.between(-3, 3), 85, 112);
            playFrame();
            renderFrame();
        }
        markFrame();
        main_.call({"Wait for GPU", "waitForGpu", kWaits, 52}, [&] { main_.sleepFor(14 * kMilli); });
    }

private:
    static constexpr int kWorkers = 2;

    struct Worker {
        Script& script;
        Semaphore jobs;
    };

    struct Block {
        std::size_t allocation = 0;
        std::int64_t bytes = 0;
        bool survives = false;
    };

    /// For work that grows with what is in view.
    [[nodiscard]] Nanos scaled(Nanos micros) const { return micros * kMicro * crowd_ / 100; }

    void say(Script& script, std::string text, Severity severity, std::optional<std::uint32_t> rgb = {}) {
        script.note([this, text = std::move(text), severity, rgb](const Moment& at) {
            recording_.messages.push_back({at.time, at.thread, text, severity, rgb});
        });
        script.work(6 * kMicro);
    }

    void plot(Script& script, std::string_view name, std::int64_t value) {
        script.note([this, name, value](const Moment& at) {
            recording_.plots[name].push_back({at.time, static_cast<double>(value)});
        });
    }

    void allocate(Script& script, std::string_view pool, std::int64_t bytes) {
        script.note([this, pool, bytes](const Moment& at) {
            recording_.pools[pool].push_back({bytes, at.time, at.thread, at.stack});
        });
        script.work(3 * kMicro);
    }

    void withAssetLock(Script& script, const std::function<void()>& body) {
        const auto report = [&](LockAction action) {
            script.note(
                [this, action](const Moment& at) { recording_.lockEvents.push_back({at.time, at.thread, action}); });
        };
        report(LockAction::Wait);
        script.await(assetLock_);
        script.work(kMicro / 10);
        report(LockAction::Obtain);
        body();
        report(LockAction::Release);
        script.post(assetLock_);
    }

    void startUp() {
        main_.call({"Load level", "Game::loadLevel", kLoop, 61}, [&] {
            main_.call({"Run level script", "Vm::runFile", kVm, 88}, [&] {
                while (heapBytes_ < 42 * kMiB) {
                    main_.compute(kInterpret, 90 * kMicro);
                    growHeap(dice_.between(256, 768) * kKiB, 35);
                }
            });
            main_.compute({"Build nav mesh", "NavMesh::build", kAi, 310}, 5 * kMilli, {kRayCast});
            say(main_, "Level loaded: Harbour", Severity::Info, kGreen);
        });
    }

    void markFrame() {
        main_.note([this](const Moment& at) {
            std::vector<Nanos>& marks = recording_.frameMarks;
            if (const Nanos took = marks.empty() ? 0 : at.time - marks.back(); took > kFrameBudget) {
                recording_.messages.push_back({at.time, at.thread,
                                               fmt::format("Slow frame: {} ms", (took + kMilli / 2) / kMilli),
                                               Severity::Error, kRed});
            }
            marks.push_back(at.time);
        });
        main_.work(kMicro);
    }

    void playFrame() {
        markFrame();
        main_.call({"Game loop", "Game::tick", kLoop, 104}, [&] {
            main_.compute({"Input", "Input::poll", kInput, 37}, 350 * kMicro);
            main_.call({"Update", "Game::update", kLoop, 139}, [&] {
                runScripts();
                if (heapBytes_ >= kHeapLimit) collectGarbage();
                think();
                stepPhysics();
                animate();
            });
            streamAssets();
            prepareFrame();
            main_.call({"Wait for next frame", "waitForNextFrame", kWaits, 18},
                       [&] { main_.sleep({[this](Nanos) { return recording_.frameMarks.back() + kFramePace; }}); });
        });
    }

    void growHeap(std::int64_t bytes, int percentThatSurvive) {
        heap_.push_back({heapAllocations_++, bytes, dice_.between(0, 99) < percentThatSurvive});
        heapBytes_ += bytes;
        allocate(main_, kScriptHeap, bytes);
    }

    void runScripts() {
        const auto tick = [&](const Place& place, Nanos usual, int blocks) {
            main_.call(place, [&] {
                for (int block = 0; block < blocks; ++block) {
                    main_.compute(kInterpret, usual / blocks, {kLookUp});
                    growHeap(dice_.between(1, 7) * 16 * kKiB, 8);
                }
            });
        };
        main_.call({"Scripts", "Vm::tick", kVm, 121}, [&] {
            tick({"Player", "Vm::tickPlayer", kVm, 140}, 450 * kMicro, 1);
            tick({"Villagers", "Vm::tickVillagers", kVm, 166}, scaled(1100), 2);
            tick({"Quests", "Vm::tickQuests", kVm, 203}, 300 * kMicro, 1);
            for (const Event& event : kEvents) {
                if (event.frame == frame_) say(main_, std::string(event.text), Severity::Info, kBlue);
            }
        });
    }

    void collectGarbage() {
        const std::int64_t before = heapBytes_;
        main_.call({"Collect garbage", "Heap::collect", kHeap, 214}, [&] {
            say(main_, fmt::format("The script heap is full at {} MiB", before / kMiB), Severity::Warning, kAmber);
            main_.compute({"Mark", "Heap::mark", kHeap, 96}, 25 * kMilli, {{"", "Heap::markTable", kHeap, 61}});
            main_.call({"Sweep", "Heap::sweep", kHeap, 158}, [&] {
                for (const Block& block : heap_) {
                    main_.work(38 * kMicro);
                    if (block.survives) continue;
                    heapBytes_ -= block.bytes;
                    main_.note([this, index = block.allocation](const Moment& at) {
                        recording_.pools[kScriptHeap][index].freed = at.time;
                    });
                }
            });
            main_.compute({"Finalize", "Heap::finalize", kHeap, 190}, 5 * kMilli, {kInterpret});
            say(main_, fmt::format("Collected {} MiB of garbage", (before - heapBytes_) / kMiB), Severity::Info,
                kGreen);
        });
        std::erase_if(heap_, [](const Block& block) { return !block.survives; });
    }

    void think() {
        main_.call({"AI", "Ai::think", kAi, 44}, [&] {
            main_.compute({"Sense", "Ai::sense", kAi, 71}, scaled(550), {kRayCast});
            for (std::int64_t paths = dice_.between(2, 3); paths > 0; --paths) {
                main_.compute({"Find path", "NavMesh::findPath", kAi, 228}, dice_.between(200, 520) * kMicro,
                              {{"", "OpenSet::pop", kAi, 187}});
            }
        });
    }

    /// The workers share the jobs while the main thread does `meanwhile`.
    void inParallel(const Place& job, Nanos usual, const Place& helper, const std::function<void()>& meanwhile) {
        for (Worker& worker : workers_) {
            main_.post(worker.jobs);
            worker.script.await(worker.jobs);
            worker.script.call({"Run jobs", "Worker::drain", kJobs, 54}, [&] {
                for (int count = 0; count < 2; ++count)
                    worker.script.compute(job, usual * dice_.between(80, 120) / 100, {helper});
            });
            worker.script.post(jobsDone_);
        }
        meanwhile();
        main_.call({"Wait for jobs", "waitForJobs", kWaits, 35}, [&] {
            for (int worker = 0; worker < kWorkers; ++worker) main_.await(jobsDone_);
        });
    }

    void stepPhysics() {
        main_.call({"Physics", "World::step", kPhysics, 58}, [&] {
            main_.compute({"Broad phase", "World::findPairs", kPhysics, 112}, scaled(750), {kOverlap});
            inParallel({"Solve island", "Island::solve", kPhysics, 274}, scaled(800), kMultiply, [&] {
                main_.compute({"Move characters", "World::moveCharacters", kPhysics, 181}, scaled(1500), {kRayCast});
            });
            main_.compute({"Integrate", "World::integrate", kPhysics, 335}, scaled(350));
        });
    }

    void animate() {
        main_.call({"Animation", "Animator::update", kAnimation, 49}, [&] {
            inParallel({"Pose skeletons", "Animator::pose", kAnimation, 152}, scaled(620), kMultiply, [&] {
                main_.compute({"Blend clips", "Animator::blend", kAnimation, 93}, scaled(1200), {kSlerp});
            });
        });
    }

    void streamAssets() {
        main_.call({"Stream assets", "AssetCache::update", kAssets, 46}, [&] {
            main_.call({"Look up assets", "AssetCache::resolve", kAssets, 73},
                       [&] { withAssetLock(main_, [&] { main_.work(scaled(260)); }); });
            main_.work(120 * kMicro);
            for (const Asset& asset : kStreamedAssets) {
                if (asset.frame != frame_) continue;
                main_.post(assetWanted_);
                load(asset);
            }
        });
    }

    void load(const Asset& asset) {
        const bool isTexture = asset.path.ends_with(".png");
        const auto perKiB = [&](Nanos time) { return time * asset.kibibytes; };
        const auto decode = [&] {
            loader_.compute({"Decode texture", "Texture::decode", kAssets, 262}, perKiB(2000),
                            {kInflate, {"", "unfilterRows", kCodecs, 215}});
            loader_.compute({"Build mipmaps", "Texture::buildMipmaps", kAssets, 301}, perKiB(450));
        };
        const auto body = [&] {
            loader_.call({"Read file", "Loader::read", kAssets, 205}, [&] {
                loader_.sleepFor(2 * kMilli + perKiB(350), Leaving::ForDisk);
                loader_.work(perKiB(60));
            });
            if (!isTexture) loader_.compute({"Parse mesh", "Mesh::parse", kAssets, 340}, perKiB(5000), {kInflate});
            loader_.call({"Add to cache", "AssetCache::add", kAssets, 118}, [&] {
                withAssetLock(loader_, [&] {
                    allocate(loader_, kDefaultPool, asset.kibibytes * kKiB);
                    isTexture ? decode() : loader_.work(80 * kMicro);
                });
            });
            say(loader_, fmt::format("Loaded {} ({} KiB)", asset.path, asset.kibibytes), Severity::Info);
        };
        loader_.await(assetWanted_);
        loader_.call(isTexture ? Place{"Load texture", "Loader::loadTexture", kAssets, 241}
                               : Place{"Load mesh", "Loader::loadMesh", kAssets, 322},
                     body, std::string(asset.path));
    }

    void prepareFrame() {
        main_.call({"Prepare frame", "Scene::prepare", kScene, 66}, [&] {
            main_.call({"Cull", "Scene::cull", kScene, 102}, [&] {
                inParallel({"Cull cells", "Scene::cullCells", kScene, 171}, scaled(450), kOverlap, [&] {
                    main_.compute({"Cull lights", "Scene::cullLights", kScene, 138}, scaled(850), {kOverlap});
                });
            });
            plot(main_, "Visible objects", crowd_ * 31 + dice_.between(0, 40));
            main_.compute({"Sort draws", "Scene::sortDraws", kScene, 219}, scaled(900));
            main_.post(frameReady_);
        });
    }

    /// The render thread records the commands now, and the GPU runs them once the frame is submitted.
    void recordPass(const Place& pass, Nanos gpuUsual, const std::function<void()>& body) {
        render_.call(pass, [&] {
            // Until then, `ran` holds only a length.
            render_.note([this, pass, length = dice_.near(gpuUsual)](const Moment& at) {
                recording_.gpuZones.back().children.push_back({pass, {at.time, at.time}, {0, length}});
            });
            body();
            render_.note([this](const Moment& at) { recording_.gpuZones.back().children.back().issued.end = at.time; });
        });
    }

    void submit() {
        render_.note([this, delay = dice_.near(180 * kMicro)](const Moment& at) {
            GpuZone& frame = recording_.gpuZones.back();
            frame.issued.end = at.time;
            frame.ran.start = gpuFree_ = std::max(gpuFree_, at.time) + delay;
            for (GpuZone& pass : frame.children) {
                pass.ran = {gpuFree_ + 5 * kMicro, gpuFree_ + pass.ran.length()};
                gpuFree_ = pass.ran.end;
            }
            frame.ran.end = gpuFree_ += 5 * kMicro;
        });
        render_.compute({"Submit", "Renderer::submit", kRenderer, 355}, 450 * kMicro);
    }

    void renderFrame() {
        const auto draw = [&](const Place& place, Nanos micros) {
            render_.compute(place, scaled(micros), {kBind, kDraw});
        };
        render_.await(frameReady_);
        render_.call({"Render frame", "Renderer::render", kRenderer, 72}, [&] {
            render_.note([this](const Moment& at) {
                recording_.gpuThread = at.thread;
                recording_.gpuZones.push_back({{"GPU frame", "Renderer::render", kRenderer, 73}, {at.time, at.time}});
            });
            render_.compute({"Upload", "Renderer::upload", kRenderer, 110}, scaled(650));
            recordPass({"Shadows", "Renderer::shadowPass", kRenderer, 141}, scaled(2300), [&] {
                for (const Nanos micros : {850, 600, 400})
                    draw({"Cascade", "Renderer::drawCascade", kRenderer, 163}, micros);
            });
            recordPass({"Geometry", "Renderer::geometryPass", kRenderer, 194}, scaled(4200), [&] {
                draw({"Terrain", "Renderer::drawTerrain", kRenderer, 211}, 900);
                draw({"Buildings", "Renderer::drawBuildings", kRenderer, 236}, 1700);
                draw({"Characters", "Renderer::drawCharacters", kRenderer, 259}, 1250);
            });
            recordPass({"Lighting", "Renderer::lightingPass", kRenderer, 288}, scaled(3100),
                       [&] { render_.compute(kDraw, scaled(1000)); });
            recordPass({"Effects", "Renderer::effectsPass", kRenderer, 320}, 1700 * kMicro,
                       [&] { render_.compute(kDraw, 750 * kMicro); });
            plot(render_, "Draw calls", crowd_ * 12 + dice_.between(0, 25));
            submit();
        });
    }

    Recording& recording_;
    Dice& dice_;
    Script& main_;
    Script& render_;
    Script& loader_;
    std::vector<Worker> workers_;
    Semaphore jobsDone_;
    Semaphore frameReady_;
    Semaphore assetWanted_;
    Semaphore assetLock_{.count = 1};

    int frame_ = 0;
    std::int64_t crowd_ = 100;  ///< How much is in view, as a percentage of the usual.
    std::vector<Block> heap_;
    std::size_t heapAllocations_ = 0;
    std::int64_t heapBytes_ = 0;
    Nanos gpuFree_ = 0;  ///< Unlike those above, it changes as the machine runs.
};

/// Two that take a core briefly all the time, and one that takes all of them once.
void addOtherPrograms(Machine& machine) {
    const auto addRegular = [&](Thread thread, Nanos period, Nanos work) {
        Script& script = machine.addThread(std::move(thread), Priority::System);
        for (Nanos time = period; time < kFrames * kFrameBudget + 100 * kMilli; time += period) {
            script.work(work);
            script.sleep({[time](Nanos) { return time; }});
        }
    };
    addRegular({{"compositor", 1288}, "compositor", 1288}, kFrameBudget, 600 * kMicro);
    addRegular({{"audio-server", 1342}, "audio-server", 1342}, 10'667 * kMicro, 140 * kMicro);

    constexpr Process kUpdater{"updater", 5307};
    for (int core = 0; core < kCores; ++core) {
        Script& script =
            machine.addThread({kUpdater, fmt::format("unpack-{}", core), kUpdater.pid + 1 + core}, Priority::System);
        script.work(30 * kMicro);
        script.sleep({[](Nanos) { return kUpdaterStart; }});
        script.work(30 * kMilli);
    }
}

std::string demoFile() {
    Recording recording{.program = kGame, .about = "A simulated game, written by Zonescope's make_demo"};
    Dice dice(1);
    Machine machine(recording, dice);
    Game game(machine, recording, dice);
    addOtherPrograms(machine);
    machine.run();
    recording.end = std::max(recording.end, recording.gpuZones.back().ran.end);
    return tracyFileOf(recording);
}

}  // namespace
}  // namespace zs::demo

int main(int argc, char** argv) try {
    if (argc != 2) {
        std::fputs("usage: make_demo OUTPUT.tracy\n", stderr);
        return 2;
    }
    const std::string bytes = zs::demo::demoFile();
    if (!(std::ofstream(argv[1], std::ios::binary) << bytes << std::flush))
        throw zs::Error(fmt::format("cannot write {}", argv[1]));
} catch (const std::exception& error) {
    fmt::print(stderr, "{}\n", error.what());
    return 1;
}
