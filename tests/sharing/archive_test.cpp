#include "tenon/host/export/archive.hpp"

#include "sharing_project.hpp"
#include "tenon/sdk/digest.hpp"
#include "tenon/sdk/directory.hpp"
#include "tenon/sdk/file_lock.hpp"
#include "tenon/sdk/text.hpp"
#include "tenon/support/paths.hpp"

using namespace tenon;
using namespace tenon::test;

BOOST_FIXTURE_TEST_SUITE(archive_tests, SharingProject)

BOOST_AUTO_TEST_CASE(unpacked_it_is_the_export_with_its_modes) {
    const json::value reply = reply_to({"export", latest, "new/run.zip"});
    BOOST_TEST(reply.at("bytes").to_number<std::size_t>() == read("new/run.zip").size());
    BOOST_TEST(shell("ls -A new") == "run.zip\n");
    BOOST_TEST(shell("tail -c 22 new/run.zip | head -c 4") == "PK\5\6",
               "it ends with its directory");

    reply_to({"export", latest, "copy"});
    shell("LC_ALL=C.UTF-8 unzip -q new/run.zip -d unpacked; diff -r copy unpacked; rm -rf outputs");
    require_verifies(path("unpacked"));
    BOOST_TEST(shell("cd unpacked/nodes/make@n=1/outputs; stat -c %a out.txt tree/run.sh") ==
               "444\n555\n");

    const std::string list = "import zipfile; print(*zipfile.ZipFile('new/run.zip').namelist())";
    BOOST_TEST(
        contains(shell(std::string(system_python) + " -c \"" + list + '"'), "tree/é back\\slash"));
}

BOOST_AUTO_TEST_CASE(the_same_run_gives_the_same_bytes) {
    reply_to({"export", latest, "first.zip", "--ro-crate"});
    reply_to({"export", latest, "copy"});

    const std::string program = invocation({}).argv.at(0);
    shell("find copy -exec touch -d 2001-02-03 {} +; umask 077; TZ=JST-9 '" + program +
          "' export copy second.zip --ro-crate");
    BOOST_TEST((read("first.zip") == read("second.zip")));
}

BOOST_AUTO_TEST_CASE(its_members_are_plain_files_and_directories_below_its_top) {
    reply_to({"promote", latest, "make", "out", "s/{n}"});
    shell(
        "chmod u+s outputs/latest/nodes/make@n=1/outputs/tree/run.sh; chmod 666 "
        "outputs/latest/plan.json");
    reply_to({"export", latest, "run.zip"});

    BOOST_TEST(
        shell("unzip -Z run.zip | grep -o '^[^ ]*r[^ ]*  *[0-9]\\.[0-9]' | cut -c1-10 | sort -u") ==
        "-r--r--r--\n-r-xr-xr-x\n-rw-r--r--\ndrwxr-xr-x\n");
    BOOST_TEST(shell("unzip -Z1 run.zip | grep -E '^/|(^|/)\\.\\.' || true") == "");
}

BOOST_AUTO_TEST_CASE(nothing_is_packed_but_what_was_verified) {
    const host::Host host({.prefix = build_directory()});
    const Path run = resolved_path(path("outputs")) / "run-copy";
    const std::string out = "nodes/make@n=1/outputs/out.txt";

    const std::vector<std::pair<std::string, std::string>> changes = {
        {"sed -i s/made/lost/ " + out, out},
        {"rm " + out, out},
        {"touch added", "added"},
        {"rmdir nodes/make@n=1/outputs/tree/empty", "nodes/make@n=1/outputs/tree/empty"},
        {"echo >> manifest.json", "manifest.json"},
        {"sed -i s/schemaSettings/settings/ schema.snapshot.json", "schema.snapshot.json"}};

    for (const auto& [script, file] : changes) {
        shell(
            "rm -rf outputs/run-copy; cp -r outputs/latest/ outputs/run-copy; chmod -R u+w "
            "outputs/run-copy");
        const host::VerifiedRun verified =
            host::require_exportable(host, run, {.lists_entries = true});
        shell("cd outputs/run-copy; " + script);

        const Fault fault = fault_of([&] {
            host::publish_archive(host, store::list_export(run), &verified, path("run.zip"));
        });
        BOOST_TEST(fault.code + ' ' + fault.path == "FILE_CHANGED " + (run / file).string());
        BOOST_TEST(shell("ls -A") == "flow.yaml\noutputs\n");
    }
}

