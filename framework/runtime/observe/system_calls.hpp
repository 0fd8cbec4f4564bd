#pragma once

#include <linux/filter.h>

#include <cstdint>
#include <vector>

namespace tenon::runtime {

/// What a system call does with a path.
enum class Use {
    none,
    open,      ///< As its flags say.
    open_how,  ///< As the flags in its `struct open_how` say.
    read,      ///< Takes the file's bytes, or gives them a new name.
    read_or_create,
    append,  ///< Writes to it, and makes it if it is not there.
    execute,
    probe,       ///< Asks whether it is there, and what it is.
    probe_link,  ///< The same, without following a link.
    read_link,
    list,     ///< Of a descriptor.
    create,   ///< Makes it, if it is not there.
    replace,  ///< Makes it, or puts something else there.
    make_directory,
    make_link,
    remove,
    change_directory,
    handle_signal,  ///< Has no path: see `SignalShield`.
};

bool is_write(Use use);

/// Whether it asks about the path, and takes none of its bytes.
bool only_examines(Use use);

/// A path among a call's arguments, which are counted from 0.
struct PathArgument {
    Use use = Use::none;
    int directory = -1;  ///< The descriptor that the path is relative to.
    int path = -1;
};

struct SystemCall {
    int native = -1;  ///< Its number on x86-64.
    int i386 = -1;    ///< Its number for a 32-bit program.
    PathArgument first;
    int flags = -1;  ///< The argument with its O_ or AT_ flags.
    PathArgument second;
};

/// The observed call with that number, or null.
const SystemCall* find_system_call(std::uint32_t architecture, long number);

/// A seccomp program that reports exactly those calls. Empty on an architecture with no table.
std::vector<sock_filter> observing_filter();

}  // namespace tenon::runtime
