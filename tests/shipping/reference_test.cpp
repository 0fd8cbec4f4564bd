#include <fmt/format.h>

#include "tenon/sdk/text.hpp"
#include "tenon/support/checks.hpp"
#include "tenon/support/paths.hpp"
#include "tenon/support/project.hpp"

using namespace tenon;
using namespace tenon::test;

BOOST_AUTO_TEST_SUITE(reference_tests)

namespace {

struct ShellProject : Project {
    ShellProject() {
        env["SHARE"] = (build_directory() / "share").string();
        env["TENON"] = (build_directory() / "bin/tenon").string();
        write("run/nodes/solve@n=1/trace.json", "");
        write("run/nodes/solve@n=2/trace.json", "");
        write("run/nodes/sum/trace.json", "");
    }

    /// What bash offers for the last of the words, as it has split them. "+default" stands for its
    /// own completion of files, and "+dirnames" for that of directories.
    std::string offered_by_bash(const std::string& words) const {
        return shell(fmt::format(R"(source "$SHARE/bash-completion/completions/tenon"
            compopt() {{ COMPREPLY+=("+$2"); }}
            COMP_WORDS=("$TENON" {})
            COMP_CWORD=$((${{#COMP_WORDS[@]}} - 1))
            set +e
            _tenon
            printf %s "${{COMPREPLY[*]}}")",
                                 words));
    }
};

}  // namespace

BOOST_FIXTURE_TEST_CASE(the_manual_page_has_each_command_with_its_options, ShellProject) {
    const Finished shown = run_program({.argv = {"groff", "-man", "-ww", "-Tascii", "-P-cbou",
                                                 "-rLL=200n", env["SHARE"] + "/man/man1/tenon.1"}});
    BOOST_TEST(shown.status == 0);
    BOOST_TEST(shown.err == "");

    const std::string help = tenon({"--help"}).out;
    for (const std::string_view line : split_lines(help)) {
        if (line.starts_with("  ")) {
            const std::string name(line.substr(2, line.find("  ", 2) - 2));
            BOOST_TEST(contains(shown.out, "\n   tenon " + name));
        }
    }

    for (const char* part : {"tenon show RUN [NODE]\n", "tenon remove RUN...\n", "-j, --jobs N",
                             "--cache off|read|readwrite", "--set VALUE...", "--fail-fast\n"}) {
        BOOST_TEST(contains(shown.out, part));
    }
}

BOOST_FIXTURE_TEST_CASE(bash_completes_commands_options_and_values, ShellProject) {
    const std::map<std::string, std::string> offers = {
        {"ver", "verify"},
        {"--json ver", "verify"},
        {"plu", "plugin"},
        {"plugin ''", "new check --help"},
        {"store re", "rebuild-index read"},
        {"nonsense ''", "--help"},
        {"run --fail", "--fail-fast"},
        {"run ''", "+default"},
        {"run a.yaml --cache r", "read readwrite"},
        {"run a.yaml --cache = o", "off"},
        {"run a.yaml --cache =", "off read readwrite"},
        {"run -j ''", ""},
        {"run --set a = 1 ''", "+default"},
        {"describe tenon.comm", "tenon.command/1"},
        {"remove a b ''", "+dirnames"},
        {"logs -f run s", "solve sum"},
        {"why nowhere ''", ""}};

    for (const auto& [words, offer] : offers) {
        BOOST_TEST_INFO(words);
        BOOST_TEST(offered_by_bash(words) == offer);
    }
}

BOOST_FIXTURE_TEST_CASE(zsh_completes_commands_options_and_values, ShellProject) {
    // Types a line and a tab into an interactive zsh, and prints what the line has become.
    write("type.zsh", R"script(zmodload zsh/zpty
        zpty shell zsh -f -i
        zpty -w shell 'fpath+=($SHARE/zsh/site-functions); path=(${TENON:h} $path)'
        zpty -w shell 'autoload compinit; compinit -u -D; bindkey -e'
        zpty -w shell 'keep() { print -r -- $BUFFER >>lines; BUFFER= }; zle -N keep; bindkey ^K keep'
        for line in "$@"; do
            zpty -w -n shell "tenon $line"$'\t\x0b'
        done
        zpty -w shell exit
        zpty -r shell >/dev/null
        cat lines)script");

    BOOST_TEST(shell("TERM=dumb timeout 60 zsh -f type.zsh ver 'plugin ch' 'run a.yaml --fail' "
                     "'run --cache=o' 'describe tenon.comm' 'logs -f run so' 'verify ru'") ==
               "tenon verify \n"
               "tenon plugin check \n"
               "tenon run a.yaml --fail-fast \n"
               "tenon run --cache=off \n"
               "tenon describe tenon.command/1 \n"
               "tenon logs -f run solve \n"
               "tenon verify run/\n");
}

BOOST_AUTO_TEST_SUITE_END()
