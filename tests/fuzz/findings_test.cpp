// What the fuzzer found in plugins, cut down. These need no application.

#include <boost/test/unit_test.hpp>

#include "../plugins_readers/sprite_files.hpp"
#include "plugin_step.hpp"
#include "tenon/support/checks.hpp"

using namespace tenon;
using namespace tenon::test;

BOOST_AUTO_TEST_SUITE(findings_tests)

namespace {

std::string blend_block(const std::string& code, int type, const std::string& content) {
    return code + little(4, {std::ssize(content), 0, 0, type, 1}) + content;
}

/// It has one record of the struct "Box", which is 8 bytes long and has one member of its own type.
std::string blend_with_member(std::string declaration) {
    declaration.resize((declaration.size() / 4 + 1) * 4);
    const std::string catalogue = "SDNANAME" + little(4, {1}) + declaration + "TYPE" +
                                  little(4, {1}) + std::string("Box\0", 4) + "TLEN" +
                                  little(4, {8}) + "STRC" + little(4, {2}) +
                                  little(2, {0, 1, 0, 0, 0, 1, 0, 0});

    return "BLENDER-v304" + blend_block("DATA", 1, little(8, {0})) +
           blend_block("DNA1", 0, catalogue) + blend_block("ENDB", 0, "");
}

}  // namespace

BOOST_AUTO_TEST_CASE(a_saved_scene_whose_structs_do_not_fit_is_damaged) {
    const fuzz::Plugin blender("blender");
    const fuzz::PluginStep step(blender, "script: a.py");

    for (const auto& [member, message] : {std::pair{"*next[999]", "is shorter than it says"},
                                          std::pair{"inner", "contains itself"}}) {
        step.restore({{"tenon-output/scene.blend", blend_with_member(member)}});
        BOOST_TEST(contains(fault_of([&] { step.execute(); }).message, message));
    }
}

BOOST_AUTO_TEST_SUITE_END()
