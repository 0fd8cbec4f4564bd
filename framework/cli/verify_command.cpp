#include <fmt/format.h>

#include "tenon/cli/host_arguments.hpp"
#include "tenon/cli/listing.hpp"
#include "tenon/cli/wording.hpp"
#include "tenon/host/verify.hpp"
#include "tenon/sdk/text.hpp"

namespace tenon::cli {
namespace {

class VerifyCommand : public Command {
public:
    VerifyCommand() : Command("verify", "Check a run's files, records and results again") {}

    void declare(Arguments& arguments) override {
        arguments.add("RUN", run_, run_help);
        arguments.add_flag("--strict", strict_,
                           "Fail if an adaptor is absent, or another build of it disagrees");
        arguments.add("--sources", sources_,
                      "The document's folder now, for sources whose originals are needed");
        arguments.add_flag("--trust", trusted_,
                           "Read the originals that someone else's run names, wherever they lie");
        arguments.add("--key", keys_, "A public key, in a PEM file, that must have signed the run");
        host_.declare(arguments);
    }

    int run(Console& console) override {
        const host::VerifyOptions options{.strict = strict_,
                                          .sources = std::optional<Path>(sources_),
                                          .trusted = trusted_,
                                          .keys = {keys_.begin(), keys_.end()}};

        const host::Verification result = host::verify(host_.load(), run_, options);
        console.present(result, show);
        return result.verified ? exit_done : exit_failed;
    }

private:
    static void show(const Console& console, const host::Verification& result) {
        show_first_faults(console, result.warnings, "warning");
        show_first_faults(console, result.faults);

        const std::string run = shown_path(result.run);
        if (!result.verified) {
            console.line(
                fmt::format("not verified: {} ({})", run, counted(result.faults.size(), "fault")));
            return;
        }

        console.line(fmt::format("verified: {} ({}; {}, {} checked again)", run,
                                 counted(result.files, "file"), counted(result.cases, "case"),
                                 result.rechecked));
        console.line("seal: " + result.seal->hex());
        for (const Digest& signer : result.signers) {
            console.line("signed by the key: " + signer.hex());
        }
        if (result.promoted > 0) {
            console.line("promoted: " + counted(result.promoted, "output"));
        }
    }

    std::string run_;
    bool strict_ = false;
    std::optional<std::string> sources_;
    bool trusted_ = false;
    std::vector<std::string> keys_;
    HostArguments host_;
};

}  // namespace

void add_verify_command(Commands& commands) {
    commands.push_back(std::make_unique<VerifyCommand>());
}

}  // namespace tenon::cli
