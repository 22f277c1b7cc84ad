/* Pauses, colours, sounds and titles carry no marks, so these functions do nothing. */
#ifndef BULLPEN_WINDOWS_H
#define BULLPEN_WINDOWS_H
#include <ctype.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>
typedef int BOOL;
typedef unsigned short WORD;
typedef unsigned int DWORD;
typedef void *HANDLE;
#define TRUE 1
#define FALSE 0
#define TEXT(text) text
#define CP_UTF8 65001
#define STD_OUTPUT_HANDLE ((DWORD)-11)
#define FOREGROUND_BLUE 1
#define FOREGROUND_GREEN 2
#define FOREGROUND_RED 4
#define FOREGROUND_INTENSITY 8
static inline void Sleep(DWORD milliseconds) {}
static inline BOOL Beep(DWORD pitch, DWORD milliseconds) { return TRUE; }
static inline HANDLE GetStdHandle(DWORD which) { return 0; }
static inline BOOL SetConsoleTextAttribute(HANDLE console, WORD colour) { return TRUE; }
static inline BOOL SetConsoleTitle(const void *title) { return TRUE; }
static inline BOOL SetConsoleTitleA(const char *title) { return TRUE; }
static inline BOOL SetConsoleCP(DWORD page) { return TRUE; }
static inline BOOL SetConsoleOutputCP(DWORD page) { return TRUE; }
/* Programs seed their random numbers with this, so it must move with the clock. */
static inline DWORD GetTickCount(void) { return (DWORD)time(0) * 1000u; }
#endif
