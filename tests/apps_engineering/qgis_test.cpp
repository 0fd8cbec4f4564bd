#include <fmt/format.h>

#include "tenon/support/adaptor_checks.hpp"

using namespace tenon;
using namespace tenon::test;

BOOST_AUTO_TEST_SUITE(qgis_tests)

namespace {

/// Starts with the route's example: two squares of 100 m, whose `setback` is 5 and 20.
struct Parcels : AdaptorProject {
    Parcels() : AdaptorProject("qgis") {}

    void check_example() const;
    void check_shapefile_and_its_sidecars(const RunReply& chain) const;
    RunReply run_chain() const;

    RunReply run_example_beside_another_python() {
        put_broken_python_first();
        return run_example();
    }

    RunReply example = run_example_beside_another_python();
    std::string buffer = "algorithm: native:buffer\nlayers: {INPUT: example.geojson}\n";
};

constexpr const char* label_model = R"(<!DOCTYPE model>
<Option type="Map">
  <Option type="QString" name="model_name" value="label"/>
  <Option type="Map" name="children"><Option type="Map" name="rename">
    <Option type="QString" name="id" value="rename"/>
    <Option type="QString" name="alg_id" value="native:renametablefield"/>
    <Option type="bool" name="active" value="true"/>
    <Option type="Map" name="params">
      <Option type="List" name="INPUT"><Option type="Map">
        <Option type="int" name="source" value="0"/>
        <Option type="QString" name="parameter_name" value="parcels"/>
      </Option></Option>
      <Option type="List" name="FIELD"><Option type="Map">
        <Option type="int" name="source" value="2"/>
        <Option type="QString" name="static_value" value="name"/>
      </Option></Option>
      <Option type="List" name="NEW_NAME"><Option type="Map">
        <Option type="int" name="source" value="0"/>
        <Option type="QString" name="parameter_name" value="heading"/>
      </Option></Option>
    </Option>
    <Option type="Map" name="outputs"><Option type="Map" name="New parcels">
      <Option type="QString" name="name" value="New parcels"/>
      <Option type="QString" name="child_id" value="rename"/>
      <Option type="QString" name="output_name" value="OUTPUT"/>
    </Option></Option>
  </Option></Option>
  <Option type="Map" name="parameterDefinitions">
    <Option type="Map" name="parcels">
      <Option type="QString" name="name" value="parcels"/>
      <Option type="QString" name="parameter_type" value="source"/>
    </Option>
    <Option type="Map" name="heading">
      <Option type="QString" name="name" value="heading"/>
      <Option type="QString" name="parameter_type" value="string"/>
    </Option>
  </Option>
</Option>
)";

constexpr const char* chain_document = R"(version: tenon.workflow/1
nodes:
  grow:
    route: tenon.qgis/1
    with:
      algorithm: native:buffer
      layers: {INPUT: example.geojson}
      parameters: {DISTANCE: {field: setback}, JOIN_STYLE: Miter}
      outputs: {OUTPUT: zones.shp}
  label:
    route: tenon.qgis/1
    with:
      model: label.model3
      layers: {parcels: "${{ nodes.grow.outputs.OUTPUT }}"}
      parameters: {heading: "a=b|'c' $é"}
      outputs: {New_parcels: labelled.geojson}
  slope:
    route: tenon.qgis/1
    with:
      algorithm: gdal:slope
      layers: {INPUT: ramp.vrt}
      outputs: {OUTPUT: slope.tif}
)";

/// It rises by 10 m in each cell of 10 m.
constexpr const char* ramp_grid = R"(ncols 4
nrows 3
xllcorner 0
yllcorner 0
cellsize 10
0 10 20 30
0 10 20 30
0 10 20 30
)";

std::string view_of(std::string_view ramp) {
    return fmt::format(R"(<VRTDataset rasterXSize="4" rasterYSize="3">
  <GeoTransform>0, 10, 0, 30, 0, -10</GeoTransform>
  <VRTRasterBand dataType="Float32" band="1"><SimpleSource>
    <SourceFilename relativeToVRT="1">{}</SourceFilename>
    <SourceProperties RasterXSize="4" RasterYSize="3" DataType="Float32"
                      BlockXSize="4" BlockYSize="1"/>
  </SimpleSource></VRTRasterBand>
</VRTDataset>
)",
                       ramp);
}

constexpr const char* bow_tie =
    R"({"type": "Polygon", "coordinates": [[[0, 0], [1, 1], [1, 0], [0, 1], [0, 0]]]})";

json::value value_at(const RunReply& run, const std::string& node, std::string_view pointer) {
    return json::value(values_of(run, node)).at_pointer(pointer);
}

