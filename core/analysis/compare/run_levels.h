#pragma once

#include "core/analysis/compare/significance.h"

// What names have in common from run to run, which is the machine's doing.
namespace zs {

/// `share` is from 0 to 1. It interpolates, and `values` must not be empty.
double quantileOf(std::vector<double> values, double share);

/// How fast each run was as a whole: the median over the names of how far they are from their usual base value.
Readings runLevels(std::span<const Readings> names, std::size_t runs);

/// Some names move together, such as those that wait for memory. Takes the strongest such movement out of those
/// names, and returns for each name what that adds to the variance of its change, in units of a run's variance.
std::vector<double> removeGroupMovement(std::span<Readings> names, std::size_t runs);

}  // namespace zs
