/* Linked into a program whose input is typed. The C library holds back output that goes to a pipe. */

#include <stdio.h>

__attribute__((constructor)) static void adjudge_driver_unbuffer(void) { setvbuf(stdout, NULL, _IONBF, 0); }
