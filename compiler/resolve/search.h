/* Finds and reads the files that rules name. */
#ifndef RAMROD_RESOLVE_SEARCH_H
#define RAMROD_RESOLVE_SEARCH_H

#include "resolve/resolve.h"

typedef struct {
    const char *name;
    const char *ending; /* Which the name may leave out. */
    Span span;          /* Where it is named, or nowhere for the command line. */
    StringList folders; /* Each empty or ending in a slash. */
    size_t libraries;   /* How many of those, at the end, are installed or on RAMROD_PATH. */
    const char *avoid;  /* The identity of a file to take only if there is no other, or NULL. */
    bool may_be_newer;  /* If a revision lacks it, the disk will do. */
} FileSearch;

typedef struct {
    const char *path;
    const char *identity; /* The same for every path to one file. */
    const char *bytes;    /* NULL after an error. */
    size_t length;
    bool is_from_library;
} FoundFile;

/* Adds the folder that holds `path`, then RAMROD_PATH and the installed rules and examples. */
void search_beside(Arena *arena, FileSearch *search, const char *path);
FoundFile find_file(Compilation *c, const FileSearch *search);

#endif
