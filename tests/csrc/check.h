#include <stdio.h>
#include <stdlib.h>

/* Ends the program with status 1 if the condition is false. */
#define CHECK(condition)                                                                           \
    ((condition) ? (void)0 : (fprintf(stderr, "line %d: %s\n", __LINE__, #condition), exit(1)))
