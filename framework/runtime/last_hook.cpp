#include "tenon/runtime/last_hook.hpp"

#include <sys/uio.h>
#include <unistd.h>

#include <array>
#include <csignal>
#include <cstdlib>
#include <cstring>

#include "tenon/registry/loader.hpp"
#include "tenon/sdk/text.hpp"

namespace tenon::runtime {
namespace {

/// Stands before the name. No message for people holds this control character.
constexpr char last_hook_mark = '\x1e';

void name_hook_and_die(int signal) {
    write_last_hook();
    ::raise(signal);
}

}  // namespace

void name_hook_on_death() {
    struct sigaction action{};
    action.sa_handler = name_hook_and_die;
    action.sa_flags = SA_RESETHAND;
    for (const int signal : {SIGSEGV, SIGBUS, SIGILL, SIGFPE, SIGABRT, SIGTRAP}) {
        ::sigaction(signal, &action, nullptr);
    }

    std::atexit(write_last_hook);
}

void write_last_hook() {
    const char* const hook = registry::running_hook();
    if (hook == nullptr) {
        return;
    }

    char mark = last_hook_mark;
    char end = '\n';
    const std::array<iovec, 3> parts = {
        {{&mark, 1}, {const_cast<char*>(hook), std::strlen(hook)}, {&end, 1}}};
    TEMP_FAILURE_RETRY(::writev(STDERR_FILENO, parts.data(), parts.size()));
}

std::string take_last_hook(std::string& last_words) {
    const std::size_t mark = last_words.rfind(last_hook_mark);
    if (mark == std::string::npos) {
        return {};
    }

    const std::size_t length = last_words.find('\n', mark) - mark;
    std::string hook = last_words.substr(mark + 1, length - 1);
    last_words = std::string(trimmed(last_words.erase(mark, length)));
    return hook;
}

}  // namespace tenon::runtime
