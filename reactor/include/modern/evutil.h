/* The name that event2/util.h had in libevent 1.4. */
#ifndef LOOPSCOPE_MODERN_EVUTIL_H
#define LOOPSCOPE_MODERN_EVUTIL_H

#include <event2/util.h>

#endif
