#include <map>
#include <random>

#include "tenon/sdk/adaptor/formats/archive.hpp"
#include "tenon/sdk/adaptor/formats/csv.hpp"
#include "tenon/sdk/adaptor/formats/format_checks.hpp"
#include "tenon/sdk/adaptor/formats/geometry.hpp"
#include "tenon/sdk/adaptor/formats/picture.hpp"
#include "tenon/sdk/adaptor/formats/tiff.hpp"
#include "tenon/support/checks.hpp"
#include "tenon/support/process.hpp"
#include "tenon/support/scratch.hpp"

namespace tenon::test {
namespace {

/// Python's library writes the binary formats, so that they do not come from the code under test.
constexpr const char* sample_writer = R"(
import gzip, struct, zipfile, zlib

def chunk(kind, data):
    return struct.pack(">I", len(data)) + kind + data + struct.pack(">I", zlib.crc32(kind + data))

header = chunk(b"IHDR", struct.pack(">IIBBBBB", 3, 2, 8, 0, 0, 0, 0))
pixels = chunk(b"IDAT", zlib.compress(bytes(8)))
open("a.png", "wb").write(b"\x89PNG\r\n\x1a\n" + header + pixels + chunk(b"IEND", b""))

with zipfile.ZipFile("a.zip", "w") as archive:
    archive.writestr("été.txt", "summer")
    archive.writestr("b.txt", "stored text")
open("a.gz", "wb").write(gzip.compress(b"one " * 50000) + gzip.compress(b"two"))

def tiff(order, head, count, offset):
    start = len(head) + struct.calcsize(offset)
    entry = order + "HH" + offset + offset
    pixels = start + struct.calcsize(count) + 4 * struct.calcsize(entry) + struct.calcsize(offset)
    tags = [(256, 3), (257, 2), (273, pixels), (279, 6)]
    entries = b"".join(struct.pack(entry, tag, 4 if offset == "I" else 16, 1, n) for tag, n in tags)
    rest = bytes(struct.calcsize(offset) + 6)
    return head + struct.pack(order + offset + count, start, 4) + entries + rest

open("a.tif", "wb").write(tiff(">", b"MM\0*", "H", "I"))
open("big.tiff", "wb").write(tiff("<", b"II+\0\x08\0\0\0", "Q", "Q"))

triangle = struct.pack("<12fH", 0, 0, 0, 1, 0, 0, 0, 2, 0, 0, 0, 3, 0)
open("binary.stl", "wb").write(b"solid".ljust(80) + struct.pack("<I", 1) + triangle)
)";

struct FormatSamples : Scratch {
    FormatSamples() {
        const Finished made = run_program({{system_python, "-c", sample_writer}, directory()});
        BOOST_TEST_REQUIRE(made.status == 0, made.err);

        write("text.stl",
              "solid a\nfacet normal 0 0 0\nouter loop\nvertex 1 0 0\nvertex 0 2 0\n"
              "vertex 0 0 3\nendloop\nendfacet\nendsolid");
        write("a.STEP",
              "ISO-10303-21;\nDATA;\n#1 = A('it''s #9', #2); /* #8 */\n#2=(B() C());\nENDSEC;\n"
              "END-ISO-10303-21;");
        write("a.pdf", "%PDF-1.4\nxref\n0 0\ntrailer <<>>\nstartxref\n9\n%%EOF");
        write("a.svg", "<svg><g id='a'/></svg>");
        write("a.vtu", "<VTKFile><AppendedData>_\x01<&</AppendedData></VTKFile>");
    }

    bool is_whole(const std::string& name, std::string_view bytes) const {
        try {
            require_whole_file(name, write("candidate", bytes));
            return true;
        } catch (const Error& error) {
            BOOST_TEST(error.fault().code == "DAMAGED_FILE");
            return false;
        }
    }

    const std::vector<std::string> names = {"a.png", "a.zip", "binary.stl", "text.stl", "a.STEP",
                                            "a.pdf", "a.svg", "a.vtu",      "a.tif",    "big.tiff"};
};

}  // namespace

BOOST_FIXTURE_TEST_SUITE(formats_tests, FormatSamples)

