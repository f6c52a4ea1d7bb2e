#ifndef BRACKETS_H
#define BRACKETS_H

// Whether each ( and [ in the text is closed by its own kind, in the right order.
int is_balanced(const char *text);

#endif
