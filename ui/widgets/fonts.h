#pragma once

#include <imgui.h>

#include <memory>
#include <string_view>

namespace zs::ui {

enum class Face : std::uint8_t { Regular, Bold, Small, Title, Code };

/// The system's fonts in ImGui's atlas. The atlas is fixed between rebuilds, so characters beyond Latin-1 are
/// noted as they are first drawn and added before the next frame. There is one Fonts at a time, as there is
/// one ImGui context.
class Fonts {
public:
    Fonts();
    ~Fonts();

    /// Between frames: rebuilds the atlas if there are new characters or a new scale, and says whether it did.
    bool update(float scale);
    [[nodiscard]] bool stale() const;

    static ImFont* get(Face face);
    static void noteCharacters(std::string_view text);
    /// Changes with each rebuild, after which text may measure differently.
    static unsigned generation();

private:
    struct State;
    std::unique_ptr<State> state_;
    static State* current;
};

}  // namespace zs::ui
