#ifndef TENON_SABOTEUR_H
#define TENON_SABOTEUR_H

#include <stdbool.h>

/* What a call does. Each includes the ones before it. */
enum effect { READS, CHANGES, NEEDS_SPACE };

/* Counts a call, and returns whether it is to fail, with errno set. It may not return at all. */
bool strikes_path(const char* call, const char* path, enum effect effect);
bool strikes_descriptor(const char* call, int descriptor, enum effect effect);

/* Write the journal. */
void note_file_sync(int descriptor);
void note_file_system_sync(void);

const struct sabotage* sabotage(void);

#endif
