#include <boost/algorithm/string/replace.hpp>
#include <fmt/format.h>

#include "tenon/sdk/base64.hpp"
#include "video_project.hpp"

using namespace tenon;
using namespace tenon::test;

BOOST_AUTO_TEST_SUITE(inkscape_tests)

namespace {

struct Drawing : VideoProject {
    Drawing() : VideoProject("inkscape") {}

    Path picture() const { return output_of(run_ok(), "inkscape", "png"); }
};

std::string svg_of(const std::string& content) {
    return R"(<svg xmlns="http://www.w3.org/2000/svg" xmlns:xlink="http://www.w3.org/1999/xlink"
        xmlns:sodipodi="http://sodipodi.sourceforge.net/DTD/sodipodi-0.dtd"
        width="200" height="100">)" +
           content + "</svg>";
}

std::string filled_svg(const std::string& colour) {
    return svg_of(R"(<rect id="all" width="200" height="100" fill=")" + colour + R"("/>)");
}

}  // namespace

BOOST_FIXTURE_TEST_CASE(the_example_has_exact_pixels_and_bounds, Drawing) {
    const RunReply example = run_example();
    const std::string id = "inkscape@share=75";

    const json::object values = values_of(example, id);
    BOOST_TEST(compact_json(values.at("bounds").at("bar")) ==
               R"({"x":10,"y":70,"width":135,"height":20})");
    BOOST_TEST(compact_json(values.at("extent")) == R"({"x":0,"y":0,"width":200,"height":100})");
    BOOST_TEST(values.at("width") == 200);
    BOOST_TEST(values_of(example, "inkscape@share=25").at("bounds").at("bar").at("width") == 45);

    BOOST_TEST(colours(output_of(example, id, "png"), 144, 80) == "cc0000");
    BOOST_TEST(colours(output_of(example, id, "png"), 145, 80) == "ffffff");
    BOOST_TEST(contains(read_file(output_of(example, id, "svg")), ">75% done<"));
    BOOST_TEST(contains(read_file(output_of(example, id, "pdf")), "/CreationDate (1970"));

    check_second_run_executes_nothing("example.yaml");
    check_same_outputs(example, run_ok({"--cache", "off"}, "example.yaml"));
    for (const char* output : {"png", "svg", "pdf"}) {
        check_damage_fails(example, id, output);
    }
    check_export_verifies_alone(example);
}

BOOST_FIXTURE_TEST_CASE(a_text_looks_as_if_it_had_been_typed_in_inkscape, Drawing) {
    const std::string line = R"(<tspan sodipodi:role="line" style="font-size:14px;fill:blue">)";

    write("typed.svg", svg_of(R"(<text x="5" y="20" xml:space="preserve">)" + line +
                              R"(&lt;b&gt;  &amp;amp; "é";</tspan>)" + line +
                              R"(quit</tspan></text><text x="100" y="60">
        <tspan sodipodi:role="line">1.5</tspan><tspan sodipodi:role="line">2</tspan></text>)"));
    describe("drawing: typed.svg\nbackground: '#ffffff'");
    const std::string typed = pixels(picture());

    write("-form: 1.svg", R"(<!DOCTYPE svg [<!ENTITY size "font-size:14px">]>)" + svg_of(R"(
        <text id="t" x="5" y="20">
          <tspan sodipodi:role="line" dx="0 9 9" style="&size;;fill:red">old</tspan>
          <tspan sodipodi:role="line">and <tspan>more</tspan></tspan>
        </text><text id="plain" x="100" y="60">old</text>)"));
    describe(R"(drawing: "-form: 1.svg"
text: {t: "<b>  &amp; \"é\";\nquit", plain: "1.5\n2"}
attributes: {t: {fill: blue}}
background: '#ffffff')");
    BOOST_TEST(pixels(picture()) == typed);
}

BOOST_FIXTURE_TEST_CASE(declared_encodings_and_embedded_pictures_are_read, Drawing) {
    ffmpeg("-f lavfi -i color=red:s=2x2,format=rgb24 -frames:v 1 red.png");
    const std::string image =
        R"(<image width="50" height="50" xlink:href="data:image/png;base64,)" +
        base64(read("red.png")).insert(9, "&#10;") + R"("/>)";
    const auto drawn = [&](const std::string& encoding, const std::string& text) {
        write("a.svg", R"(<?xml version="1.0" encoding=")" + encoding + R"("?>)" +
                           svg_of(image + R"(<text x="60" y="20">)" + text + "</text>"));
        return picture();
    };
    describe("drawing: a.svg\nbackground: '#ffffff'");

    const Path clean = drawn("UTF-8", "é €");
    const std::string expected = pixels(clean);
    BOOST_TEST(hues(clean, 25, 25) == "r");

    for (const auto& [encoding, text] : {std::pair{"windows-1252", "\xE9 \x80"},
                                         {"ISO-8859-1", "\xE9 &#x20AC;"},
                                         {"iso-8859-15", "\xE9 \xA4"}}) {
        BOOST_TEST(pixels(drawn(encoding, text)) == expected, encoding);
    }
}

