#include "ui/timeline/viewport.h"

#include <bit>
#include <cmath>

namespace zs::ui {

TimeWindow TimeWindow::shifted(double nanoseconds) const {
    // A little beyond any trace's margin, and near enough that two times still subtract.
    constexpr double kFarthest = 1.1 * kTimeLimit;
    const auto now = static_cast<double>(start);
    const double moved = std::clamp(fraction + nanoseconds, -kFarthest - now, kFarthest - now);
    const double whole = std::floor(moved);
    return {start + static_cast<Nanos>(whole), moved - whole, span};
}

TimeRange TimeWindow::range() const { return {start, start + static_cast<Nanos>(std::ceil(fraction + span))}; }

Viewport::Viewport(const TimeWindow& window, float left, float width)
    : window_(window),
      range_(window.range()),
      left_(left),
      width_(std::max(width, 1.0F)),
      pixelsPerNano_(width_ / window.span) {}

Nanos Viewport::timeAt(float x) const { return window_.shifted((x - left_) * nanosPerPixel() + 0.5).start; }

Nanos Viewport::step(float pixels) const {
    return static_cast<Nanos>(
        std::bit_ceil(static_cast<std::uint64_t>(std::min(std::ceil(nanosPerPixel() * pixels), 1e17))));
}

Camera::Camera(TimeRange bounds, TimeRange bulk) {
    const auto withMargin = [](TimeRange time) {
        const Nanos margin = time.length() == 0 ? 500 : std::max<Nanos>(time.length() / 100, 5);
        return TimeWindow::of({time.start - margin, time.end + margin});
    };
    whole_ = withMargin(bounds);
    home_ = from_ = target_ = shown_ = withMargin(bulk);
}

void Camera::advance(float seconds) {
    constexpr double kSeconds = 0.16;
    if (!moving()) return;
    progress_ += seconds / kSeconds;
    if (progress_ >= 1) return arrive();
    // The span changes by a steady factor, and the start in step with it, which holds a zoom's anchor still.
    const double left = std::pow(1 - progress_, 3);
    const double span = target_.span * std::pow(from_.span / target_.span, left);
    const bool zooms = std::abs(from_.span - target_.span) > 1e-6 * target_.span;
    const double share = zooms ? (span - target_.span) / (from_.span - target_.span) : left;
    shown_ = target_.shifted((target_.offsetOf(from_.start) + from_.fraction) * share);
    shown_.span = span;
}

void Camera::moveTo(TimeWindow window) {
    window.span = std::clamp(window.span, kMinSpan, whole_.span);
    const Nanos end = whole_.range().end;
    if (window.offsetOf(end) < window.span) window = TimeWindow{end, 0, window.span}.shifted(-window.span);
    if (window.start < whole_.start || window.span == whole_.span) window = {whole_.start, 0, window.span};
    from_ = shown_;
    target_ = window;
    progress_ = 0;
}

void Camera::pan(double widths) { moveTo(target_.shifted(widths * target_.span)); }

void Camera::zoom(double factor, double anchor) {
    const double span = std::clamp(target_.span * factor, kMinSpan, whole_.span);
    TimeWindow window = target_.shifted((target_.span - span) * anchor);
    window.span = span;
    moveTo(window);
}

void Camera::frame(TimeRange range, double margin) {
    const auto length = static_cast<double>(range.length());
    const double span = length == 0 ? std::min(target_.span, 1000.0) : std::max(length * (1 + 2 * margin), kMinSpan);
    moveTo(TimeWindow{range.start, 0, span}.shifted((length - span) / 2));
}

void Camera::centerOn(Nanos time) { moveTo(TimeWindow{time, 0, target_.span}.shifted(-target_.span / 2)); }

}  // namespace zs::ui
