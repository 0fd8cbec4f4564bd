#include "figure.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "frame.hpp"
#include "limits.hpp"
#include "marks.hpp"

namespace tenon::plot {
namespace {

constexpr double page_margin = 14;
constexpr double title_room = 30;
constexpr double side_gap = 16;
constexpr double bold_widening = 1.13;

/// The series' names, in as many columns as the height calls for.
class Legend {
public:
    Legend(const Chart& chart, const Box& room) : chart_(chart) {
        const std::size_t count = chart.series.size();
        const auto lines = static_cast<std::size_t>(room.height() / line_height) - 1;
        const std::size_t columns = (count + lines - 1) / lines;
        per_column_ = (count + columns - 1) / columns;

        double widest = 0;
        for (const Series& series : chart.series) {
            widest = std::max(widest, text_width(series.name, tick_font));
        }
        const double entries = (sample_room + widest + column_gap) * static_cast<double>(columns);
        const double wanted = std::max(entries - column_gap,
                                       text_width(chart.legend_title, tick_font) * bold_widening);
        width_ = std::min(wanted, (columns > 1 ? 0.45 : 0.3) * room.width());
        column_width_ = (width_ + column_gap) / static_cast<double>(columns);
    }

    double width() const { return width_; }

    void draw(Svg& svg, Point corner) const {
        double top = corner.y + line_height / 2;
        if (!chart_.legend_title.empty()) {
            svg.text({corner.x, top},
                     fitted(chart_.legend_title, tick_font, width_ / bold_widening),
                     {.bold = true});
            top += line_height;
        }

        for (std::size_t index = 0; index < chart_.series.size(); ++index) {
            const std::size_t column = index / per_column_;
            const double x = corner.x + column_width_ * static_cast<double>(column);
            const double y = top + line_height * static_cast<double>(index % per_column_);
            draw_sample(svg, chart_, index, {x, y - 5, x + sample_room - 6, y + 5});

            const double room = column_width_ - column_gap - sample_room;
            svg.text({x + sample_room, y}, fitted(chart_.series[index].name, tick_font, room), {});
        }
    }

private:
    static constexpr double line_height = 19;
    static constexpr double sample_room = 32;
    static constexpr double column_gap = 10;

    const Chart& chart_;
    std::size_t per_column_ = 0;
    double width_ = 0;
    double column_width_ = 0;
};

class ColourBar {
public:
    /// The ticks are chosen for a bar somewhat shorter than the room, as it will be.
    ColourBar(const Dimension& dimension, const Box& room)
        : dimension_(dimension),
          ticks_(Axis(dimension, 0, 0.75 * room.height(), false).ticks(false)) {}

    double width() const {
        return bar_width + tick_label_offset + label_width(ticks_) + axis_label_room;
    }

    void draw(Svg& svg, double left, const Box& beside) const {
        const Box bar{left, beside.top, left + bar_width, beside.bottom};
        const Axis axis(dimension_, bar.bottom, bar.top, false);
        draw_ramp(svg, bar);

        Outline marks;
        marks.add_box(bar);
        for (const Tick& tick : ticks_.ticks) {
            const double y = axis.pixel_at(tick.coordinate);
            marks.add_line({bar.right, y}, {bar.right + mark_length(tick), y});
            svg.text({bar.right + tick_label_offset, y}, tick.label, {});
        }
        svg.path(marks, {.stroke = axis_colour, .crisp = true});
        svg.text({left + width() - label_font / 2, bar.centre().y}, axis.label(ticks_),
                 {.size = label_font, .anchor = Anchor::middle, .angle = -90});
    }

private:
    static constexpr double bar_width = 16;

    /// Bands and no gradient, whose id would clash among several plots inside one page.
    static void draw_ramp(Svg& svg, const Box& bar) {
        constexpr int bands = 96;
        for (int band = 0; band < bands; ++band) {
            const double bottom = bar.bottom - bar.height() * band / bands;
            Outline outline;
            outline.add_box({bar.left, bottom - bar.height() / bands, bar.right, bottom});
            svg.path(outline, {.fill = ramp_colour((band + 0.5) / bands), .crisp = true});
        }
    }

    const Dimension& dimension_;
    Ticks ticks_;
};

/// Gives the area of the data.
Box draw_plot(Svg& svg, const Chart& chart, Box room, double side_width) {
    room.right =
        std::round(room.right - (side_width > 0 ? side_width + side_gap : page_margin / 2));
    const Frame frame(chart, room);

    if (chart.fields.kind != Kind::heatmap) {
        frame.draw_grid(svg);
    }
    draw_marks(svg, chart, frame);
    draw_limits(svg, chart, frame);
    frame.draw_axes(svg);
    return frame.area();
}

/// A long title shrinks before it is cut short.
void draw_title(Svg& svg, std::string_view title, const Box& page, const Box& area) {
    const double room = page.width() / bold_widening;
    const double size = std::clamp(room / text_width(title, 1), tick_font, title_font);
    const std::string words = fitted(title, size, room);

    const double half = std::min(text_width(words, size) * bold_widening, page.width()) / 2;
    const double x = std::min(std::max(area.centre().x, page.left + half), page.right - half);
    svg.text({x, page.top + title_font / 2}, words,
             {.size = size, .anchor = Anchor::middle, .bold = true});
}

}  // namespace

std::string draw_figure(const Chart& chart) {
    const Fields& fields = chart.fields;
    const std::string summary = fmt::format("{} against {}", chart.y.label, chart.x.label);
    Svg svg(fields.width, fields.height, fields.title.empty() ? summary : fields.title);

    const Box page{page_margin, page_margin, fields.width - page_margin,
                   fields.height - page_margin};
    Box room = page;
    room.top += fields.title.empty() ? 0 : title_room;

    Box area;
    if (chart.colour) {
        const ColourBar bar(*chart.colour, room);
        area = draw_plot(svg, chart, room, bar.width());
        bar.draw(svg, area.right + side_gap, area);
    } else if (chart.series.size() > 1 || fields.series) {
        const Legend legend(chart, room);
        area = draw_plot(svg, chart, room, legend.width());
        legend.draw(svg, {area.right + side_gap, area.top});
    } else {
        area = draw_plot(svg, chart, room, 0);
    }

    if (!fields.title.empty()) {
        draw_title(svg, fields.title, page, area);
    }
    return svg.finish();
}

}  // namespace tenon::plot