BOOST_FIXTURE_TEST_CASE(actions_come_before_the_measuring_and_the_export, Drawing) {
    write("drawing.svg", svg_of(R"(<style>.a {fill: red}</style><g id="empty"/>
        <rect id="a,1" width="9" height="9"/>
        <rect id="bar" class="a" x="30" y="40" width="40" height="20"/>)"));
    describe(R"(drawing: drawing.svg
attributes:
  bar: {fill: 'rgb(0, 0, 255)', opacity: 1, width: 40px, transform: 'scale(1), translate(0 0)'}
actions: [select-by-id:bar, transform-rotate:90]
measure: [bar, "a,1", empty]
object: bar
height: 80
formats: [svg, png])");

    const RunReply turned = run_ok();
    BOOST_TEST(canonical_json(values_of(turned, "inkscape").at("bounds")) ==
               canonical_json(parse_json(R"({"empty": null,
                   "a,1": {"x": 0, "y": 0, "width": 9, "height": 9},
                   "bar": {"x": 40, "y": 30, "width": 20, "height": 40}})")));
    BOOST_TEST(probe(output_of(turned, "inkscape", "png"), "width,height") == "40,80");
    BOOST_TEST(colours(output_of(turned, "inkscape", "png"), 0, 0) == "0000ff");
}

BOOST_FIXTURE_TEST_CASE(linked_files_are_found_and_keyed, Drawing) {
    ffmpeg("-f lavfi -i color=red:s=2x2,format=rgb24 -frames:v 1 red.png");
    write("art/50% #1.png", read("red.png"));
    write("art/inner.svg", filled_svg("#00ff00"));
    write("cards/style.css", "#sheet {fill: #0000ff}");
    write("art/paint (1).svg", svg_of(R"(<linearGradient id="white">
        <stop stop-color="white"/><stop offset="1" stop-color="white"/></linearGradient>)"));
    write("cards/card.svg", svg_of(R"svg(<style>/* @import "old.css"; */ @import url("style.css");
        @font-face {font-family: Own; src: url("../art/own.ttf");}</style>
        <rect id="sheet" width="200" height="100"/>
        <rect x="50" width="50" height="50" fill="url('../art/paint%20(1).svg#white')"/>
        <use xlink:href="../art/inner.svg#all" x="100"/>
        <image xlink:href="../art/50%25%20%231.png" width="50" height="50"/>)svg"));
    shell("cp \"$(fc-match -f '%{file}' :fontformat=TrueType)\" art/own.ttf");
    const auto corners = [this] {
        const Path png = picture();
        return hues(png, 25, 25) + hues(png, 150, 50) + hues(png, 25, 75) + hues(png, 75, 25);
    };

    describe("drawing: cards/card.svg");
    BOOST_TEST(corners() == "rgbw");

    write("art/inner.svg", filled_svg("#ffffff"));
    BOOST_TEST(corners() == "rwbw");

    write("cards/style.css", "#sheet {fill: #ff0000}");
    ffmpeg("-f lavfi -i color=blue:s=2x2,format=rgb24 -frames:v 1 blue.png");
    describe("drawing: cards/card.svg\nfiles: {'50% #1.png': blue.png}");
    BOOST_TEST(corners() == "bwrw");

    check_failed(
        {{"drawing: cards/card.svg",
          {{"art/50% #1.png", first_half(read("red.png"))}},
          "50% #1.png is damaged"},
         {"drawing: cards/card.svg", {{"art/50% #1.png", "a pointer"}}, "Unrecognized image"}});

    // An edit of the inner drawing's links would reach the user's own file.
    const std::string inner = svg_of(R"(<image href="../../red.png"/>)");
    check_failed(
        {{"drawing: cards/top.svg\nfiles: {art: {path: art, retain: false}, red.png: red.png}",
          {{"cards/top.svg", svg_of(R"(<use href="art/inner.svg#a"/>)")}, {"art/inner.svg", inner}},
          "its folder is used in place"}});
    BOOST_TEST(read("art/inner.svg") == inner);
}

BOOST_FIXTURE_TEST_CASE(a_text_whose_font_is_missing_fails, Drawing) {
    const auto styled = [](const std::string& sheet, const std::string& attributes) {
        return std::map<std::string, std::string>{
            {"a.svg", svg_of(fmt::format(R"(<style>{}</style><g class="a b"><g>
                 <text id="t" y="20" {}><tspan>Hi</tspan></text></g></g>)",
                                         sheet, attributes))}};
    };
    const std::string drawing = "drawing: a.svg\n";
    const std::string missing = "the text 'Hi' needs the font 'Gone', which is not installed";
    write("a.css", "/* } */ .b text {font-family: Gone}");

    check_failed({
        {drawing, styled("", "font-family='Gone'"), missing},
        {drawing, styled("", R"(style="font-family: 'A-1, B:2'")"), "the font 'A-1' or 'B:2'"},
        {drawing, styled("#t {font: 700 9px/2 'Gone'} text {font-family: serif}", ""), missing},
        {drawing, styled("g>#t {font-family: Gone !important}", "style='font: 9px serif'"),
         missing},
        {drawing, styled("@import 'a.css';", "font-family='serif'"), missing},
        {drawing + "attributes: {t: {font-family: Gone}}", styled("", ""), missing},
    });

    describe(drawing + "attributes: {t: {font-family: Gone}}\nmissing_fonts: replace");
    run_ok();

    // One letter of its name makes an installed font into one that is not.
    std::string font = shell("cat \"$(fc-match -f '%{file}' 'DejaVu Serif')\"");
    boost::replace_all(font, "DejaVu", "DejaVx");
    boost::replace_all(font, std::string("V\0u", 3), std::string("V\0x", 3));
    write("own.ttf", font);

    const std::string texts = R"(<g font-family="Gone"><path d="M0 0"/>
        <text display="none">hidden</text>
        <text y="20"><tspan font-family="Gone, sans-serif">generic</tspan></text>
        <text y="40" class="a">listed</text>
        <text y="60" style="font-family: 'DejaVx Serif'">own</text></g>)";
    const std::string sheet = ".a {font-family: Gone, dejavu serif} svg > .a {font-family: Gone}";

    write("a.svg", svg_of("<style>" + sheet + "</style>" + texts));
    check_failed({{drawing, {}, "the text 'own' needs the font 'DejaVx Serif'"}});

    describe(drawing + "files: {fonts/own.ttf: own.ttf}");
    const std::string expected = pixels(picture());

    edit("a.svg", "<style>", "<style>@font-face {src: url(own.ttf)}");
    describe(drawing);
    BOOST_TEST(pixels(picture()) == expected);
}

BOOST_FIXTURE_TEST_CASE(what_inkscape_would_pass_over_or_misread_fails, Drawing) {
    write("a.svg", svg_of(R"(<rect id="bar" width="9" height="9"/><g id="empty"/>
                             <text id="title" y="20"><tspan id="word" x="1">a</tspan></text>)"));
    const std::string drawing = "drawing: a.svg\n";
    const auto linking = [](const std::string& link) {
        return std::map<std::string, std::string>{
            {"b.svg", svg_of(R"(<image width="9" height="9" href=")" + link + R"("/>)")}};
    };

    std::string entities = R"(<!ENTITY e0 "0123456789">)";
    for (int level = 1; level < 30; ++level) {
        entities += fmt::format("<!ENTITY e{0} '&e{1};&e{1};'>", level, level - 1);
    }

    check_refused({
        {drawing + "text: {titel: a}", {}, "did you mean 'title'?"},
        {drawing + "text: {bar: a}", {}, "'bar' is a <rect>, not a text"},
        {drawing + R"(text: {word: "a\nb"})", {}, "can show only one line"},
        {drawing + R"(text: {word: "a\u0001"})", {}, "a control character"},
        {drawing + "attributes: {bar: {widht: 1}}", {}, "did you mean 'width'?"},
        {drawing + "attributes: {bar: {fill: 'red;opacity:0'}}", {}, "of one style property"},
        {drawing + "attributes: {bar: {fill: 'URL(b.svg#a)'}}", {}, "as a file's name"},
        {drawing + "attributes: {bar: {href: b.svg}}", {}, "as a file's name"},
        {drawing + "attributes: {bar: {onload: a}}", {}, "'onload' cannot be set"},
        {drawing + "attributes: {title: {x: 5}}", {}, "a span of 'title' has its own x"},
        {drawing + "attributes: {bar: {fill: rde}}", {}, "Inkscape cannot read 'rde' as fill"},
        {drawing + "attributes: {bar: {fill: '#ff000080'}}", {}, "cannot read"},
        {drawing + "attributes: {bar: {fill: 'url(#a)'}}", {}, "the drawing has no element #a"},
        {drawing + "attributes: {bar: {width: '1,5'}}", {}, "expected a length"},
        {drawing + "attributes: {bar: {display: hidden}}", {}, "expected one of none, inline"},
        {drawing + "attributes: {bar: {transform: 'rotate(9deg)'}}", {}, "without units"},
        {drawing + "formats: []\nobject: bar", {}, "`object` changes none of the `formats`"},
        {drawing + "formats: [pdf]\nwidth: 5", {}, "`width` changes none of the `formats`"},
        {drawing + "width: 5\ndpi: 300", {}, "`dpi` changes none of the `formats`"},
        {drawing + "actions: [transform-rotate:30]", {}, "nothing is selected"},
        {drawing + "files: {logo.svg: a.svg}", {}, "no linked file is named logo.svg"},
        {drawing + "object: baz", {}, "no element with the id 'baz'"},
        {drawing + "measure: [baz]", {}, "no element with the id 'baz'"},
        {drawing + "actions: ['select-all;export-do']", {}, "without a semicolon"},
        {drawing + "actions: ['file-open:b.svg']", {}, "is not an action on the drawing"},
        {drawing + "actions: ['object-set-attribute:href,b.svg']", {}, "would link a file"},
        {"drawing: b.svg", linking("gone.png"), "gone.png, which is missing"},
        {"drawing: b.svg", linking("https://example.invalid/a.png"), "which is not a file"},
        {"drawing: b.svg", {{"b.svg", first_half(read("a.svg"))}}, "is not XML"},
        {"drawing: b.svg", linking("data:image/png;base64,iVBORw0KGgoAAAAN"),
         "a picture that b.svg embeds is damaged: the picture is cut short"},
        {"drawing: b.svg", linking("data:image/png;base64," + base64("text")), "is not PNG, JPEG"},
        {"drawing: b.svg", linking("data:image/png;base64,"), "is not PNG, JPEG"},
        {"drawing: b.svg", linking("data:image/png;base64,%0AiVBO"), "is not of base64"},
        {"drawing: b.svg", linking("data:image/svg+xml;base64," + base64("<svg")), "is not XML"},
        {"drawing: b.svg", linking("data:image/svg+xml,%3Csvg/%3E"), "is not in base64"},
        {"drawing: b.svg", {{"b.svg", "<svg>\n\xE9</svg>"}}, "line 2 is not UTF-8"},
        {"drawing: b.svg",
         {{"b.svg", "<?xml version='1.0' encoding='us-ascii'?>\n<svg>\xE9</svg>"}},
         "line 2 is not in the encoding that it declares, us-ascii"},
        {"drawing: b.svg",
         {{"b.svg", "<?xml version='1.0' encoding='runic'?><svg/>"}},
         "the unknown encoding 'runic'"},
        {"drawing: b.svg", {{"b.svg", "<html/>"}}, "starts with <html> instead of <svg>"},
        {"drawing: b.svg", {{"b.svg", "<!DOCTYPE svg [" + entities + "]><svg/>"}}, "64 MiB"},
    });

    check_failed({
        {drawing + "actions: [select-all, path-onion]",
         {},
         "could not find action for: path-onion"},
        {drawing + "actions: [select-by-id:baz]", {}, "Did not find object with id: baz"},
        {drawing + "actions: [select-all, transform-rotate:a]", {}, "stod"},
        {drawing + "object: empty", {}, "Unable to determine a valid bounding box"},
    });
    check_missing_application("inkscape");
}

BOOST_AUTO_TEST_SUITE_END()
