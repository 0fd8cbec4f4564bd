/* What a test and the preloaded saboteur share, through the file that TENON_SABOTAGE names. Every
 * process of one command maps it, so their calls are counted together. */
#ifndef TENON_SABOTAGE_H
#define TENON_SABOTAGE_H

enum sabotage_kind {
    SABOTAGE_IO_ERROR,   /* One call of any kind fails with EIO. */
    SABOTAGE_NO_SPACE,   /* One call that needs space fails with ENOSPC. */
    SABOTAGE_STAYS_FULL, /* So does every later one. */
    SABOTAGE_KILL,       /* Before a call that changes or syncs a file, the command is killed. */
    SABOTAGE_KILL_CALLER /* Only the process that makes that call is, which may be a worker. */
};

enum { SABOTAGE_TEXT_SIZE = 1024 };

struct sabotage {
    enum sabotage_kind kind;
    int strike_at; /* Among the calls that the kind applies to, from 1. With 0, none is struck. */
    int calls;     /* How many of those have been made. */
    int command;   /* The id of the first process. */

    char folder[SABOTAGE_TEXT_SIZE]; /* Calls about anything outside it are left alone. */
    char struck[SABOTAGE_TEXT_SIZE]; /* The call and its path. */

    /* Syncs are not passed on. Each appends to this file what it would have made durable:
     *     bytes <inode> <size> <mtime in ns>
     *     name <inode of the directory> <name> */
    char journal[SABOTAGE_TEXT_SIZE];
};

#endif
