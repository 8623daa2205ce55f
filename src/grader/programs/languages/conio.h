/* Stands in for the header of old Windows compilers. Every key that is waited for is Enter. */
#pragma once
#include <stdio.h>
static inline int getch(void) { return '\r'; }
static inline int kbhit(void) { return 1; }
static inline void clrscr(void) {}
#define getche getch
#define _getch getch
#define _kbhit kbhit
