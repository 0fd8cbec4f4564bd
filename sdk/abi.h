/* The boundary between Tenon and a plugin. This header is its specification.
 *
 * A plugin is a shared library that exports one symbol, `tenon_plugin_entry`. Only bytes cross:
 * no C++ type, no exception, and no memory that the other side must free.
 *
 * The host loads a plugin in a worker process, never unloads it, and calls it from one thread at
 * a time. A worker serves many attempts, so a hook must leave the process as it found it.
 * docs/abi.md gives the JSON that each hook takes and returns.
 */
#ifndef TENON_ABI_H
#define TENON_ABI_H

#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

/* Changes only when this header changes in a way that breaks built plugins. New hooks and new
 * JSON fields do not change it: each side ignores the names that it does not know. */
#define TENON_ABI_VERSION 1

#define TENON_EXPORT __attribute__((visibility("default")))

/* UTF-8 JSON text. It need not end in a zero byte. */
typedef struct tenon_bytes {
    const char* data;
    size_t size;
} tenon_bytes;

enum {
    TENON_OK = 0,   /* The reply is the hook's result. */
    TENON_FAULT = 1 /* The reply is {"faults": [{"code", "message", "hint", "pointer"}]}. */
};

/* `route` and `request` belong to the host and last until the hook returns. The hook always sets
 * `*reply`, which the host copies and then hands to `release`. */
typedef int (*tenon_hook)(const char* route, tenon_bytes request, tenon_bytes* reply);

typedef struct tenon_plugin {
    /* TENON_ABI_VERSION. If it differs from the host's, the host reads nothing else. */
    uint32_t abi_version;

    /* Returns the named hook of a route, or NULL if the route has none. "declare" belongs to the
     * plugin as a whole, and its route is the empty string. */
    tenon_hook (*find_hook)(const char* route, const char* name);

    /* Frees a reply. NULL if replies need no freeing. */
    void (*release)(tenon_bytes reply);
} tenon_plugin;

extern TENON_EXPORT const tenon_plugin tenon_plugin_entry;

#ifdef __cplusplus
}
#endif

#endif
