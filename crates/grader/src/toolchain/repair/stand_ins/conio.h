/* The grader types whole lines, so a key is the next character of the input. */
#ifndef BULLPEN_CONIO_H
#define BULLPEN_CONIO_H
#include <stdio.h>
static inline int _getch(void) { return getchar(); }
static inline int getch(void) { return getchar(); }
static inline int _getche(void) { return getchar(); }
static inline int getche(void) { return getchar(); }
/* A program that waits for a key goes on to read it. */
static inline int _kbhit(void) { return 1; }
static inline int kbhit(void) { return 1; }
#endif
