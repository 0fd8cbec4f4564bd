/* series/1: has `seq` write the numbers from 1 to `count`, and gives their sum as a value.
 *
 * A whole plugin in C, from the ABI header and the C library alone:
 *
 *     cc -shared -fPIC -I PREFIX/include series.c -o series.so
 *     tenon run example.yaml --plugin-path series.so
 *
 * It reads two members of its requests by searching for their keys. A plugin with more fields
 * needs a JSON library.
 */

#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "tenon/sdk/abi.h"

/* JSON, without a backslash before each of its quotes. */
#define JSON(...) #__VA_ARGS__

/* clang-format off */
static const char declaration[] = JSON({
    "name": "series",
    "version": "1.0",
    "routes": [{
        "route": "series/1",
        "provider": "series",
        "summary": "Writes the numbers from 1 to a count, and sums them",
        "outputs": {"numbers": "One number a line"},
        "values": {"sum": "Their sum"},
        "example": {"example.yaml": "version: series/1\ncount: 10\n"}
    }]
});

static const char schema[] = JSON({
    "$schema": "https://json-schema.org/draft/2020-12/schema",
    "type": "object",
    "properties": {
        "version": {"const": "series/1"},
        "count": {"description": "The last number.", "type": "integer",
                  "minimum": 1, "maximum": 1000000}
    },
    "required": ["version", "count"],
    "additionalProperties": false
});

static const char plan_format[] = JSON({
    "commands": [{"argv": ["seq", "%ld"], "output": "numbers.txt"}],
    "outputs": [{"name": "numbers", "path": "numbers.txt", "kind": "file"}],
    "has_values": true
});

static const char passed_format[] = JSON({
    "checks": [{"name": "numbers", "passed": true}],
    "values": {"sum": %lld}
});

static const char failed_format[] = JSON({
    "checks": [{"name": "numbers", "passed": false, "message": "line %ld is wrong or missing"}]
});

static const char unreadable[] = JSON({
    "faults": [{"code": "IO_ERROR", "message": "cannot open numbers.txt"}]
});

static const char no_sources[] = JSON({"sources": {}});
/* clang-format on */

/* The host copies a reply before it calls again, so one buffer serves all that are computed. */
static char reply_buffer[512];

static int reply_with(tenon_bytes* reply, const char* text, int status) {
    *reply = (tenon_bytes){text, strlen(text)};
    return status;
}

/* The start of the value behind a key such as "\"count\":". Inside a JSON string each quote has a
 * backslash, so only a key can match. */
static const char* value_after(tenon_bytes request, const char* key) {
    const size_t length = strlen(key);
    for (size_t start = 0; start + length < request.size; ++start) {
        if (memcmp(request.data + start, key, length) == 0) {
            return request.data + start + length;
        }
    }
    return NULL;
}

/* The host has held the fields to the schema, so `count` is there and is in range. */
static long count_in(tenon_bytes request) {
    return strtol(value_after(request, "\"count\":"), NULL, 10);
}

/* Takes one character of a JSON string. The host escapes only quotes, backslashes and controls. */
static char take_character(const char** text) {
    static const char letters[] = "bfnrt\"\\";
    static const char meanings[] = "\b\f\n\r\t\"\\";

    const char* start = *text;
    if (start[0] != '\\') {
        *text += 1;
        return start[0];
    }
    if (start[1] != 'u') {
        *text += 2;
        return meanings[strchr(letters, start[1]) - letters];
    }

    const char digits[] = {start[4], start[5], '\0'};
    *text += 6;
    return (char)strtol(digits, NULL, 16);
}

/* The route has no inputs, so the only location in the request is that of its output. */
static FILE* open_output(tenon_bytes request) {
    char path[4096] = {0};
    const char* text = value_after(request, "\"location\":\"");
    for (size_t size = 0; *text != '"' && size + 1 < sizeof path; ++size) {
        path[size] = take_character(&text);
    }
    return fopen(path, "r");
}

static int declare(const char* route, tenon_bytes request, tenon_bytes* reply) {
    (void)route;
    (void)request;
    return reply_with(reply, declaration, TENON_OK);
}

static int give_schema(const char* route, tenon_bytes request, tenon_bytes* reply) {
    (void)route;
    (void)request;
    return reply_with(reply, schema, TENON_OK);
}

static int plan(const char* route, tenon_bytes request, tenon_bytes* reply) {
    (void)route;
    snprintf(reply_buffer, sizeof reply_buffer, plan_format, count_in(request));
    return reply_with(reply, reply_buffer, TENON_OK);
}

static int check(const char* route, tenon_bytes request, tenon_bytes* reply) {
    (void)route;
    FILE* file = open_output(request);
    if (file == NULL) {
        return reply_with(reply, unreadable, TENON_FAULT);
    }

    char line[32];
    long next = 1;
    long long sum = 0;
    while (fgets(line, sizeof line, file) != NULL && strtol(line, NULL, 10) == next) {
        sum += next++;
    }
    const bool is_whole = feof(file) && next == count_in(request) + 1;
    fclose(file);

    if (is_whole) {
        snprintf(reply_buffer, sizeof reply_buffer, passed_format, sum);
    } else {
        snprintf(reply_buffer, sizeof reply_buffer, failed_format, next);
    }
    return reply_with(reply, reply_buffer, TENON_OK);
}

static int retained_inputs(const char* route, tenon_bytes request, tenon_bytes* reply) {
    (void)route;
    (void)request;
    return reply_with(reply, no_sources, TENON_OK);
}

static tenon_hook find_hook(const char* route, const char* name) {
    static const struct {
        const char* name;
        tenon_hook hook;
    } hooks[] = {{"declare", declare},
                 {"schema", give_schema},
                 {"plan", plan},
                 {"check", check},
                 {"retainedInputs", retained_inputs}};

    (void)route;
    for (size_t i = 0; i < sizeof hooks / sizeof hooks[0]; ++i) {
        if (strcmp(name, hooks[i].name) == 0) {
            return hooks[i].hook;
        }
    }
    return NULL;
}

const tenon_plugin tenon_plugin_entry = {TENON_ABI_VERSION, find_hook, NULL};
