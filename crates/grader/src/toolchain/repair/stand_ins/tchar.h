/* Text as Visual Studio has it when a project does not use wide characters. */
#ifndef BULLPEN_TCHAR_H
#define BULLPEN_TCHAR_H
typedef char _TCHAR;
typedef char TCHAR;
#define _T(text) text
#define _tmain main
#define _tprintf printf
#endif
