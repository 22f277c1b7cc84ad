/* This leaves out unistd.h, whose names, such as `pause`, a Windows program may use for its own. */
#include <stdlib.h>
#ifdef __cplusplus
extern "C"
#endif
int getpid(void);
#define _getpid getpid
