#include "tenon/host/zip_export.hpp"

#include <fcntl.h>
#include <sys/wait.h>
#include <unistd.h>

#include <cerrno>

#include <fmt/format.h>

#include "tenon/runtime/process_tree.hpp"
#include "tenon/sdk/publish.hpp"
#include "tenon/store/export_claim.hpp"
#include "tenon/store/faults.hpp"

namespace tenon::host {
namespace {

constexpr const char* packer_name = "tenon-pack";

/// `archive` is only named in a fault.
void run_packer(const Host& host, const Path& directory, const File& output, const Path& archive) {
    const Descriptor null(::open("/dev/null", O_RDONLY | O_CLOEXEC));
    const File complaint = File::create(directory.parent_path() / "stderr", Access::writable);

    // A .zip file holds local times, so the zone is fixed.
    std::vector<std::string> environment = {"TZ=UTC0"};
    if (const auto libraries = cache::environment_value("LD_LIBRARY_PATH")) {
        environment.push_back("LD_LIBRARY_PATH=" + *libraries);
    }

    const Path program = host.worker_program().parent_path() / packer_name;
    const pid_t packer =
        runtime::spawn({.program = program,
                        .argv = {program.string(), directory.string()},
                        .environment = std::move(environment),
                        .descriptors = {null.get(), output.descriptor(), complaint.descriptor()}},
                       runtime::Lifetime::step);

    int status = 0;
    if (TEMP_FAILURE_RETRY(::waitpid(packer, &status, 0)) != packer) {
        throw_system_error("wait for", program.string());
    }
    if (status != 0) {
        std::string cause = read_file(complaint.path());
        if (cause.empty()) {
            cause = fmt::format("{} {}", packer_name, runtime::describe_wait_status(status));
        }
        throw Error(Fault{.code = "IO_ERROR",
                          .message = fmt::format("cannot write {}: {}", archive.string(), cause),
                          .path = archive.string()});
    }
}

void pack_and_publish(const Host& host, const Path& directory, const Path& archive) {
    File draft = File::create(directory.parent_path() / "draft.zip", Access::writable);
    run_packer(host, directory, draft, archive);

    // Someone may remove the run once the archive has its name, so it must be durable first.
    draft.sync();
    draft.close();

    // Unlike a rename, a link fails if somebody has made the file meanwhile.
    if (!try_link(draft.path(), archive)) {
        rename_path(draft.path(), archive);
    }
    sync_directory(archive.parent_path());
}

}  // namespace

void publish_zip(const Host& host, const Path& source, const Path& archive,
                 const std::function<void(const Path& directory)>& fill) {
    if (status_of(archive, Links::refuse).exists()) {
        throw Error(store::fault_at(archive, "the destination exists", "export to a new file"));
    }
    if (is_within(archive.string(), source.string())) {
        throw Error(store::fault_at(archive, "the destination lies inside the source"));
    }

    const store::ExportClaim scratch = store::ExportClaim::beside(archive, source);
    try {
        fill(scratch.directory() / "copy");
        pack_and_publish(host, scratch.directory() / "copy", archive);
    } catch (const std::exception&) {
        scratch.discard();
        throw;
    }
    scratch.discard();
}

}  // namespace tenon::host
