#include "fields.hpp"

#include <cmath>
#include <map>

#include <fmt/format.h>

#include "frd_file.hpp"
#include "layout.hpp"
#include "tenon/sdk/directory.hpp"
#include "tenon/sdk/mapped_file.hpp"
#include "tenon/sdk/number.hpp"

namespace tenon::calculix {
namespace {

struct Extreme {
    std::string_view value;
    std::string_view field;
    double (*of_node)(const double* components);
    std::size_t components;  ///< That `of_node` reads.

    bool is_beyond(double number, double other) const {
        return value.starts_with("max") ? number > other : number < other;
    }
};

double first_component(const double* components) {
    return components[0];
}

double third_component(const double* components) {
    return components[2];
}

double vector_length(const double* components) {
    return std::hypot(components[0], components[1], components[2]);
}

constexpr std::array<Extreme, 7> extremes = {{
    {"max_displacement", "U", vector_length, 3},
    {"max_stress", "S_Mises", first_component, 1},
    {"max_principal_stress", "S_Principal", first_component, 1},
    {"min_principal_stress", "S_Principal", third_component, 3},
    {"max_plastic_strain", "PEEQ", first_component, 1},
    {"max_temperature", "NT", first_component, 1},
    {"min_temperature", "NT", first_component, 1},
}};

/// With the six digits that the file has.
std::optional<double> extreme_in(const Frame& frame, const Extreme& extreme) {
    const MeshField* field = frame.find(extreme.field);
    if (field == nullptr || field->components < extreme.components) {
        return std::nullopt;
    }

    std::optional<double> found;
    for (std::size_t start = 0; start < field->numbers.size(); start += field->components) {
        const double number = extreme.of_node(field->numbers.data() + start);
        if (!std::isnan(number) && (!found || extreme.is_beyond(number, *found))) {
            found = number;
        }
    }
    return found ? parse_double(fmt::format("{:.6g}", *found)) : std::nullopt;
}

void widen(json::object& values, const Extreme& extreme, double number) {
    json::value& held = values[extreme.value];
    if (held.is_null() || extreme.is_beyond(number, held.as_double())) {
        held = number;
    }
}

/// A file for each frame, and the index that makes them a sequence.
class Series {
public:
    explicit Series(Path directory) : directory_(std::move(directory)) {
        make_directory(directory_);
    }

    void add(const Mesh& mesh, const Frame& frame) {
        const bool is_later = times_.empty() || frame.time > times_.back();
        is_in_time_ = is_in_time_ && is_later && frame.kind == Frame::Kind::state;
        times_.push_back(frame.time);
        write_new_file(directory_ / name_of(times_.size()), vtu_bytes(mesh, frame.fields, {}));
    }

    void finish() const {
        std::string text = "<?xml version=\"1.0\"?>\n<VTKFile type=\"Collection\">\n<Collection>\n";
        for (std::size_t number = 1; number <= times_.size(); ++number) {
            const double time = is_in_time_ ? times_[number - 1] : static_cast<double>(number);
            text += fmt::format("<DataSet timestep=\"{}\" file=\"{}\"/>\n", time, name_of(number));
        }
        write_new_file(directory_ / series_index, text + "</Collection>\n</VTKFile>\n");
    }

private:
    static std::string name_of(std::size_t number) {
        return fmt::format("frame-{:05}.vtu", number);
    }

    Path directory_;
    std::vector<double> times_;
    bool is_in_time_ = true;  ///< Else the frames are numbered.
};

}  // namespace

FieldSummary summarise_fields(std::string_view frd) {
    json::object overall;
    std::map<long, json::object> steps;

    const Mesh mesh = read_frd(frd, [&](const Mesh& /*mesh*/, const Frame& frame) {
        if (frame.kind != Frame::Kind::state) {
            return;
        }

        json::object& step = steps[frame.step];
        step["step"] = frame.step;
        step["time"] = frame.time;
        for (const Extreme& extreme : extremes) {
            if (const std::optional<double> number = extreme_in(frame, extreme)) {
                widen(step, extreme, *number);
                widen(overall, extreme, *number);
            }
        }
    });

    if (!mesh.points.empty()) {
        overall["nodes"] = mesh.points.size();
        overall["elements"] = mesh.element_count();
    }

    json::array listed;
    for (const auto& [number, step] : steps) {
        listed.push_back(step);
    }
    overall["steps"] = std::move(listed);
    return {.values = std::move(overall), .diagonal = mesh.diagonal()};
}

void write_vtk_files(const Path& directory, bool with_series) {
    std::optional<Series> series;
    if (with_series) {
        series.emplace(directory / series_directory);
    }

    std::vector<MeshField> last_state;
    std::vector<MeshField> modes;
    const MappedFile frd(directory / frd_file);

    const Mesh whole = read_frd(frd.bytes(), [&](const Mesh& mesh, Frame frame) {
        if (series) {
            series->add(mesh, frame);
        }

        const MeshField* shape = frame.find("U");
        if (frame.kind == Frame::Kind::state) {
            last_state = std::move(frame.fields);
        } else if (frame.kind == Frame::Kind::mode && shape != nullptr) {
            modes.push_back(*shape);
            modes.back().name = fmt::format("U_mode{}", modes.size());
        }
    });

    if (series) {
        series->finish();
    }
    last_state.insert(last_state.end(), modes.begin(), modes.end());
    write_new_file(directory / vtu_file, vtu_bytes(whole, last_state, {}));
}

}  // namespace tenon::calculix
