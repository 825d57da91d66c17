/* Under node there is no line editor, and Ctrl-C ends the program at once. */
#include "cli/terminal.h"

LineEditor *line_editor_new(Arena *arena)
{
    (void)arena;
    return NULL;
}

const char *read_edited_line(LineEditor *editor)
{
    (void)editor;
    return NULL;
}

int32_t terminal_width(void)
{
    return 0;
}

void catch_interrupt(void)
{
}

bool was_interrupted(void)
{
    return false;
}

void survive_file_size_limit(void)
{
}
