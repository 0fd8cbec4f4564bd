#include "tenon/host/export/packer.hpp"

#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <utility>

#include <fmt/format.h>

#include "tenon/runtime/process_tree.hpp"

namespace tenon::host {
namespace {

constexpr const char* packer_name = "tenon-pack";
constexpr std::size_t packer_block_size = 64UL * 1024;

std::vector<std::string> packer_environment() {
    // A .zip file holds local times, so the zone is fixed.
    std::vector<std::string> environment = {"TZ=UTC0"};
    if (const auto libraries = cache::environment_value("LD_LIBRARY_PATH")) {
        environment.push_back("LD_LIBRARY_PATH=" + *libraries);
    }
    return environment;
}

}  // namespace

Packer::Packer(const Host& host, const File& output, Path complaint, Path archive)
    : complaint_(std::move(complaint)), archive_(std::move(archive)) {
    // Not a pipe, whose SIGPIPE would end the calling program if the packer failed.
    std::array<int, 2> ends{};
    if (::socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends.data()) != 0) {
        throw_system_error("write", archive_.string());
    }
    socket_ = Descriptor(ends[0]);
    const Descriptor input(ends[1]);

    const File errors = File::create(complaint_, Access::writable);
    const Path program = host.worker_program().parent_path() / packer_name;
    process_ =
        runtime::spawn({.program = program,
                        .argv = {program.string(), "--members"},
                        .environment = packer_environment(),
                        .descriptors = {input.get(), output.descriptor(), errors.descriptor()}},
                       runtime::Lifetime::step);
}

Packer::~Packer() {
    if (process_ != 0) {
        await_end();
    }
}

void Packer::begin_member(const std::string& name, mode_t mode, std::uint64_t size) {
    write(fmt::format("{} {} {}{}", mode, size, name, '\0'));
}

void Packer::write(std::string_view bytes) {
    pending_ += bytes;
    if (pending_.size() >= packer_block_size && !send_pending()) {
        refuse(await_end());
    }
}

void Packer::finish() {
    const bool is_sent = send_pending();
    const int status = await_end();
    if (!is_sent || status != 0) {
        refuse(status);
    }
}

/// False if the packer has gone.
bool Packer::send_pending() {
    for (std::string_view rest = pending_; !rest.empty();) {
        const ssize_t sent =
            TEMP_FAILURE_RETRY(::send(socket_.get(), rest.data(), rest.size(), MSG_NOSIGNAL));
        if (sent < 0) {
            return false;
        }
        rest.remove_prefix(static_cast<std::size_t>(sent));
    }
    pending_.clear();
    return true;
}

/// Returns its wait status, which is not 0 if that cannot be learnt.
int Packer::await_end() {
    ::shutdown(socket_.get(), SHUT_WR);

    const pid_t process = std::exchange(process_, 0);
    int status = -1;
    TEMP_FAILURE_RETRY(::waitpid(process, &status, 0));
    return status;
}

void Packer::refuse(int status) const {
    std::string cause = read_file(complaint_);
    if (cause.empty()) {
        cause = fmt::format("{} {}", packer_name, runtime::describe_wait_status(status));
    }
    throw Error(Fault{.code = "IO_ERROR",
                      .message = fmt::format("cannot write {}: {}", archive_.string(), cause),
                      .path = archive_.string()});
}

}  // namespace tenon::host
