#pragma once

#include <objbase.h>

#include <memory>

#include "core/platform/windows/win32.h"

namespace zs::win32 {

struct Release {
    void operator()(IUnknown* object) const { object->Release(); }
};
/// Owns a COM object.
template <class Interface>
using Com = std::unique_ptr<Interface, Release>;

/// What `get` stores through the pointer that it is given; null if it fails.
template <class Interface, class Get>
Com<Interface> comFrom(Get get) {
    Interface* object = nullptr;
    return Com<Interface>(SUCCEEDED(get(&object)) ? object : nullptr);
}

/// Another face of the same object; null if it has none.
template <class Interface>
Com<Interface> comAs(IUnknown& object) {
    return comFrom<Interface>([&](Interface** out) { return object.QueryInterface(IID_PPV_ARGS(out)); });
}

}  // namespace zs::win32
