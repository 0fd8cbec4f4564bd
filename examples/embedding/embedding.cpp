// Tenon as a library: lists the routes, runs a document and verifies the run, then starts another
// document and cancels it.
//
//     embedding ../rc-filter/study.yaml slow.yaml /tmp/outputs

#include <iostream>

#include "tenon/host/run.hpp"
#include "tenon/host/verify.hpp"
#include "tenon/sdk/record.hpp"

namespace {

namespace host = tenon::host;
using tenon::evidence::RunStatus;
using tenon::parallel::CaseNews;
using tenon::parallel::Progress;

void show_faults(const std::vector<tenon::Fault>& faults) {
    for (const tenon::Fault& fault : faults) {
        std::cerr << fault.code << ": " << fault.message << '\n';
        if (!fault.hint.empty()) {
            std::cerr << "  " << fault.hint << '\n';
        }
    }
}

void list_routes(const host::Host& tenon) {
    for (const tenon::registry::Route* route : tenon.registry().routes()) {
        std::cout << "route " << route->name() << ": " << route->description().summary << '\n';
    }
    show_faults(tenon.registry().faults());
}

host::RunReport run_with_progress(const host::Host& tenon, const host::RunRequest& request) {
    std::size_t ended = 0;

    host::Controls controls;
    controls.listener.case_ended = [&](const CaseNews& news, const Progress& progress) {
        std::cout << '[' << ++ended << '/' << progress.total << "] " << news.node_id << ' '
                  << tenon::name_of(news.status) << '\n';
        show_faults(news.faults);
    };

    host::RunReport report = host::run(tenon, request, controls);
    show_faults(report.faults);
    std::cout << "first run " << tenon::name_of(report.status) << '\n';
    return report;
}

bool verifies(const host::Host& tenon, const tenon::Path& run) {
    const host::Verification verification = host::verify(tenon, run, {.strict = true});
    show_faults(verification.faults);

    if (verification.verified) {
        std::cout << "verified " << verification.cases << " cases\n";
    }
    return verification.verified;
}

/// `cancel` may be called from any thread, such as that of a button, or from a signal handler.
host::RunReport run_and_cancel(const host::Host& tenon, const host::RunRequest& request) {
    host::Cancellation cancellation;

    host::Controls controls;
    controls.cancellation = &cancellation;
    controls.listener.attempt_started = [&](std::string_view /*node_id*/, const Progress&) {
        cancellation.cancel();
    };

    host::RunReport report = host::run(tenon, request, controls);
    std::cout << "second run " << tenon::name_of(report.status) << '\n';
    return report;
}

}  // namespace

int main(int count, char** words) {
    if (count != 4) {
        std::cerr << "usage: embedding DOCUMENT DOCUMENT_TO_CANCEL OUTPUT_ROOT\n";
        return 2;
    }

    try {
        const host::Host tenon;
        list_routes(tenon);

        const host::RunReport first =
            run_with_progress(tenon, {.document = words[1], .output_root = words[3]});
        if (first.status != RunStatus::succeeded || !verifies(tenon, *first.run)) {
            return 1;
        }

        const host::RunReport second =
            run_and_cancel(tenon, {.document = words[2], .output_root = words[3]});
        return second.status == RunStatus::cancelled ? 0 : 1;
    } catch (...) {
        show_faults(tenon::current_faults());
        return 2;
    }
}
