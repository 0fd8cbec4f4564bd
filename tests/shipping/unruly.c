/* A plugin that misbehaves as its file's name says. A copy named "crash-plan.so" offers the route
 * "crash-plan/1", and crashes in the hook "plan". Under any other name it is sound.
 */

#include <dlfcn.h>
#include <signal.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>
#include <unistd.h>

#include "tenon/sdk/abi.h"

static char own_name[64];
static char buffer[2048];

static bool is_named(const char* mishap, const char* hook) {
    char name[sizeof own_name];
    snprintf(name, sizeof name, "%s-%s", mishap, hook);
    return strcmp(name, own_name) == 0;
}

static void break_down_if_told(const char* hook) {
    if (is_named("abort", hook)) {
        fputs("giving up\n", stderr);
        abort();
    }
    if (is_named("crash", hook)) {
        raise(SIGSEGV);
    }
    if (is_named("exit", hook)) {
        exit(0);
    }
    while (is_named("hang", hook)) {
        pause();
    }
}

__attribute__((constructor)) static void load(void) {
    Dl_info library;
    dladdr(own_name, &library);
    const char* file = strrchr(library.dli_fname, '/') + 1;
    snprintf(own_name, sizeof own_name, "%.*s", (int)strcspn(file, "."), file);

    break_down_if_told("load");
}

static int answer(const char* hook, tenon_bytes* reply, const char* text) {
    static const struct {
        const char* mishap;
        const char* text;
        int status;
    } bad_replies[] = {
        {"malformed", "{\"a\": [1,", TENON_OK},
        {"binary", "{\"a\": \"\xff\"}", TENON_OK},
        {"list", "[]", TENON_OK},
        {"empty", "{}", TENON_OK},
        {"silent", NULL, TENON_OK},
        {"status", "{}", 7},
        {"causeless", "{\"faults\": []}", TENON_FAULT},
        {"garbled", "oh no", TENON_FAULT},
        {"refuse", "{\"faults\": [{\"code\": \"NO\", \"message\": \"no licence\"}]}", TENON_FAULT}};

    break_down_if_told(hook);

    int status = TENON_OK;
    for (size_t i = 0; i < sizeof bad_replies / sizeof bad_replies[0]; ++i) {
        if (is_named(bad_replies[i].mishap, hook)) {
            text = bad_replies[i].text;
            status = bad_replies[i].status;
        }
    }
    *reply = (tenon_bytes){text, text != NULL ? strlen(text) : 0};
    return status;
}

#define HOOK(function)                                             \
    static int function(__attribute__((unused)) const char* route, \
                        __attribute__((unused)) tenon_bytes request, tenon_bytes* reply)

HOOK(declare) {
    const bool has_source = strstr(own_name, "-retainedInputs") != NULL;
    const char* document = is_named("no", "example") ? "other.yaml" : "example.yaml";

    snprintf(buffer, sizeof buffer,
             "{\"name\": \"unruly\", \"version\": \"%s\", \"routes\": [{\"route\": \"%s/1\","
             "\"provider\": \"unruly\", \"example\": {\"%s\": \"version: %s/1\\n%s\","
             "\"%s\": \"\"}}]}",
             is_named("no", "version") ? "" : "1", own_name, document, own_name,
             has_source ? "input: a.txt" : "",
             is_named("escaping", "example") ? "../a.txt" : "a.txt");
    return answer("declare", reply, buffer);
}

HOOK(schema) {
    snprintf(buffer, sizeof buffer,
             "{\"properties\": {\"version\": {\"const\": \"%s/1\"},"
             "\"input\": {\"type\": \"string\", \"x-tenon\": \"file\"}}}",
             own_name);
    return answer("schema", reply, buffer);
}

HOOK(plan) {
    static long calls = 0;
    long stamp = 0;
    if (is_named("clock", "plan")) {
        stamp = time(NULL);
    } else if (is_named("process", "plan")) {
        stamp = getpid();
    } else if (is_named("counting", "plan")) {
        stamp = ++calls;
    }

    /* The host asks for a diagnosis only of a step that has failed. */
    const bool must_fail = strstr(own_name, "-diagnose") != NULL || is_named("failing", "example");
    snprintf(buffer, sizeof buffer,
             "{\"commands\": [{\"argv\": [\"%s\", \"whole\"], \"output\": \"out.txt\"}],"
             "\"env\": {\"STAMP\": \"%ld\"}, \"outputs\": [{\"name\": \"out\", \"path\": \"%s\"}]}",
             must_fail ? "false" : "echo", stamp,
             is_named("escaping", "plan") ? "../out.txt" : "out.txt");
    return answer("plan", reply, buffer);
}

HOOK(sources) {
    return answer("sources", reply, "{}");
}

HOOK(prepare) {
    return answer("prepare", reply, "{}");
}

HOOK(execute) {
    return answer("execute", reply, "{}");
}

HOOK(diagnose) {
    return answer("diagnose", reply, "{}");
}

/* The tests' paths need no unescaping. */
static bool is_output_whole(tenon_bytes request) {
    static const char lead[] = "\"path\":\"out.txt\",\"location\":\"";
    const char* start = (const char*)memmem(request.data, request.size, lead, strlen(lead));
    start += strlen(lead);
    snprintf(buffer, sizeof buffer, "%.*s", (int)strcspn(start, "\""), start);

    char line[16] = "";
    FILE* file = fopen(buffer, "r");
    const bool is_whole = fgets(line, sizeof line, file) != NULL && strcmp(line, "whole\n") == 0;
    fclose(file);
    return is_whole;
}

HOOK(check) {
    const bool passed = is_output_whole(request) || is_named("trusting", "check");
    if (!passed && is_named("fragile", "check")) {
        abort();
    }

    snprintf(buffer, sizeof buffer,
             "{\"checks\": [{\"name\": \"whole\", \"passed\": %s}], \"values\": {\"n\": %d}}",
             passed ? "true" : "false", is_named("fickle", "check") ? getpid() : 0);
    return answer("check", reply, buffer);
}

HOOK(retained_inputs) {
    snprintf(buffer, sizeof buffer, "{\"sources\": {\"a.txt\": \"%064d\"}}", 0);
    return answer("retainedInputs", reply, is_named("wrong", "retainedInputs") ? buffer : "{}");
}

#ifdef UNDEFINED_SYMBOL
void defined_nowhere(void);
#endif

static tenon_hook find_hook(const char* route, const char* name) {
    static const struct {
        const char* name;
        tenon_hook hook;
    } hooks[] = {{"declare", declare},   {"schema", schema},   {"plan", plan},
                 {"sources", sources},   {"prepare", prepare}, {"execute", execute},
                 {"diagnose", diagnose}, {"check", check},     {"retainedInputs", retained_inputs}};

#ifdef UNDEFINED_SYMBOL
    defined_nowhere();
#endif
    break_down_if_told("find_hook");

    (void)route;
    for (size_t i = 0; i < sizeof hooks / sizeof hooks[0]; ++i) {
        if (strcmp(name, hooks[i].name) == 0 && !is_named("no", name)) {
            return hooks[i].hook;
        }
    }
    return NULL;
}

#if defined(WRONG_ABI)
const tenon_plugin tenon_plugin_entry = {TENON_ABI_VERSION + 1, find_hook, NULL};
#elif defined(NO_ENTRY)
TENON_EXPORT const tenon_plugin misspelt_entry = {TENON_ABI_VERSION, find_hook, NULL};
#else
const tenon_plugin tenon_plugin_entry = {TENON_ABI_VERSION, find_hook, NULL};
#endif
