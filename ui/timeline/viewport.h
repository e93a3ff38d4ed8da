#pragma once

#include "core/base/time.h"

namespace zs::ui {

/// The stretch of time on screen. Its start is a whole nanosecond plus a fraction, because a double alone
/// cannot place an epoch timestamp closer than 256 ns.
struct TimeWindow {
    Nanos start = 0;
    double fraction = 0;
    double span = 1;

    static TimeWindow of(TimeRange range) { return {range.start, 0, static_cast<double>(range.length())}; }
    [[nodiscard]] TimeWindow shifted(double nanoseconds) const;
    /// Nanoseconds from the window's start to `time`.
    [[nodiscard]] double offsetOf(Nanos time) const { return static_cast<double>(time - start) - fraction; }
    /// Every whole nanosecond that is at least partly in view.
    [[nodiscard]] TimeRange range() const;
    bool operator==(const TimeWindow&) const = default;
};

/// A window of time laid over pixels.
class Viewport {
public:
    Viewport(const TimeWindow& window, float left, float width);

    [[nodiscard]] TimeRange range() const { return range_; }
    [[nodiscard]] float left() const { return left_; }
    [[nodiscard]] float right() const { return left_ + width_; }
    [[nodiscard]] double nanosPerPixel() const { return window_.span / width_; }
    /// Times far outside the view are pulled in to a few widths away, where a float is still exact.
    [[nodiscard]] float xOf(Nanos time) const {
        return left_ +
               static_cast<float>(std::clamp(window_.offsetOf(time) * pixelsPerNano_, -4.0 * width_, 5.0 * width_));
    }
    /// The nearest whole nanosecond.
    [[nodiscard]] Nanos timeAt(float x) const;
    /// The power of two that covers from `pixels` to twice that.
    [[nodiscard]] Nanos step(float pixels) const;

private:
    TimeWindow window_;
    TimeRange range_;
    float left_;
    float width_;
    double pixelsPerNano_;
};

/// Moves the window within a trace, at once or in a short animation.
class Camera {
public:
    static constexpr double kMinSpan = 10;

    /// It starts on `bulk`.
    Camera(TimeRange bounds, TimeRange bulk);
    explicit Camera(TimeRange bounds) : Camera(bounds, bounds) {}

    [[nodiscard]] const TimeWindow& window() const { return shown_; }
    /// Where the window will come to rest.
    [[nodiscard]] const TimeWindow& target() const { return target_; }
    /// The whole trace with a margin: the furthest that the window goes.
    [[nodiscard]] const TimeWindow& whole() const { return whole_; }
    /// The same without stray events.
    [[nodiscard]] const TimeWindow& home() const { return home_; }
    [[nodiscard]] bool moving() const { return shown_ != target_; }

    void advance(float seconds);
    /// Ends any animation now.
    void arrive() { shown_ = target_; }

    /// By a part of the window's width.
    void pan(double widths);
    /// Multiplies the span, and keeps the time at `anchor` (0 is the left edge and 1 the right) in place.
    void zoom(double factor, double anchor);
    void fit() { moveTo(home_); }
    /// Fills the window with `range` and, on each side, this share of its length.
    void frame(TimeRange range, double margin = 0.1);
    /// Goes back to where it has been.
    void restore(const TimeWindow& window) {
        moveTo(window);
        target_ = window;
    }
    /// For a trace that has grown. The window stays.
    void grow(TimeRange bounds) { whole_ = home_ = Camera(bounds).whole_; }
    /// Puts `end` just inside the right edge.
    void showEnd(Nanos end, double span) { moveTo(TimeWindow{end, 0, span}.shifted(-0.99 * span)); }
    /// Keeps the zoom.
    void centerOn(Nanos time);

private:
    void moveTo(TimeWindow window);

    TimeWindow whole_;
    TimeWindow home_;
    TimeWindow from_;
    TimeWindow target_;
    TimeWindow shown_;
    double progress_ = 1;
};

}  // namespace zs::ui
