#pragma once

// Events that only repeat time which other events have. Taken for work, they would count it twice.

#include <string_view>

namespace zs::chrome {

/// PyTorch writes these on a GPU's stream, over the kernels: the program's annotations, and the CPU's waits.
/// Returns the name of the track that they get instead; nothing for any other category.
inline std::string_view streamSummaryTitle(std::string_view category) {
    return category == "gpu_user_annotation" ? "Annotations" : category == "cuda_sync" ? "Waits for the stream" : "";
}

/// The category of a flow that only says that two zones belong together. PyTorch ties an operator to its backward
/// pass with the first, and Zonescope writes the second.
inline constexpr std::string_view kBackwardLink = "fwdbwd";
inline constexpr std::string_view kOwnLink = "zonescope.link";

}  // namespace zs::chrome
