// An ordinary user with umask 077, whose home is a link to a path with spaces and accents.

#include <unistd.h>

#include <fmt/format.h>

#include "tenon/support/checks.hpp"
#include "tenon/support/paths.hpp"
#include "tenon/support/project.hpp"

using namespace tenon;
using namespace tenon::test;

namespace {

constexpr const char* private_study = R"(version: tenon.workflow/1
inputs: {word: one}
axes: {n: [1, 2]}
nodes:
  part:
    route: tenon.command/1
    with:
      files: {in: "données d'été.txt"}
      env: {N: "${{ axes.n }}", WORD: "${{ inputs.word }}"}
      shell: mkdir out; echo "$N $WORD" | cat - in > out/line; chmod 500 out; echo done
      outputs: {out: out}
)";

class OrdinaryUser : public Project {
public:
    OrdinaryUser() {
        write("homes/Zoë O'Neil/mes études/flow.yaml", private_study);
        write("homes/Zoë O'Neil/mes études/données d'été.txt", "source\n");

        // The build may lie where that user cannot go.
        shell(fmt::format(R"(
            ln -s homes/* home
            mkdir -p home/tenon/lib/tenon/plugins
            cp -r '{0}/bin' '{0}/libexec' home/tenon
            cp '{0}/lib/tenon/plugins/command.so' home/tenon/lib/tenon/plugins
            chmod a+rx .
            chmod -R go= homes/*
            if ((EUID == 0)); then chown -R 65534:65534 homes; fi)",
                          build_directory().string()));
    }

    /// Runs a script in the project's folder. The test ends unless every command succeeds.
    std::string as_user(const std::string& script) const {
        std::vector<std::string> argv = {"env",
                                         "-i",
                                         "HOME=" + path("home").string(),
                                         "PATH=" + path("home/tenon/bin").string() + ":/usr/bin",
                                         "bash",
                                         "-euxc",
                                         "umask 077; cd ~/'mes études'; " + script};
        if (::geteuid() == 0) {
            argv.insert(argv.begin(),
                        {"setpriv", "--reuid=65534", "--regid=65534", "--clear-groups"});
        }

        const Finished finished = run_program({.argv = argv});
        BOOST_TEST_REQUIRE(finished.status == 0, finished.err);
        return finished.out;
    }
};

}  // namespace

BOOST_FIXTURE_TEST_SUITE(ordinary_user_tests, OrdinaryUser)

BOOST_AUTO_TEST_CASE(every_command_that_writes_works_and_keeps_its_files_private) {
    as_user(R"(
        tenon plan flow.yaml
        tenon run flow.yaml
        tenon run flow.yaml --json | grep '"up_to_date": *true'
        tenon run ~/'mes études/flow.yaml' --set word=two
        tenon run flow.yaml --cache off
        hint=$(tenon run flow.yaml -o "l'autre \$x" 2>&1 | sed -n 's/^to see it as a page: //p')
        eval "$hint"
        test -f l*autre*/report-*.html
        tenon promote outputs/latest part out 'à envoyer/{n}'
        tenon replay outputs/latest
        tenon export outputs/latest ~/'pour Léa.zip' --ro-crate
        tenon export outputs/latest ~/'pour Léa'
        tenon verify --strict ~/'pour Léa'
        tenon cache prune --max-size 0
        tenon remove outputs/latest
        tenon verify --strict outputs/latest)");

    BOOST_TEST(as_user("cat outputs/latest/nodes/part@n=2/outputs/out/line") == "2 two\nsource\n");
    BOOST_TEST(as_user("find ~/ ! -type l -perm /077") == "");
}

BOOST_AUTO_TEST_CASE(every_command_that_reads_works_on_a_read_only_copy) {
    const std::string shown = as_user(R"(
        tenon run flow.yaml
        tenon run flow.yaml --set word=two
        cp -a . ../copy
        cd ../copy
        chmod -R a-w ~/

        tenon plan flow.yaml
        tenon runs
        tenon show outputs/latest
        tenon why outputs/latest part
        tenon logs outputs/latest part@n=1
        tenon verify --strict outputs/latest
        tenon cache stats
        tenon cache verify
        tenon store inspect outputs
        tenon routes
        tenon diff outputs/run-*

        chmod u+w ~/
        tenon report outputs/latest -o ~/report.html
        tenon replay outputs/latest
        tenon export outputs/latest ~/export)");

    BOOST_TEST(contains(shown, "done\n"));
}

BOOST_AUTO_TEST_SUITE_END()
