#include "tenon/runtime/observe/system_calls.hpp"

#include <fcntl.h>
#include <linux/audit.h>
#include <linux/seccomp.h>

#include <csignal>
#include <cstddef>

namespace tenon::runtime {
namespace {

// clang-format off
constexpr SystemCall observed_calls[] = {
    // x86-64, i386, first path, flags, second path
    {257, 295, {Use::open, 0, 1}, 2},                        // openat
    {262, 300, {Use::probe, 0, 1}, 3},                       // newfstatat, fstatat64
    {  2,   5, {Use::open, -1, 0}, 1},                       // open
    { 85,   8, {Use::replace, -1, 0}},                       // creat
    {437, 437, {Use::open_how, 0, 1}, 2},                    // openat2
    { 59,  11, {Use::execute, -1, 0}},                       // execve
    {322, 358, {Use::execute, 0, 1}},                        // execveat
    {  4, 195, {Use::probe, -1, 0}},                         // stat, stat64
    {  6, 196, {Use::probe_link, -1, 0}},                    // lstat, lstat64
    {332, 383, {Use::probe, 0, 1}, 2},                       // statx
    { 21,  33, {Use::probe, -1, 0}},                         // access
    {269, 307, {Use::probe, 0, 1}},                          // faccessat
    {439, 439, {Use::probe, 0, 1}, 3},                       // faccessat2
    { 89,  85, {Use::read_link, -1, 0}},                     // readlink
    {267, 305, {Use::read_link, 0, 1}},                      // readlinkat
    { 78, 141, {Use::list, 0, -1}},                          // getdents
    {217, 220, {Use::list, 0, -1}},                          // getdents64
    { 83,  39, {Use::make_directory, -1, 0}},                // mkdir
    {258, 296, {Use::make_directory, 0, 1}},                 // mkdirat
    { 82,  38, {Use::read, -1, 0}, -1, {Use::replace, -1, 1}},   // rename
    {264, 302, {Use::read, 0, 1}, -1, {Use::replace, 2, 3}},     // renameat
    {316, 353, {Use::read, 0, 1}, -1, {Use::replace, 2, 3}},     // renameat2
    { 86,   9, {Use::read, -1, 0}, -1, {Use::create, -1, 1}},    // link
    {265, 303, {Use::read, 0, 1}, -1, {Use::create, 2, 3}},      // linkat
    { 88,  83, {Use::make_link, -1, 1}},                     // symlink
    {266, 304, {Use::make_link, 1, 2}},                      // symlinkat
    { 87,  10, {Use::remove, -1, 0}},                        // unlink
    { 84,  40, {Use::remove, -1, 0}},                        // rmdir
    {263, 301, {Use::remove, 0, 1}},                         // unlinkat
    { 80,  12, {Use::change_directory, -1, 0}},              // chdir
    { 81, 133, {Use::change_directory, 0, -1}},              // fchdir
    { 13,  -1, {Use::handle_signal}},                        // rt_sigaction
};
// clang-format on

/// The signals that arrive in the ordinary course of a program's work, and so are shielded.
/// Real-time signals are too.
constexpr std::uint32_t routine_signals = 1U << SIGCHLD | 1U << SIGALRM | 1U << SIGVTALRM |
                                          1U << SIGPROF | 1U << SIGUSR1 | 1U << SIGUSR2 |
                                          1U << SIGIO | 1U << SIGURG | 1U << SIGCONT;

using Filter = std::vector<sock_filter>;

sock_filter statement(std::uint16_t code, std::uint32_t value) {
    return {code, 0, 0, value};
}

/// Goes on, or skips that many instructions, by the result of a test.
sock_filter branch(std::uint16_t test, std::uint32_t value, std::size_t if_true,
                   std::size_t if_false) {
    return {static_cast<std::uint16_t>(BPF_JMP | test | BPF_K), static_cast<std::uint8_t>(if_true),
            static_cast<std::uint8_t>(if_false), value};
}

sock_filter load(std::size_t offset) {
    return statement(BPF_LD | BPF_W | BPF_ABS, static_cast<std::uint32_t>(offset));
}

sock_filter load_argument(int index, std::size_t half = 0) {
    return load(offsetof(seccomp_data, args) + static_cast<std::size_t>(index) * 8 + half * 4);
}

const sock_filter allow_call = statement(BPF_RET | BPF_K, SECCOMP_RET_ALLOW);
const sock_filter report_call = statement(BPF_RET | BPF_K, SECCOMP_RET_USER_NOTIF);

/// Decides about one call. Every way through it returns.
Filter decision(const SystemCall& call) {
    if (call.first.use == Use::probe && call.flags >= 0) {
        // With AT_EMPTY_PATH and a descriptor, this is `fstat` of a file that is open already.
        return {load_argument(call.flags),
                branch(BPF_JSET, AT_EMPTY_PATH, 0, 3),
                load_argument(call.first.directory),
                branch(BPF_JEQ, static_cast<std::uint32_t>(AT_FDCWD), 1, 0),
                allow_call,
                report_call};
    }
    if (call.first.use == Use::handle_signal) {
        // Reported if it sets an action, and the signal is real-time or routine.
        return {load_argument(1),
                branch(BPF_JEQ, 0, 0, 2),
                load_argument(1, 1),
                branch(BPF_JEQ, 0, 6, 0),
                load_argument(0),
                branch(BPF_JGE, 32, 5, 0),
                statement(BPF_MISC | BPF_TAX, 0),
                statement(BPF_LD | BPF_IMM, 1),
                statement(BPF_ALU | BPF_LSH | BPF_X, 0),
                branch(BPF_JSET, routine_signals, 1, 0),
                allow_call,
                report_call};
    }
    return {report_call};
}

[[maybe_unused]] void append_architecture(Filter& filter, std::uint32_t architecture,
                                          int SystemCall::* number) {
    Filter calls = {load(offsetof(seccomp_data, nr))};
    for (const SystemCall& call : observed_calls) {
        if (call.*number >= 0) {
            const Filter body = decision(call);
            calls.push_back(
                branch(BPF_JEQ, static_cast<std::uint32_t>(call.*number), 0, body.size()));
            calls.insert(calls.end(), body.begin(), body.end());
        }
    }
    calls.push_back(allow_call);

    filter.push_back(branch(BPF_JEQ, architecture, 0, calls.size()));
    filter.insert(filter.end(), calls.begin(), calls.end());
}

}  // namespace

bool is_write(Use use) {
    return use == Use::append || use == Use::create || use == Use::replace ||
           use == Use::make_directory || use == Use::make_link || use == Use::remove;
}

bool only_examines(Use use) {
    return use == Use::probe || use == Use::probe_link || use == Use::read_link ||
           use == Use::change_directory;
}

const SystemCall* find_system_call(std::uint32_t architecture, long number) {
    for (const SystemCall& call : observed_calls) {
        if (number >= 0 && number == (architecture == AUDIT_ARCH_I386 ? call.i386 : call.native)) {
            return &call;
        }
    }
    return nullptr;
}

std::vector<sock_filter> observing_filter() {
    Filter filter;
#ifdef __x86_64__
    filter.push_back(load(offsetof(seccomp_data, arch)));
    append_architecture(filter, AUDIT_ARCH_X86_64, &SystemCall::native);
    append_architecture(filter, AUDIT_ARCH_I386, &SystemCall::i386);
    filter.push_back(allow_call);
#endif
    return filter;
}

}  // namespace tenon::runtime
