#include <dlfcn.h>

#include <array>

#include "core/base/error.h"
#include "core/platform/desktop.h"

// Core OpenGL (CGL) is opened at run time, as EGL is on Linux, so this compiles without Apple's frameworks.
namespace zs {
namespace {

/// Calls one of its functions, which all return 0 for success.
template <class... Arguments>
bool callCgl(const char* name, Arguments... arguments) {
    const auto function = reinterpret_cast<int (*)(Arguments...)>(HiddenGl::function(name));
    return function != nullptr && function(arguments...) == 0;
}

}  // namespace

struct HiddenGl::Context {
    void* context = nullptr;
};

HiddenGl::HiddenGl() : context_(std::make_unique<Context>()) {
    constexpr int kProfile = 99;  // kCGLPFAOpenGLProfile
    constexpr int kCore = 0x3200;  // kCGLOGLPVersion_3_2_Core, which gives the newest core profile
    constexpr int kAnyRenderer = 96;  // kCGLPFAAllowOfflineRenderers
    constexpr std::array kAttributes{kProfile, kCore, kAnyRenderer, 0};
    void* format = nullptr;
    int screens = 0;
    const bool made = callCgl("CGLChoosePixelFormat", kAttributes.data(), &format, &screens) && format != nullptr &&
                      callCgl("CGLCreateContext", format, static_cast<void*>(nullptr), &context_->context);
    if (format != nullptr) callCgl("CGLDestroyPixelFormat", format);
    if (!made || !callCgl("CGLSetCurrentContext", context_->context)) throw Error("drawing needs OpenGL 3.3");
}

HiddenGl::~HiddenGl() {
    callCgl("CGLSetCurrentContext", static_cast<void*>(nullptr));
    callCgl("CGLDestroyContext", context_->context);
}

HiddenGl::Function HiddenGl::function(const char* name) {
    static void* const library = dlopen("/System/Library/Frameworks/OpenGL.framework/OpenGL", RTLD_LAZY);
    return library != nullptr ? reinterpret_cast<Function>(dlsym(library, name)) : nullptr;
}

}  // namespace zs
