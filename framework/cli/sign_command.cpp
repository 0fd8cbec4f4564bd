#include <fmt/format.h>

#include "tenon/cli/host_arguments.hpp"
#include "tenon/cli/listing.hpp"
#include "tenon/cli/wording.hpp"
#include "tenon/host/sign.hpp"

namespace tenon::cli {
namespace {

class SignCommand : public Command {
public:
    SignCommand() : Command("sign", "Sign a run's seal with an Ed25519 key") {}

    void declare(Arguments& arguments) override {
        arguments.add("RUN", run_, run_help);
        arguments.add("--key", key_,
                      "A private key in a PEM file. If it is encrypted, set TENON_KEY_PASSPHRASE");
        host_.declare(arguments);
    }

    int run(Console& console) override {
        console.present(host::sign(host_.load(), run_, key_), show);
        return exit_done;
    }

private:
    static void show(const Console& console, const host::Signing& signing) {
        show_first_faults(console, signing.warnings, "warning");
        console.line(fmt::format("{}: {}", signing.added ? "signed" : "signed already",
                                 shown_path(signing.run)));
        console.line("seal: " + signing.seal.hex());
        console.line("key: " + signing.key_id.hex());
    }

    std::string run_;
    std::string key_;
    HostArguments host_;
};

}  // namespace

void add_sign_command(Commands& commands) {
    commands.push_back(std::make_unique<SignCommand>());
}

}  // namespace tenon::cli
