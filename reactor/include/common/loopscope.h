/* What loopscope offers beyond libevent. loopscope defines
 * LOOPSCOPE when it compiles a program, so these calls can be
 * guarded. */
#ifndef LOOPSCOPE_H
#define LOOPSCOPE_H

#ifdef __cplusplus
extern "C" {
#endif

struct event;

/* Gives an event the name it is shown by, in place of its
 * callback's name. Call it just before or after the event is set
 * up. The text is copied. Without loopscope watching, this does
 * nothing. */
__attribute__((visibility("default"))) void loopscope_name(
    struct event* ev, const char* name);

#ifdef __cplusplus
}
#endif

#endif