BOOST_AUTO_TEST_CASE(an_archive_is_never_replaced_and_says_how_to_use_it) {
    write("taken.zip", "mine");
    BOOST_TEST(contains(tenon({"export", latest, "taken.zip"}).err, "the destination exists"));
    BOOST_TEST(
        contains(tenon({"export", latest, latest + "/in.zip"}).err, "lies inside the source"));
    BOOST_TEST(read("taken.zip") == "mine");
    require_verifies(path(latest));

    for (const Words& words :
         {Words{"verify", "taken.zip"}, Words{"show", "taken.zip"},
          Words{"export", "taken.zip", "copy"}, Words{"report", "taken.zip"}}) {
        const Finished refused = tenon(words);
        BOOST_TEST(refused.status == 2);
        BOOST_TEST(contains(refused.err, "unpack it with `unzip taken.zip -d DIR`"));
    }
}

BOOST_AUTO_TEST_CASE(a_run_is_exported_by_the_name_that_it_had_while_running) {
    const std::string name(trimmed(shell("readlink outputs/latest | sed s/^run/run.tmp/")));

    BOOST_TEST(outcome({"export", "outputs/" + name, "copy"}) == "ok");
    BOOST_TEST(outcome({"export", "outputs/" + name + '/', "copy.zip"}) == "ok");
}

BOOST_AUTO_TEST_CASE(an_archive_that_does_not_fit_leaves_nothing) {
    // Each file of the run is within the limit, and the archive is not.
    const std::string program = invocation({}).argv.at(0);
    const std::string complaint = shell("mkdir to; ulimit -f 32; '" + program +
                                        "' export outputs/latest to/run.zip 2>&1 || true");

    BOOST_TEST(contains(complaint, "to/run.zip: File too large"));
    BOOST_TEST(shell("ls -A to") == "");
}

BOOST_AUTO_TEST_CASE(an_abandoned_copy_is_started_again_only_by_its_own_export) {
    const std::string damaged = latest + "/nodes/make@n=1/outputs/out.txt";
    const Words again = {"export", latest, "copy"};
    reply_to({"export", latest, "other"});

    edit(damaged, "made", "lost");
    BOOST_TEST(tenon(again).status == 1);
    edit(damaged, "lost", "made");

    BOOST_TEST(contains(tenon({"export", "other", "copy"}).err, "the destination exists"));
    {
        const File marker = File::open(path("copy/.schema-export-incomplete"));
        lock(marker, LockKind::exclusive);
        BOOST_TEST(contains(tenon(again).err, "the destination exists"));
    }

    write("copy/nodes/notes.txt", "mine");
    BOOST_TEST(contains(tenon(again).err, "the destination exists"));
    BOOST_TEST(read("copy/nodes/notes.txt") == "mine");

    remove_tree(path("copy/nodes/notes.txt"));
    reply_to(again);
    require_verifies(path("copy"));
}

BOOST_AUTO_TEST_CASE(a_crate_must_fit_its_run_and_may_be_added_to) {
    const std::string name = "ro-crate-metadata.json";
    const std::string crate = "copy/" + name;
    reply_to({"export", latest, "copy", "--ro-crate"});
    reply_to({"promote", "copy", "make", "out", "s/{n}"});
    require_verifies(path("copy"));

    const std::string text = read(crate);
    const std::string other = Digest::of("other").hex();
    const std::vector<std::pair<std::string, std::string>> edits = {
        {Digest::of("made 1\n").hex(), other},
        {"sha256:" + Digest::of(read("copy/SHA256SUMS")).hex(), "sha256:" + other},
        {"\"@graph\"", "\"graph\""},
        {"{", ""},
        {"[\n", R"([{"@id": "absent.txt"},)"},
        {"[\n", R"([{"@id": "results.csv", "contentSize": 1},)"},
        {"[\n", R"([{"@id": "%2E%2E/flow.yaml"},)"}};

    const auto edit_graph = [&](const std::string& from, const std::string& to) {
        std::string edited = text;
        const std::size_t start = from == "[\n" ? text.find("\"@graph\"") : 0;
        write(crate, edited.replace(text.find(from, start), from.size(), to));
    };
    for (const auto& [from, to] : edits) {
        edit_graph(from, to);
        BOOST_TEST(outcome({"verify", "copy"}) == "1 CRATE_INVALID " + name, to);
    }

    edit_graph("[\n", R"([{"@id": "https://example.org/ann", "@type": "Person"},)");
    reply_to({"export", "copy", "again", "--ro-crate"});
    BOOST_TEST(read("again/" + name) == read(crate));

    write(latest + '/' + name, text);
    BOOST_TEST(outcome({"verify", latest}) == "1 FILE_ADDED " + name);
}

BOOST_AUTO_TEST_SUITE_END()
