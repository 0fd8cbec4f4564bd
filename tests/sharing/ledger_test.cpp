#include "sharing_project.hpp"
#include "tenon/sdk/digest.hpp"
#include "tenon/sdk/directory.hpp"

using namespace tenon;
using namespace tenon::test;

BOOST_AUTO_TEST_SUITE(ledger_tests)

namespace {

/// The export `none` has no promotion, `one` has one, and `two` a second.
struct PromotedExports : SharingProject {
    PromotedExports() {
        reply_to({"export", latest, "none"});
        shell("cp -r none one");
        first = promote_from("one", "a");
        shell("cp -r one two");
        second = promote_from("two", "b");
    }

    /// Returns the record's path from the run.
    std::string promote_from(const std::string& run, const std::string& destination) const {
        const json::value reply = reply_to({"promote", run, "make@n=1", "out", destination});
        return "promotions/" + Path(reply.at("record").as_string().c_str()).filename().string();
    }

    /// Makes `run` from `two`, and changes it with a script that runs in it.
    void prepare(const std::string& script) const {
        shell("rm -rf run; cp -r two run; chmod -R u+w run; cd run; " + script);
    }

    std::string first;
    std::string second;
};

}  // namespace

BOOST_FIXTURE_TEST_CASE(what_a_kill_leaves_verifies_and_the_next_call_completes_it,
                        PromotedExports) {
    const std::vector<std::pair<std::string, std::string>> wrecks = {
        {"cp ../one/manifest.json .", "PROMOTION_UNLISTED"},
        {"cp ../one/manifest.json .; cp ../one/promotions/index.json promotions",
         "PROMOTION_UNLISTED"},
        {"cp ../none/manifest.json .; rm promotions/index.json", "PROMOTION_UNLISTED"},
        {"touch .amending.lock; echo '{\"half' > .amending.tmp", "AMENDMENT_UNFINISHED"}};

    for (const auto& [script, warning] : wrecks) {
        prepare(script);
        const json::value verified = reply_to({"verify", "run", "--strict"});
        BOOST_TEST(verified.at("warnings").at(0).at("code").as_string().c_str() == warning);
        BOOST_TEST(reply_to({"show", "run"}).at("promotions").as_array().size() == 2);

        reply_to({"export", "run", "again"});
        BOOST_TEST(!exists("again/.amending.tmp"));
        remove_tree(path("again"));

        reply_to({"promote", "run", "make@n=1", "out", "b"});
        BOOST_TEST(shell("diff -r run two || true") == "");
    }
}

BOOST_FIXTURE_TEST_CASE(each_other_change_names_its_file, PromotedExports) {
    const std::string ledger = "promotions/index.json";
    const std::vector<std::pair<std::string, std::string>> damage = {
        {"echo >> " + first, "FILE_CHANGED " + first},
        {"rm " + first, "FILE_MISSING " + first},
        {"rm " + second, "FILE_MISSING " + second},
        {"echo >> " + ledger, "FILE_CHANGED " + ledger},
        {"sed -i s/local/other/ " + ledger, "FILE_CHANGED " + ledger},
        {"echo > " + ledger, "INVALID_RECORD " + ledger},
        {"rm " + ledger, "FILE_MISSING " + ledger},
        {"cp ../one/" + ledger + " promotions", "FILE_CHANGED " + ledger},
        {"ln -sf ../../two/" + ledger + " promotions", "FILE_ADDED " + ledger},
        {"rm -r promotions", "FILE_CHANGED manifest.json"},
        {"sed -i 's/\"out\"/\"tree\"/' manifest.json", "FILE_CHANGED manifest.json"},
        {"sed -i s/readwrite/off/ manifest.json", "FILE_CHANGED manifest.json"},
        {"echo {} > promotions/more.json", "FILE_ADDED promotions/more.json"},
        {"ln -s ../a .amending.tmp", "FILE_ADDED .amending.tmp"}};

    for (const auto& [script, expected] : damage) {
        prepare(script);
        BOOST_TEST(outcome({"verify", "run"}) == "1 " + expected,
                   script << ": " << outcome({"verify", "run"}));
    }
}

BOOST_FIXTURE_TEST_CASE(a_record_must_name_a_sealed_output_of_this_run, PromotedExports) {
    const std::string other = Digest::of("other").hex();
    const std::vector<std::pair<std::string, std::string>> edits = {
        {Digest::of("made 1\n").hex(), other},
        {Digest::of(read("one/SHA256SUMS")).hex(), other},
        {"make@n=1", "make@n=2"},
        {"outputs/out.txt", "../../../a"},
        {"\"sequence\": 1", "\"sequence\": 2"}};

    for (const auto& [from, to] : edits) {
        write("record", read("one/" + first));
        edit("record", from, to);
        const std::string name = "promotions/" + Digest::of(read("record")).hex() + ".json";

        shell("rm -rf run; cp -r none run; cp record run/" + name);
        BOOST_TEST(outcome({"verify", "run"}) == "1 RECORD_MISMATCH " + name);
    }
}

BOOST_AUTO_TEST_SUITE_END()