void Parcels::check_example() const {
    BOOST_TEST(is_close(value_at(example, "qgis@setback=10", "/OUTPUT/area"), 2 * 120 * 120));
    BOOST_TEST(compact_json(value_at(example, "qgis@setback=25", "/OUTPUT")) ==
               R"({"features":2,"geometry":"MultiPolygon","fields":["fid","name","setback"],)"
               R"("area":45000,"length":1200,"crs":"EPSG:32633",)"
               R"("extent":[499975,4999975,500125,5000325]})");

    const std::string package = read_file(output_of(example, "qgis@setback=10", "OUTPUT"));
    BOOST_TEST(package.find("1970-01-01T00:00:00.000Z") != std::string::npos);

    check_second_run_executes_nothing("example.yaml");
    check_damage_fails(example, "qgis@setback=10", "OUTPUT");
}

RunReply Parcels::run_chain() const {
    write("label.model3", label_model);
    write("tiles/ramp.asc", ramp_grid);
    write("ramp.vrt", view_of("tiles/inner.vrt"));
    write("tiles/inner.vrt", view_of("ramp.asc"));
    write("chain.yaml", chain_document);
    RunReply chain = run_ok({}, "chain.yaml");

    BOOST_TEST(is_close(value_at(chain, "label", "/New_parcels/area"), (110 * 110) + (140 * 140)));
    BOOST_TEST(value_at(chain, "label", "/New_parcels/fields/0") == "a=b|'c' $é");
    BOOST_TEST(is_close(value_at(chain, "slope", "/OUTPUT/mean"), 45, 1e-6));

    check_damage_fails(chain, "label", "New_parcels");
    check_damage_fails(chain, "slope", "OUTPUT");
    for (const char* part : {"OUTPUT/zones.shp", "OUTPUT/zones.shx", "OUTPUT/zones.dbf"}) {
        check_damage_fails(chain, "grow", part);
    }
    return chain;
}

void Parcels::check_shapefile_and_its_sidecars(const RunReply& chain) const {
    for (const std::string extension : {".shp", ".shx", ".dbf", ".prj"}) {
        write("my zones" + extension,
              read(output_of(chain, "grow", "OUTPUT") / ("zones" + extension)));
    }

    describe(R"(algorithm: qgis:basicstatisticsforfields
layers: {INPUT_LAYER: my zones.shp}
parameters: {FIELD_NAME: setback})");
    BOOST_TEST(value_at(run_ok(), "qgis", "/SUM") == 25);

    edit("my zones.dbf", " 20", " 30");
    BOOST_TEST(value_at(run_ok(), "qgis", "/SUM") == 35);

    write("my zones.dbf", first_half(read("my zones.dbf")));
    BOOST_TEST(contains(run().fault().message, "its .dbf file is cut short"));
}

}  // namespace

// QGIS takes seconds to start, so one project serves for everything.
BOOST_FIXTURE_TEST_CASE(algorithms_and_models_run_and_their_slips_fail, Parcels) {
    check_example();
    const RunReply chain = run_chain();
    check_shapefile_and_its_sidecars(chain);

    check_refused({{"layers: {INPUT: example.geojson}", {}, "give either `algorithm` or `model`"},
                   {buffer + "sublayers: {IN: a}", {}, "`layers` has no 'IN'"},
                   {buffer + "outputs: {OUTPUT: ../a.gpkg}", {}, "plain file name"}});

    check_failed({
        {buffer + "parameters: {DISTANSE: 1}", {}, "'DISTANSE'; did you mean 'DISTANCE'?"},
        {"algorithm: native:extractbyexpression\nlayers: {INPUT: example.geojson}\n"
         "parameters: {EXPRESSION: setbak > 9}",
         {},
         "INPUT has no field 'setbak'"},
        {"algorithm: native:buffer\nlayers: {INPUT: tie.geojson}\nparameters: {DISTANCE: 100}",
         {{"tie.geojson", bow_tie}},
         "DISTANCE would be 100 degrees"},
        {buffer + "parameters: {SEGMENTS: {field: setback}}", {}, "the same for all features"},
        {"algorithm: native:rasterlayerstatistics\nlayers: {INPUT: gap.vrt}",
         {{"gap.vrt", view_of("absent.asc")}},
         "absent.asc: No such file"},
        {"algorithm: native:centroids\nlayers: {INPUT: tie.geojson}", {}, "has invalid geometry"},
        {"algorithm: gdal:slope\nlayers: {INPUT: tiles/ramp.asc}\nparameters: {EXTRA: -alg none}",
         {},
         "Invalid value for -alg"},
    });

    check_missing_application("qgis");
    check_export_verifies_alone(chain);
}

BOOST_AUTO_TEST_SUITE_END()