BOOST_AUTO_TEST_CASE(the_readers_tell_what_a_file_holds) {
    BOOST_TEST((read_png_size(read("a.png")) == PictureSize{.width = 3, .height = 2}));
    BOOST_TEST((read_tiff_pages(read("a.tif")).at(0) == PictureSize{.width = 3, .height = 2}));
    BOOST_TEST((read_tiff_pages(read("big.tiff")) == read_tiff_pages(read("a.tif"))));
    BOOST_TEST(read_zip_member(read("a.zip"), "b.txt").value() == "stored text");
    BOOST_TEST(!read_zip_member(read("a.zip"), "c.txt").has_value());
    BOOST_TEST(read_gzip(read("a.gz")).size() == 200'003U);
    BOOST_TEST(read_stl(read("binary.stl")).volume == 1);
    BOOST_TEST(read_stl(read("text.stl")).volume == 1);
    BOOST_TEST(read_csv_shape("a,b\n\"1,\n\",2\n").records == 2U);

    const std::map<std::string, std::size_t> entities = {{"A", 1}, {"", 1}};
    BOOST_TEST((read_step_entities(read("a.STEP")) == entities));
}

BOOST_AUTO_TEST_CASE(a_file_that_is_cut_anywhere_is_damaged) {
    for (const std::string& name : names) {
        const std::string bytes = read(name);
        BOOST_TEST(is_whole(name, bytes), name);

        for (std::size_t size = 0; size < bytes.size(); ++size) {
            BOOST_TEST(!is_whole(name, bytes.substr(0, size)), name << " cut to " << size);
        }
    }
}

BOOST_AUTO_TEST_CASE(damage_inside_a_file_is_found) {
    struct Edit {
        std::string name;
        std::string from;
        std::string to;
    };

    for (const auto& [name, from, to] : std::vector<Edit>{{"a.png", "IDAT", "IDAU"},
                                                          {"a.zip", "stored", "Stored"},
                                                          {"a.STEP", "#2=", "#3="},
                                                          {"a.pdf", "\n9\n", "\n2\n"},
                                                          {"a.svg", "/>", ">"},
                                                          {"text.stl", "0 2 0", "0 nan 0"}}) {
        std::string bytes = read(name);
        BOOST_TEST(!is_whole(name, bytes.replace(bytes.find(from), from.size(), to)), name);
    }

    std::string packed = read("a.gz");
    BOOST_TEST(!is_whole("a.gz", packed.substr(0, packed.size() - 1)));
    packed[packed.size() - 6] ^= 1;
    BOOST_TEST(!is_whole("a.gz", packed));
}

BOOST_AUTO_TEST_CASE(a_file_with_changed_bytes_gets_the_same_verdict_twice) {
    std::mt19937 random(7);
    for (const std::string& name : names) {
        for (int round = 0; round < 100; ++round) {
            std::string bytes = read(name);
            bytes[random() % bytes.size()] = static_cast<char>(random());

            const bool first_verdict = is_whole(name, bytes);
            BOOST_TEST(is_whole(name, bytes) == first_verdict);
        }
    }
}

BOOST_AUTO_TEST_CASE(a_table_from_a_script_may_be_ragged_but_not_cut_short) {
    for (const char* table : {"", "# title\na,b\n1,2", "a;b\n1,5;2\n", "a,b\n5\" pipe,2"}) {
        BOOST_TEST(is_whole("a.csv", table), table);
    }
    for (const char* table : {"a,b\n1", "a,b\n1,\"two"}) {
        BOOST_TEST(!is_whole("a.csv", table), table);
    }

    BOOST_TEST(contains(fault_of([] { read_csv_shape("a,b\n1\n"); }).message, "record 2"));
    BOOST_TEST(contains(fault_of([] { read_csv_shape("a,b\n1,2"); }).message, "cut short"));
}

BOOST_AUTO_TEST_CASE(the_check_names_a_damaged_file_inside_a_directory) {
    write("frames/0.png", read("a.png"));
    write("frames/1.png", read("a.png").substr(0, 40));
    const CheckRequest request{.outputs = {{"frames", "out", path("frames")}}};

    BOOST_TEST(with_format_checks(request, {}).checks.at(0).message ==
               "out/1.png is damaged: the picture is cut short");
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace tenon::test
