#ifndef STATS_H
#define STATS_H

/* The largest of `count` values. There is at least one. */
int largest(const int *values, int count);

#endif
